"""The blank lines around a definition."""

from itertools import takewhile

from symscout.core.symbols import CALLABLES, TYPES, Kind
from symscout.editing.indentation import margin_of
from symscout.editing.targets import Target

_SET_APART = CALLABLES | TYPES | {Kind.MODULE, Kind.SECTION, Kind.SELECTOR}
_MOST_BLANK_LINES = 2


def _surroundings(target: Target) -> tuple[list[str], list[str]]:
    """The lines above it, nearest first, and those below."""
    document = target.document
    above = document.text[: document.line_start(target.place.top)].split("\n")[-2::-1]
    below = document.text[document.line_end(target.end) + 1 :].split("\n")
    return above, below[: -1 if not below[-1] else None]


def _blank(lines: list[str]) -> list[str]:
    return list(takewhile(lambda line: not line.strip(), lines))


def gap_beside(target: Target) -> int:
    """The blank lines to put between it and a new sibling."""
    above, below = (len(_blank(lines)) for lines in _surroundings(target))
    is_table = target.document.language == "toml" and target.text.startswith("[")
    if target.definition.kind not in _SET_APART and not is_table:
        return min(above, below, 1)
    if target.document.language == "python":
        return 1 if target.margin else _MOST_BLANK_LINES
    return min(max(above, below, "\n" in target.text), 1 if target.margin else _MOST_BLANK_LINES)


def with_spare_blank_lines(target: Target) -> tuple[int, int]:
    """A definition's lines, and the blank ones on one side."""
    document = target.document
    start, end = document.line_start(target.place.top), document.line_end(target.end) + 1
    above, below = _surroundings(target)
    blank_above, blank_below = _blank(above), _blank(below)

    def is_edge(lines: list[str], blank: list[str]) -> bool:
        return len(lines) == len(blank) or len(margin_of(lines[len(blank)])) < len(target.margin)

    is_first, is_last = is_edge(above, blank_above), is_edge(below, blank_below)
    if is_last or (not is_first and len(blank_above) <= len(blank_below)):
        start -= sum(len(line) + 1 for line in blank_above)
    else:
        end += sum(len(line) + 1 for line in blank_below)
    # A file that lacks a last line feed stays so.
    is_unended = end > len(document.text)
    return max(start - is_unended, 0), min(end, len(document.text))
