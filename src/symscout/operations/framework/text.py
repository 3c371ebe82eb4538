"""The text form of replies. Results describe lines; only `to_text` makes a string of them."""

import re
from collections.abc import Iterable, Iterator, Sequence
from enum import Enum
from typing import NamedTuple

# Control characters, and the marks that reorder text: a terminal would obey them.
_UNSAFE = re.compile("[\x00-\x08\x0a-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069\ud800-\udfff]")
_SENTENCE_END = re.compile(r"(?<=[.!?])(?<!\.[ge]\.) (?![a-z])| [@:](?:param|returns?)\b")
_LONGEST_EXCERPT = 240
# A `budget` is in tokens of this many characters.
CHARS_PER_TOKEN = 4


class Style(Enum):
    PLACE = "36"
    NAME = "1"
    FAINT = "2"
    ERROR = "31"
    ADDED = "32"


class Span(NamedTuple):
    style: Style
    text: str


Line = str | list[str | Span]


def place(path: str, start: int | None = None, end: int | None = None) -> Span:
    lines = "" if start is None else f":{start}" if end in (None, start) else f":{start}-{end}"
    return Span(Style.PLACE, path + lines)


def strong(text: str) -> Span:
    return Span(Style.NAME, text)


def faint(text: str) -> Span:
    return Span(Style.FAINT, text)


def numbered(lines: Iterable[tuple[int, str]], indent: str = "") -> Iterator[Line]:
    rows = list(lines)
    width = len(str(rows[-1][0])) if rows else 0
    for number, text in rows:
        yield [faint(f"{indent}{number:>{width}}"), f"  {text}" if text else ""]


def listing(source: str, start: int, indent: str = "") -> Iterator[Line]:
    return numbered(enumerate(source.split("\n"), start), indent)


def excerpt(line: str, column: int = 0) -> str:
    """A line, cut around a column if it is too long to read."""
    if len(line) <= _LONGEST_EXCERPT:
        return line
    start = max(0, min(column - _LONGEST_EXCERPT // 3, len(line) - _LONGEST_EXCERPT))
    end = start + _LONGEST_EXCERPT
    return "…" * (start > 0) + line[start:end] + "…" * (end < len(line))


def character_column(line: str, byte_column: int) -> int:
    return len(line.encode()[:byte_column].decode(errors="ignore"))


def site_text(line: str, byte_column: int) -> str:
    """The line of a reference, without its indentation, and cut around the name if it is long."""
    indent = len(line) - len(line.lstrip())
    return excerpt(line.strip(), character_column(line, byte_column) - indent)


def clipped(text: str, most: int) -> str:
    """The text on one line, cut to `most` characters."""
    text = " ".join(text.split())
    return text if len(text) <= most else text[: most - 1].rstrip() + "…"


def first_sentence(doc: str) -> str:
    paragraph = " ".join(doc.strip().partition("\n\n")[0].split())
    return _SENTENCE_END.split(paragraph, maxsplit=1)[0]


def some_of(items: Sequence[str], most: int) -> str:
    """The first few, and a count of the rest."""
    return ", ".join(items[:most]) + f" +{len(items) - most}" * (len(items) > most)


def count_of(count: int, noun: str) -> str:
    return f"{count:,} {noun}" + "s" * (count != 1)


def titled(noun: str, total: int, shown: int, more: str = "") -> Line:
    """The heading of a list that may show only its first rows."""
    return [strong(count_of(total, noun)), more, f"; the first {shown}" * (shown < total)]


def columns(rows: Sequence[Sequence[str]], indent: str = "") -> Iterator[Line]:
    widths = [max(map(len, column)) for column in zip(*rows, strict=True)]
    for row in rows:
        yield indent + "  ".join(map(str.ljust, row, widths)).rstrip()


def to_text(lines: Iterable[Line], *, colour: bool = False) -> str:
    def show(part: str | Span) -> str:
        text = part if isinstance(part, str) else part.text
        if not text.isprintable():
            text = _UNSAFE.sub(lambda unsafe: ascii(unsafe[0])[1:-1], text)
        return (
            f"\x1b[{part.style.value}m{text}\x1b[0m" if colour and isinstance(part, Span) else text
        )

    return "\n".join(
        show(line) if isinstance(line, str) else "".join(map(show, line)) for line in lines
    )
