"""What differs between the desktops of Linux, macOS and Windows."""

import sys
from collections.abc import Mapping
from pathlib import Path
from typing import TypeVar

T = TypeVar("T")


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


def for_system(usual: T, *, on_windows: T, on_macos: T | None = None) -> T:
    """The choice that fits this system, as of the folder where another program keeps its files."""
    chosen = {"win32": on_windows, "darwin": on_macos}.get(sys.platform)
    return usual if chosen is None else chosen


def applications_folder(home: Path, *, on_windows: Path, on_linux: Path) -> Path:
    """Where desktop applications keep their settings."""
    on_macos = home / "Library/Application Support"
    return for_system(on_linux, on_windows=on_windows, on_macos=on_macos)
