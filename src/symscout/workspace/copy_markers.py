"""The files beside a copy in the data folder, which say whether it is indexed and intact."""

import os
from contextlib import suppress
from pathlib import Path

from symscout.core.errors import SymscoutError, unavailable
from symscout.core.files import digest_of

# In a copy's entry, beside its root: its index, and the two markers below.
NAMES_BESIDE_COPY = ("index", "whole", "intact")


def is_indexed_whole(root: Path) -> bool:
    return _marker_of(root).exists()


def mark_indexed_whole(root: Path) -> None:
    _marker_of(root).touch()


def _marker_of(root: Path) -> Path:
    return root.with_name("whole")


def is_intact(root: Path) -> bool:
    """Whether a copy's files have the names, sizes and times that `mark_intact` saw."""
    with suppress(OSError):
        return _stamp_file_of(root).read_bytes() == _stamp_of(root)
    return False


def mark_intact(root: Path) -> None:
    _stamp_file_of(root).write_bytes(_stamp_of(root))


def is_marked_intact(root: Path) -> bool:
    """As `is_intact`, without a look at the files."""
    return _stamp_file_of(root).exists()


def damaged_copy(root: Path, title: str) -> SymscoutError:
    """Have the next request make the copy again, and give the error for this one."""
    _stamp_file_of(root).unlink(missing_ok=True)
    message = f"The copy of {title} in the data folder is damaged."
    return unavailable(message, "Ask again, and it is made anew.")


def _stamp_file_of(root: Path) -> Path:
    return root.with_name("intact")


def _stamp_of(root: Path) -> bytes:
    paths = (os.path.join(folder, name) for folder, _, names in os.walk(root) for name in names)
    statuses = ((path.removeprefix(str(root)), os.lstat(path)) for path in sorted(paths))
    stamps = [(path, status.st_size, status.st_mtime_ns) for path, status in statuses]
    return digest_of(ascii(stamps).encode()).encode()
