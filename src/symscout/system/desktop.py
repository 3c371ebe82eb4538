"""What differs between the desktops of Linux, macOS and Windows."""

import os
import shlex
import shutil
import sys
from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import TypeVar

T = TypeVar("T")

# As Windows tries them. The first alone can be started without cmd.exe.
_PROGRAM_SUFFIXES = ".exe", ".cmd", ".bat"


def has_screen(environment: Mapping[str, str]) -> bool:
    """Whether there is a display.

    Without one, `webbrowser` would start a text browser, which cannot run the page.
    """
    signs = "BROWSER", "DISPLAY", "WAYLAND_DISPLAY"
    return sys.platform in ("darwin", "win32") or any(map(environment.get, signs))


def home_folder(environment: Mapping[str, str]) -> Path:
    """Git Bash sets HOME on Windows too, but other programs there ignore it."""
    variable = "USERPROFILE" if sys.platform == "win32" else "HOME"
    return Path(environment.get(variable) or Path.home())


def which(program: str, path: str, *, or_script: bool = True) -> str | None:
    """As `shutil.which`, which on Windows would first look in the current, untrusted folder."""
    if sys.platform == "win32":
        folders = filter(os.path.isabs, (each.strip('"') for each in path.split(os.pathsep)))
        suffixes = _PROGRAM_SUFFIXES if or_script else _PROGRAM_SUFFIXES[:1]
        names = [program] if program.lower().endswith(suffixes) else [program + s for s in suffixes]
        places = [""] if os.path.isabs(program) else folders
        files = (os.path.join(folder, name) for folder in places for name in names)
        return next(filter(os.path.isfile, files), None)
    return shutil.which(program, path=path)


def shell_line(words: Sequence[str]) -> str | None:
    """A command that runs in whichever shell an agent has, or None if there can be none.

    Git Bash and PowerShell do not agree on how a program is quoted, and both take forward slashes.
    """
    if sys.platform == "win32":
        plain = [word.replace("\\", "/") for word in words]
        return line if (line := shlex.join(plain)) == " ".join(plain) else None
    return shlex.join(words)


def for_system(usual: T, *, on_windows: T, on_macos: T | None = None) -> T:
    """The choice that fits this system, as of the folder where another program keeps its files."""
    return {"win32": on_windows, "darwin": on_macos}.get(sys.platform) or usual


def applications_folder(home: Path, *, on_windows: Path, on_linux: Path) -> Path:
    """Where desktop applications keep their settings."""
    on_macos = home / "Library/Application Support"
    return for_system(on_linux, on_windows=on_windows, on_macos=on_macos)
