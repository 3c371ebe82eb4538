"""Match the lines of a file before an edit with those after it."""

from difflib import Match, SequenceMatcher
from itertools import groupby
from operator import eq


def match_lines(old: list[str], new: list[str]) -> SequenceMatcher[str]:
    """Match old lines to new. `difflib` is quadratic on many scattered changes, as in a rename."""
    if len(old) == len(new):
        changed = [pair for pair in zip(old, new, strict=True) if pair[0] != pair[1]]
        if {before for before, _ in changed}.isdisjoint(after for _, after in changed):
            return _InPlace(old, new)
    return SequenceMatcher(None, old, new)


class _InPlace(SequenceMatcher[str]):
    """The matching for an edit that moves no line."""

    def __init__(self, old: list[str], new: list[str]) -> None:
        super().__init__(None, old, new)
        self._blocks, start = [], 0
        for is_same, run in groupby(map(eq, old, new)):
            size = len(list(run))
            if is_same:
                self._blocks.append(Match(start, start, size))
            start += size
        self._blocks.append(Match(start, start, 0))

    def get_matching_blocks(self) -> list[Match]:
        return self._blocks
