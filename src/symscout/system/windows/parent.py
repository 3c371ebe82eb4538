"""Find the real parent on Windows, where launchers stand between it and Python.

`symscout.exe` starts a virtual environment's `python.exe`, which starts the interpreter.
"""

import ctypes
import os
import sys
from collections.abc import Callable
from contextlib import suppress
from ctypes import byref, wintypes

assert sys.platform == "win32"

from symscout.system.windows.api import function, kernel32  # noqa: E402

_open_process = function(
    "OpenProcess", wintypes.HANDLE, wintypes.DWORD, wintypes.BOOL, wintypes.DWORD
)

_QUERY_AND_WAIT, _STILL_WAITING, _LONGEST_PATH = 0x0010_1000, 258, 32_768
# PROCESS_BASIC_INFORMATION is six words, and the parent's id is the last.
_BasicInformation = ctypes.c_size_t * 6


def watch_real_parent() -> Callable[[], bool]:
    """A parent that cannot be opened, as when it has more rights, counts as alive."""
    launchers = [sys.executable] * (sys.prefix != sys.base_prefix)
    launchers.append(sys.argv[0].removesuffix(".exe") + ".exe")
    # An open handle goes on meaning that process, whoever gets its id afterwards.
    process = _open(os.getppid())
    for launcher in launchers:
        if process and _runs(process, launcher):
            parent = _open(_parent_id(process))
            kernel32.CloseHandle(process)
            process = parent
    return lambda: not process or kernel32.WaitForSingleObject(process, 0) == _STILL_WAITING


def _open(pid: int) -> wintypes.HANDLE:
    return wintypes.HANDLE(_open_process(_QUERY_AND_WAIT, False, pid))


def _runs(process: wintypes.HANDLE, program: str) -> bool:
    image, size = ctypes.create_unicode_buffer(_LONGEST_PATH), wintypes.DWORD(_LONGEST_PATH)
    kernel32.QueryFullProcessImageNameW(process, 0, image, byref(size))
    with suppress(OSError):
        return os.path.samefile(image.value, program)
    return False


def _parent_id(process: wintypes.HANDLE) -> int:
    facts = _BasicInformation()
    ctypes.WinDLL("ntdll").NtQueryInformationProcess(process, 0, facts, ctypes.sizeof(facts), None)
    return int(facts[-1])
