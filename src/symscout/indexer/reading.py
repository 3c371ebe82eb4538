"""The one way in which a repository's text enters symscout: decoded, and without secrets."""

import os
import stat
from contextlib import suppress
from pathlib import Path

from symscout.core.files import FileRecord, digest_of
from symscout.indexer.decoding import decode
from symscout.indexer.minified import is_minified
from symscout.indexer.secrets import KEY_REASON, is_only_a_key, without_keys
from symscout.languages.env import names_only
from symscout.languages.notebooks import is_notebook, without_outputs
from symscout.languages.registry import is_env_file

BINARY, MINIFIED = "binary", "minified"

# A file swapped for a link or a FIFO since it was listed must neither be followed nor block.
_OPEN_FLAGS = os.O_RDONLY | sum(
    getattr(os, name, 0) for name in ("O_NOFOLLOW", "O_NONBLOCK", "O_BINARY")
)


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
        with open(os.open(os.path.join(root, path), _OPEN_FLAGS), "rb", buffering=0) as file:
            status = os.fstat(file.fileno())
            if not stat.S_ISREG(status.st_mode) or status.st_size > limit:
                raise SkippedFileError("changed while it was read")
            data = file.read()
    except OSError as error:
        raise SkippedFileError(f"unreadable: {error.strerror}") from error
    return data, digest_of(data)


def text_of(path: str, data: bytes) -> str:
    text = decode(data)
    if text is None:
        raise SkippedFileError(BINARY)
    if is_only_a_key(text):
        raise SkippedFileError(KEY_REASON)
    text = _without_secrets(path, text)
    if is_minified(path, text):
        raise SkippedFileError(MINIFIED)
    return text


def _without_secrets(path: str, text: str) -> str:
    text = without_keys(without_outputs(text) if is_notebook(path) else text)
    return names_only(text) if is_env_file(path) else text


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
    """This very content was indexed, so it is not judged again."""
    if file.skipped or (text := decode(verified_bytes(root, file, limit))) is None:
        raise StaleFileError(file.path)
    return _without_secrets(file.path, text)
