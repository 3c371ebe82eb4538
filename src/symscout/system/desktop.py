"""What differs between the desktops of Linux, macOS and Windows."""

import sys
from collections.abc import Mapping
from pathlib import Path


def has_screen(environment: Mapping[str, str]) -> bool:
    """Whether there is a display.

    Without one, `webbrowser` would start a text browser, which cannot run the page.
    """
    signs = "BROWSER", "DISPLAY", "WAYLAND_DISPLAY"
    return sys.platform in ("darwin", "win32") or any(map(environment.get, signs))


def settings_folder(*, on_windows: Path, elsewhere: Path) -> Path:
    """Where a program keeps its settings if it treats macOS as Linux."""
    return on_windows if sys.platform == "win32" else elsewhere


def applications_folder(home: Path, *, on_windows: Path, on_linux: Path) -> Path:
    """Where desktop applications keep their settings."""
    folders = {"darwin": home / "Library/Application Support", "win32": on_windows}
    return folders.get(sys.platform, on_linux)
