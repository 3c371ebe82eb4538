"""The lines that differ between two versions of a symbol or a file."""

from collections.abc import Iterator, Sequence
from typing import Literal, NamedTuple

from rapidfuzz.distance import Indel

# Each line's number and text. The numbers may have gaps.
Numbered = Sequence[tuple[int, str]]

_CONTEXT_LINES = 2


class DiffLine(NamedTuple):
    sign: Literal[" ", "-", "+"]
    # In the old version for a removed line, and otherwise in the new one.
    number: int
    text: str


def hunks(old: Numbered, new: Numbered) -> list[list[DiffLine]]:
    """Each run of changed lines, with a little of what is around it."""
    lines = list(_aligned(old, new))
    changed = (at for at, line in enumerate(lines) if line.sign != " ")
    spans: list[list[int]] = []
    for at in changed:
        start, end = max(at - _CONTEXT_LINES, 0), at + 1 + _CONTEXT_LINES
        if spans and start <= spans[-1][1]:
            spans[-1][1] = end
        else:
            spans.append([start, end])
    return [lines[start:end] for start, end in spans]


def _aligned(old: Numbered, new: Numbered) -> Iterator[DiffLine]:
    old_at = new_at = 0
    # The last block is empty, and stands at the end of both.
    edits = Indel.editops([text for _, text in old], [text for _, text in new])
    for block in edits.as_matching_blocks():
        yield from (DiffLine("-", *line) for line in old[old_at : block.a])
        yield from (DiffLine("+", *line) for line in new[new_at : block.b])
        old_at, new_at = block.a + block.size, block.b + block.size
        yield from (DiffLine(" ", *line) for line in new[block.b : new_at])
