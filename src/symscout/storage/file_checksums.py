"""Checksums of the files of a Tantivy or LanceDB store. Neither checks what it reads.

Both only add and delete files, apart from the `.json` files that they replace.
"""

import json
import os
import zlib
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from symscout.core.errors import DamagedIndexError
from symscout.core.packing import compress, decompress
from symscout.system import busy_files

_LIST, _TANTIVYS_LIST = ".checksums", ".managed.json"
_BLOCK_BYTES = 1 << 20


def store_files(folder: Path) -> Iterator[str]:
    """The paths of the files at any depth, in order, less the locks."""
    for parent, subfolders, names in os.walk(folder):
        subfolders.sort()
        yield from (
            f"{parent}{os.sep}{name}" for name in sorted(names) if not name.endswith(".lock")
        )


def checked_files(folder: Path) -> list[str]:
    """What `verify_files` reads. A listing on Windows would also show deleted, mapped files."""
    names = [_LIST]
    with suppress(DamagedIndexError, OSError):
        names += _read_list(folder)[0]
    return [f"{folder}{os.sep}{name}" for name in names]


def verify_files(folder: Path) -> None:
    """Raise if a file is no longer as its writer left it."""
    checksums, _ = _read_list(folder)
    for name, checksum in checksums.items():
        try:
            if _checksum(folder / name) != checksum:
                raise DamagedIndexError(f"{folder.name}/{name} was damaged")
        except FileNotFoundError:
            # A writer may have deleted it since the list was read.
            if _read_list(folder) == (checksums, True):
                raise DamagedIndexError(f"{folder.name}/{name} was missing") from None


@contextmanager
def writing_files(folder: Path) -> Iterator[None]:
    """Wrap any change, under the store's lock, so that a killed writer's files are not damage."""
    kept = {
        name: checksum
        for name, checksum in _read_list(folder)[0].items()
        if not name.endswith(".json") and (folder / name).exists()
    }
    folder.mkdir(parents=True, exist_ok=True)
    _write_list(folder, kept, is_complete=False)
    yield
    checksums = {
        name: kept[name] if name in kept else _checksum(folder / name)
        for name in _files_in_use(folder)
        if not name.startswith(_LIST)
    }
    _write_list(folder, checksums, is_complete=True)


def _files_in_use(folder: Path) -> list[str]:
    """On Windows, a segment that Tantivy has deleted is still listed until its readers let go."""
    names = [path.removeprefix(f"{folder}{os.sep}") for path in store_files(folder)]
    if _TANTIVYS_LIST not in names:
        return names
    used = {_TANTIVYS_LIST, *json.loads((folder / _TANTIVYS_LIST).read_bytes())}
    return [name for name in names if name in used]


def _checksum(file: Path) -> int:
    checksum = 0
    with file.open("rb") as stream:
        while block := stream.read(_BLOCK_BYTES):
            checksum = zlib.crc32(block, checksum)
    return checksum


def _read_list(folder: Path) -> tuple[dict[str, int], bool]:
    with suppress(FileNotFoundError):
        try:
            checksums, is_complete = json.loads(decompress((folder / _LIST).read_bytes()))
        except (DamagedIndexError, ValueError, TypeError, RecursionError):
            raise DamagedIndexError(f"{folder.name}/{_LIST} was damaged") from None
        return checksums, is_complete
    return {}, False


def _write_list(folder: Path, checksums: dict[str, int], *, is_complete: bool) -> None:
    draft = folder / f"{_LIST}.new"
    # Compressed for the sake of zlib's own checksum.
    draft.write_bytes(compress(json.dumps([checksums, is_complete]).encode()))
    busy_files.replace(draft, folder / _LIST)
