"""Comments and decorators: which definition they belong to, and how they read."""

import re
from bisect import bisect_left, bisect_right
from os.path import commonprefix
from typing import Final

from tree_sitter import Node

from symscout.languages.parsing.headers import header_length
from symscout.languages.parsing.source import Source, truncated

_LONGEST_SIGNATURE: Final = 300
_QUOTED: Final = re.compile(r"""(?:[rRuU]|~[sS])?("{3}|'{3}|"|')(.*)\1""", re.DOTALL)
_BLOCK: Final = re.compile(
    r"(?:/\*[*!]*|\{-\s?\|?|--\[=*\[|<#)(.*?)(?:\*+/|-\}|\]=*\]|#>)\s*", re.DOTALL
)
_DOC_BLOCK: Final = re.compile(rb"/\*\*\s")
_STAR_MARGIN: Final = re.compile(r"^[ \t]*\*(?= |$)", re.MULTILINE)
_LINE_MARKER: Final = re.compile(r"^[ \t]*(?://[/!]*|#+'?|--+(?: \|)?)", re.MULTILINE)
_POD_COMMAND: Final = re.compile(r"^=\w+ ?", re.MULTILINE)
# What may stand among the comments at the head of a file.
_OPENING: Final = re.compile(
    rb"""(?:\s++|\#!.*|<\?php|<script\b[^>]*>|["']use \w+["'];?|\#pragma once|//go:build.*)*+"""
)
# Without semicolons, one is put before a line that would else continue the statement above.
_GUARD: Final = re.compile(rb"\n[ \t]*;[ \t]*(?!//|/\*)\S")
_PADDING: Final = re.compile(r"(?<=[(\[]) |,? (?=[)\]])")


class _Piece:
    def __init__(self, start: int, end: int, is_decorator: bool) -> None:
        self.start = start
        self.end = end
        self.is_decorator = is_decorator


class Trivia:
    def __init__(self, source: Source, comments: list[Node], decorators: list[Node]) -> None:
        self._source = source
        found: list[tuple[int, int, bool]] = []
        for is_decorator, nodes in ((False, comments), (True, decorators)):
            for node in nodes:
                start: int = node.start_byte
                found.append((start, source.trimmed_end(start, node.end_byte), is_decorator))
        self._pieces: list[_Piece] = []
        for start, end, is_decorator in sorted(set(found)):
            if not self._pieces or start >= self._pieces[-1].end:
                self._pieces.append(_Piece(start, end, is_decorator))
        self._starts = [piece.start for piece in self._pieces]
        self._ends = [piece.end for piece in self._pieces]
        self._code_start = self._end_of_opening()

    def above(self, offset: int) -> tuple[int, int, str]:
        """For a definition at `offset`: where its decorators and comment start, and that text."""
        top = offset
        run: list[_Piece] = []
        # Comments that belong to it only if a decorator stands above them.
        loose: list[_Piece] = []
        has_comments = False
        for index in range(bisect_right(self._ends, offset) - 1, -1, -1):
            piece = self._pieces[index]
            if not self._source.is_blank(piece.end, top):
                break
            # A file's first comment, if it stands apart, is about the file.
            may_stand_apart = bool(index) and not has_comments
            # One that stands apart is run for the package.
            is_command = self._source.data.startswith(b"//go:generate", piece.start)
            binds = piece.is_decorator and not is_command
            if binds or (not loose and self._leads(piece, top, may_stand_apart)):
                run += [*loose, piece]
                loose = []
            else:
                loose.append(piece)
            top = piece.start
            has_comments |= not piece.is_decorator
        if not run:
            return offset, offset, ""
        run.reverse()
        start = next((piece.start for piece in run if piece.is_decorator), offset)
        texts = [self._source.text(piece.start, piece.end) for piece in run]
        leading = [texts[i] for i, piece in enumerate(run) if piece.start < start]
        skipped = header_length(leading, opens_file=run[0].start <= self._code_start)
        doc = doc_text([texts[i] for i in range(skipped, len(run)) if not run[i].is_decorator])
        return start, run[skipped].start if skipped < len(run) else offset, doc

    def _end_of_opening(self) -> int:
        """Where the comments at the head of the file end."""
        end = 0
        for piece in self._pieces:
            if not _OPENING.fullmatch(self._source.data, end, piece.start):
                break
            end = piece.end
        return end

    def _leads(self, comment: _Piece, offset: int, may_stand_apart: bool) -> bool:
        # POD is closed by `=cut` and a blank line.
        is_pod = self._source.data.endswith(b"\n=cut", 0, comment.end)
        is_doc_block = may_stand_apart and _DOC_BLOCK.match(self._source.data, comment.start)
        gap = 2 if is_pod or is_doc_block else 1
        touches = self._source.data.count(b"\n", comment.end, offset) <= gap
        return touches and self._source.starts_line(comment.start)

    def code_end(self, start: int, end: int) -> int:
        """Where a span ends without what trails it: blank lines, comments, the next line's `;`."""
        data, end = self._source.data, self._source.trimmed_end(start, end)
        if data[end - 1 : end] == b";":
            guard = _GUARD.match(data, max(data.rfind(b"\n", start, end), start))
            if guard and guard.end() > end:
                end = self._source.trimmed_end(start, end - 1)
        index = bisect_right(self._ends, end) - 1
        while index >= 0 and self._ends[index] == end and self._starts[index] > start:
            end = self._source.trimmed_end(start, self._starts[index])
            index -= 1
        return end

    def signature(self, start: int, end: int) -> str:
        """The text of a span on one line, without its comments and decorators."""
        end = min(end, start + 20 * _LONGEST_SIGNATURE)
        parts = []
        for index in range(bisect_left(self._starts, start), len(self._pieces)):
            if (piece := self._pieces[index]).start >= end:
                break
            parts.append(self._source.text(start, piece.start))
            start = piece.end
        parts.append(self._source.text(start, end))
        line = " ".join(" ".join(parts).split())
        if "( " in line or "[ " in line or " )" in line or " ]" in line:
            line = _PADDING.sub("", line)
        if len(line) > _LONGEST_SIGNATURE:
            return truncated(line, _LONGEST_SIGNATURE)
        return line.rstrip(" {:;=,\\")


def doc_text(pieces: list[str]) -> str:
    """The words of comments or a docstring, without quotes, markers and margins."""
    unmarked = [_unmarked(piece.replace("\r\n", "\n")) for piece in pieces]
    return _dedent("\n".join(unmarked)).strip()


def _unmarked(text: str) -> str:
    if quoted := _QUOTED.fullmatch(text):
        inner = quoted[2]
    elif block := _BLOCK.fullmatch(text):
        inner = _STAR_MARGIN.sub("", block[1])
    elif text.startswith("="):
        return _POD_COMMAND.sub("", text).strip()
    else:
        return _LINE_MARKER.sub("", text.rstrip())
    first, _, rest = inner.partition("\n")
    return f"{first.strip()}\n{_dedent(rest)}".strip()


def _dedent(text: str) -> str:
    """As `textwrap.dedent`, whose three regular expressions cost more than parsing a docstring."""
    lines = text.split("\n")
    margin: str | None = None
    for row, line in enumerate(lines):
        if not (words := line.lstrip(" \t")):
            lines[row] = ""
        elif margin is None:
            margin = line[: len(line) - len(words)]
        elif not line.startswith(margin):
            margin = commonprefix([margin, line])  # noqa: RUF071
    if margin:
        lines = [line[len(margin) :] for line in lines]
    return "\n".join(lines)
