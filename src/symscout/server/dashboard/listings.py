"""Numbered, highlighted lines of a repository's files."""

from collections.abc import Sequence
from functools import partial

from pydantic import BaseModel

from symscout.operations.search import Hit
from symscout.server.dashboard.highlighting import Piece, Run, highlight
from symscout.workspace.context import Context

MOST_LINES = 2000


class CodeLine(BaseModel):
    number: int
    runs: list[Run]


def listing(context: Context, path: str, start: int, end: int) -> list[CodeLine]:
    """At most `MOST_LINES`."""
    (lines,) = _highlighted(context, [_piece(context, path, start, end)])
    return [CodeLine(number=number, runs=runs) for number, runs in enumerate(lines, start)]


def snippets(context: Context, hits: Sequence[Hit]) -> list[list[CodeLine]]:
    """Each is read from its symbol's start, since a line alone may be the middle of a string."""
    pieces = [
        _piece(context, hit.path, hit.symbol_start_line, hit.snippet[-1].line if hit.snippet else 0)
        for hit in hits
    ]
    return list(map(_snippet, hits, pieces, _highlighted(context, pieces)))


def _snippet(hit: Hit, piece: Piece, highlighted: list[list[Run]]) -> list[CodeLine]:
    # By its text too: a snippet's line may have been cut short, or the file changed since.
    known = dict(zip(enumerate(piece.lines, hit.symbol_start_line), highlighted, strict=True))
    return [
        CodeLine(number=row.line, runs=known.get((row.line, row.text), [("", row.text)]))
        for row in hit.snippet or ()
    ]


def _piece(context: Context, path: str, start: int, end: int) -> Piece:
    file = context.index.files.get(path)
    if file is None or file.skipped:
        return Piece(path, "", [])
    return Piece(path, file.language, context.lines(path)[start - 1 : end][:MOST_LINES])


def _highlighted(context: Context, pieces: list[Piece]) -> list[list[list[Run]]]:
    # A lexer's patterns can backtrack for ever, so a worker runs the risk.
    found = context.workspace.in_worker(partial(highlight, pieces)) if pieces else None
    return found[0] if found else [piece.plain() for piece in pieces]
