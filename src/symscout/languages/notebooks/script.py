"""A notebook as a script, in which each line has the number of its line in the file.

Jupyter gives each line of a cell a line of its own. In a file that does not, the later lines move
down, and `is_aligned` is false.
"""

import json
import re
from collections.abc import Iterator
from typing import NamedTuple

from symscout.core.errors import unsafe_edit
from symscout.core.lazy_patterns import lazy_pattern
from symscout.languages.notebooks.cells import Cell, SourceLine, read_notebook
from symscout.languages.notebooks.magics import ShownLine, shown_code
from symscout.languages.semantics import words

# A notebook's outputs do not count towards `max_file_bytes`, up to this multiple of it.
ROOM_FOR_OUTPUTS = 64
_HEADING = lazy_pattern(r"^(?:#|//|--) %% cell (\d+) \[([a-z+#]+)\]$", re.MULTILINE)
_PROSE = ("markdown", "raw")
_COMMENTS = {
    **dict.fromkeys(words("haskell lua sql"), "--"),
    **dict.fromkeys(
        words("c cpp csharp dart go java javascript kotlin rust scala swift typescript"), "//"
    ),
}


def is_notebook(path: str) -> bool:
    return path[-6:].lower() == ".ipynb"


def most_bytes(path: str, limit: int) -> int:
    """How large a file may be on disk, given the limit on its text."""
    return limit * ROOM_FOR_OUTPUTS if is_notebook(path) else limit


def kernel_language(script: str) -> str:
    return next((found[2] for found in _HEADING.finditer(script) if found[2] not in _PROSE), "")


def cell_starts(lines: list[str]) -> list[int]:
    """The number of the line that heads each of a script's cells."""
    starts: list[int] = []
    for number, line in enumerate(lines, 1):
        if (found := _HEADING.match(line)) and found[1] == str(len(starts) + 1):
            starts.append(number)
    return starts


class _Row(NamedTuple):
    source: SourceLine
    shown: ShownLine

    @property
    def text(self) -> str:
        before, after, start, end = self.shown
        return before + self.source.text[start:end] + after


class Script:
    def __init__(self, written: str) -> None:
        self._written = written
        self._lines: list[str] = []
        self._rows: dict[int, _Row] = {}
        self._offset = self._line = 0
        self.is_aligned = True
        language, cells = read_notebook(written)
        comment = _COMMENTS.get(language, "#")
        for number, cell in enumerate(cells, 1):
            label = language if cell.kind == "code" else _PROSE[cell.kind == "raw"]
            self._put(cell.start, f"{comment} %% cell {number} [{label}]")
            # Without a gap, it would document the definition below it.
            self._lines.append("")
            for row in _rows_of(cell, list(cell.lines(written)), comment, language):
                self._put(row.source.start, row.text if row.source.text else "")
                self.is_aligned &= len(self._lines) - 1 == self._line
                self._rows[len(self._lines) - 1] = row
        self.text = "".join(f"{line}\n" for line in self._lines)

    def _put(self, offset: int, text: str) -> None:
        self._line += self._written.count("\n", self._offset, offset)
        self._offset = offset
        self._lines += [""] * (self._line - len(self._lines)) + [text]

    def written_with(self, path: str, text: str) -> str:
        """The notebook's JSON, changed so that it gives another text. Only lines can be changed."""
        parts, position = [], 0
        for index, line in enumerate(text.split("\n")):
            if (row := self._rows.get(index)) and row.source.text and line != row.text:
                (old, start, end), shown = row.source, row.shown
                code = line.removeprefix(shown.before).removesuffix(shown.after)
                new = old[: shown.start] + code + ("" if shown.end is None else old[shown.end :])
                is_escaped = self._written[start:end].isascii() and not old.isascii()
                parts += [
                    self._written[position:start],
                    json.dumps(new, ensure_ascii=is_escaped)[1:-1],
                ]
                position = end
        written = "".join(parts) + self._written[position:]
        if Script(written).text != text or text.count("\n") != len(self._lines):
            raise unsafe_edit(
                f"{path} is a notebook, in which an edit can change only the code within a line.",
                "Nothing is changed. Add or remove lines with a notebook editor.",
            )
        return written


def _rows_of(cell: Cell, lines: list[SourceLine], comment: str, language: str) -> Iterator[_Row]:
    texts = [line.text for line in lines]
    if cell.kind == "code":
        return map(_Row, lines, shown_code(texts, comment, is_python=language == "python"))
    return (_Row(line, ShownLine(f"{comment} ")) for line in lines)


def readable_text(path: str, written: str) -> str:
    """What is read of a file: all of it, unless it is a notebook."""
    return Script(written).text if is_notebook(path) else written
