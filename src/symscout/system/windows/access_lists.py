"""Windows' access lists, read and written in their text form, SDDL."""

import ctypes
import re
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from ctypes import byref, c_void_p, c_wchar_p, wintypes
from functools import cache

from symscout.system.paths import AnyPath, extended

assert sys.platform == "win32"

from symscout.system.windows.api import check, kernel32  # noqa: E402

_advapi32 = ctypes.WinDLL("advapi32", use_last_error=True)

_SDDL_REVISION, _FILE_OBJECT, _TOKEN_USER, _TOKEN_QUERY = 1, 1, 1, 8
_OWNER, _LIST = 0x1, 0x4
_THIS_PROCESS = c_void_p(-1)
# The system and administrators can read anything, like root. The last two stand for the owner.
_TRUSTED = frozenset({"SY", "BA", "CO", "OW"})
# Packaged applications, which get no more than the user who runs them.
_PACKAGES = ("AC", "S-1-15-")
_OWNER_AND_GRANTEES = re.compile(r"^O:(S-[\d-]+|\w\w)|\(X?A;(?:[^;]*;){4}([^;)]+)")


class _SecurityAttributes(ctypes.Structure):
    _fields_ = (("size", wintypes.DWORD), ("descriptor", c_void_p), ("inherits", wintypes.BOOL))


def create_private_folder(path: str) -> None:
    """It has its list from the start, and passes it on to whatever is made inside."""
    with _private_descriptor() as descriptor:
        attributes = _SecurityAttributes(ctypes.sizeof(_SecurityAttributes), descriptor, False)
        check(kernel32.CreateDirectoryW(path, byref(attributes)))


def restrict_to_user(file: str) -> None:
    """Its list is replaced whole, and inherits nothing from its folder."""
    with _private_descriptor() as descriptor:
        check(_advapi32.SetFileSecurityW(file, _LIST, descriptor))


def copy_access_list(source: AnyPath, target: AnyPath) -> None:
    """Nothing is done on a file system that has no such lists."""
    size = wintypes.DWORD()
    _advapi32.GetFileSecurityW(extended(source), _LIST, None, 0, byref(size))
    found = ctypes.create_string_buffer(size.value)
    if _advapi32.GetFileSecurityW(extended(source), _LIST, found, size, byref(size)):
        _advapi32.SetFileSecurityW(extended(target), _LIST, found)


def admits_others(path: str) -> bool:
    """Whether another user owns it, or is granted anything."""
    with _allocated() as descriptor:
        if code := _advapi32.GetNamedSecurityInfoW(
            path, _FILE_OBJECT, _OWNER | _LIST, None, None, None, None, byref(descriptor)
        ):
            raise ctypes.WinError(code)
        text = _as_text(descriptor)
    # A file system without access lists, such as FAT, lets everybody in.
    if "D:" not in text or "NO_ACCESS_CONTROL" in text:
        return True
    # Windows abbreviates some users' ids, so ours is compared as it would spell it.
    with _private_descriptor() as descriptor:
        others = _trustees(text) - _trustees(_as_text(descriptor)) - _TRUSTED
    return any(not each.startswith(_PACKAGES) for each in others)


@cache
def user_id() -> str:
    """The security identifier of this process's user."""
    token, answer, size = wintypes.HANDLE(), (c_void_p * 32)(), wintypes.DWORD()
    check(_advapi32.OpenProcessToken(_THIS_PROCESS, _TOKEN_QUERY, byref(token)))
    try:
        room = ctypes.sizeof(answer)
        check(_advapi32.GetTokenInformation(token, _TOKEN_USER, answer, room, byref(size)))
    finally:
        kernel32.CloseHandle(token)
    with _allocated() as text:
        check(_advapi32.ConvertSidToStringSidW(c_void_p(answer[0]), byref(text)))
        return ctypes.wstring_at(text)


def _trustees(text: str) -> set[str]:
    return {owner or grantee for owner, grantee in _OWNER_AND_GRANTEES.findall(text)}


@contextmanager
def _private_descriptor() -> Iterator[c_void_p]:
    text = "D:P" + "".join(f"(A;OICI;FA;;;{each})" for each in (user_id(), "SY", "BA"))
    with _allocated() as descriptor:
        convert = _advapi32.ConvertStringSecurityDescriptorToSecurityDescriptorW
        check(convert(c_wchar_p(text), _SDDL_REVISION, byref(descriptor), None))
        yield descriptor


def _as_text(descriptor: c_void_p) -> str:
    with _allocated() as text:
        convert = _advapi32.ConvertSecurityDescriptorToStringSecurityDescriptorW
        check(convert(descriptor, _SDDL_REVISION, _OWNER | _LIST, byref(text), None))
        return ctypes.wstring_at(text)


@contextmanager
def _allocated() -> Iterator[c_void_p]:
    """A pointer for Windows to fill, with memory that is then ours to free."""
    pointer = c_void_p()
    try:
        yield pointer
    finally:
        kernel32.LocalFree(pointer)
