"""The one way in which a repository's text enters symscout: decoded, and without secrets."""

import os
import stat
from contextlib import suppress
from pathlib import Path

from symscout.core.files import FileRecord, digest_of
from symscout.core.secret_shapes import is_only_a_key
from symscout.indexer.decoding import Encoding, decode, encoding_of
from symscout.indexer.minified import is_minified
from symscout.indexer.secrets import KEY_REASON, shown_text
from symscout.languages.notebooks.script import most_bytes
from symscout.system.files import open_plain_file

BINARY, MINIFIED = "binary", "minified"


class SkippedFileError(Exception):
    """The file is not to be indexed, for the reason given."""


class StaleFileError(Exception):
    """The file on disk is not the one in the index."""

    def __init__(self, path: str) -> None:
        super().__init__(path)
        self.path = path


def read_bytes(root: Path, path: str, limit: int) -> tuple[bytes, str]:
    """A file's content and its digest."""
    try:
        with open_plain_file(os.path.join(root, path)) as file:
            status = os.fstat(file.fileno())
            if not stat.S_ISREG(status.st_mode) or status.st_size > most_bytes(path, limit):
                raise SkippedFileError("changed while it was read")
            data = file.read()
    except OSError as error:
        raise SkippedFileError(f"unreadable: {error.strerror}") from error
    return data, digest_of(data)


def read_text(path: str, data: bytes) -> tuple[str, str]:
    """A file's text, and its encoding if that is a guess."""
    encoding = encoding_of(data)
    if encoding is None or (text := decode(data, encoding)) is None:
        raise SkippedFileError(BINARY)
    if is_only_a_key(text):
        raise SkippedFileError(KEY_REASON)
    text = shown_text(path, text)
    if is_minified(path, text):
        raise SkippedFileError(MINIFIED)
    return text, encoding.name if encoding.is_guessed else ""


def too_large(limit: int) -> str:
    return f"larger than {limit:,} bytes (max_file_bytes)"


def text_of(path: str, data: bytes) -> str:
    return read_text(path, data)[0]


def manifest_text(root: Path, limit: int, path: str) -> str:
    # One that has changed since it was indexed will bring about another update.
    try:
        return text_of(path, read_bytes(root, path, limit)[0])
    except SkippedFileError:
        return ""


def hides_text(file: FileRecord) -> bool:
    """Whether a skipped file may hold text that its user expects to be searched."""
    return file.skipped.startswith((MINIFIED, "larger than", "unreadable"))


def verified_bytes(root: Path, file: FileRecord, limit: int) -> bytes:
    """The content that the index describes, read from disk now."""
    with suppress(SkippedFileError):
        data, digest = read_bytes(root, file.path, limit)
        if digest == file.digest:
            return data
    raise StaleFileError(file.path)


def verified_text(root: Path, file: FileRecord, limit: int) -> str:
    """The text that the index describes. It passed the checks then, so they are not repeated."""
    guessed = Encoding(file.guessed_encoding) if file.guessed_encoding else None
    if file.skipped or (text := decode(verified_bytes(root, file, limit), guessed)) is None:
        raise StaleFileError(file.path)
    return shown_text(file.path, text)
