"""Show a cell's lines so that a parser reads its code, and passes over the rest."""

import re
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from symscout.core.lazy_patterns import lazy_pattern
from symscout.languages.semantics import words

_COMMAND = lazy_pattern(
    r"\s*+(?:%[A-Za-z%]|!(?!=)|\?|[\w.*]++\?\??\s*+$"
    # IPython lets these go without their `%`.
    r"|(?:cat|cd|conda|ls|matplotlib|mkdir|pip|run) ++"
    r"(?!(?:and|if|in|is|not|or)\b)(?:[\w./~]|-\S))"
)
_TIMED = lazy_pattern(
    r"(\s*+)(%(?:time|timeit|prun|memit)(?: ++-[nrp] *+\d++| ++-[a-z]\b)*+ ++)(?![!%])"
)
_CAPTURED = lazy_pattern(r"\s*+[\w.]++(?:, *+[\w.]++)*+ *+= *+(?=!|%[A-Za-z])")
_CELL_MAGIC = lazy_pattern(r"\s*+%%(\w*)")
# The rest of such a cell is still in the kernel's language.
_RUN_THE_CELL = words("capture debug memit prun px python python3 time timeit")
_LONG_QUOTE = lazy_pattern(r"'''|\"\"\"")
# How a line that IPython runs, but a parser passes over, stands in the script.
HIDDEN_CODE = lazy_pattern(r"(?:#|//|--)(?:%| \s*[%!?]| (?:cat|cd|conda|ls|pip|run) )")


class ShownLine(NamedTuple):
    """The part of a line between `start` and `end` is shown between `before` and `after`."""

    before: str = ""
    after: str = ""
    start: int = 0
    end: int | None = None


def shown_code(lines: Sequence[str], comment: str, *, is_python: bool) -> Iterator[ShownLine]:
    first = next((line for line in lines if line.strip()), "")
    if (magic := _CELL_MAGIC.match(first)) and magic[1] not in _RUN_THE_CELL:
        yield from (ShownLine(f"{comment}% ") for _ in lines)
        return
    quote, is_continued = "", False
    for line in lines:
        shown = ShownLine()
        if is_continued:
            shown = ShownLine(f"{comment}% ")
        elif is_python and not quote:
            shown = _python_line(line)
        elif not is_python and re.match(r"%+[A-Za-z]\w*(?!\S)", line):
            shown = ShownLine(f"{comment} ")
        is_continued = shown != ShownLine() and line.endswith("\\")
        for mark in _LONG_QUOTE.findall(line) if shown == ShownLine() else ():
            quote = "" if mark == quote else quote or mark
        yield shown


def _python_line(line: str) -> ShownLine:
    if timed := _TIMED.match(line):
        return ShownLine(timed[1], f"  # {timed[2].rstrip()}", start=timed.end())
    if captured := _CAPTURED.match(line):
        return ShownLine(after=f"...  # {line[captured.end() :]}", end=captured.end())
    if not _COMMAND.match(line):
        return ShownLine()
    margin = len(line) - len(line.lstrip())
    # It may be all that a block holds.
    return ShownLine(f"{line[:margin]}pass  # " if margin else "# ", start=margin)
