"""Numbered, highlighted lines of a repository's files."""

from collections.abc import Sequence
from functools import partial
from typing import NamedTuple

from pydantic import BaseModel

from symscout.core.long_lines import shortened
from symscout.server.dashboard.highlighting import Piece, Run, highlight
from symscout.view.context import Context

_MOST_LINES = 2000
# A lexer knows a docstring only by its end, which may lie below an excerpt.
_LINES_AFTER = 60


class CodeLine(BaseModel):
    number: int
    runs: list[Run]


class Listing(BaseModel):
    """A range of lines. Of a very long one, `code` has only a part."""

    first: int
    last: int
    code: list[CodeLine]
    # Where the part before this one starts, if there is one.
    earlier: int | None


class Excerpt(NamedTuple):
    path: str
    # Its lines by number, in order. There may be gaps.
    texts: dict[int, str]


def listing(context: Context, path: str, first: int, last: int, start: int, line: int) -> Listing:
    """The part of a range that begins at `start`, or without one, the part around `line`."""
    start = start or min(line - _MOST_LINES // 2, last - _MOST_LINES + 1)
    start = max(first, min(start, last))
    shown = context.lines(path)[start - 1 : last][:_MOST_LINES]
    (code,) = highlighted(context, [Excerpt(path, dict(enumerate(map(shortened, shown), start)))])
    earlier = max(first, start - _MOST_LINES) if start > first else None
    return Listing(first=first, last=last, code=code, earlier=earlier)


def highlighted(context: Context, excerpts: Sequence[Excerpt]) -> list[list[CodeLine]]:
    read = [_read(context, excerpt) for excerpt in excerpts]
    pieces = [piece for parts in read for _, piece in parts]
    # A lexer's patterns can backtrack for ever, so it runs in a worker process.
    found = context.services.indexer.in_worker(partial(highlight, pieces)) if pieces else None
    styled = iter(found[0] if found else [piece.plain() for piece in pieces])
    codes = []
    for excerpt, parts in zip(excerpts, read, strict=True):
        # By its text too: an excerpt's line may have been cut short, or the file changed since.
        known = {
            row: runs
            for start, piece in parts
            for row, runs in zip(enumerate(piece.lines, start), next(styled), strict=True)
        }
        rows = excerpt.texts.items()
        codes.append([CodeLine(number=n, runs=known.get((n, t), [("", t)])) for n, t in rows])
    return codes


def _read(context: Context, excerpt: Excerpt) -> list[tuple[int, Piece]]:
    """What the lexer must read, with each piece's first line."""
    path, file = excerpt.path, context.index.files.get(excerpt.path)
    if file is None or file.skipped:
        return []
    symbols = context.index.symbols_in(path)
    spans: list[list[int]] = []
    for number in excerpt.texts:
        if spans and number - spans[-1][1] < _MOST_LINES:
            spans[-1][1] = number
            continue
        # A line may be inside a string or a comment, but the start of a symbol is not.
        above = (s.comment_line for s in symbols if s.comment_line <= number)
        spans.append([max(max(above, default=1), number - _MOST_LINES), number])
    lines = context.lines(path)
    return [
        (start, Piece(path, file.language, list(map(shortened, lines[start - 1 : end]))))
        for start, end in ((first, last + _LINES_AFTER) for first, last in spans)
    ]
