"""Search for symbols by name, and for files by path or subject."""

from collections.abc import Iterator
from operator import attrgetter
from typing import NamedTuple

from pydantic import Field

from symscout.core.files import FileRecord
from symscout.core.filters import Filter
from symscout.core.symbols import LABELS, TYPES, VALUES, Symbol
from symscout.core.words import fold
from symscout.multirepo.libraries.searching.scope import SearchScope
from symscout.operations.framework.base import (
    NOTHING_PASSES,
    FileFiltering,
    Model,
    Paging,
    Request,
    SearchPage,
    SymbolFiltering,
    SymbolRow,
    limit_field,
    warn_if_no_file_passes,
)
from symscout.operations.framework.library_choice import LibraryChoice
from symscout.operations.framework.registry import operation
from symscout.operations.framework.text import Line, count_of, faint, place
from symscout.search.names import Match, match_names, match_path
from symscout.search.pipeline import ranked_units, read_query
from symscout.storage.snapshot import Snapshot
from symscout.view.context import Context
from symscout.view.lookup import full_names, symbols_called
from symscout.view.names import dotted
from symscout.view.path_filters import is_meant_as_glob, select_paths

_ORDER = attrgetter("order")
# About this many of the best units come from one file.
_UNITS_PER_FILE = 4


class _Hit(NamedTuple):
    symbol: Symbol
    match: Match
    order: tuple[object, ...]


class NamedSymbol(SymbolRow):
    match: Match


class SearchSymbolsResult(SearchPage):
    symbols: list[NamedSymbol]

    def lines(self) -> Iterator[Line]:
        for symbol in self.symbols:
            yield [*symbol.heading(), faint(f"  {symbol.signature}")]
        yield from self.footer(len(self.symbols), "symbols")


class SearchSymbols(Request[SearchSymbolsResult], SymbolFiltering, Paging, LibraryChoice):
    query: str = Field(description="A name or part of one; `Class.name` narrows it.")
    limit: int = limit_field(20)


def _search_libraries(scope: SearchScope, request: SearchSymbols) -> SearchSymbolsResult:
    filter_of = request.filters([place.root for place in scope.places], request.kind)

    def hits_in(context: Context) -> tuple[list[_Hit], bool]:
        only = filter_of(context.root, context.index.files)
        passes = any(map(only.admits_file, context.index.indexed_files))
        return _all_hits(context, request.query, only), passes

    found = [scope.answer(place.root, hits_in) for place in scope.places]
    if not any(passes for _, passes in found):
        scope.warn(NOTHING_PASSES)
    # Of equally close matches, the repository's own come first.
    hits = sorted((hit for own, _ in found for hit in own), key=lambda hit: hit.order[:1])
    return _page(request, hits)


@operation("symbols", "search", main="query", in_libraries=_search_libraries)
def search_symbols(context: Context, request: SearchSymbols) -> SearchSymbolsResult:
    """Find symbols by name: exact matches, then prefixes, substrings and near spellings."""
    only = request.filter(context, request.kind)
    if not (hits := _all_hits(context, request.query, only)):
        warn_if_no_file_passes(context, only)
    return _page(request, hits)


def _page(request: SearchSymbols, hits: list[_Hit]) -> SearchSymbolsResult:
    rows = [NamedSymbol.of(hit.symbol, match=hit.match) for hit in request.page(hits)]
    return SearchSymbolsResult(symbols=rows, **request.page_facts(len(hits)))


def _all_hits(context: Context, query: str, only: Filter) -> list[_Hit]:
    index, wanted = context.index, read_query(query).text
    found: dict[int, _Hit] = {}
    for container, name in _readings(index, wanted):
        for hit in _hits(index, container, name, only):
            found[hit.symbol.key] = min(hit, found.get(hit.symbol.key, hit), key=_ORDER)
    # A name with its package or parameters, or from a stack trace. The empty order comes first.
    for symbol in [] if wanted.isidentifier() else symbols_called(context, wanted):
        is_new = symbol.key not in found or found[symbol.key].match is not Match.EXACT
        if is_new and only.admits(index.files[symbol.path], symbol):
            found[symbol.key] = _Hit(symbol, Match.EXACT, ())
    return sorted(found.values(), key=_ORDER)


