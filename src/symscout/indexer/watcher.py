"""Learn from the operating system which files changed, so that an answer need not check all."""

import os
import stat
from collections.abc import Collection, Iterable, Sequence
from pathlib import Path, PurePosixPath

from symscout.core.files import FileRecord
from symscout.indexer.discovery import stamp_of
from symscout.indexer.git_config import config_files, git_files
from symscout.indexer.ignore import personal_rule_files, walk
from symscout.indexer.included import walk_included
from symscout.indexer.polled_files import PolledFiles
from symscout.system.events.interface import Events, UnwatchableError, folded
from symscout.system.events.opening import open_events
from symscout.system.files import status_of_target
from symscout.system.git import git, git_path


class Watcher:
    """Watches each folder that is not ignored. It has no timer: events wait until asked for."""

    def __init__(self, root: Path, ignored: Sequence[str] = ()) -> None:
        self._root = root
        # Ignored folders to watch all the same.
        self._ignored = ignored
        self._events: Events | None = None
        self._folders: set[str] = set()
        # Those of them that `include` has met, relative to the root.
        self._covered: set[str] = set()
        # Folders in which git tracks files, ignored or not.
        self._included: set[str] = set()
        # Files outside the watched folders that decide what is ignored, and what is tracked.
        self._rules, self._git_indexes = _Stamps(()), _Stamps(())
        # The index's files, as `include` was last given them.
        self._files: Collection[FileRecord] = ()
        self._polled = PolledFiles()
        # Why events cannot be had, if they cannot, and whether the user could mend that.
        self.failure, self.is_failure_mendable = "", False

    def changes(self) -> set[str] | None:
        """The files that may have changed since the last call, or None if any may have."""
        if self.failure:
            return None
        events = self._events.take() if self._events else None
        if events is None or self._rules.have_changed() or any(map(self._reshapes_tree, events)):
            self._start()
            return None
        assert self._events
        if self._git_indexes.have_changed() or not self._events.is_current:
            return None
        inside = (Path(event) for event in events if os.path.dirname(event) in self._folders)
        paths = {path.relative_to(self._root).as_posix() for path in inside}
        if paths and self._events.folds_names:
            names = set(map(folded, paths))
            paths.update(file.path for file in self._files if folded(file.path) in names)
        if not self._events.reports_open_files:
            paths.update(self._polled.due(self._files))
        return paths

    def watch_ignored(self, folders: Sequence[str]) -> None:
        if folders != self._ignored:
            self._ignored = folders
            self.close()

    def has_settled(self) -> bool:
        """Whether events are waiting, and none has come since the last look. It writes nothing."""
        return self._events is not None and self._events.have_settled()

    def include(self, files: Collection[FileRecord]) -> bool:
        """Also watch the folders above these files, ignored or not. True if any were new."""
        self._files = files
        unseen = {f.path.rpartition("/")[0] for f in files if not f.skipped} - self._covered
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
            self._note_git_files(top)
            self._events = open_events(self._root, self._folders)
            # A folder made during the first walk has no watch, and no event told of it.
            if not self._walk(top) <= self._folders:
                self.close()
        except FileNotFoundError:
            self.close()
        except OSError as error:
            self.close()
            self.failure = str(error)
            self.is_failure_mendable = not isinstance(error, UnwatchableError)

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
        included = walk_included(self._root, self._ignored)
        return found | {str(self._root / folder.prefix) for folder in included if not folder.error}

    def _note_git_files(self, top: Path) -> None:
        tops = {top} | {Path(f) for f in self._folders if os.path.lexists(f"{f}/.git")}
        # The settings are stamped before they are read, so that no change falls between the two.
        self._rules = _Stamps(file for each in tops for file in config_files(each))
        self._rules.add(folder / ".gitignore" for folder in self._root.parents)
        self._git_indexes = _Stamps(())
        for each in tops:
            own = git_files(each, "index", "info/exclude")
            self._git_indexes.add(own[:1])
            self._rules.add([*own[1:], *personal_rule_files(each)])

    def close(self) -> None:
        if self._events is not None:
            self._events.close()
            self._events = None


def _top_of_rules(root: Path) -> Path:
    """The top of the work tree, unless that tracks nothing here and so may ignore all of it."""
    top = git_path(root, "rev-parse", "--show-toplevel")
    return top if top and top in root.parents and git(root, "ls-files") else root


def _is_plain_folder(path: str) -> bool:
    return os.path.isdir(path) and os.access(path, os.R_OK) and os.path.realpath(path) == path


class _Stamps:
    """A few files that are polled, which costs less than watching their folders."""

    def __init__(self, files: Iterable[Path]) -> None:
        self._stamps: dict[Path, str | None] = {}
        self.add(files)

    def add(self, files: Iterable[Path]) -> None:
        self._stamps = {file: self._stamp(file) for file in files} | self._stamps

    def have_changed(self) -> bool:
        before, self._stamps = self._stamps, {file: self._stamp(file) for file in self._stamps}
        return before != self._stamps or "" in before.values()

    @staticmethod
    def _stamp(file: Path) -> str | None:
        try:
            status = status_of_target(file)
        except OSError:
            return None
        # The null device is a common way to name no file, and its times keep changing.
        return stamp_of(status) if stat.S_ISREG(status.st_mode) else None
