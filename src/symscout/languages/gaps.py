"""Valid code that a grammar does not know, and how to overwrite it with code that it does."""

import re
from collections.abc import Iterator
from itertools import pairwise
from typing import NamedTuple

from symscout.core.edges import Reason
from symscout.languages.templates.translation import Translation

# Passed over before a gap is looked for, so that a gap never starts inside one.
_TEXT = rb'''//[^\n]*+|/\*(?s:.*?)(?:\*/|\Z)|"(?:[^"\\\n]|\\.)*+"'''
# White space and comments, for use in a gap's pattern. That may be tried after each comment of a
# run, so the run is limited.
TRIVIA = r"(?:\s++|//[^\n]*+|/\*(?:[^*]++|\*(?!/))*+\*/){0,200}+"


class Gap(NamedTuple):
    # Its one group is overwritten, except for line feeds, so every offset and line is kept.
    pattern: str
    # Is written first, and `filler` after it. Names are still read from the real text.
    start: bytes = b""
    filler: bytes = b" "
    # Its group is empty, and `start` is inserted there. That moves offsets, so it is tried last.
    is_insertion: bool = False


def with_gaps_overwritten(source: bytes, gaps: tuple[Gap, ...]) -> bytes:
    """What was broken stays broken."""
    result = bytearray(source)
    for gap in gaps:
        for start, end in () if gap.is_insertion else _spans(source, gap):
            feeds = b"\n" * source.count(b"\n", start, end)
            result[start:end] = (gap.start + feeds).ljust(end - start, gap.filler)
    return bytes(result)


def with_insertions(source: bytes, gaps: tuple[Gap, ...]) -> Translation:
    """The source with what its gaps insert, and the way back to its own offsets."""
    inserted = {
        start: gap.start for gap in gaps if gap.is_insertion for start, _ in _spans(source, gap)
    }
    longer = Translation(source, "", Reason.SAME_FILE)
    for start, end in pairwise([0, *sorted(inserted), len(source)]):
        longer.keep(start, end)
        longer.write(inserted.get(end, b"").decode())
    return longer


def _spans(source: bytes, gap: Gap) -> Iterator[tuple[int, int]]:
    matches = re.finditer(gap.pattern.encode() + b"|" + _TEXT, source)
    return (match.span(1) for match in matches if match[1] is not None)
