"""The data folder's `published`: what has been fetched from stores, up to a limit.

Each entry is a folder, whose time is its last use. A request takes a lease on the entries that it
uses, which is a lock that ends with its process. So nothing is cleared under a running search, and
what a killed one left is.
"""

import os
import secrets
import shutil
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import Self

from filelock import FileLock, Timeout

from symscout.core.deadline import Deadline
from symscout.core.settings import Settings
from symscout.storage.library_cache import Entry, size_of
from symscout.storage.locks import holding
from symscout.system.atomic import scratch_beside
from symscout.system.paths import extended
from symscout.system.privacy import make_private

# It starts the name of an entry that has a store's summaries. The others are copies of commits.
STORE_PREFIX = "@"
_LEASES = ".leases"
# An entry without this file is unfinished.
_SIZE = ".size"


def entries_in(folder: Path) -> list[Entry]:
    """The least recently used first. An unfinished one has no size."""
    found = []
    for entry in folder.glob("*/"):
        with suppress(OSError):
            found += [Entry(entry.stat().st_mtime, entry, _size(entry))] * (entry.name != _LEASES)
    return sorted(found)


def record_size(entry: Path) -> None:
    """Measuring means visiting every file, so it is done once, after writing."""
    (entry / _SIZE).write_text(str(size_of(entry)), encoding="ascii")


def _size(entry: Path) -> int:
    with suppress(OSError, ValueError):
        return int((entry / _SIZE).read_bytes())
    return 0


class Lease:
    """When it ends, the cache is cleared down to its limit, apart from what is leased."""

    def __init__(self, settings: Settings, deadline: Deadline) -> None:
        self._folder, self._most_bytes = settings.published_folder, settings.max_published_bytes
        self._deadline = deadline
        self._names = self._folder / _LEASES / f"{secrets.token_hex(8)}.txt"
        self._lock = FileLock(self._names.with_suffix(".lock"), thread_local=False)

    def __enter__(self) -> Self:
        with self._locked(self._deadline):
            self._names.parent.mkdir(exist_ok=True)
            self._lock.acquire()
        return self

    def __exit__(self, *_: object) -> None:
        try:
            with suppress(OSError):
                self._clear()
        finally:
            self._lock.release()

    def take(self, name: str) -> Path:
        """An entry's folder, which may be empty. It counts as used now."""
        with self._locked(self._deadline):
            with self._names.open("a", encoding="utf-8") as names:
                names.write(f"{name}\n")
            (entry := self._folder / name).mkdir(exist_ok=True)
            os.utime(entry)
        return entry

    def _clear(self) -> None:
        discarded = []
        with self._locked(Deadline()):
            leased, entries = self._leased(), entries_in(self._folder)
            excess = sum(entry.size for entry in entries) - self._most_bytes
            for entry in sorted(entries, key=lambda entry: entry.size > 0):
                if entry.folder.name not in leased and (excess > 0 or not entry.size):
                    # It is moved aside first, so that nobody finds a part of it.
                    with suppress(OSError):
                        discarded.append(entry.folder.rename(scratch_beside(entry.folder)))
                        (discarded[-1] / _SIZE).unlink(missing_ok=True)
                        excess -= entry.size
        for folder in discarded:
            shutil.rmtree(extended(folder), ignore_errors=True)

    def _leased(self) -> set[str]:
        """The entries of running requests. The leases of all others are deleted."""
        leased = set[str]()
        for stem in {path.stem for path in self._names.parent.iterdir()}:
            names = self._names.with_stem(stem)
            if names == self._names or _is_held(names.with_suffix(".lock")):
                with suppress(FileNotFoundError):
                    leased.update(names.read_text(encoding="utf-8").splitlines())
            else:
                names.unlink(missing_ok=True)
                names.with_suffix(".lock").unlink(missing_ok=True)
        return leased

    @contextmanager
    def _locked(self, deadline: Deadline) -> Iterator[None]:
        make_private(self._folder)
        with holding(FileLock(self._folder / "clearing.lock"), deadline):
            yield


def _is_held(lock_file: Path) -> bool:
    with suppress(Timeout), FileLock(lock_file, timeout=0):
        return False
    return True
