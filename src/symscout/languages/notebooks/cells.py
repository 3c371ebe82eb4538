"""Find a notebook's cells, and where each of their lines is written in its JSON.

A JSON parser would give no places, and nothing at all for a notebook with a merge conflict.
"""

import json
import re
from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import NamedTuple

from symscout.core.lazy_patterns import lazy_pattern

_TOKEN = lazy_pattern(r'"(?P<string>(?:[^"\\\n]++|\\.)*+)(?:"(?P<key>\s*+:)?)?|[\[\]{}]')
_LINE = lazy_pattern(r"(?P<text>(?:[^\\]++|\\(?!n|r\\n).)*+)(?P<end>(?:\\r)?\\n)?")
_NO_TEXT = lazy_pattern("[\n\r\ud800-\udfff]")
# The keys that lead to a cell, with nothing for an array. The second is the format before 2014.
_TO_CELL = (["cells", ""], ["worksheets", "", "cells", ""])
_TO_LANGUAGE = (["metadata", "kernelspec", "language"], ["metadata", "language_info", "name"])
_DEEPEST = 6
_LANGUAGES = {"c#": "csharp", "c++": "cpp", "sh": "bash", "xpython": "python"}


class SourceLine(NamedTuple):
    text: str
    # The span of its text in the JSON. A line that is written in pieces has that of the first.
    start: int
    end: int


@dataclass
class Cell:
    start: int
    kind: str = "code"
    # The spans of the strings that its source is written in.
    strings: list[tuple[int, int]] = field(default_factory=list)

    def lines(self, text: str) -> Iterator[SourceLine]:
        pieces: list[re.Match[str]] = []
        for span in self.strings:
            for found in filter(lambda found: found[0], _LINE.finditer(text, *span)):
                pieces.append(found)
                if found["end"]:
                    yield _joined(pieces)
                    pieces = []
        if pieces:
            yield _joined(pieces)


class Notebook(NamedTuple):
    language: str
    cells: list[Cell]


def read_notebook(text: str) -> Notebook:
    cells: list[Cell] = []
    language, depth = "", 0
    for path, token in _values(text):
        if token[0] == "{" and path in _TO_CELL:
            cells.append(Cell(token.start()))
            depth = len(path)
        elif token["string"] is None:
            continue
        elif cells and path[:depth] in _TO_CELL:
            if path[depth:] == ["cell_type"]:
                cells[-1].kind = token["string"]
            elif path[depth : depth + 1] in (["source"], ["input"]):
                cells[-1].strings.append(token.span("string"))
        elif path in _TO_LANGUAGE:
            language = language or token["string"]
    name = re.sub(r"[^a-z+#]", "", language.lower()) or "python"
    return Notebook(_LANGUAGES.get(name, name), cells)


def _values(text: str) -> Iterator[tuple[list[str], re.Match[str]]]:
    """Each string or opening bracket that is not deep, with the keys that lead to it."""
    path: list[str] = []
    for token in _TOKEN.finditer(text):
        first = text[token.start()]
        if first in "]}":
            del path[-1:]
        elif token["key"] and path:
            path[-1] = token["string"]
        else:
            if len(path) <= _DEEPEST and "outputs" not in path:
                yield path, token
            if first != '"':
                path.append("")


def _joined(pieces: list[re.Match[str]]) -> SourceLine:
    text = _decoded("".join(piece["text"] for piece in pieces))
    return SourceLine(text, *pieces[0].span("text"))


def _decoded(written: str) -> str:
    try:
        return _NO_TEXT.sub("\ufffd", json.loads(f'"{written}"', strict=False))
    except ValueError:
        return written
