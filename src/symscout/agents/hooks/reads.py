"""After Read or Grep: the symbols around lines that the agent has seen out of context."""

import re
from collections.abc import Iterator
from functools import cache
from itertools import groupby

from symscout.agents.hooks.payload import Payload
from symscout.core.symbols import LABELS, VALUES, Symbol
from symscout.operations.framework.text import Line, some_of
from symscout.view.context import Context
from symscout.view.lookup import owners_by_line

# Read shows this many lines unless it is given a limit.
_DEFAULT_LIMIT = 2000
# `path:12:text`, or `12:text` if one file was searched. Lines of context have dashes instead.
_MATCH = re.compile(r"^(?:(.{1,500}?):)??(\d{1,9}):", re.MULTILINE)
_ONE_NAME = re.compile(r"(?:\w+ )?(?:\\b)?(\w+)(?:\\b|\\\()?")
_MOST_MATCHES, _MOST_SYMBOLS, _MOST_NUMBERS, _MOST_DEFINITIONS = 300, 8, 3, 2


def after_read(context: Context, payload: Payload) -> Iterator[Line]:
    if payload.text("tool_name") == "Grep" or payload.has_text("tool_input", "pattern"):
        yield from list(_around_matches(context, payload)) or _definitions(context, payload)
    elif path := payload.file(context):
        yield from _around_range(context, payload, path)


def _around_range(context: Context, payload: Payload, path: str) -> Iterator[Line]:
    """The symbols that the range cuts through. The agent has seen the others whole."""
    asked, got = payload.part("tool_input"), payload.part("tool_response", "file")
    start = got.number("startLine") or asked.number("offset") or 1
    count = got.number("numLines") or asked.number("limit") or _DEFAULT_LIMIT
    end = min(start + count - 1, context.index.files[path].lines)
    if start > end or payload.text("tool_response", "type") not in ("", "text"):
        return
    owners = _owners(context, path)
    first, last = owners.get(start), owners.get(end)
    begins = first if first and first.start_line < start else None
    ends = last if last and last.end_line > end else None
    if first and first is last and (begins or ends):
        yield f"{path}:{start}-{end} is part of {_spanned(first)}"
    elif begins or ends:
        cuts = [
            f"{verb} inside {_spanned(s)}" for verb, s in (("starts", begins), ("ends", ends)) if s
        ]
        yield f"{path}:{start}-{end} {' and '.join(cuts)}"


def _around_matches(context: Context, payload: Payload) -> Iterator[Line]:
    indexed = cache(lambda path: payload.indexed(context, path))
    owners = cache(lambda path: _owners(context, path))
    found: dict[str, tuple[Symbol, list[str]]] = {}
    matches = _MATCH.findall(_output(payload))
    for written, number in matches[:_MOST_MATCHES]:
        path = indexed(written or payload.text("tool_input", "path"))
        if path and (symbol := owners(path).get(int(number))):
            found.setdefault(symbol.id, (symbol, []))[1].append(number)
    if not found:
        return
    # Tests repeat the names that they exercise.
    shown = sorted(found.values(), key=lambda each: each[0].is_test)[:_MOST_SYMBOLS]
    is_cut = len(found) > len(shown) or len(matches) > _MOST_MATCHES
    yield "symbols around the matches" + " (the first few; `symscout grep` has all)" * is_cut
    for path, rows in groupby(shown, lambda each: each[0].path):
        parts = (f"{some_of(numbers, _MOST_NUMBERS)} in {_spanned(s)}" for s, numbers in rows)
        yield f"{path}: {'; '.join(parts)}"


def _output(payload: Payload) -> str:
    blocks = (block.text("text") for block in payload.parts("tool_response"))
    plain = payload.text("tool_response", "content") or payload.text("tool_response")
    return plain or "\n".join(blocks)


def _definitions(context: Context, payload: Payload) -> Iterator[Line]:
    """For a search that lists only files: which of them defines the name that was sought."""
    sought = _ONE_NAME.fullmatch(payload.text("tool_input", "pattern"))
    mode = payload.text("tool_response", "mode") or payload.text("tool_input", "output_mode")
    if not sought or mode == "content" or (sought[0].isalpha() and sought[0].islower()):
        return
    symbols = context.index.symbols_named([sought[1]])
    symbols = [s for s in symbols if s.kind not in LABELS and not (s.is_stub or s.is_implicit)]
    if 0 < len(symbols) <= _MOST_DEFINITIONS:
        yield "; ".join(
            f"{s.qualified_name} is defined at {s.path}:{s.start_line}-{s.end_line}"
            for s in symbols
        )


def _owners(context: Context, path: str) -> dict[int, Symbol]:
    """A value of one line explains itself, and what holds it matters more."""
    symbols = context.index.symbols_in(path)
    return owners_by_line([s for s in symbols if s.kind not in VALUES or s.end_line > s.start_line])


def _spanned(symbol: Symbol) -> str:
    return f"{symbol.qualified_name} ({symbol.start_line}-{symbol.end_line})"
