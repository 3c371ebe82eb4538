"""The files of a repository at a commit, exported from a clone into a cache.

Files are written from blobs: `git archive` drops `export-ignore` paths, and a checkout depends on
the user's line-end settings and filters. An existing clone is only ever read.
"""

import argparse
import logging
import os
import shutil
import subprocess
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path
from typing import NamedTuple

from filelock import FileLock
from platformdirs import user_cache_path

import symscout
from symscout.models import default_model

log = logging.getLogger(__name__)

_SYMLINK = "120000"
_EXECUTABLE = "100755"


@dataclass(frozen=True)
class Tree:
    """A GitHub repository (`owner/name`) at a commit, of which the folder `root` is indexed.

    The `moving` trees of a repository share one folder and one index, which follow the commit.
    A repository that is not on GitHub has a `git_dir`, and any name in `github`.
    """

    github: str
    commit: str
    root: str = ""
    moving: bool = False
    git_dir: Path | None = None

    @property
    def clone_name(self) -> str:
        return self.github.replace("/", "__")

    @property
    def folder_name(self) -> str:
        return f"{self.clone_name}@{'moving' if self.moving else self.commit[:12]}"


@dataclass(frozen=True)
class TreeCache:
    """A folder of clones, and a work folder for the exported trees and their indexes."""

    clones: Path
    work: Path

    @contextmanager
    def checkout(self, tree: Tree) -> Iterator[Path]:
        """Yield the folder to index, which no other run can move until the block ends."""
        folder = self.work.resolve() / "trees" / tree.folder_name
        folder.parent.mkdir(parents=True, exist_ok=True)
        with FileLock(f"{folder}.lock"):
            _export(self.git_dir(tree), tree.commit, folder)
            yield folder / tree.root

    def home(self, tree: Tree) -> Path:
        """Return the symscout home that keeps this tree's index between runs."""
        return self.work.resolve() / "homes" / tree.folder_name

    @cached_property
    def model(self) -> Path:
        """Return the one copy of the default model that all the homes use."""
        return default_model.download(self.work.resolve() / "models", lambda *_: None)

    def open(self, folder: Path, tree: Tree, **settings: object) -> symscout.Repository:
        home = self.home(tree)
        return symscout.open(folder, home=home, default_model_folder=self.model, **settings)

    def commit_time(self, tree: Tree) -> int:
        return int(_git(self.git_dir(tree), "log", "-1", "--format=%ct", tree.commit))

    def git_dir(self, tree: Tree) -> Path:
        """Return the git directory of the tree's clone, cloning it if it is missing."""
        if tree.git_dir:
            if not tree.git_dir.is_dir():
                raise FileNotFoundError(f"{tree.github} is no longer at {tree.git_dir}")
            return tree.git_dir
        clone = self.clones / tree.clone_name
        if not clone.exists():
            url = f"https://github.com/{tree.github}.git"
            subprocess.run(["git", "clone", "--bare", url, clone], check=True)
        return clone / ".git" if (clone / ".git").exists() else clone


def add_cache_arguments(parser: argparse.ArgumentParser) -> None:
    """Add `--clones` and `--work`, the two fields of a `TreeCache`."""
    parser.add_argument(
        "--clones",
        type=Path,
        default=user_cache_path("symscout-benchmarks") / "clones",
        help="folder of clones named <owner>__<name> (default: %(default)s)",
    )
    parser.add_argument(
        "--work",
        type=Path,
        default=user_cache_path("symscout-benchmarks"),
        help="folder for exported trees and indexes (default: %(default)s)",
    )


class _Entry(NamedTuple):
    path: str
    mode: str
    blob: str


def _export(git_dir: Path, commit: str, folder: Path) -> None:
    """Bring `folder` to `commit`, touching only the files that differ."""
    stamp = Path(f"{folder}.commit")
    current = stamp.read_text() if stamp.exists() and folder.exists() else None
    if current == commit:
        return
    old = _entries(git_dir, current) if current else set()
    new = _entries(git_dir, commit)

    # The stamp is absent while files change, so an interrupted export starts again from nothing.
    stamp.unlink(missing_ok=True)
    if current is None and folder.exists():
        shutil.rmtree(folder)
    for entry in old - new:
        _remove(folder, entry.path)
    folder.mkdir(exist_ok=True)
    for entry, content in _read_blobs(git_dir, sorted(new - old)):
        _write(folder / entry.path, entry.mode, content)
    stamp.write_text(commit)


def _entries(git_dir: Path, commit: str) -> set[_Entry]:
    entries = set()
    for record in _git(git_dir, "ls-tree", "-r", "-z", commit).split("\0")[:-1]:
        header, path = record.split("\t", 1)
        mode, kind, blob = header.split()
        if kind == "blob":  # The other kind is a submodule.
            entries.add(_Entry(path, mode, blob))
    return entries


def _read_blobs(git_dir: Path, entries: list[_Entry]) -> Iterator[tuple[_Entry, bytes]]:
    """Yield each entry with its content, or warn if the clone was made without that blob."""
    with tempfile.TemporaryFile() as batch:
        request = "".join(f"{entry.blob}\n" for entry in entries).encode()
        command = ["git", "--git-dir", str(git_dir), "cat-file", "--batch", "--buffer"]
        subprocess.run(command, input=request, stdout=batch, check=True)
        batch.seek(0)
        for entry in entries:
            size = batch.readline().split()[-1]
            if size == b"missing":
                log.warning("%s has no content for %s: left out", git_dir, entry.path)
                continue
            yield entry, batch.read(int(size))
            batch.readline()


def _write(file: Path, mode: str, content: bytes) -> None:
    file.parent.mkdir(parents=True, exist_ok=True)
    if mode == _SYMLINK:
        file.symlink_to(os.fsdecode(content))
        return
    file.write_bytes(content)
    if mode == _EXECUTABLE:
        file.chmod(0o755)


def _remove(folder: Path, path: str) -> None:
    """Delete a file and the folders it leaves empty, whose names a new file may need."""
    (folder / path).unlink(missing_ok=True)
    for parent in Path(path).parents[:-1]:
        if not (folder / parent).is_dir() or any((folder / parent).iterdir()):
            break
        (folder / parent).rmdir()


def _git(git_dir: Path, *arguments: str) -> str:
    return os.fsdecode(subprocess.check_output(["git", "--git-dir", git_dir, *arguments]))
