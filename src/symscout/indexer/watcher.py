"""Learn from the operating system which files changed, so that an answer need not check all."""

import os
import shutil
import sys
import tempfile
import time
import weakref
from collections.abc import Iterable
from pathlib import Path, PurePosixPath

from watchfiles._rust_notify import RustNotify

from symscout.core.git import git, git_path
from symscout.indexer.discovery import stamp_of
from symscout.indexer.ignore import personal_rule_files, walk

# Only inotify gives events in order, which is how we know that none is still on its way.
# macOS's FSEvents may delay, merge and reorder them, so there the tree is checked instead.
CAN_WATCH = sys.platform == "linux"

_LONGEST_WAIT_SECONDS = 1.0
# So many events may have overflowed the kernel's queue.
_MOST_EVENTS = 5000


class Watcher:
    """Watches each folder that is not ignored. It has no timer: events wait until asked for."""

    def __init__(self, root: Path) -> None:
        self._root = root
        self._events: _Events | None = None
        self._folders: set[str] = set()
        # Those of them that `include` has met, relative to the root.
        self._covered: set[str] = set()
        # Folders in which git tracks files, ignored or not.
        self._included: set[str] = set()
        # Files outside the watched folders that decide what is ignored, and what is tracked.
        self._rules, self._git_indexes = _Stamps(()), _Stamps(())
        # Why events cannot be had, if they cannot.
        self.failure = ""

    def changes(self) -> set[str] | None:
        """The files touched since the last call, or None if any file may have changed."""
        if self.failure:
            return None
        events = self._events.take() if self._events else None
        if events is None or self._rules.have_changed() or any(map(self._reshapes_tree, events)):
            self._start()
            return None
        if self._git_indexes.have_changed():
            return None
        inside = (Path(event) for event in events if os.path.dirname(event) in self._folders)
        return {path.relative_to(self._root).as_posix() for path in inside}

    def has_settled(self) -> bool:
        """Whether events are waiting, and none has come since the last look. It writes nothing."""
        return self._events is not None and self._events.have_settled()

    def include(self, paths: Iterable[str]) -> bool:
        """Also watch the folders above these files, ignored or not. True if any were new."""
        unseen = {path.rpartition("/")[0] for path in paths} - self._covered
        folders = {str(self._root / folder): folder for folder in unseen}
        unwatched = [PurePosixPath(folders[folder]) for folder in folders.keys() - self._folders]
        if self.failure or not unwatched:
            self._covered |= unseen
            return False
        self._included |= {str(self._root / f) for low in unwatched for f in (low, *low.parents)}
        self._start()
        return True

    def _reshapes_tree(self, event: str) -> bool:
        if event in self._folders or os.path.basename(event) in (".git", ".gitignore"):
            return True
        return os.path.dirname(event) in self._folders and os.path.isdir(event)

    def _start(self) -> None:
        self.close()
        self._covered.clear()
        try:
            top = _top_of_rules(self._root)
            self._folders = self._walk(top) | set(filter(_is_plain_folder, self._included))
            self._note_git_files()
            self._events = _Events(self._folders)
            # A folder made during the first walk has no watch, and no event told of it.
            if not self._walk(top) <= self._folders:
                self.close()
        except FileNotFoundError:
            self.close()
        except (OSError, RuntimeError, ValueError) as error:
            self.close()
            self.failure = str(error)

    def _walk(self, top: Path) -> set[str]:
        """Walk down from `top`, to gather the ignore rules on the way to the root."""
        found = {str(self._root)}
        for folder in walk(top):
            path = top / folder.prefix
            if not path.is_relative_to(self._root):
                onward = [f for f in folder.subfolders if self._root.is_relative_to(top / f)]
                folder.subfolders[:] = onward
            elif not folder.error:
                found.add(str(path))
        return found

    def _note_git_files(self) -> None:
        tops = {self._root} | {Path(f) for f in self._folders if os.path.lexists(f"{f}/.git")}
        rules = [folder / ".gitignore" for folder in self._root.parents]
        rules += personal_rule_files(self._root)
        self._rules = _Stamps([*rules, *_in_git_folders(tops, "info/exclude")])
        self._git_indexes = _Stamps(_in_git_folders(tops, "index"))

    def close(self) -> None:
        if self._events is not None:
            self._events.close()
            self._events = None


def _top_of_rules(root: Path) -> Path:
    """The top of the work tree, unless that tracks nothing here and so may ignore all of it."""
    top = git_path(root, "rev-parse", "--show-toplevel")
    return top if top and top in root.parents and git(root, "ls-files") else root


def _in_git_folders(tops: Iterable[Path], name: str) -> list[Path]:
    return [path for top in tops if (path := git_path(top, "rev-parse", "--git-path", name))]


def _is_plain_folder(path: str) -> bool:
    return os.path.isdir(path) and os.access(path, os.R_OK) and os.path.realpath(path) == path


class _Stamps:
    """A few files, so few that a look at each costs less than a watch on its folder."""

    def __init__(self, files: Iterable[Path]) -> None:
        self._stamps = {file: self._stamp(file) for file in files}

    def have_changed(self) -> bool:
        before, self._stamps = self._stamps, {file: self._stamp(file) for file in self._stamps}
        return before != self._stamps or "" in before.values()

    @staticmethod
    def _stamp(file: Path) -> str | None:
        try:
            return stamp_of(file.stat())
        except OSError:
            return None


class _Events:
    """The operating system's events for some folders, though not for the folders below them."""

    def __init__(self, folders: Iterable[str]) -> None:
        self._signals = os.path.realpath(tempfile.mkdtemp(prefix="symscout-"))
        self._remove_signals = weakref.finalize(self, shutil.rmtree, self._signals, True)
        self._signal_count = 0
        self._waiting: set[str] = set()
        self._is_broken = False
        self._notify = RustNotify(
            [self._signals, *folders],
            debug=False,
            force_polling=False,
            poll_delay_ms=0,
            recursive=False,
            # Despite its name, this would hide every failure, a lack of watches too.
            ignore_permission_denied=False,
        )

    def take(self) -> set[str] | None:
        """The paths touched since the last call, or None if some may have been missed."""
        try:
            events = self._drain()
        except (OSError, RuntimeError):
            return None
        return events if len(events) < _MOST_EVENTS and not self._is_broken else None

    def have_settled(self) -> bool:
        try:
            batch = self._notify.watch(0, 0, 1, None)
        except (OSError, RuntimeError):
            self._is_broken = True
            return True
        paths = {path for _, path in batch} if isinstance(batch, set) else set()
        paths = {path for path in paths if not path.startswith(self._signals)}
        if len(self._waiting) < _MOST_EVENTS:
            self._waiting |= paths
        return bool(self._waiting) and not paths

    def _drain(self) -> set[str]:
        """Events come in order: once our own signal is back, so is everything before it."""
        self._signal_count += 1
        signal = os.path.join(self._signals, str(self._signal_count))
        os.close(os.open(signal, os.O_CREAT | os.O_WRONLY))
        os.unlink(signal)
        events, self._waiting = self._waiting, set()
        give_up = time.monotonic() + _LONGEST_WAIT_SECONDS
        while signal not in events:
            batch = self._notify.watch(0, 0, 20, None)
            if batch == "signal":
                raise KeyboardInterrupt
            if time.monotonic() > give_up:
                raise TimeoutError
            if isinstance(batch, set):
                events.update(path for _, path in batch)
        return events

    def close(self) -> None:
        self._notify.close()
        self._remove_signals()
