"""List a repository's files as git does, and say of each whether and why it is skipped."""

import math
import os
import posixpath
import stat
import time
from collections.abc import Iterable, Iterator
from functools import cache
from itertools import chain
from pathlib import Path
from typing import NamedTuple

from symscout.core.errors import unavailable
from symscout.core.globs import PatternList
from symscout.core.settings import Settings
from symscout.indexer.ignore import LIBRARY_FOLDERS, walk
from symscout.indexer.included import walk_included
from symscout.indexer.reading import too_large
from symscout.indexer.secrets import KEY_REASON, is_key_file
from symscout.languages.notebooks.script import most_bytes
from symscout.system.atomic import is_scratch
from symscout.system.files import Status, is_link, status_of
from symscout.system.git import git, git_path
from symscout.system.paths import extended

# A file written again within one tick of the file system's clock keeps its times.
_FINE_TICK_NS = 20_000_000
_COARSE_TICK_NS = 2_000_000_000
_SUBMODULE_MODE = "160000"


class Entry(NamedTuple):
    """What can be known of a file without opening it."""

    stamp: str = ""
    skipped: str = ""
    size: int = 0


def stamp_of(status: Status) -> str:
    """Size, times and inode; empty while the file is too new for them to prove anything."""
    changed = status.st_ctime_ns
    tick = _FINE_TICK_NS if changed % 1_000_000_000 else _COARSE_TICK_NS
    if abs(time.time_ns() - changed) < tick:
        return ""
    return f"{status.st_size}:{status.st_mtime_ns}:{changed}:{status.st_ino}"


def changed_at(stamp: str) -> float:
    """The time of change in a stamp. A file that was too new for one counts as the newest."""
    return int(stamp.split(":")[2]) if stamp else math.inf


def list_files(root: Path, settings: Settings) -> list[str]:
    """Tracked files, untracked ones that are not ignored, and those of `include_ignored`."""
    found = _git_files(root, "")
    # Git lists nothing for a folder that an outer repository ignores.
    if not found and not _is_top_of_repository(root):
        found = None
    patterns = Patterns(settings)
    indexes = settings.indexes_folder
    own = (f"{indexes.relative_to(root).as_posix()}/",) if indexes.is_relative_to(root) else ()
    included = (
        path for each in walk_included(root, settings.include_ignored) for path in each.files
    )
    paths: dict[str, None] = {}
    wanted = 0
    for path in chain(_walked_files(root) if found is None else found, included):
        if path in paths or path.startswith(own) or is_scratch(path):
            continue
        paths[path] = None
        wanted += not patterns.skip_reason(path)
        if wanted > settings.max_files:
            raise unavailable(
                f"{root} holds more than {settings.max_files:,} files.",
                "Choose a smaller folder with --repo, set exclude_patterns, or raise max_files.",
            )
    return list(paths)


def every_file(root: Path, settings: Settings) -> list[str]:
    """In place of `list_files`, for a folder that symscout has written itself."""
    top = extended(root)
    paths = (os.path.join(folder, name) for folder, _, names in os.walk(top) for name in names)
    return [path[len(top) + 1 :].replace(os.sep, "/") for path in paths]


def _git_files(root: Path, prefix: str) -> list[str] | None:
    folder = root / prefix
    tracked = git(folder, "ls-files", "-z", "--stage")
    if tracked is None:
        return None
    rules = "--exclude-standard", *(f"--exclude={name}/" for name in LIBRARY_FOLDERS)
    others = git(folder, "ls-files", "-z", "--others", *rules) or ""
    paths = [prefix + path.removesuffix("/") for path in others.split("\0")[:-1] if path != "./"]
    for line in tracked.split("\0")[:-1]:
        path = prefix + line.partition("\t")[2]
        inner = _inner_files(root, f"{path}/") if line.startswith(_SUBMODULE_MODE) else None
        paths += [path] if inner is None else inner
    # A file in conflict is listed once for each side.
    return list(dict.fromkeys(paths))


def _walked_files(root: Path) -> Iterator[str]:
    for folder in walk(root):
        inner = _inner_files(root, folder.prefix) if folder.prefix else None
        if inner is not None:
            folder.subfolders.clear()
            yield from inner
        elif folder.error and folder.prefix:
            yield folder.prefix.removesuffix("/")
        else:
            yield from folder.files


def _inner_files(root: Path, prefix: str) -> list[str] | None:
    """The files of a repository that lies below the root, or None if the folder is not one."""
    folder = root / prefix
    if os.path.lexists(folder / ".git") and _is_top_of_repository(folder):
        return _git_files(root, prefix)
    return None


def _is_top_of_repository(folder: Path) -> bool:
    # Git passes over a broken `.git` and answers for the repository around it. It prints real
    # paths, so a folder that is reached through a link fails this too.
    return git_path(folder, "rev-parse", "--show-toplevel") == folder


def inspect(root: Path, paths: Iterable[str], settings: Settings) -> dict[str, Entry]:
    """An entry for each of the paths that exists."""
    base = f"{root}{os.sep}"
    patterns = Patterns(settings)

    @cache
    def is_behind_link(folder: str) -> bool:
        return bool(folder) and (
            is_behind_link(posixpath.dirname(folder)) or is_link(base + folder)
        )

    entries = {}
    for path in paths:
        # As for git, a folder that became a link has lost its files.
        if is_behind_link(path.rpartition("/")[0]):
            continue
        try:
            status = status_of(base + path)
        except (FileNotFoundError, NotADirectoryError):
            continue
        except OSError as error:
            entries[_storable(path)] = Entry(skipped=f"unreadable: {error.strerror}")
            continue
        if (name := _storable(path)) != path:
            entries[name] = Entry(skipped="its name is not valid UTF-8")
        elif reason := patterns.skip_reason(path) or _skip_reason(root, path, status, settings):
            entries[path] = Entry(skipped=reason)
        else:
            entries[path] = Entry(stamp_of(status), size=status.st_size)
    return entries


def _storable(path: str) -> str:
    return path if path.isascii() else os.fsencode(path).decode("utf-8", "backslashreplace")


def _skip_reason(root: Path, path: str, status: Status, settings: Settings) -> str:
    if stat.S_ISREG(status.st_mode):
        if status.st_size > (limit := most_bytes(path, settings.max_file_bytes)):
            return too_large(limit)
        return KEY_REASON if is_key_file(path) else ""
    if stat.S_ISLNK(status.st_mode):
        return "symbolic link"
    if not stat.S_ISDIR(status.st_mode):
        return "not a regular file"
    if os.path.lexists(root / path / ".git"):
        return "another repository"
    if not os.access(root / path, os.R_OK):
        return "unreadable folder"
    return "a submodule that is not checked out, or a tracked file that is now a folder"


class Patterns:
    def __init__(self, settings: Settings) -> None:
        self._settings = settings
        self._included = PatternList(settings.index_patterns)
        self._excluded = PatternList(settings.exclude_patterns)

    def skip_reason(self, path: str) -> str:
        if self._settings.index_patterns and not self._included.selects(path):
            return "not matched by index_patterns"
        if self._settings.exclude_patterns and self._excluded.ignores(path):
            return "matched by exclude_patterns"
        return ""
