"""The data folder's `libraries`: what is kept of each library, and clearing it past a limit.

Each library has a folder of entries: one for the facts of single files, and one for each copy that
is indexed whole. An entry's name starts with the extractor's version, and its time is its last use.
"""

import os
import shutil
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import NamedTuple

from filelock import FileLock

from symscout.core.deadline import Deadline
from symscout.storage.locks import holding
from symscout.system.atomic import scratch_beside
from symscout.system.paths import extended
from symscout.system.privacy import make_private

# Another process may still be working with an entry that was used more recently than this.
IN_USE_SECONDS = 3600
# Measuring the folder means visiting every file in it.
_SECONDS_BETWEEN_CLEARINGS = 60


class Entry(NamedTuple):
    used_at: float
    folder: Path
    size: int


class LibraryCache:
    def __init__(self, folder: Path, extractor: str) -> None:
        self._folder, self._extractor = folder, extractor

    def entry(self, library_folder: Path, name: str) -> Path:
        return library_folder / f"{self._extractor}-{name}"

    def keep(self, entry: Path, deadline: Deadline) -> bool:
        """Count it as used now. False if it is not there."""
        with self._locked(deadline), suppress(FileNotFoundError):
            os.utime(entry)
            return True
        return False

    def entries(self) -> list[Entry]:
        """The least recently used first."""
        found = []
        for folder in self._folder.glob("*/*"):
            with suppress(OSError):
                found.append(Entry(folder.stat().st_mtime, folder, size_of(folder)))
        return sorted(found)

    def clear_if_due(self, most_bytes: int, deadline: Deadline) -> None:
        """Call it after adding something. A failure only leaves the work for next time."""
        marker = self._folder / "cleared"
        with suppress(OSError):
            if not marker.exists() or _age_of(marker) > _SECONDS_BETWEEN_CLEARINGS:
                marker.touch()
                self._clear(most_bytes, deadline)

    def _clear(self, most_bytes: int, deadline: Deadline) -> None:
        entries = self.entries()
        current = [each for each in entries if each.folder.name.startswith(self._extractor)]
        # Those of other versions, and what a killed process left.
        for entry in set(entries).difference(current):
            self._remove(entry.folder, deadline)
        excess = sum(entry.size for entry in current) - most_bytes
        for entry in current:
            if excess > 0 and self._remove(entry.folder, deadline):
                excess -= entry.size

    def _remove(self, entry: Path, deadline: Deadline) -> bool:
        # It is moved aside first, so that nobody finds a part of it.
        discarded = scratch_beside(entry)
        try:
            with self._locked(deadline):
                if _age_of(entry) < IN_USE_SECONDS:
                    return False
                entry.rename(discarded)
        except OSError:
            return False
        shutil.rmtree(extended(discarded), ignore_errors=True)
        with suppress(OSError):
            entry.parent.rmdir()
        return True

    @contextmanager
    def _locked(self, deadline: Deadline) -> Iterator[None]:
        make_private(self._folder)
        with holding(FileLock(self._folder / "clearing.lock"), deadline):
            yield


def _age_of(path: Path) -> float:
    return time.time() - path.stat().st_mtime


def size_of(folder: Path) -> int:
    walk = os.walk(extended(folder))
    paths = (os.path.join(parent, name) for parent, _, names in walk for name in names)
    return sum(os.lstat(path).st_size for path in paths)
