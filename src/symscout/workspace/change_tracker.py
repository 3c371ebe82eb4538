"""Which of a repository's files may have changed since its index was last seen to be current."""

from collections.abc import Collection
from pathlib import Path

from symscout.core.settings import Settings
from symscout.indexer.watcher import Watcher
from symscout.storage.database import Version
from symscout.storage.snapshot import Snapshot

# The settings that decide which files are indexed.
_SELECTING = (
    "index_patterns",
    "exclude_patterns",
    "include_ignored",
    "max_file_bytes",
    "max_files",
)


class ChangeTracker:
    def __init__(self, root: Path, settings: Settings, *, watch: bool) -> None:
        self._root, self._settings = root, settings
        self.is_long_lived = watch
        uses_events = watch and settings.watch_mode == "auto"
        self._watcher = Watcher(root, settings.include_ignored) if uses_events else None
        # The version last seen to equal the tree: events say what has changed since then.
        self.verified: Version | None = None
        self._folder: tuple[int, int] | None = None

    def state(self) -> str:
        if not self.is_long_lived:
            return "off"
        return "events" if self._watcher and not self._watcher.failure else "polling"

    def warnings(self) -> list[str]:
        if self._watcher and self._watcher.is_failure_mendable:
            return [f"Cannot watch for changes ({self._watcher.failure}); polling instead."]
        return []

    def adopt(self, settings: Settings) -> None:
        if self._watcher:
            self._watcher.watch_ignored(settings.include_ignored)
        if any(getattr(settings, name) != getattr(self._settings, name) for name in _SELECTING):
            self.verified = None
        self._settings = settings

    def follow_root(self) -> None:
        """Watches follow a folder, and no event tells that one above it was swapped for another."""
        status = self._root.stat()
        before, self._folder = self._folder, (status.st_dev, status.st_ino)
        if before != self._folder:
            self.close()

    def take_changes(self) -> tuple[Version | None, Collection[str] | None]:
        """The verified version, and the paths changed since then: None if any may have."""
        # In this order, so that events which are taken but never used force a full check.
        verified, self.verified = self.verified, None
        return verified, self._changed_paths()

    def _changed_paths(self) -> Collection[str] | None:
        return self._watcher.changes() if self._watcher else None

    def note_verified(self, index: Snapshot, previous: Version | None) -> None:
        # Git may track files in an ignored folder. What happened before its watch began is unknown.
        files = index.files.values()
        if not (self._watcher and index.version != previous and self._watcher.include(files)):
            self.verified = index.version

    def has_settled(self) -> bool:
        """Whether files have changed, and then been left alone since the last call."""
        return self._watcher is not None and self._watcher.has_settled()

    def close(self) -> None:
        if self._watcher:
            self._watcher.close()


class UnchangingFiles(ChangeTracker):
    """For a copy in the data folder."""

    def _changed_paths(self) -> Collection[str] | None:
        return ()
