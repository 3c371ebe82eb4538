"""File flags and permissions, which Windows lacks in part."""

import os
from io import FileIO
from pathlib import Path

_FLAGS = os.O_RDONLY | sum(
    getattr(os, name, 0) for name in ("O_NOFOLLOW", "O_NONBLOCK", "O_BINARY")
)


def open_plain_file(path: str) -> FileIO:
    """For reading. A symbolic link is not followed, and a FIFO does not block."""
    return FileIO(os.open(path, _FLAGS))


def is_exposed(folder: Path) -> bool:
    """Whether other users can get into a child of the data folder."""
    is_there = os.name == "posix" and folder.is_dir()
    return is_there and all(each.stat().st_mode & 0o077 for each in (folder, folder.parent))
