"""Learn from the operating system which files changed, so that an answer need not check all."""

import os
from collections.abc import Iterable, Sequence
from pathlib import Path, PurePosixPath

from symscout.indexer.discovery import stamp_of
from symscout.indexer.ignore import personal_rule_files, walk
from symscout.indexer.included import walk_included
from symscout.system.git import git, git_path
from symscout.system.inotify import Events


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

    def watch_ignored(self, folders: Sequence[str]) -> None:
        if folders != self._ignored:
            self._ignored = folders
            self.close()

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
            self._events = Events(self._folders)
            # A folder made during the first walk has no watch, and no event told of it.
            if not self._walk(top) <= self._folders:
                self.close()
        except FileNotFoundError:
            self.close()
        except OSError as error:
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
        included = walk_included(self._root, self._ignored)
        return found | {str(self._root / folder.prefix) for folder in included if not folder.error}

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
    """A few files that are polled, which costs less than watching their folders."""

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
