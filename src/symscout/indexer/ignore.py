"""Git's ignore rules, for the walks that git cannot do for us."""

import codecs
import os
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

from symscout.core.globs import Rule, parse_rules, verdict
from symscout.indexer.git_config import user_config_folder
from symscout.system.files import is_plain_folder
from symscout.system.git import git_path
from symscout.system.paths import extended

METADATA = frozenset({".git", ".hg", ".svn"})
NODE_MODULES = "node_modules"
# Folders of these names hold libraries, so they are ignored whether or not a rule says so.
LIBRARY_FOLDERS = (NODE_MODULES, ".venv", "site-packages")


def _read_rules(file: Path, prefix: str) -> Iterator[Rule]:
    try:
        data = file.read_bytes() if file.is_file() else b""
    except OSError:
        return
    lines = data.removeprefix(codecs.BOM_UTF8).decode("latin-1").split("\n")
    yield from parse_rules((line.removesuffix("\r") for line in lines), _bytewise(prefix))


def _bytewise(path: str) -> str:
    """A character for each byte, as git's `?` and brackets match bytes."""
    return os.fsencode(path).decode("latin-1")


def personal_rule_files(folder: Path) -> list[Path]:
    """The user's ignore file, then that of the repository which has this folder at its top."""
    chosen = git_path(folder, "config", "--path", "core.excludesFile")
    return [chosen or user_config_folder() / "ignore", folder / ".git" / "info" / "exclude"]


class Folder(NamedTuple):
    # Relative to the root, with a trailing slash unless it is the root.
    prefix: str
    # Everything in it that is neither ignored nor a folder.
    files: list[str]
    # Cleared by the caller to keep the walk out of them.
    subfolders: list[str]
    error: OSError | None = None


def entries_in(folder: Path) -> dict[str, bool]:
    """For each name, whether it is a folder. A link to one is not."""
    with os.scandir(extended(folder)) as scan:
        return {entry.name: is_plain_folder(entry) for entry in scan}


def walk(root: Path) -> Iterator[Folder]:
    """Every folder that is not ignored, parents first. Links are never followed."""
    pending: list[tuple[str, list[Rule]]] = [("", [])]
    while pending:
        prefix, rules = pending.pop()
        try:
            entries = entries_in(root / prefix)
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
            is_apart = name in METADATA or (is_folder and name in LIBRARY_FOLDERS)
            if not is_apart and not verdict(rules, _bytewise(path), is_folder=is_folder):
                (folder.subfolders if is_folder else folder.files).append(path)
        yield folder
        pending += [(f"{path}/", rules) for path in folder.subfolders]
