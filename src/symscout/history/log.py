"""Commits and the files that they touched, each under the name that it has now."""

import time
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass, field
from functools import cached_property
from typing import NamedTuple

from symscout.history.process import HistoryError
from symscout.history.repository import Repository

DAY = 86_400
# Each commit starts with a slash, which neither a status nor a path can be.
_FORMAT = "--format=tformat:/%x00%H%x00%ct%x00%aI%x00%aN%x00%s"
_FIELDS = 5


class Commit(NamedTuple):
    hash: str
    # When it was committed, in seconds since 1970.
    time: int
    # When it was written, as YYYY-MM-DD.
    date: str
    author: str
    subject: str

    @property
    def short_hash(self) -> str:
        return self.hash[:10]


class Touch(NamedTuple):
    # Git's letter: A, M, D, R and so on.
    status: str
    # Its names after and before the commit.
    path: str
    old_path: str


@dataclass
class Log:
    """Newest first, without merges."""

    entries: list[tuple[Commit, frozenset[str]]]
    # Whether a shallow clone ends within it.
    is_cut: bool

    @cached_property
    def by_path(self) -> dict[str, list[Commit]]:
        commits = defaultdict(list)
        for commit, paths in self.entries:
            for path in paths:
                commits[path].append(commit)
        return dict(commits)


def read_commits(
    repository: Repository, *options: str, revision: str = "", path: str = "."
) -> list[tuple[Commit, list[Touch]]]:
    flags = "-z", _FORMAT, "--name-status", "--relative", "--no-merges", "--no-ext-diff"
    where = "--end-of-options", revision or repository.head, "--", path
    try:
        printed = repository.text("log", *flags, "--no-textconv", "-M", *options, *where)
    except HistoryError:
        # A partial clone lacks the contents that tell a renamed file from a new one.
        printed = repository.text("log", *flags, "--no-textconv", "-M100%", *options, *where)
    return list(_parse(iter(printed.split("\0"))))


def _parse(words: Iterator[str]) -> Iterator[tuple[Commit, list[Touch]]]:
    touches: list[Touch] = []
    for word in words:
        if word == "/":
            name, committed, written, author, subject = (next(words) for _ in range(_FIELDS))
            touches = []
            yield Commit(name, int(committed or 0), written[:10], author, subject), touches
        elif status := word.strip()[:1]:
            old_path = next(words)
            touches.append(Touch(status, next(words) if status in "RC" else old_path, old_path))


def start_of(days: int) -> int:
    return max(int(time.time()) - days * DAY, 0)


def log_since(repository: Repository, start: int) -> Log:
    """Begins up to a day before `start`, so that one reading serves all day."""
    midnight = start - start % DAY
    return repository.remember(
        ("log since", midnight), lambda: _read_log(repository, f"--max-age={midnight}")
    )


def latest_log(repository: Repository, count: int) -> Log:
    return repository.remember(
        ("latest log", count), lambda: _read_log(repository, f"--max-count={count}")
    )


@dataclass(eq=False)
class _Life:
    """One file through all its names."""

    path: str
    # Whether the commit that gave it the name that it is filed under has been met.
    named: set[str] = field(default_factory=set)


def _read_log(repository: Repository, limit: str) -> Log:
    commits = read_commits(repository, limit)
    lives: dict[str, _Life] = {}
    entries = []
    for commit, touches in commits:
        # The oldest commit of a shallow clone seems to add every file.
        if commit.hash in repository.cut:
            continue
        touched = [lives.setdefault(touch.path, _Life(touch.path)) for touch in touches]
        for touch, life in zip(touches, touched, strict=True):
            if touch.status in "AR":
                life.named.add(touch.path)
        for touch, life in zip(touches, touched, strict=True):
            if touch.status == "R":
                # Another branch may have gone on editing it under its old name.
                if (stray := lives.get(touch.old_path)) and touch.old_path not in stray.named:
                    stray.path = life.path
                lives[touch.old_path] = life
        entries.append((commit, touched))
    return Log(
        [(commit, frozenset(life.path for life in touched)) for commit, touched in entries],
        is_cut=len(entries) < len(commits),
    )
