"""After a read or a search: the symbols around lines that the agent has seen out of context."""

import os
import re
from collections.abc import Iterator
from functools import cache
from itertools import groupby

from symscout.agents.hooks.payload import Payload
from symscout.agents.hooks.shell_search import ShellSearch, read_search
from symscout.core.symbols import LABELS, VALUES, Symbol
from symscout.operations.framework.text import Line, some_of
from symscout.view.context import Context
from symscout.view.lookup import owners_by_line

# Read shows this many lines unless it is given a limit.
_DEFAULT_LIMIT = 2000
# `path:12:text`, or `12:text` if one file was searched. Lines of context have dashes instead.
_MATCH = re.compile(r"^(?:(.{1,500}?):)??(\d{1,9}):(.*)", re.MULTILINE)
_ONE_NAME = re.compile(r"(?:\w+ )?(?:\\b)?(\w+)(?:\\b|\\\()?")
_MOST_MATCHES, _MOST_SYMBOLS, _MOST_NUMBERS, _MOST_DEFINITIONS = 300, 8, 3, 2


def after_read(context: Context, payload: Payload) -> Iterator[Line]:
    if payload.text("tool_name") == "Bash":
        if search := read_search(payload.text("tool_input", "command")):
            yield from _after_shell_search(context, payload, search)
    elif payload.text("tool_name") == "Grep" or payload.has_text("tool_input", "pattern"):
        yield from _after_grep(context, payload)
    elif path := payload.file(context):
        yield from _around_range(context, payload, path)


def _after_grep(context: Context, payload: Payload) -> Iterator[Line]:
    indexed = cache(lambda path: payload.indexed(context, path))
    matches = _MATCH.findall(_output(payload))
    places = [
        (path, int(number))
        for written, number, _ in matches[:_MOST_MATCHES]
        if (path := indexed(written or payload.text("tool_input", "path")))
    ]
    lines = list(_around_matches(context, places, has_more=len(matches) > _MOST_MATCHES))
    mode = payload.text("tool_response", "mode") or payload.text("tool_input", "output_mode")
    if lines or mode == "content":
        yield from lines
    else:
        yield from _definitions(context, payload.text("tool_input", "pattern"))


def _after_shell_search(context: Context, payload: Payload, search: ShellSearch) -> Iterator[Line]:
    output = payload.text("tool_response", "stdout")
    # The shell keeps its folder between commands, so the input's may be the one after the `cd`.
    folder = search.folder if os.path.isdir(os.path.join(payload.folder, search.folder)) else ""
    indexed = cache(lambda path: payload.indexed(context, os.path.join(folder, path)))
    matches = _MATCH.findall(output)
    places = [
        (path, int(number))
        for written, number, text in matches[:_MOST_MATCHES]
        # A command can print anything, so a line counts only if the file has it there.
        if (path := indexed(written or search.path))
        and context.source(path, int(number), int(number)).strip() == text.strip()
    ]
    if matches:
        yield from _around_matches(context, places, has_more=len(matches) > _MOST_MATCHES)
    elif output.strip():
        yield from _definitions(context, search.pattern)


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


def _around_matches(
    context: Context, places: list[tuple[str, int]], *, has_more: bool
) -> Iterator[Line]:
    owners = cache(lambda path: _owners(context, path))
    found: dict[str, tuple[Symbol, list[str]]] = {}
    for path, number in places:
        if symbol := owners(path).get(number):
            found.setdefault(symbol.id, (symbol, []))[1].append(str(number))
    if not found:
        return
    # Tests repeat the names that they exercise.
    shown = sorted(found.values(), key=lambda each: each[0].is_test)[:_MOST_SYMBOLS]
    is_cut = len(found) > len(shown) or has_more
    yield "symbols around the matches" + " (the first few; `symscout grep` has all)" * is_cut
    for path, rows in groupby(shown, lambda each: each[0].path):
        parts = (f"{some_of(numbers, _MOST_NUMBERS)} in {_spanned(s)}" for s, numbers in rows)
        yield f"{path}: {'; '.join(parts)}"


def _output(payload: Payload) -> str:
    blocks = (block.text("text") for block in payload.parts("tool_response"))
    plain = payload.text("tool_response", "content") or payload.text("tool_response")
    return plain or "\n".join(blocks)


def _definitions(context: Context, pattern: str) -> Iterator[Line]:
    """For a search that gives no line numbers: where the name that was sought is defined."""
    sought = _ONE_NAME.fullmatch(pattern)
    if not sought or (sought[0].isalpha() and sought[0].islower()):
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
