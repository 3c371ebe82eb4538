"""The user's standard folders, and careful looks into the folders where libraries are kept."""

import os
from collections.abc import Mapping
from pathlib import Path

from symscout.indexer.reading import SkippedFileError, read_bytes
from symscout.system.desktop import for_system, home_folder
from symscout.system.paths import is_on_other_host

_MOST_METADATA_BYTES = 16 << 20


class UserFolders:
    """They go by the caller's variables, which need not be this process's."""

    def __init__(self, variables: Mapping[str, str]) -> None:
        self.variables = variables
        self.home = home_folder(variables)

    def at(self, text: str) -> Path | None:
        """A folder that the user has written down. A relative one could mean anything."""
        path = self.home / text[2:] if text.startswith(("~/", "~\\")) else Path(text)
        return path if path.is_absolute() else None

    def named(self, variable: str) -> Path | None:
        return self.at(self.variables.get(variable, ""))

    def listed(self, variable: str) -> list[Path]:
        return list(filter(None, map(self.at, self.variables.get(variable, "").split(os.pathsep))))

    @property
    def xdg_data(self) -> Path:
        return self.named("XDG_DATA_HOME") or self.home / ".local/share"

    @property
    def data(self) -> Path:
        return self._for_system(self.xdg_data, "Application Support", "LOCALAPPDATA")

    @property
    def cache(self) -> Path:
        usual = self.named("XDG_CACHE_HOME") or self.home / ".cache"
        return self._for_system(usual, "Caches", "LOCALAPPDATA")

    @property
    def config(self) -> Path:
        usual = self.named("XDG_CONFIG_HOME") or self.home / ".config"
        return self._for_system(usual, "Application Support", "APPDATA")

    def _for_system(self, on_linux: Path, on_macos: str, on_windows: str) -> Path:
        windows, macos = self.named(on_windows) or on_linux, self.home / "Library" / on_macos
        return for_system(on_linux, on_windows=windows, on_macos=macos)


def real(path: Path) -> Path:
    return Path(os.path.realpath(path))


def real_from(root: Path, path: str | Path) -> Path:
    """Where a path from the repository's own files leads. No other host is asked about it."""
    place = root / path
    return place if is_on_other_host(place, root) else real(place)


def is_real_folder(path: Path) -> bool:
    """Whether it is a folder, and no link leads to it."""
    return os.path.isdir(path) and real(path) == path


def names_in(folder: Path) -> list[str]:
    """In order. There are none if it cannot be listed."""
    try:
        return sorted(os.listdir(folder))
    except OSError:
        return []


def metadata_text(file: Path) -> str:
    """What a package manager wrote. It is empty for a link, or a file that cannot be read."""
    try:
        data, _ = read_bytes(file.parent, file.name, _MOST_METADATA_BYTES)
    except SkippedFileError:
        return ""
    return data.decode("utf-8-sig", "replace").replace("\0", "")
