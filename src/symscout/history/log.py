"""Commits and the files that they touched, each under the name that it has now."""

import time
from contextlib import suppress
from dataclasses import dataclass, field
from datetime import datetime
from functools import cached_property
from itertools import islice
from typing import NamedTuple

from symscout.core.relations import grouped
from symscout.core.secret_shapes import without_secrets
from symscout.history.records import FileChange, raw_diff, read_record
from symscout.history.repository import Repository

DAY = 86_400
# Each commit starts with a slash, which neither a status nor a path can be.
_FORMAT = "--format=tformat:/%x00%H%x00%ct%x00%ad%x00%aN%x00%s"
# Asked for any other form, git gives up on the whole log at one impossible date.
_DATES = "--date=raw"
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


@dataclass
class Log:
    """Newest first, without merges."""

    # Each change is under the name that its file has now.
    entries: list[tuple[Commit, dict[str, FileChange]]]
    # Whether a shallow clone ends within it.
    is_cut: bool

    @cached_property
    def by_path(self) -> dict[str, list[Commit]]:
        return grouped((path, commit) for commit, paths in self.entries for path in paths)


def read_commits(
    repository: Repository, *options: str, revision: str = "", path: str = "."
) -> list[tuple[Commit, list[FileChange]]]:
    where = revision or repository.head, "--", path
    words = raw_diff(repository, ["log", _FORMAT, _DATES, "--no-merges", *options], where)
    commits: list[tuple[Commit, list[FileChange]]] = []
    for word in words:
        if word == "/":
            commits.append((commit_of(*islice(words, _FIELDS)), []))
        elif word.strip():
            commits[-1][1].append(read_record(word, words))
    return commits


def commit_of(name: str, committed: str, written: str, author: str, subject: str) -> Commit:
    """From what git prints for `%H`, `%ct`, a raw `%ad`, `%aN` and `%s`."""
    seconds, _, zone = written.partition(" ")
    date = date_of(seconds, zone)
    return Commit(name.strip(), int(committed or 0), date, author, without_secrets(subject))


def date_of(seconds: str, zone: str) -> str:
    """The day in the author's zone; empty if there is no such day."""
    with suppress(ValueError, OverflowError, OSError):
        offset = datetime.strptime(zone, "%z").tzinfo
        return datetime.fromtimestamp(int(seconds), offset).date().isoformat()
    return ""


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
class _FileHistory:
    """The history of one file across its renames."""

    path: str
    # The names that it was seen to take, by being added or renamed.
    taken: set[str] = field(default_factory=set)


def _read_log(repository: Repository, limit: str) -> Log:
    commits = read_commits(repository, "--full-history", limit)
    histories: dict[str, _FileHistory] = {}
    entries = []
    for commit, changes in commits:
        # The oldest commit of a shallow clone seems to add every file.
        if commit.hash in repository.cut:
            continue
        touched = [
            (histories.setdefault(each.path, _FileHistory(each.path)), each) for each in changes
        ]
        for history, change in touched:
            if change.status in ("added", "renamed"):
                history.taken.add(change.path)
        for history, change in touched:
            if change.status == "renamed":
                # Another branch may have gone on editing it under its old name.
                if (stray := histories.get(change.old_path)) and change.old_path not in stray.taken:
                    stray.path = history.path
                histories[change.old_path] = history
        entries.append((commit, touched))
    return Log(
        [
            (commit, {history.path: change for history, change in touched})
            for commit, touched in entries
        ],
        is_cut=len(entries) < len(commits),
    )
