"""The forms that a path takes on Windows. Elsewhere these functions change nothing."""

import os
import re
import sys

AnyPath = str | os.PathLike[str]

_EXTENDED, _EXTENDED_SHARE = "\\\\?\\", "\\\\?\\UNC\\"
# A drive as a `file:` address, Git Bash and an extended path write it, once all slashes lean right.
_WRITTEN_DRIVE = r"^(?:/|//\?/)([A-Za-z]):(?=/)|^/([A-Za-z])(?=/)"


def extended(path: AnyPath) -> str:
    """The form that may be longer than 260 characters, and in which `aux.c` is no device."""
    text = os.fspath(path)
    if sys.platform == "win32":
        # `abspath` alone would turn a reserved name into its device, and drop a final dot.
        text = os.path.normpath(os.path.join(os.getcwd(), text))
        if not text.startswith(_EXTENDED):
            return _EXTENDED_SHARE + text[2:] if text.startswith("\\\\") else _EXTENDED + text
    return text


def with_plain_drive(text: str) -> str:
    """`C:/code` for `/C:/code`, `/c/code` and `//?/C:/code`."""
    return re.sub(_WRITTEN_DRIVE, r"\1\2:", text) if sys.platform == "win32" else text


def path_on_host(host: str, path: str) -> str | None:
    """What the two parts of a `file:` address name. Only Windows has paths on other hosts."""
    if host in ("", "localhost"):
        return with_plain_drive(path).replace("/", os.sep)
    return f"//{host}{path}".replace("/", os.sep) if sys.platform == "win32" else None


def is_on_other_host(path: AnyPath, known: AnyPath = "") -> bool:
    """Whether it names a network share or a device, other than the one that `known` is on.

    Merely to look at such a path has Windows sign in to that host as the user.
    """
    drive, known_drive = (os.path.normcase(os.path.splitdrive(each)[0]) for each in (path, known))
    return drive.startswith("\\\\") and drive != known_drive
