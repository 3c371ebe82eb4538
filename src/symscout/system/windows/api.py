"""The library, the error check and the way to open a file that the other modules share."""

import ctypes
import sys
from ctypes.wintypes import DWORD, HANDLE, LPCWSTR, LPVOID
from typing import Any

from symscout.system.paths import AnyPath, extended

assert sys.platform == "win32"

# The flag without which a folder cannot be opened.
BACKUP_SEMANTICS = 0x02000000
_SHARE_ALL, _OPEN_EXISTING = 7, 3

kernel32 = ctypes.WinDLL("kernel32", use_last_error=True)


def function(name: str, result: Any, *parameters: Any) -> Any:
    """One of kernel32's, with its types. Without them ctypes would cut a handle to 32 bits."""
    declared = kernel32[name]
    declared.restype, declared.argtypes = result, parameters
    return declared


def check(succeeded: int | None) -> None:
    if not succeeded:
        raise ctypes.WinError(ctypes.get_last_error())


_create_file = function("CreateFileW", HANDLE, LPCWSTR, DWORD, DWORD, LPVOID, DWORD, DWORD, HANDLE)


def open_handle(path: AnyPath, access: int, flags: int) -> int:
    """Others may still write, rename or delete the file."""
    # ctypes would cut the name there.
    if "\0" in (name := extended(path)):
        raise ValueError("embedded null character")
    handle: int = _create_file(name, access, _SHARE_ALL, None, _OPEN_EXISTING, flags, None)
    check(handle != HANDLE(-1).value)
    return handle
