"""Files in folders, or symbols in one another, cut into the parts that one map shows."""

import math
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import takewhile
from typing import NamedTuple

from symscout.core.relations import grouped

Steps = tuple[str, ...]

_DOMINANT_SHARE = 3 / 4


class Leaf(NamedTuple):
    """A file, or the lines of a symbol that are in none of the symbols inside it."""

    steps: Steps
    lines: int
    # Their hashes, or None if they are not known.
    commits: frozenset[str] | None


@dataclass(eq=False)
class Part:
    leaves: Sequence[Leaf]

    @cached_property
    def steps(self) -> Steps:
        """All that its leaves share, so that a folder with one child is passed over."""
        paths = [leaf.steps for leaf in self.leaves]
        return min(paths)[: shared_steps(min(paths), max(paths))]

    @cached_property
    def lines(self) -> int:
        return sum(leaf.lines for leaf in self.leaves)

    @property
    def is_leaf(self) -> bool:
        return len(self.leaves) == 1

    @property
    def commits(self) -> int | None:
        known = [leaf.commits for leaf in self.leaves if leaf.commits is not None]
        return len(frozenset[str]().union(*known)) if known else None

    @cached_property
    def children(self) -> list["Part"]:
        return _cut((leaf.steps[: len(self.steps) + 1], leaf) for leaf in self.leaves)

    def parts(self, share: float, room: float = math.inf) -> list["Part"]:
        """Its children, with any that has over a share of the lines opened, if there is room."""
        parts = self.children
        while large := [
            part
            for part in parts
            if not part.is_leaf and part.lines > share * self.lines
            if len(parts) + len(part.children) <= room
        ]:
            largest = max(large, key=lambda part: part.lines)
            parts = [part for part in parts if part is not largest] + largest.children
        return sorted(parts, key=lambda part: part.steps)

    def dominant(self) -> "Part":
        """The deepest folder that holds most of its lines."""
        part = self
        while True:
            largest = max(part.children, key=lambda child: child.lines)
            if largest.is_leaf or largest.lines <= _DOMINANT_SHARE * self.lines:
                return part
            part = largest


def shared_steps(one: Steps, other: Steps) -> int:
    return sum(takewhile(bool, map(str.__eq__, one, other)))


def beside(steps: Steps, leaves: Iterable[Leaf]) -> list[Part]:
    """What lies outside a part: its siblings, and those of each of its ancestors."""
    depths = ((shared_steps(leaf.steps, steps), leaf) for leaf in leaves)
    return _cut((leaf.steps[: depth + 1], leaf) for depth, leaf in depths if depth < len(steps))


def forks(steps: Steps, leaves: Iterable[Leaf]) -> list[Steps]:
    """The way down to a part: each ancestor that has several children, and then the part."""
    depths = {shared_steps(leaf.steps, steps) for leaf in leaves} | {len(steps)}
    return [steps[:depth] for depth in sorted(depths)]


def _cut(keyed: Iterable[tuple[Steps, Leaf]]) -> list[Part]:
    return [Part(leaves) for leaves in grouped(keyed).values()]
