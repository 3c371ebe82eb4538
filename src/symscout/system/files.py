"""Look at a file, and open it, without following a link. On Windows a junction is a link too."""

import os
import stat
import sys
from io import FileIO
from typing import Protocol

from symscout.system.paths import AnyPath

if sys.platform == "win32":
    from symscout.system.windows import files as windows_files


class Status(Protocol):
    @property
    def st_mode(self) -> int: ...
    @property
    def st_size(self) -> int: ...
    @property
    def st_mtime_ns(self) -> int: ...
    @property
    def st_ctime_ns(self) -> int: ...
    @property
    def st_ino(self) -> int: ...


def status_of(path: AnyPath) -> Status:
    """As `os.lstat`, whose `st_ctime` on Windows is the time of creation and not of change."""
    if sys.platform == "win32":
        return windows_files.status_of(path)
    return os.lstat(path)


def status_of_target(path: AnyPath) -> Status:
    """Of what the path leads to."""
    if sys.platform == "win32":
        return windows_files.status_of(os.path.realpath(path))
    return os.stat(path)


def is_link(path: AnyPath) -> bool:
    try:
        return stat.S_ISLNK(status_of(path).st_mode)
    except (OSError, ValueError):
        return False


def is_plain_folder(entry: os.DirEntry[str]) -> bool:
    if sys.platform == "win32" and windows_files.is_link_entry(entry):
        return False
    return entry.is_dir(follow_symlinks=False)


def open_plain_file(path: str) -> FileIO:
    """For reading. A link is not followed, and a FIFO does not block."""
    if sys.platform == "win32":
        return windows_files.open_plain_file(path)
    return FileIO(os.open(path, os.O_RDONLY | os.O_NOFOLLOW | os.O_NONBLOCK))


def is_writable(path: AnyPath) -> bool:
    if sys.platform == "win32":
        # This knows that a folder's read-only mark only means that it has an icon of its own.
        return os.access(path, os.W_OK)
    # The system lets root write anything, so the mode is checked too.
    return os.access(path, os.W_OK) and bool(os.stat(path).st_mode & stat.S_IWUSR)


def file_version(path: AnyPath) -> tuple[int, int] | None:
    """It changes when a file is written, or a folder's list of names does."""
    try:
        status = status_of_target(path)
    except OSError:
        return None
    return status.st_size, status.st_ctime_ns
