"""Parts of a text that are left out of everything stored or shown, and the marks put there."""

import re
from collections.abc import Iterable, Sequence
from typing import NamedTuple

# For a line of a private key, which always stands in a string or a comment.
KEY_MARK = "[redacted]"
# For anything else. It is a plain word, which parses wherever the secret did.
VALUE_MARK = "REDACTED"
QUOTED_MARK = f'"{VALUE_MARK}"'
ANY_MARK = re.compile("|".join(map(re.escape, (KEY_MARK, QUOTED_MARK, VALUE_MARK))))


class Redaction(NamedTuple):
    start: int
    end: int
    # It has as many line feeds as what it replaces, so lines keep their numbers.
    mark: str = VALUE_MARK


def disjoint(redactions: Iterable[Redaction]) -> list[Redaction]:
    """In order. Those that overlap are joined under the mark of the first."""
    kept: list[Redaction] = []
    for each in sorted(redactions, key=lambda each: (each.start, -each.end)):
        if not kept or each.start >= kept[-1].end:
            kept.append(each)
        elif each.end > kept[-1].end:
            kept[-1] = kept[-1]._replace(end=each.end)
    return kept


def redacted(text: str, redactions: Sequence[Redaction]) -> str:
    """The redactions must be disjoint and in order."""
    parts, position = [], 0
    for start, end, mark in redactions:
        parts += [text[position:start], mark]
        position = end
    return "".join(parts) + text[position:]
