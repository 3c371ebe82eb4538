"""Read a library's files from a zip archive, such as a source jar, without unpacking it."""

import os
import struct
import zlib
from collections.abc import Iterator
from functools import cached_property, lru_cache
from pathlib import Path
from zipfile import ZIP_DEFLATED, ZIP_STORED, BadZipFile, ZipExtFile, ZipFile, ZipInfo

from symscout.indexer.reading import SkippedFileError
from symscout.multirepo.libraries.sources import Source
from symscout.system.files import file_version

# A member's own header, which ends with the lengths of the two fields that follow it.
_HEADER = struct.Struct("<26x2H")
_ENCRYPTED = 1
_DAMAGED = (BadZipFile, NotImplementedError, ValueError, EOFError, struct.error, zlib.error)


class Archive:
    """The list of a zip file's members. It keeps no file open, which would lock it on Windows."""

    def __init__(self, path: Path) -> None:
        self.path = path
        self.members = {each.filename: each for each in members_of(path)}

    def read(self, member: str, size: int) -> bytes:
        """At most `size` bytes are inflated, whatever the archive claims."""
        info = self.members[member]
        # Other methods inflate without a limit, and no jar uses them.
        if info.compress_type not in (ZIP_STORED, ZIP_DEFLATED) or info.flag_bits & _ENCRYPTED:
            raise SkippedFileError("unreadable: it is encrypted, or compressed in an unusual way")
        try:
            with open(self.path, "rb") as file:
                file.seek(info.header_offset)
                file.seek(sum(_HEADER.unpack(file.read(_HEADER.size))), os.SEEK_CUR)
                return ZipExtFile(file, "r", info).read(size)
        except (OSError, *_DAMAGED):
            raise SkippedFileError(f"unreadable: {self.path} is damaged") from None


def members_of(path: Path) -> list[ZipInfo]:
    """A damaged archive has none."""
    try:
        with ZipFile(path) as archive:
            # Only on Windows would a backslash be read as a slash.
            plain = (each for each in archive.infolist() if "\\" not in each.orig_filename)
            return [each for each in plain if not each.filename.endswith("/")]
    except (OSError, *_DAMAGED):
        return []


@lru_cache(maxsize=1024)
def _archive(path: Path, _version: object) -> Archive:
    return Archive(path)


class ArchiveSource(Source):
    @cached_property
    def archive(self) -> Archive:
        """It is the same object in every request, until the file changes."""
        return _archive(self.place, file_version(self.place))

    def _is_file(self, path: str) -> bool:
        return path in self.archive.members

    def _read(self, path: str, limit: int) -> bytes:
        if len(data := self.archive.read(path, limit + 1)) > limit:
            raise SkippedFileError(f"larger than {limit:,} bytes")
        return data

    def _list(self, folder: str, recursive: bool) -> Iterator[str]:
        prefix = f"{folder}/" * bool(folder)
        for path in self.archive.members:
            is_listed = path.startswith(prefix) and (recursive or "/" not in path[len(prefix) :])
            if is_listed and self.has(path):
                yield path
