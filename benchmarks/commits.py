"""The lines that later commits changed, numbered as they stood at a base commit."""

import logging
import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import NamedTuple

from symscout.system.git import git

log = logging.getLogger(__name__)

_HUNK = re.compile(r"^@@ -(\d+)(?:,(\d+))? \+\d+(?:,(\d+))? @@", re.MULTILINE)


class HistoryError(Exception):
    """A repository from which no suite can be made; the message says why."""


class Commit(NamedTuple):
    id: str
    subject: str
    paths: tuple[str, ...]


class Hunk(NamedTuple):
    """`removed` lines from `start` on gave way to `added` ones. An insertion follows `start`."""

    start: int
    removed: int
    added: int


@dataclass(frozen=True)
class History:
    """The commits that descend from `base`, up to HEAD."""

    git_dir: Path
    base: str

    @classmethod
    def open(cls, repository: Path, base: str | None, back: int) -> "History":
        """Start at the revision `base`, or else `back` first parents before HEAD."""
        found = git(repository, "rev-parse", "--absolute-git-dir")
        if not found:
            raise HistoryError(f"{repository} is not a git repository")
        git_dir = Path(found.removesuffix("\n"))
        revision = base or f"HEAD~{back}"
        commit = git(git_dir, "rev-parse", "--verify", "--end-of-options", f"{revision}^{{commit}}")
        if not commit:
            raise HistoryError(_why_missing(git_dir, base, back))
        if git(git_dir, "merge-base", "--is-ancestor", commit.strip(), "HEAD") is None:
            raise HistoryError(f"{revision} is not an ancestor of HEAD")
        return cls(git_dir, commit.strip())

    def commits(self) -> Iterator[Commit]:
        """Yield all but merges, oldest first."""
        order = ["--reverse", "--no-merges", "--ancestry-path", f"{self.base}..HEAD"]
        shape = ["-z", "--name-only", "--no-renames", "--no-show-signature"]
        # No path starts with a slash, so that marks a header.
        printed = git(self.git_dir, "log", *shape, "--format=/%H %s", *order, "--")
        if printed is None:
            raise HistoryError(f"git cannot read the commits after {self.base}")
        for record in f"\0{printed}".split("\0/")[1:]:
            header, *paths = record.rstrip("\0").replace("\0\n", "\0", 1).split("\0")
            commit, _, subject = header.partition(" ")
            yield Commit(commit, subject, tuple(paths))

    def text(self, path: str) -> str | None:
        """The file at the base, if it was there."""
        return git(self.git_dir, "cat-file", "blob", f"{self.base}:{path}")

    def changed_lines(self, commit: str, path: str) -> list[int]:
        """The lines that a commit replaced or inserted after, less those newer than the base."""
        change = self._hunks(f"{commit}^", commit, path)
        drift = self._hunks(self.base, f"{commit}^", path)
        if change is None or drift is None:
            log.warning("git cannot compare %s at %s: left out", path, commit)
            return []
        touched = {
            max(hunk.start + offset, 1) for hunk in change for offset in range(hunk.removed or 1)
        }
        return sorted(filter(None, (line_before(drift, line) for line in touched)))

    def _hunks(self, old: str, new: str, path: str) -> list[Hunk] | None:
        # Unlike `git diff`, this ignores the user's choice of algorithm, context and drivers.
        patch = git(self.git_dir, "diff-tree", "-p", "-U0", old, new, "--", f":(literal){path}")
        if patch is None:
            return None
        return [Hunk(*(int(number or 1) for number in found)) for found in _HUNK.findall(patch)]


def line_before(hunks: Sequence[Hunk], line: int) -> int | None:
    """The number that a line had before the hunks were applied; None if they wrote it."""
    shift = 0
    for hunk in hunks:
        first_written = hunk.start + shift + (hunk.removed == 0)
        if line < first_written:
            break
        if line < first_written + hunk.added:
            return None
        shift += hunk.added - hunk.removed
    return line - shift


def _why_missing(git_dir: Path, base: str | None, back: int) -> str:
    count = int(git(git_dir, "rev-list", "--count", "--first-parent", "HEAD", "--") or 0)
    if git(git_dir, "rev-parse", "--is-shallow-repository") == "true\n":
        wanted = base or f"the commit {back} back"
        return f"the clone is shallow and lacks {wanted}: run `git fetch --unshallow`"
    if base:
        return f"there is no commit {base}"
    if count < 2:
        return "the history is too short: a suite needs a base commit and later ones"
    return f"the history is too short to go {back} commits back: give a --back below {count}"
