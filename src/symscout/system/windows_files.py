"""What Python does not tell or do of a file on Windows. `files.py` is the way in."""

import ctypes
import errno
import msvcrt
import os
import stat
import sys
from ctypes.wintypes import DWORD, HANDLE, LARGE_INTEGER, LPCWSTR, LPVOID
from io import FileIO
from typing import Any, NamedTuple

from symscout.system.paths import AnyPath, extended

assert sys.platform == "win32"

_READ, _DELETE, _READ_ATTRIBUTES = 0x80000000, 0x10000, 0x80
_SHARE_ALL, _OPEN_EXISTING = 7, 3
_OPENS_FOLDERS, _OPENS_LINKS = 0x02000000, 0x00200000
_BASIC_INFO, _TAG_INFO = 0, 9
_ACCESS_LIST = 4
_SHARING_VIOLATION = 32
# In the tag of a symbolic link or a junction, and not in that of, say, a file kept by OneDrive.
_NAMES_ANOTHER = 0x20000000
# Times count steps of 100 ns from 1601.
_STEPS_TO_1970 = 116_444_736_000_000_000

_kernel = ctypes.WinDLL("kernel32", use_last_error=True)
_kernel.CreateFileW.restype = HANDLE
_kernel.CreateFileW.argtypes = LPCWSTR, DWORD, DWORD, LPVOID, DWORD, DWORD, HANDLE
_kernel.GetFileInformationByHandleEx.argtypes = HANDLE, DWORD, LPVOID, DWORD
_security = ctypes.WinDLL("advapi32")


class Status(NamedTuple):
    st_mode: int
    st_size: int
    st_mtime_ns: int
    st_ctime_ns: int
    st_ino: int


def status_of(path: AnyPath) -> Status:
    descriptor = _open(path, _READ_ATTRIBUTES, _OPENS_FOLDERS | _OPENS_LINKS)
    try:
        status = os.fstat(descriptor)
        # The times of creation, access, writing and change, and the attributes.
        _describe(descriptor, _BASIC_INFO, basic := (LARGE_INTEGER * 5)())
        mode = stat.S_IFLNK if _is_link(descriptor, status) else status.st_mode
    finally:
        os.close(descriptor)
    # FAT keeps no time of change.
    changed = (basic[3] - _STEPS_TO_1970) * 100 if basic[3] else status.st_mtime_ns
    return Status(mode, status.st_size, status.st_mtime_ns, changed, status.st_ino)


def is_link_entry(entry: os.DirEntry[str]) -> bool:
    return bool(entry.stat(follow_symlinks=False).st_reparse_tag & _NAMES_ANOTHER)


def open_plain_file(path: str) -> FileIO:
    """Unlike with `open`, the user's editor may rename or delete the file meanwhile."""
    if stat.S_ISLNK(status_of(path).st_mode):
        raise OSError(errno.ELOOP, "It is a link", path)
    return FileIO(_open(path, _READ, 0))


def is_held_open(path: AnyPath) -> bool:
    try:
        os.close(_open(path, _DELETE, _OPENS_LINKS))
    except OSError as error:
        return error.winerror == _SHARING_VIOLATION
    return False


def copy_access_list(source: AnyPath, target: AnyPath) -> None:
    """Nothing is done on a file system that has no such lists."""
    size = DWORD()
    _security.GetFileSecurityW(extended(source), _ACCESS_LIST, None, 0, ctypes.byref(size))
    found = ctypes.create_string_buffer(size.value)
    if _security.GetFileSecurityW(extended(source), _ACCESS_LIST, found, size, ctypes.byref(size)):
        _security.SetFileSecurityW(extended(target), _ACCESS_LIST, found)


def _open(path: AnyPath, access: int, flags: int) -> int:
    # ctypes would cut the name there.
    if "\0" in (name := extended(path)):
        raise ValueError("embedded null character")
    handle = _kernel.CreateFileW(name, access, _SHARE_ALL, None, _OPEN_EXISTING, flags, None)
    if handle == HANDLE(-1).value:
        raise ctypes.WinError(ctypes.get_last_error())
    return msvcrt.open_osfhandle(handle, os.O_RDONLY | os.O_NOINHERIT)


def _is_link(descriptor: int, status: os.stat_result) -> bool:
    if not status.st_file_attributes & stat.FILE_ATTRIBUTE_REPARSE_POINT:
        return False
    # The attributes, and the tag.
    _describe(descriptor, _TAG_INFO, found := (DWORD * 2)())
    return bool(found[1] & _NAMES_ANOTHER)


def _describe(descriptor: int, kind: int, into: "ctypes.Array[Any]") -> None:
    handle = msvcrt.get_osfhandle(descriptor)
    if not _kernel.GetFileInformationByHandleEx(handle, kind, into, ctypes.sizeof(into)):
        raise ctypes.WinError(ctypes.get_last_error())