def _readings(index: Snapshot, wanted: str) -> list[tuple[str, str]]:
    """The ways to split the query into a container and a name.

    A heading named `Cache.get` must not hide the method.
    """
    container, _, name = dotted(wanted).rpartition(".")
    namesakes = index.symbols_named([wanted])
    is_code = any(symbol.kind not in LABELS for symbol in namesakes)
    if is_code or name == wanted or not (name or container.strip(".")):
        return [("", wanted)]
    return [(fold(container.replace("/", ".")), name), *([("", wanted)] if namesakes else [])]


def _hits(index: Snapshot, container: str, name: str, only: Filter) -> Iterator[_Hit]:
    matches = match_names(name, index.names)
    for symbol in index.symbols_named(matches):
        is_inside = any(container in fold(spelling) for spelling in full_names(symbol))
        if is_inside and only.admits(index.files[symbol.path], symbol):
            match, distance = matches[symbol.name]
            # A label ranks with code only if it was typed with its sign, as in `.button`.
            is_label = symbol.kind in LABELS and not (symbol.name == name and name[0] in ".#@%")
            by_path_alone = container not in fold(symbol.qualified_name)
            secondary = index.is_secondary(symbol)
            match_rank = list(Match).index(match), is_label, by_path_alone, secondary, distance
            tie_breakers = (
                symbol.is_stub,
                symbol.kind in VALUES,
                not symbol.exported,
                symbol.kind not in TYPES,
            )
            yield _Hit(symbol, match, (match_rank, tie_breakers, symbol.path, symbol.start_line))


class FileRow(Model):
    path: str
    language: str
    lines: int
    symbols: int
    score: float | None


class SearchFilesResult(SearchPage):
    files: list[FileRow]

    def lines(self) -> Iterator[Line]:
        for file in self.files:
            sizes = f"{count_of(file.lines, 'line')}, {count_of(file.symbols, 'symbol')}"
            yield [place(file.path), faint(f"  {file.language}, {sizes}")]
        yield from self.footer(len(self.files), "files")


class SearchFiles(Request[SearchFilesResult], FileFiltering, Paging):
    query: str = Field(
        default="", description="A subject, part of a path, or a glob; none lists every file."
    )


@operation("files", "search", main="query")
def search_files(context: Context, request: SearchFiles) -> SearchFilesResult:
    """Rank files for a subject or a partial path; with no query, list them."""
    only, wanted = request.filter(context), request.query.strip()
    files = list(filter(only.admits_file, context.index.indexed_files))
    scores: dict[str, float] = {}
    if not files:
        warn_if_no_file_passes(context, only)
    elif is_meant_as_glob(context.paths, wanted):
        files = list(filter(Filter(path=select_paths(context.paths, wanted)).admits_file, files))
    elif wanted:
        scores = _file_scores(context, wanted, files, only, request.limit)
        files = sorted((f for f in files if f.path in scores), key=lambda f: -scores[f.path])
    rows = [
        FileRow(
            path=file.path,
            language=file.language,
            lines=file.lines,
            symbols=context.index.symbol_counts[file.path],
            score=scores.get(file.path),
        )
        for file in request.page(files)
    ]
    return SearchFilesResult(files=rows, **request.page_facts(len(files)))


def _file_scores(
    context: Context, wanted: str, files: list[FileRecord], only: Filter, count: int
) -> dict[str, float]:
    """A file scores as its best unit does, plus a bonus if its path holds the query."""
    by_path = {file.path: match for file in files if (match := match_path(wanted, file.path))}
    scores: dict[str, float] = {}
    if not (by_path and ("/" in wanted or "." in wanted)):
        query, catalog = read_query(wanted), context.index.catalog
        ranking = ranked_units(context, query, "hybrid", only, count * _UNITS_PER_FILE)
        for file_row, score in zip(catalog.file_rows[ranking.rows], ranking.scores, strict=True):
            scores.setdefault(catalog.files[file_row].path, float(score))
    for path, match in by_path.items():
        scores[path] = max(scores.get(path, 0), 0) + match
    return {path: round(score, 4) for path, score in scores.items()}
