"""A file's bytes, addressed by the offsets that the parser reports."""

import re
from bisect import bisect_left, bisect_right
from collections.abc import Iterable
from itertools import accumulate
from typing import Generic, TypeVar

from tree_sitter import Node

from symscout.core.occurrences import Position

T = TypeVar("T")
_VISIBLE = re.compile(rb"\S")


class Source:
    def __init__(self, data: bytes) -> None:
        self.data = data
        self.line_starts = [0, *accumulate(len(line) + 1 for line in data.split(b"\n"))]

    def text(self, start: int, end: int) -> str:
        return self.data[start:end].decode("utf-8", "replace")

    def name(self, start: int, end: int) -> str:
        """Some languages quote a name that would be a keyword."""
        return self.data[start:end].decode("utf-8", "replace").strip("`")

    def text_of(self, node: Node) -> str:
        return self.data[node.start_byte : node.end_byte].decode("utf-8", "replace")

    def line_at(self, offset: int) -> int:
        return bisect_right(self.line_starts, offset)

    def position(self, offset: int) -> Position:
        line = self.line_at(offset)
        return line, offset - self.line_starts[line - 1]

    def trimmed_end(self, start: int, end: int) -> int:
        """Some grammars end a node after the line feeds that follow it."""
        while end > start + 1 and self.data[end - 1] in b" \t\r\n\f":
            end -= 1
        return end

    def is_blank(self, start: int, end: int) -> bool:
        return _VISIBLE.search(self.data, start, end) is None

    def starts_line(self, offset: int) -> bool:
        return self.is_blank(self.line_starts[self.line_at(offset) - 1], offset)


def operands(node: Node) -> list[Node]:
    """Its named children, less the comments among them."""
    return [child for child in node.named_children if not child.is_extra]


class NestedSpans(Generic[T]):
    """Nested spans, for finding the innermost one around an offset."""

    def __init__(self, spans: Iterable[tuple[int, int, T]], outermost: T) -> None:
        """`spans` come in order of start, outer before inner."""
        self._offsets = [-1]
        self._values = [outermost]
        self._open: list[tuple[float, T]] = [(float("inf"), outermost)]
        for start, end, value in spans:
            self._close_until(start)
            self._open.append((min(end, self._open[-1][0]), value))
            self._offsets.append(start)
            self._values.append(value)
        self._close_until(1 << 62)

    def _close_until(self, offset: int) -> None:
        while self._open[-1][0] <= offset:
            self._offsets.append(int(self._open.pop()[0]))
            self._values.append(self._open[-1][1])

    def split(self, offsets: Iterable[int]) -> dict[T, list[int]]:
        """The offsets that lie directly in each span, in order."""
        ordered, start = sorted(offsets), 0
        shares: dict[T, list[int]] = {}
        while start < len(ordered):
            position = bisect_right(self._offsets, ordered[start])
            is_last = position == len(self._offsets)
            end = len(ordered) if is_last else bisect_left(ordered, self._offsets[position], start)
            shares.setdefault(self._values[position - 1], []).extend(ordered[start:end])
            start = end
        return shares

    def at(self, offset: int) -> T:
        return self._values[bisect_right(self._offsets, offset) - 1]
