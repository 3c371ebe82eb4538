"""Git's ignore rules, for the walks that git cannot do for us."""

import os
import re
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

from pathspec.patterns.gitignore.spec import GitIgnoreSpecPattern

from symscout.core.git import git_path

_METADATA = frozenset({".git", ".hg", ".svn"})


class _Rule(NamedTuple):
    # The folder of its file, with a trailing slash.
    base: str
    pattern: re.Pattern[str]
    by_name: bool
    folders_only: bool
    ignores: bool

    def matches(self, path: str, is_folder: bool) -> bool:
        """Whether it names this very path. Pathspec alone also matches all that lies below."""
        if self.folders_only and not is_folder:
            return False
        subject = path.rpartition("/")[2] if self.by_name else path[len(self.base) :]
        return self.pattern.search(subject) is not None


def _read_rules(file: Path, base: str) -> list[_Rule]:
    rules = []
    with suppress(OSError):
        text = file.read_text("utf-8-sig", "surrogateescape") if file.is_file() else ""
        for line in text.split("\n"):
            # Git passes over a pattern that it cannot read, and so do we.
            with suppress(ValueError, re.error):
                rules += _parse_rule(line, base)
    return rules


def _parse_rule(line: str, base: str) -> list[_Rule]:
    glob = line if line.endswith("\\ ") else line.rstrip(" ")
    folders_only = glob.endswith("/")
    glob = glob.removesuffix("/")
    regex, ignores = GitIgnoreSpecPattern.pattern_to_regex(glob)
    if not isinstance(regex, str) or ignores is None:
        return []
    exact = re.compile(regex.replace("(?:(?P<ps_d>/)|$)", "$"))
    return [_Rule(base, exact, "/" not in glob, folders_only, ignores)]


def _personal_rules(root: Path) -> list[_Rule]:
    config = Path(os.environ.get("XDG_CONFIG_HOME") or os.path.expanduser("~/.config"))
    chosen = git_path(root, "config", "--path", "core.excludesFile")
    local = root / ".git" / "info" / "exclude"
    return _read_rules(chosen or config / "git" / "ignore", "") + _read_rules(local, "")


class Folder(NamedTuple):
    # Relative to the root, with a trailing slash unless it is the root.
    prefix: str
    # Everything in it that is neither ignored nor a folder.
    files: list[str]
    # Cleared by the caller to keep the walk out of them.
    subfolders: list[str]
    error: OSError | None = None


def walk(root: Path) -> Iterator[Folder]:
    """Every folder that is not ignored, parents first. Links are never followed."""
    pending = [("", _personal_rules(root))]
    while pending:
        prefix, rules = pending.pop()
        try:
            with os.scandir(root / prefix) as scan:
                entries = {entry.name: entry.is_dir(follow_symlinks=False) for entry in scan}
        except OSError as error:
            yield Folder(prefix, [], [], error)
            continue
        if ".gitignore" in entries and not (root / prefix / ".gitignore").is_symlink():
            rules = rules + _read_rules(root / prefix / ".gitignore", prefix)
        folder = Folder(prefix, [], [])
        for name, is_folder in entries.items():
            path = prefix + name
            deciding = next((r for r in reversed(rules) if r.matches(path, is_folder)), None)
            if name not in _METADATA and not (deciding and deciding.ignores):
                (folder.subfolders if is_folder else folder.files).append(path)
        yield folder
        pending += [(f"{path}/", rules) for path in folder.subfolders]
