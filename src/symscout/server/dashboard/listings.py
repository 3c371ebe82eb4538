"""Numbered, highlighted lines of a repository's files."""

from collections.abc import Sequence
from functools import partial

from pydantic import BaseModel

from symscout.core.long_lines import shortened
from symscout.operations.search.search import Hit
from symscout.server.dashboard.highlighting import Piece, Run, highlight
from symscout.view.context import Context

_MOST_LINES = 2000


class CodeLine(BaseModel):
    number: int
    runs: list[Run]


def listing(context: Context, path: str, start: int, end: int) -> list[CodeLine]:
    """The highlighted lines of a range. A very long range is cut short."""
    (lines,) = _highlighted(context, [_piece(context, path, start, end)])
    return [CodeLine(number=number, runs=runs) for number, runs in enumerate(lines, start)]


def snippets(context: Context, hits: Sequence[Hit]) -> list[list[CodeLine]]:
    """Highlight each snippet from its symbol's start, since a line may be inside a string."""
    starts = [_start(context, hit) for hit in hits]
    pieces = [
        _piece(context, hit.path, start, hit.snippet[-1].line if hit.snippet else 0)
        for hit, start in zip(hits, starts, strict=True)
    ]
    return list(map(_snippet, hits, starts, pieces, _highlighted(context, pieces)))


def _start(context: Context, hit: Hit) -> int:
    symbols = context.index.symbols_in(hit.path) if hit.path in context.index.files else []
    return next((s.comment_line for s in symbols if s.id == hit.id), hit.symbol_start_line)


def _snippet(hit: Hit, start: int, piece: Piece, runs: list[list[Run]]) -> list[CodeLine]:
    # By its text too: a snippet's line may have been cut short, or the file changed since.
    known = dict(zip(enumerate(piece.lines, start), runs, strict=True))
    return [
        CodeLine(number=row.line, runs=known.get((row.line, row.text), [("", row.text)]))
        for row in hit.snippet or ()
    ]


def _piece(context: Context, path: str, start: int, end: int) -> Piece:
    file = context.index.files.get(path)
    if file is None or file.skipped:
        return Piece(path, "", [])
    lines = context.lines(path)[start - 1 : end][:_MOST_LINES]
    return Piece(path, file.language, list(map(shortened, lines)))


def _highlighted(context: Context, pieces: list[Piece]) -> list[list[list[Run]]]:
    # A lexer's patterns can backtrack for ever, so it runs in a worker process.
    found = context.services.indexer.in_worker(partial(highlight, pieces)) if pieces else None
    return found[0] if found else [piece.plain() for piece in pieces]
