"""How often files have changed lately."""

from collections import Counter
from collections.abc import Callable
from pathlib import Path

from symscout.core.git import git


def commit_counts(root: Path, days: int, group: Callable[[str], str | None]) -> Counter[str] | None:
    """For each group of paths, the commits that touched it; None where there is no history."""
    # With -z, each commit is a slash, which no path can be, and then its paths.
    flags = "-z --format=tformat:/ --name-only --relative --no-renames --no-show-signature"
    printed = git(root, "log", *flags.split(), f"--since={days} days ago", "--", ".")
    if printed is None:
        return None
    counts: Counter[str] = Counter()
    for commit in printed.split("/\0"):
        paths = filter(None, commit.removeprefix("\n").split("\0"))
        counts.update({name for name in map(group, paths) if name})
    return counts
