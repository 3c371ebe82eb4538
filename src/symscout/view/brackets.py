"""Take a signature or a call apart at its outermost brackets and commas."""

import re
from collections.abc import Iterator

# Strings, and operators with an angle bracket in them, are stepped over.
_TOKEN = re.compile(r""""(?:\\.|[^"\\])*+"|'[^',()]*+'|[-=]>| [<>]=? |::|.""", re.DOTALL)
_OPENING, _CLOSING = frozenset("([{<"), frozenset(")]}>")


def _depths(text: str) -> Iterator[tuple[re.Match[str], int]]:
    """Each token with the number of brackets around it. A bracket is not inside itself."""
    depth = 0
    for token in _TOKEN.finditer(text):
        depth -= token[0] in _CLOSING and depth > 0
        yield token, depth
        depth += token[0] in _OPENING


def split_outside(text: str, separator: str) -> list[str]:
    """Split at a character, except inside brackets and strings."""
    cuts = [token.start() for token, depth in _depths(text) if token[0] == separator and not depth]
    ends = zip([-1, *cuts], [*cuts, len(text)], strict=True)
    return [text[start + 1 : end] for start, end in ends]


def groups(text: str) -> Iterator[tuple[int, int]]:
    """Where each outermost pair of brackets starts and ends."""
    start = None
    for token, depth in _depths(text):
        if not depth and token[0] in _OPENING:
            start = token.start()
        elif not depth and token[0] in _CLOSING and start is not None:
            yield start, token.end()
            start = None


def without_groups(text: str, opening: str) -> str:
    """Without the outermost brackets of some kinds, and what they hold."""
    kept, position = [], 0
    for start, end in groups(text):
        if text[start] in opening:
            kept.append(text[position:start])
            position = end
    return "".join([*kept, text[position:]])


def is_balanced(text: str) -> bool:
    return not _OPENING & set(re.sub(r" <=? ", "", without_groups(text, "([{<")))
