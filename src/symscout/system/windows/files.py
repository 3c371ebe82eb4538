"""What Python does not tell or do of a file on Windows."""

import ctypes
import errno
import msvcrt
import os
import stat
import sys
from ctypes.wintypes import BOOL, DWORD, HANDLE, LARGE_INTEGER, LPVOID
from io import FileIO
from typing import Any, NamedTuple

from symscout.system.paths import AnyPath

assert sys.platform == "win32"

from symscout.system.windows.api import BACKUP_SEMANTICS, check, function, open_handle  # noqa: E402

_READ, _DELETE, _READ_ATTRIBUTES = 0x80000000, 0x10000, 0x80
_OPEN_REPARSE_POINT = 0x00200000
_BASIC_INFO, _TAG_INFO = 0, 9
_SHARING_VIOLATION = 32
# In the tag of a symbolic link or a junction, and not in that of, say, a file kept by OneDrive.
_NAME_SURROGATE = 0x20000000
# Times count steps of 100 ns from 1601.
_STEPS_TO_1970 = 116_444_736_000_000_000

_get_information = function("GetFileInformationByHandleEx", BOOL, HANDLE, DWORD, LPVOID, DWORD)


class Status(NamedTuple):
    st_mode: int
    st_size: int
    st_mtime_ns: int
    st_ctime_ns: int
    st_ino: int


def status_of(path: AnyPath) -> Status:
    descriptor = _open(path, _READ_ATTRIBUTES, BACKUP_SEMANTICS | _OPEN_REPARSE_POINT)
    try:
        status = os.fstat(descriptor)
        # The times of creation, access, writing and change, and the attributes.
        _read_information(descriptor, _BASIC_INFO, basic := (LARGE_INTEGER * 5)())
        mode = stat.S_IFLNK if _is_link(descriptor, status) else status.st_mode
    finally:
        os.close(descriptor)
    # FAT keeps no time of change.
    changed = (basic[3] - _STEPS_TO_1970) * 100 if basic[3] else status.st_mtime_ns
    return Status(mode, status.st_size, status.st_mtime_ns, changed, status.st_ino)


def is_link_entry(entry: os.DirEntry[str]) -> bool:
    return bool(entry.stat(follow_symlinks=False).st_reparse_tag & _NAME_SURROGATE)


def open_plain_file(path: str) -> FileIO:
    """Unlike with `open`, the user's editor may rename or delete the file meanwhile."""
    if stat.S_ISLNK(status_of(path).st_mode):
        raise OSError(errno.ELOOP, "It is a link", path)
    return FileIO(_open(path, _READ, 0))


def is_held_open(path: AnyPath) -> bool:
    try:
        os.close(_open(path, _DELETE, _OPEN_REPARSE_POINT))
    except OSError as error:
        return error.winerror == _SHARING_VIOLATION
    return False


def _open(path: AnyPath, access: int, flags: int) -> int:
    return msvcrt.open_osfhandle(open_handle(path, access, flags), os.O_RDONLY | os.O_NOINHERIT)


def _is_link(descriptor: int, status: os.stat_result) -> bool:
    if not status.st_file_attributes & stat.FILE_ATTRIBUTE_REPARSE_POINT:
        return False
    # The attributes, and the tag.
    _read_information(descriptor, _TAG_INFO, found := (DWORD * 2)())
    return bool(found[1] & _NAME_SURROGATE)


def _read_information(descriptor: int, kind: int, into: "ctypes.Array[Any]") -> None:
    check(_get_information(msvcrt.get_osfhandle(descriptor), kind, into, ctypes.sizeof(into)))
