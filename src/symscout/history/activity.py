"""How often, and by which commits, files have changed lately. Renames are followed."""

from collections import Counter
from collections.abc import Callable
from pathlib import Path

from symscout.core.deadline import Deadline
from symscout.history.log import Commit, log_since, read_commits, start_of
from symscout.history.process import HistoryError
from symscout.history.repository import Repository, locate


def commit_count(root: Path, path: str, days: int, deadline: Deadline | None = None) -> int | None:
    """The commits to a file in the last days; None if history is lacking or ends within them."""
    root, path = locate(root, path)
    start = start_of(days)
    try:
        log = log_since(Repository(root, deadline), start)
    except HistoryError:
        return None
    return None if log.is_cut else sum(c.time >= start for c in log.by_path.get(path, ()))


def latest_commits(
    root: Path, path: str, count: int = 3, deadline: Deadline | None = None
) -> list[Commit]:
    """Newest first, however old; none where there is no history."""
    root, path = locate(root, path)
    try:
        repository = Repository(root, deadline)
        found = repository.remember(
            ("latest commits", path, count),
            lambda: read_commits(repository, "--follow", f"--max-count={count}", path=path),
        )
    except HistoryError:
        return []
    return [commit for commit, _ in found if commit.hash not in repository.cut]


def commit_counts(
    root: Path, days: int, group: Callable[[str], str | None], deadline: Deadline | None = None
) -> Counter[str] | None:
    """For each group of paths, the commits that touched it; None where there is no history."""
    start = start_of(days)
    try:
        log = log_since(Repository(root, deadline), start)
    except HistoryError:
        return None
    counts: Counter[str] = Counter()
    for commit, paths in log.entries:
        if commit.time >= start:
            counts.update({name for name in map(group, paths) if name})
    return counts
