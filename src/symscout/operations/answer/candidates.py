"""The symbols that may answer a question, each with its lines and its chance."""

from collections import Counter
from typing import NamedTuple

from symscout.core.symbols import CALLABLES, PASSAGES, TYPES, Kind, Symbol
from symscout.operations.answer.subjects import code_words, named
from symscout.search.boilerplate import asks_for_boilerplate, boilerplate_lines, is_licence_file
from symscout.search.query import Query, QueryKind
from symscout.search.ranking import Ranking
from symscout.view.context import Context

_MOST_CANDIDATES, _MOST_NAMES, _KEY_METHODS = 40, 3, 4
# This multiplies the odds of a symbol whose name the question spells.
_NAMED = 4.0
_LEAST_CHANCE = 1e-9


class Candidate(NamedTuple):
    symbol: Symbol
    # Those that may be quoted as evidence.
    lines: list[int]
    chance: float
    # It is not the project's own source, and the question is not about tests.
    is_unwanted: bool


def candidates_of(context: Context, query: Query, ranking: Ranking) -> list[Candidate]:
    """The likeliest first. One that is nothing but imports or a licence is left out."""
    index, chances = context.index, ranking.chances
    best = (-chances).argsort(kind="stable")[:_MOST_CANDIDATES]
    rows = ranking.rows[best].tolist()
    words = code_words(query.text)[:_MOST_NAMES] if query.kind is not QueryKind.REPORT else []
    spelt = {symbol.key for word in words for symbol in named(context, word).symbols[:1]}
    found = []
    for row, symbol, chance in zip(rows, index.symbols_of_units(rows), chances[best], strict=True):
        lines = _own_lines(context, symbol, row)
        if symbol.kind not in CALLABLES and not asks_for_boilerplate(query):
            lines = _without_boilerplate(context, symbol, lines)
        if lines:
            odds = max(chance, _LEAST_CHANCE) * _NAMED ** (symbol.key in spelt)
            is_unwanted = index.is_secondary(symbol) and not query.wants_tests
            found.append(Candidate(symbol, lines, odds, is_unwanted))
    total = sum(each.chance for each in found)
    found.sort(key=lambda each: -each.chance)
    return [each._replace(chance=each.chance / total) for each in found]


def key_methods(context: Context, candidate: Candidate) -> list[Candidate]:
    """The most used methods of a type. They do its work, whatever words they contain."""
    if candidate.symbol.kind not in TYPES:
        return []
    index = context.index
    methods = [each for each in index.members_of(candidate.symbol) if each.kind is Kind.METHOD]
    edges = context.graph.edges_into(methods)
    uses = Counter(edge.target for edge in edges if not index.files[edge.path].role)
    chance = candidate.chance / _KEY_METHODS / 2
    return [
        Candidate(method, list(whole(method)), chance, candidate.is_unwanted)
        for method in sorted(methods, key=lambda method: -uses[method.key])[:_KEY_METHODS]
    ]


def whole(symbol: Symbol) -> range:
    return range(symbol.comment_line, symbol.end_line + 1)


def _own_lines(context: Context, symbol: Symbol, row: int) -> list[int]:
    """Of a type, these are its own and the headings of its methods, but not their bodies."""
    catalog = context.index.catalog
    lines = range(int(catalog.start_lines[row]), int(catalog.end_lines[row]) + 1)
    if symbol.kind in CALLABLES | PASSAGES:
        is_cited_whole = catalog.cited_lines(row) == (symbol.start_line, symbol.end_line)
        return list(whole(symbol) if is_cited_whole else lines)
    inner = context.index.members_of(symbol)
    bodies = {n for s in inner if s.kind in CALLABLES for n in whole(s) if n != s.name_line}
    return [number for number in lines if number not in bodies]


def _without_boilerplate(context: Context, symbol: Symbol, lines: list[int]) -> list[int]:
    if is_licence_file(symbol.path):
        return []
    texts = context.lines(symbol.path)
    unwanted = boilerplate_lines(texts, lines)
    kept = [number for number in lines if number not in unwanted]
    return kept if any(any(map(str.isalnum, texts[number - 1])) for number in kept) else []
