"""Find what the name at one place in a file refers to."""

import re
from typing import NamedTuple

from symscout.core import hints
from symscout.core.edges import Edge, EdgeKind, Reason
from symscout.core.errors import ErrorCode, SymscoutError, invalid_argument
from symscout.core.symbols import Kind, Symbol
from symscout.languages.registry import SEMANTICS
from symscout.view.citations import read_place
from symscout.view.context import Context
from symscout.view.lookup import check_line
from symscout.view.names import dotted
from symscout.view.paths import MOST_CANDIDATES
from symscout.view.symbol_errors import described

_WORD = re.compile(r"[#$@]?\w+[?!]?")
_CITED_COLUMN = re.compile(r":\d{1,9}:(\d{1,9})$")
# How much of a module stands for it.
_MODULE_LINES = 20


class Referent(NamedTuple):
    symbol: Symbol
    # None where the name is the symbol's own, in its definition.
    edge: Edge | None


def find_referents(context: Context, argument: str, name: str, column: int) -> list[Referent]:
    """Surest first; empty if the argument is no use site. Columns count characters from 1.

    A compiler's `path:line:column` may point at anything, so it is a use site only if it resolves.
    """
    place, cited = read_place(argument), _CITED_COLUMN.search(argument)
    if not (name or column or (place and cited)):
        return []
    if place is None or place.end is not None:
        raise invalid_argument(
            f"`{hints.argument('name')}` and `{hints.argument('column')}` need a symbol of the "
            "form path:line."
        )
    path, line = context.file(place.path).path, place.start
    check_line(context, path, line)
    words = _words(context.lines(path)[line - 1], name, column or (int(cited[1]) if cited else 0))
    try:
        return _resolve(context, path, line, words)
    except SymscoutError as error:
        if name or column:
            raise
        context.warn(f"{error.message} This is the symbol around it.")
        return []


def _words(text: str, name: str, column: int) -> list[tuple[str, range]]:
    """The words of a line that fit, each with its bytes."""
    wanted = dotted(name).rpartition(".")[2].strip("#$@?!")
    return [
        (word[0].strip("#$@?!"), range(*(len(text[:end].encode()) for end in word.span())))
        for word in _WORD.finditer(text)
        if wanted in ("", word[0].strip("#$@?!"))
        and (not column or word.start() < column <= word.end())
    ]


def _resolve(
    context: Context, path: str, line: int, words: list[tuple[str, range]]
) -> list[Referent]:
    where = f"{path}:{line}"
    if not words:
        raise SymscoutError(ErrorCode.NOT_FOUND, f"No such name stands at {where}.")
    name = words[0][0]
    edges = [
        edge
        for edge in context.index.edges_on(path, range(line, line + 1))
        if edge.kind is not EdgeKind.OVERRIDE
        and any(at == line and column in span for at, column in edge.sites for _, span in words)
    ]
    if found := _targets(context, [edge for edge in edges if edge.target]):
        return found
    for symbol in context.index.symbols_in(path):
        if (symbol.name_line, symbol.name.strip("#$@?!")) == (line, name):
            return [Referent(symbol, None)]
    if guess := next((edge for edge in edges if edge.reason is Reason.SAME_NAME), None):
        return _only_namesake(context, guess, where)
    raise SymscoutError(
        ErrorCode.NOT_FOUND,
        f"{name!r} at {where} refers to no symbol of this repository or its libraries.",
        "It may be built in, from a library that is not installed, or a local variable, "
        f"which {hints.call('trace_data_flow')} follows.",
    )


def _targets(context: Context, edges: list[Edge]) -> list[Referent]:
    index = context.index
    found: dict[int, Referent] = {}
    symbols = index.symbols_by_key(edge.target for edge in edges if edge.target)
    for edge in sorted(edges, key=lambda edge: -edge.confidence):
        assert edge.target
        file = index.files[index.path_of(edge.target)]
        top = index.passage(file.path, 1, max(min(file.lines, _MODULE_LINES), 1))
        found.setdefault(edge.target, Referent(symbols.get(edge.target, top), edge))
    return sorted(found.values(), key=_sort_key)


def _sort_key(found: Referent) -> tuple[float, bool, bool, str]:
    symbol, confidence = found.symbol, found.edge.confidence if found.edge else 1
    return -confidence, symbol.kind is Kind.CONSTRUCTOR, symbol.is_stub, symbol.id


def _only_namesake(context: Context, edge: Edge, where: str) -> list[Referent]:
    family = SEMANTICS[context.index.files[edge.path].language].family
    namesakes = [
        symbol
        for symbol in context.index.symbols_named([edge.name])
        if symbol.language in SEMANTICS and SEMANTICS[symbol.language].family == family
    ]
    if len(namesakes) == 1:
        return [Referent(namesakes[0], edge)]
    namesakes.sort(key=lambda symbol: (symbol.is_test, symbol.id))
    raise SymscoutError(
        ErrorCode.AMBIGUOUS if namesakes else ErrorCode.NOT_FOUND,
        f"{edge.name!r} at {where} is unresolved; {len(namesakes)} symbols have that name.",
        "It may mean one of them, or something outside the repository.",
        [symbol.id for symbol in namesakes[:MOST_CANDIDATES]],
        described(namesakes),
    )
