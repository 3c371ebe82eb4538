"""Git's ignore rules, for the walks that git cannot do for us."""

import codecs
import os
import re
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

from symscout.core.git import git_path
from symscout.indexer.wildmatch import compile_glob

_METADATA = frozenset({".git", ".hg", ".svn"})
# All of a line but its unescaped trailing spaces.
_SIGNIFICANT = re.compile(rb"\\.|[^ ]| +(?=[^ ])")


class _Rule(NamedTuple):
    # The length in bytes of its file's folder, with the trailing slash.
    base: int
    pattern: re.Pattern[bytes]
    by_name: bool
    folders_only: bool
    ignores: bool

    def matches(self, path: bytes, is_folder: bool) -> bool:
        if self.folders_only and not is_folder:
            return False
        start = path.rfind(b"/") + 1 if self.by_name else self.base
        return self.pattern.fullmatch(path, start) is not None


def _read_rules(file: Path, prefix: str) -> Iterator[_Rule]:
    try:
        data = file.read_bytes() if file.is_file() else b""
    except OSError:
        return
    for line in data.removeprefix(codecs.BOM_UTF8).split(b"\n"):
        rule = b"".join(_SIGNIFICANT.findall(line.removesuffix(b"\r")))
        glob = rule.removeprefix(b"!").removesuffix(b"/")
        if glob and not rule.startswith(b"#"):
            yield _Rule(
                base=len(os.fsencode(prefix)),
                pattern=compile_glob(glob.removeprefix(b"/")),
                by_name=b"/" not in glob,
                folders_only=rule.endswith(b"/"),
                ignores=not rule.startswith(b"!"),
            )


def personal_rule_files(folder: Path) -> list[Path]:
    """The user's ignore file, then that of the repository which has this folder at its top."""
    config = Path(os.environ.get("XDG_CONFIG_HOME") or os.path.expanduser("~/.config"))
    chosen = git_path(folder, "config", "--path", "core.excludesFile")
    return [chosen or config / "git" / "ignore", folder / ".git" / "info" / "exclude"]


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
    pending: list[tuple[str, list[_Rule]]] = [("", [])]
    while pending:
        prefix, rules = pending.pop()
        try:
            with os.scandir(root / prefix) as scan:
                entries = {entry.name: entry.is_dir(follow_symlinks=False) for entry in scan}
        except OSError as error:
            yield Folder(prefix, [], [], error)
            continue
        # No rule reaches into another repository.
        if not prefix or ".git" in entries:
            files = personal_rule_files(root / prefix)
            rules = [rule for file in files for rule in _read_rules(file, prefix)]
        if ".gitignore" in entries and not (root / prefix / ".gitignore").is_symlink():
            rules = [*rules, *_read_rules(root / prefix / ".gitignore", prefix)]
        folder = Folder(prefix, [], [])
        for name, is_folder in entries.items():
            path = prefix + name
            raw = os.fsencode(path)
            deciding = next((r for r in reversed(rules) if r.matches(raw, is_folder)), None)
            if name not in _METADATA and not (deciding and deciding.ignores):
                (folder.subfolders if is_folder else folder.files).append(path)
        yield folder
        pending += [(f"{path}/", rules) for path in folder.subfolders]
