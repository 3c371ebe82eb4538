"""A file's bytes, addressed by the offsets that the parser reports."""

import re
from bisect import bisect_right
from collections.abc import Iterable
from typing import Final, Generic, TypeVar

from tree_sitter import Node

from symscout.core.occurrences import Position
from symscout.languages.templates.translation import Translation

T = TypeVar("T")
# The nodes that only say something of the type of their first operand.
CASTS: Final = frozenset({"as_expression", "non_null_expression", "satisfies_expression"})
_VISIBLE: Final = re.compile(rb"\S")
_OFFSET_BITS: Final = 31
# No offset in a file is greater.
_FAR: Final = (1 << _OFFSET_BITS) - 1


class Source:
    def __init__(self, data: bytes, translation: Translation | None = None) -> None:
        self.data = data
        # By the offset of a name that is written in pieces, as a selector is: the later ones.
        self.continuations: dict[int, str] = {}
        # For a template, `data` is the code of this.
        self.translation = translation
        self.line_starts = [start := 0]
        for line in data.split(b"\n"):
            start += len(line) + 1
            self.line_starts.append(start)

    def text(self, start: int, end: int) -> str:
        return self.data[start:end].decode("utf-8", "replace")

    def name(self, start: int, end: int) -> str:
        """Some languages quote a name that would be a keyword."""
        name = self.text(start, end).strip("`")
        return name + self.continuations.get(start, "") if self.continuations else name

    def text_of(self, node: Node) -> str:
        return self.text(node.start_byte, node.end_byte)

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


def span_key(start: int, end: int) -> int:
    """A span as one number, which sorts as the pair does and is quicker to hash."""
    return start << _OFFSET_BITS | end


def key_of(node: Node) -> int:
    return span_key(node.start_byte, node.end_byte)


def span_of(key: int) -> tuple[int, int]:
    return key >> _OFFSET_BITS, key & _FAR


def operands(node: Node) -> list[Node]:
    """Its named children, less the comments among them."""
    return [child for child in node.named_children if not child.is_extra]


def outer_first(spans: Iterable[tuple[int, int, T]]) -> list[tuple[int, int, T]]:
    """In the order that `NestedSpans` needs."""
    return sorted(spans, key=lambda span: (span[0], -span[1]))


class NestedSpans(Generic[T]):
    """Nested spans, for finding the innermost one around an offset."""

    def __init__(self, spans: Iterable[tuple[int, int, T]], outermost: T) -> None:
        """`spans` come in order of start, outer before inner."""
        # Each value holds from its offset up to the next.
        self._offsets = [-1]
        self._values = [outermost]
        self._open = [(_FAR, outermost)]
        for start, end, value in spans:
            self._close_until(start)
            self._open.append((min(end, self._open[-1][0]), value))
            self._offsets.append(start)
            self._values.append(value)
        self._close_until(_FAR - 1)
        self._offsets.append(_FAR)
        self._latest = 0

    def _close_until(self, offset: int) -> None:
        while self._open[-1][0] <= offset:
            self._offsets.append(self._open.pop()[0])
            self._values.append(self._open[-1][1])

    def at(self, offset: int) -> T:
        # Offsets are mostly asked for in order, so the last answer usually holds.
        latest = self._latest
        if not self._offsets[latest] <= offset < self._offsets[latest + 1]:
            latest = self._latest = bisect_right(self._offsets, offset) - 1
        return self._values[latest]


def truncated(text: str, most: int) -> str:
    """At most so many characters, the last of which shows that others are missing."""
    return text if len(text) <= most else text[: most - 1] + "…"
