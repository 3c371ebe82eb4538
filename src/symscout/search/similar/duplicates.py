"""Group near-duplicates: vectors propose pairs, and tokens confirm them.

The vectors are of shape, not of meaning: renaming changes every word that an embedder goes by.
"""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import product

import numpy as np
from numpy.typing import NDArray

from symscout.core.deadline import Deadline
from symscout.core.symbols import Symbol
from symscout.search.similar.neighbours import Vectors, normalised, overlap
from symscout.search.similar.tokens import Code, runs_of_three, token_similarity

# How many others each vector proposes. Larger groups form through their members' proposals.
_PROPOSALS = 6
# How many of one shape are compared with each other, and with those of another.
_SAMPLE = 8
# Cosines are computed this many at a time.
_BLOCK_CELLS = 1 << 22
_SKETCH_BITS = 8
# Knuth's multiplier, which spreads neighbouring numbers over the high bits.
_SCATTER = np.uint32(2654435761)


@dataclass(slots=True)
class Copy:
    symbol: Symbol
    code: Code
    # To the closest member of its group that it was compared with.
    token_similarity: float = 0.0


@dataclass(slots=True)
class Group:
    copies: list[Copy]
    # That of the weakest match that the group needs to hold together.
    token_similarity: float

    @property
    def repeated_lines(self) -> int:
        lines = [copy.code.lines for copy in self.copies]
        return sum(lines) - max(lines)


def group_copies(copies: Sequence[Copy], least: float, deadline: Deadline) -> list[Group]:
    """Groups in which each member is at least so like another, in the order given."""
    matches = _Matches(copies, least, deadline)
    # Code of one shape is one vector, so that a thousand copies cost a thousand comparisons.
    families = _by_shape(copies, matches)
    for family in families.values():
        _match_within(family, matches)

    shapes = sorted(families, key=len)
    sizes = np.array(list(map(len, shapes)))
    # Past this, the difference in length alone is too much.
    ends = np.searchsorted(sizes, sizes * (2 - least) / least, side="right")
    for row, column in _close_pairs(_sketches(shapes), ends):
        ours, theirs = families[shapes[row]], families[shapes[column]]
        for first, second in product(ours[:_SAMPLE], theirs[:_SAMPLE]):
            matches.try_pair(first, second)
    return _outermost(matches.groups())


class _Matches:
    """The pairs of copies, by position, that tokens have confirmed."""

    def __init__(self, copies: Sequence[Copy], least: float, deadline: Deadline) -> None:
        self._copies, self._least, self._deadline = copies, least, deadline
        self._found: list[tuple[float, int, int]] = []

    def try_pair(self, first: int, second: int) -> bool:
        self._deadline.check()
        one, other = self._copies[first], self._copies[second]
        # A wrapper is mostly the function inside it.
        if overlap(one.symbol, other.symbol):
            return False
        if score := token_similarity(one.code, other.code, self._least):
            one.token_similarity, other.token_similarity = (
                max(one.token_similarity, score),
                max(other.token_similarity, score),
            )
            self._found.append((score, first, second))
        return score > 0

    def groups(self) -> list[Group]:
        """Best matches first, so the last to merge two groups is the weakest that is needed."""
        parents = list(range(len(self._copies)))
        weakest: dict[int, float] = {}

        def root(position: int) -> int:
            while parents[position] != position:
                parents[position] = parents[parents[position]]
                position = parents[position]
            return position

        for score, first, second in sorted(self._found, reverse=True):
            if (kept := root(first)) != (merged := root(second)):
                parents[merged], weakest[kept] = kept, score
        members = defaultdict(list)
        for position, copy in enumerate(self._copies):
            members[root(position)].append(copy)
        return [Group(copies, weakest[top]) for top, copies in members.items() if len(copies) > 1]


def _by_shape(copies: Sequence[Copy], matches: _Matches) -> dict[bytes, list[int]]:
    """Positions in order of their tokens, so that the likest are adjacent; one for equal code."""
    spellings = [copy.code.tokens.tobytes() for copy in copies]
    families: dict[bytes, list[int]] = defaultdict(list)
    for position in sorted(range(len(copies)), key=spellings.__getitem__):
        family = families[copies[position].code.shape]
        is_repeat = family and spellings[family[-1]] == spellings[position]
        if not (is_repeat and matches.try_pair(family[-1], position)):
            family.append(position)
    return families


def _match_within(family: list[int], matches: _Matches) -> None:
    """Try each with a few before it. In a large family, one match is enough."""
    for count, position in enumerate(family):
        for earlier in reversed(family[max(0, count - _SAMPLE) : count]):
            if matches.try_pair(earlier, position) and count >= _SAMPLE:
                break


def _sketches(shapes: Sequence[bytes]) -> Vectors:
    """Vectors of shape: how often each run of three tokens occurs, hashed into few dimensions."""
    counts = np.zeros((len(shapes), 1 << _SKETCH_BITS), np.float32)
    for row, shape in zip(counts, shapes, strict=True):
        buckets = runs_of_three(shape) * _SCATTER >> 32 - _SKETCH_BITS
        row[:] = np.bincount(buckets, minlength=len(row))
    return normalised(np.sqrt(counts, out=counts))


def _close_pairs(vectors: Vectors, ends: NDArray[np.intp]) -> Iterator[tuple[int, int]]:
    """Pair each row with the nearest of those after it and before its end."""
    height = max(1, _BLOCK_CELLS // max(len(vectors), 1))
    for top in range(0, len(vectors), height):
        block_ends = ends[top : top + height]
        cosines = vectors[top : top + height] @ vectors[top : block_ends[-1]].T
        for row, end in enumerate(block_ends.tolist(), top):
            later = cosines[row - top, row - top + 1 : end - top]
            count = min(_PROPOSALS, len(later))
            for column in np.argpartition(later, -count)[-count:].tolist() if count else ():
                yield row, row + 1 + column


def _outermost(groups: list[Group]) -> list[Group]:
    """Drop each group that only repeats another: that of the closures in copied functions."""
    group_of = {copy.symbol.key: n for n, group in enumerate(groups) for copy in group.copies}

    def is_implied(number: int, group: Group) -> bool:
        parents = {copy.symbol.parent for copy in group.copies}
        outer = {group_of.get(parent) if parent else None for parent in parents}
        return len(parents) == len(group.copies) and len(outer) == 1 and not outer & {None, number}

    return [group for number, group in enumerate(groups) if not is_implied(number, group)]
