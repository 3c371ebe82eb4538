"""Learn from the operating system which files changed, so that an answer need not check all."""

import os
import posixpath
import shutil
import tempfile
import time
from collections.abc import Iterable
from pathlib import Path

from watchfiles._rust_notify import RustNotify

from symscout.core.git import git_path
from symscout.indexer.ignore import walk

_LONGEST_WAIT_SECONDS = 1.0
# So many events may have overflowed the kernel's queue.
_MOST_EVENTS = 5000


class Watcher:
    """Watches each folder that is not ignored. It has no timer: events wait until asked for."""

    def __init__(self, root: Path) -> None:
        self._root = root
        self._notify: RustNotify | None = None
        self._folders: set[str] = set()
        self._git_files: set[str] = set()
        self._signals = ""
        self._signal_count = 0
        # Why events cannot be had, if they cannot.
        self.failure = ""

    def changes(self) -> set[str] | None:
        """The files touched since the last call, or None if any file may have changed."""
        if self.failure:
            return None
        try:
            events = self._drain() if self._notify else None
        except (OSError, RuntimeError):
            events = None
        if events is not None and len(events) < _MOST_EVENTS:
            prefix = f"{self._root}{os.sep}"
            paths = {
                event[len(prefix) :].replace(os.sep, "/")
                for event in events
                if event.startswith(prefix) and os.path.dirname(event) in self._folders
            } - {".git"}
            if not any(map(self._reshapes_tree, events - {f"{prefix}.git"})):
                return None if events & self._git_files else paths
        self._start()
        return None

    def include(self, paths: Iterable[str]) -> bool:
        """Also watch the folders of these files, ignored or not. True if any were new."""
        folders = {str(self._root / folder) for folder in set(map(posixpath.dirname, paths))}
        if self.failure or folders <= self._folders:
            return False
        self._start(folders)
        return True

    def _reshapes_tree(self, event: str) -> bool:
        if event in self._folders or os.path.basename(event) == ".gitignore":
            return True
        return os.path.dirname(event) in self._folders and os.path.isdir(event)

    def _start(self, extra: Iterable[str] = ()) -> None:
        self.close()
        try:
            self._signals = os.path.realpath(tempfile.mkdtemp(prefix="symscout-"))
            self._folders = self._walk() | set(filter(os.path.isdir, extra))
            watched = [self._signals, *self._folders]
            if git_folder := git_path(self._root, "rev-parse", "--absolute-git-dir"):
                self._git_files = {str(git_folder / "index"), str(git_folder / "info" / "exclude")}
                watched += filter(os.path.isdir, map(os.path.dirname, self._git_files))
            self._notify = RustNotify(watched, False, False, 0, False, True)
            # A folder made during the first walk has no watch, and no event told of it.
            if not self._walk() <= self._folders:
                self.close()
        except FileNotFoundError:
            self.close()
        except (OSError, RuntimeError, ValueError) as error:
            self.close()
            self.failure = str(error)

    def _walk(self) -> set[str]:
        return {str(self._root / folder.prefix) for folder in walk(self._root) if not folder.error}

    def _drain(self) -> set[str] | None:
        """Events come in order: once our own signal is back, so is everything before it."""
        assert self._notify is not None
        self._signal_count += 1
        signal = os.path.join(self._signals, str(self._signal_count))
        os.close(os.open(signal, os.O_CREAT | os.O_WRONLY))
        os.unlink(signal)
        events: set[str] = set()
        give_up = time.monotonic() + _LONGEST_WAIT_SECONDS
        while signal not in events:
            batch = self._notify.watch(0, 0, 20, None)
            if batch == "signal":
                raise KeyboardInterrupt
            if time.monotonic() > give_up:
                return None
            if isinstance(batch, set):
                events.update(path for _, path in batch)
        return events

    def close(self) -> None:
        if self._notify is not None:
            self._notify.close()
            self._notify = None
        if self._signals:
            shutil.rmtree(self._signals, ignore_errors=True)
