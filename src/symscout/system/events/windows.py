"""Windows' ReadDirectoryChangesW. Only one handle's events are in order, so the cookies go in
`.git`, and the tree that is watched is the one that holds it.
"""

import ctypes
import os
import re
import struct
import sys
import weakref
from collections.abc import Iterator
from ctypes.wintypes import BOOL, DWORD, HANDLE, LPCWSTR, LPVOID
from pathlib import Path
from typing import Any

from symscout.system.events.barrier import Report
from symscout.system.events.interface import UnwatchableError

assert sys.platform == "win32"

from symscout.system.windows.api import BACKUP_SEMANTICS, check, function, open_handle  # noqa: E402

_LIST_DIRECTORY, _OVERLAPPED = 1, 0x40000000
# The names of files and folders, attributes, size, the times of writing and creation, and access.
_CHANGES = 0x01 | 0x02 | 0x04 | 0x08 | 0x10 | 0x40 | 0x100
_MODIFIED = 3
_FIXED_DRIVE = 3
_FOREVER = 0xFFFFFFFF
_BUFFER_BYTES = 256 * 1024
# The offset of the next record, the action, and the length of the name that follows.
_RECORD = struct.Struct("<III")
# An event may give a name in its short form, as in PROGRA~1.
_SHORT_NAME = re.compile(r"(?:^|\\)[^\\.]{1,6}~\d+(?:\.[^\\.]{1,3})?(?:\\|$)")

_close = function("CloseHandle", BOOL, HANDLE)
_new_event = function("CreateEventW", HANDLE, LPVOID, BOOL, BOOL, LPCWSTR)
_set_event = function("SetEvent", BOOL, HANDLE)
_wait_for = function("WaitForMultipleObjects", DWORD, DWORD, LPVOID, BOOL, DWORD)
_read = function(
    "ReadDirectoryChangesW", BOOL, HANDLE, LPVOID, DWORD, BOOL, DWORD, LPVOID, LPVOID, LPVOID
)
_cancel = function("CancelIoEx", BOOL, HANDLE, LPVOID)
_result = function("GetOverlappedResult", BOOL, HANDLE, LPVOID, LPVOID, BOOL)
_volume_of = function("GetVolumePathNameW", BOOL, LPCWSTR, LPVOID, DWORD)
_drive_type = function("GetDriveTypeW", DWORD, LPCWSTR)
_describe_volume = function(
    "GetVolumeInformationW", BOOL, LPCWSTR, LPVOID, DWORD, LPVOID, LPVOID, LPVOID, LPVOID, DWORD
)


class _Overlapped(ctypes.Structure):
    _fields_ = (("status", LPVOID * 2), ("offset", DWORD * 2), ("event", HANDLE))


class DirectoryChanges:
    first_cookies = 5

    def __init__(self, root: Path) -> None:
        # Git keeps its own temporary files here, and editors do not watch it.
        places = (folder / ".git" / "objects" for folder in (root, *root.parents))
        cookies = next(filter(os.path.isdir, places), None)
        if cookies is None:
            raise UnwatchableError("there is no .git folder in it or above it")
        self._cookies, self._tree = cookies, cookies.parents[1]
        if not _is_local(root) or root.stat().st_dev != cookies.stat().st_dev:
            raise UnwatchableError("it is not on one local NTFS or ReFS volume")
        self._stopping, self._arrival = self._event(), self._event()

    def _event(self) -> int:
        check(event := _new_event(None, True, False, None))
        weakref.finalize(self, _close, event).atexit = False
        return int(event)

    def run(self, report: Report) -> None:
        tree = open_handle(self._tree, _LIST_DIRECTORY, BACKUP_SEMANTICS | _OVERLAPPED)
        buffer = ctypes.create_string_buffer(_BUFFER_BYTES)
        try:
            while (records := self._next_records(tree, buffer)) is not None:
                for path in self._paths(records):
                    report(path)
        finally:
            _close(tree)

    def _next_records(self, tree: int, buffer: Any) -> bytes | None:
        """None once stopped. Between two calls the system keeps the changes for us."""
        request, size = ctypes.byref(_Overlapped(event=self._arrival)), DWORD()
        check(_read(tree, buffer, len(buffer), True, _CHANGES, None, request, None))
        is_stopped = _wait_for(2, (HANDLE * 2)(self._stopping, self._arrival), False, _FOREVER) != 1
        if is_stopped:
            _cancel(tree, request)
        # Even a cancelled request is waited for, since it writes to our memory.
        check(_result(tree, request, ctypes.byref(size), True) or is_stopped)
        return None if is_stopped else ctypes.string_at(buffer, size.value)

    def _paths(self, records: bytes) -> Iterator[str | None]:
        # No records at all mean that there were too many to keep.
        if not records:
            yield None
        start = 0
        while start < len(records):
            step, action, length = _RECORD.unpack_from(records, start)
            encoded = records[start + _RECORD.size : start + _RECORD.size + length]
            name = encoded.decode("utf-16-le", "surrogatepass")
            path = os.path.join(self._tree, name)
            if _SHORT_NAME.search(name):
                yield None
            # A folder counts as modified whenever a file in it comes or goes.
            elif action != _MODIFIED or not os.path.isdir(path):
                yield path
            start += step or len(records)

    def write_cookie(self, name: str) -> None:
        # The system removes it on closing, even if this process is killed.
        os.close(os.open(self._cookies / name, os.O_CREAT | os.O_WRONLY | os.O_TEMPORARY))

    def stop(self) -> None:
        _set_event(self._stopping)


def _is_local(folder: Path) -> bool:
    """Cloud drives also call themselves fixed, but not NTFS."""
    volume, kind = ctypes.create_unicode_buffer(32768), ctypes.create_unicode_buffer(64)
    return bool(
        _volume_of(str(folder), volume, len(volume))
        and _drive_type(volume) == _FIXED_DRIVE
        and _describe_volume(volume, None, 0, None, None, None, kind, len(kind))
        and kind.value in ("NTFS", "ReFS")
    )
