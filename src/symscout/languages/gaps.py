"""Valid code that a grammar does not know, and how to overwrite it with code that it does."""

import re
from typing import NamedTuple

# Passed over before a gap is looked for, so that a gap never starts inside one.
_TEXT = rb'''//[^\n]*+|/\*(?s:.*?)(?:\*/|\Z)|"(?:[^"\\\n]|\\.)*+"'''
# White space and comments, for use in a gap's pattern.
TRIVIA = r"(?:\s|//[^\n]*+|/\*(?:[^*]|\*(?!/))*+\*/)*+"


class Gap(NamedTuple):
    # Its one group is overwritten, except for line feeds, so every offset and line is kept.
    pattern: str
    # Is written first, and `filler` after it. Names are still read from the real text.
    start: bytes = b""
    filler: bytes = b" "


def bridged(source: bytes, gaps: tuple[Gap, ...]) -> bytes:
    """The source with its gaps overwritten. What was broken stays broken."""
    result = bytearray(source)
    for gap in gaps:
        for match in re.finditer(gap.pattern.encode() + b"|" + _TEXT, source):
            if (written := match[1]) is not None:
                feeds = b"\n" * written.count(b"\n")
                result[slice(*match.span(1))] = (gap.start + feeds).ljust(len(written), gap.filler)
    return bytes(result)
