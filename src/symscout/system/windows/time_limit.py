"""Windows has no timer of CPU time, and a parser in C lets no other thread of its process run.

So the worker writes its limit to shared memory, and its parent ends it when that has passed.
"""

import _winapi
import ctypes
import mmap
import os
import struct
import sys
import threading
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from ctypes.wintypes import BOOL, DWORD, HANDLE, LARGE_INTEGER

assert sys.platform == "win32"

from symscout.system.windows.api import function, kernel32  # noqa: E402

# Windows' own status for a process that has used up its time.
TIMED_OUT = 1816

# The thread's CPU time, in seconds, at which it must end. It is zero while there is no limit.
_LIMIT = struct.Struct("d")
_POLL_SECONDS = 0.25
_STEPS_PER_SECOND = 10_000_000
_TERMINATE, _QUERY = 0x1, 0x800

_open_thread = function("OpenThread", HANDLE, DWORD, BOOL, DWORD)


def _shared_limit(thread: int) -> mmap.mmap:
    return mmap.mmap(-1, _LIMIT.size, tagname=f"symscout-time-limit-{thread}")


@contextmanager
def cpu_time_limit(seconds: float) -> Iterator[None]:
    limit = time.thread_time() + seconds
    with _shared_limit(threading.get_native_id()) as shared:
        _LIMIT.pack_into(shared, 0, limit)
        try:
            yield
        finally:
            _LIMIT.pack_into(shared, 0, 0)
            # The parent may be about to end this process, and must not blame the next task.
            if time.thread_time() > limit:
                os._exit(TIMED_OUT)


@contextmanager
def enforcing_limits(process: int, thread: int) -> Iterator[None]:
    done = threading.Event()

    def enforce() -> None:
        while not done.wait(_POLL_SECONDS):
            # The worker may have ended by itself.
            with suppress(OSError):
                if _is_over_limit(thread):
                    _terminate(process)

    threading.Thread(target=enforce, daemon=True).start()
    try:
        yield
    finally:
        done.set()


def _is_over_limit(thread: int) -> bool:
    # In this order, the time of a later task never counts against an earlier limit.
    used = _cpu_seconds(thread)
    with _shared_limit(thread) as shared:
        return bool(0 < _LIMIT.unpack_from(shared)[0] < used)


def _cpu_seconds(thread: int) -> float:
    if not (handle := _open_thread(_QUERY, False, thread)):
        return 0
    _, _, kernel, user = times = [LARGE_INTEGER() for _ in range(4)]
    kernel32.GetThreadTimes(HANDLE(handle), *map(ctypes.byref, times))
    _winapi.CloseHandle(handle)
    return (kernel.value + user.value) / _STEPS_PER_SECOND


def _terminate(process: int) -> None:
    handle = _winapi.OpenProcess(_TERMINATE, False, process)
    try:
        _winapi.TerminateProcess(handle, TIMED_OUT)
    finally:
        _winapi.CloseHandle(handle)
