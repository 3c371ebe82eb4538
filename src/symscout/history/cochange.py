"""The files that tend to change in the same commits as others."""

from collections import Counter, defaultdict
from collections.abc import Callable, Collection
from itertools import combinations
from typing import NamedTuple

from symscout.history.log import Log

# A commit to more files than this is a bulk change, and does not show what belongs together.
_MOST_FILES = 30
_FEWEST_SHARED = 2
# Added to a file's commits, so that 2 of 2 counts for less than 20 of 20.
_DOUBT = 2


class CoChange(NamedTuple):
    # It changed in `shared` of the `commits` to `source`.
    source: str
    shared: int
    commits: int

    @property
    def chance(self) -> float:
        return self.shared / (self.commits + _DOUBT)


def co_changes(log: Log, sources: Collection[str]) -> dict[str, CoChange]:
    """For each other file, the source that it follows most closely."""
    commits: Counter[str] = Counter()
    shared: defaultdict[str, Counter[str]] = defaultdict(Counter)
    for _, changes in log.entries:
        if len(changes) <= _MOST_FILES:
            for source in changes.keys() & sources:
                commits[source] += 1
                shared[source].update(changes.keys())
    found: dict[str, CoChange] = {}
    for source, counts in sorted(shared.items()):
        for path, count in counts.items():
            if path not in sources and count >= _FEWEST_SHARED:
                co_change = CoChange(source, count, commits[source])
                found[path] = max(found.get(path, co_change), co_change, key=lambda c: c.chance)
    return found


def shared_commits(log: Log, group: Callable[[str], str | None]) -> Counter[tuple[str, str]]:
    """For each two groups of paths, in order of name, the commits that touched both."""
    shared: Counter[tuple[str, str]] = Counter()
    for _, changes in log.entries:
        if len(changes) <= _MOST_FILES:
            shared.update(combinations(sorted({name for name in map(group, changes) if name}), 2))
    return shared
