"""Guess what breaks a half-typed file, so that it cannot swallow the definitions around it.

A repair overwrites text with spaces, which keeps every offset and line number.
"""

import re
from collections.abc import Iterator
from itertools import chain, islice

from tree_sitter import Node

_MOST_SUSPECTS = 4
_CONFLICT = re.compile(
    rb"^(?P<open><{7}(?: .*)?)\n(?s:.*?)^(?P<base>(?:\|{7}(?: .*)?\n(?s:.*?)^)?={7})\n"
    rb"(?P<theirs>(?s:.*?))^(?P<close>>{7}(?: .*)?)$",
    re.MULTILINE,
)
_NOT_CODE = re.compile(rb"""\"(?:\\.|[^"\\])*"|'(?:\\.|[^'\\])*'|(?://|# ).*""")
_VISIBLE = re.compile(rb"[^\n]")


def has_conflict(source: bytes) -> bool:
    return b"\n=======\n" in source and _CONFLICT.search(source) is not None


def without_conflicts(source: bytes) -> Iterator[bytes]:
    """First with both sides of each conflict, then with ours alone."""
    for parts in (("open", "base", "close"), ("open", "base", "theirs", "close")):
        repaired = bytearray(source)
        for conflict in _CONFLICT.finditer(source):
            for part in parts:
                repaired[slice(*conflict.span(part))] = _blank(conflict[part])
        yield bytes(repaired)


def without_broken_line(source: bytes, root: Node) -> Iterator[bytes]:
    """The source less each suspect line: alone, then with the block that it opens."""
    lines = source.split(b"\n")
    suspects = dict.fromkeys(chain(islice(_left_open(lines), 2), _near_error(root, lines)))
    for row in islice(suspects, _MOST_SUSPECTS):
        for end in dict.fromkeys((row + 1, _block_end(lines, row))):
            yield b"\n".join([*lines[:row], *map(_blank, lines[row:end]), *lines[end:]])


def _left_open(lines: list[bytes]) -> Iterator[int]:
    """Rows whose bracket is still open when the indentation says that it should be closed."""
    opened: list[int] = []
    for row, line in enumerate(lines):
        code = _NOT_CODE.sub(b"", line)
        if not code.strip():
            continue
        closes = code.lstrip()[:1] in b")]}"
        while opened and _indent(line) + closes <= _indent(lines[opened[-1]]):
            yield opened.pop()
        for bracket in re.findall(rb"[][(){}]", code):
            if bracket in b"([{":
                opened.append(row)
            elif opened:
                opened.pop()
    yield from reversed(opened)


def _near_error(node: Node, lines: list[bytes]) -> Iterator[int]:
    """The rows where the first error starts, and the line of code before each."""
    rows = []
    while True:
        if node.is_error or node.is_missing:
            # The parser leaves what it could not place as bare tokens among finished nodes.
            loose = [child for child in node.children if not child.is_named]
            rows += [child.start_point.row for child in (*loose[-1:], *loose[:1], node)]
        broken = next((child for child in node.children if child.has_error), None)
        if broken is None:
            break
        node = broken
    for row in (node.start_point.row, *reversed(rows)):
        yield min(row, len(lines) - 1)
    row = min(node.start_point.row, len(lines))
    yield from islice((r for r in reversed(range(row)) if lines[r].strip()), 1)


def _block_end(lines: list[bytes], row: int) -> int:
    depth = _indent(lines[row])
    for end in range(row + 1, len(lines)):
        if (text := lines[end].strip()) and _indent(lines[end]) <= depth:
            return end + (_indent(lines[end]) == depth and text[:1] in b")]}")
    return len(lines)


def _indent(line: bytes) -> int:
    return len(line) - len(line.lstrip())


def _blank(text: bytes) -> bytes:
    return _VISIBLE.sub(b" ", text)
