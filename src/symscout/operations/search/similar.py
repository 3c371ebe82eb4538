"""Code that resembles a symbol or a snippet."""

from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from functools import partial
from typing import Any, Self

import numpy as np
from pydantic import Field

from symscout.core import hints
from symscout.core.errors import ErrorCode, SymscoutError, invalid_argument
from symscout.core.symbols import CALLABLES, PASSAGES, TYPES, VALUES, Kind, Symbol
from symscout.core.words import identifiers, split_identifier
from symscout.operations.framework.base import (
    NOTHING_PASSES,
    SYMBOL_HELP,
    ByteBudget,
    Page,
    Paging,
    Request,
    SearchPage,
    SymbolFiltering,
    SymbolRow,
    limit_field,
)
from symscout.operations.framework.registry import operation
from symscout.operations.framework.text import Line, count_of, faint, listing, strong
from symscout.search.similar.comparison import code_vectors
from symscout.search.similar.neighbours import Rows, SymbolSpace
from symscout.search.similar.similarity import DEPTH, Example, Neighbour, grow_cluster, rank_similar
from symscout.view.context import Context
from symscout.view.lookup import find_implementation

_LONGEST_SNIPPET = 100_000
_ANY_CODE = CALLABLES | TYPES | VALUES | {Kind.MODULE, Kind.CODE}
_MOST_SHARED_WORDS = 5


def similarity_field(default: float, description: str, least: float = 0) -> Any:
    return Field(default=default, ge=least, le=1, description=description)


class SimilarSymbol(SymbolRow):
    similarity: float
    # Its parts: the cosine of the vectors, and the share of tokens that match.
    meaning: float
    tokens: float
    is_duplicate: bool
    source: str | None = None

    @classmethod
    def of_neighbour(cls, neighbour: Neighbour, source: str | None = None) -> Self:
        return cls.of(
            neighbour.symbol,
            similarity=neighbour.score,
            meaning=round(neighbour.meaning, 3),
            tokens=round(neighbour.tokens, 3),
            is_duplicate=neighbour.is_copy,
            source=source,
        )

    def lines(self) -> Iterator[Line]:
        note = "  (duplicate)" if self.is_duplicate else ""
        yield [faint(f"{self.similarity:.2f} "), *self.heading(), faint(note)]
        if self.source is not None:
            yield from listing(self.source, self.start_line, "  ")


class FindSimilarCodeResult(SearchPage):
    # None for a snippet.
    symbol: SymbolRow | None
    hits: list[SimilarSymbol]

    def quotations(self) -> Iterator[tuple[str, str]]:
        return ((hit.path, hit.source or "") for hit in self.hits)

    def cut_source(self, byte_budget: ByteBudget) -> None:
        for hit in self.hits:
            hit.source = byte_budget.take(hit.source or "")[0] or None

    def lines(self) -> Iterator[Line]:
        if self.symbol:
            yield ["Like ", *self.symbol.heading()]
        for hit in self.hits:
            yield from hit.lines()
        yield from self.footer(len(self.hits), "similar symbols")


class FindSimilarCode(Request[FindSimilarCodeResult], SymbolFiltering, Paging):
    symbol: str = Field(
        default="",
        max_length=_LONGEST_SNIPPET,
        description=f"{SYMBOL_HELP} Or lines, as path:start-end.",
    )
    snippet: str = Field(
        default="", max_length=_LONGEST_SNIPPET, description="Code, in place of a symbol."
    )
    min_similarity: float = similarity_field(0.4, "Drop hits that are less alike, from 0 to 1.")
    include_source: bool = Field(default=False, description="Show the source of each hit.")
    limit: int = limit_field(10)


@operation("similar", "search", main="symbol")
def find_similar_code(context: Context, request: FindSimilarCode) -> FindSimilarCodeResult:
    """Find the symbols most like a given symbol or a pasted snippet."""
    if bool(request.symbol.strip()) == bool(request.snippet.strip()):
        raise invalid_argument(
            "Give either a symbol or a snippet.",
            f"Name one symbol, or pass code as `{hints.argument('snippet')}`.",
        )
    context.require_vectors(_without_vectors())
    vectors = code_vectors(context)
    space = SymbolSpace(context.index, vectors.of_units)
    example = _example(context, space, request)
    rows = comparable_units(context, request, _peers_of(context, example.symbol, request))
    vector = vectors.of_text(example.text) if example.vector is None else example.vector
    cosines = space.cosines(vector, rows)

    rank_at = partial(rank_similar, context.index, space, example, rows, cosines, context.lines)
    ranked = _in_paging_order(rank_at, min(request.offset + request.limit, len(rows)))
    found = [hit for hit in ranked if hit.score >= request.min_similarity]
    if len(rows) and not cosines.any():
        context.warn(
            f"The code has no words to go by; {hints.call('search_text')} finds exact text."
        )
    elif not found:
        _warn_of_closest(context, ranked)
    hits = [
        SimilarSymbol.of_neighbour(
            hit, _source(context, hit.symbol) if request.include_source else None
        )
        for hit in request.page(found)
    ]
    origin = SymbolRow.of(example.symbol) if example.symbol else None
    return FindSimilarCodeResult(symbol=origin, hits=hits, **request.page_facts(len(found)))


def _in_paging_order(rank_at: Callable[[int], list[Neighbour]], wanted: int) -> list[Neighbour]:
    """What only a deeper ranking finds comes last, so that it cannot shift an earlier page."""
    depth, ranked = DEPTH, {hit.symbol.id: hit for hit in rank_at(DEPTH)}
    while depth < wanted:
        for hit in rank_at(depth := 2 * depth):
            ranked.setdefault(hit.symbol.id, hit)
    return list(ranked.values())


def _warn_of_closest(context: Context, ranked: Sequence[Neighbour]) -> None:
    if ranked:
        best = ranked[0]
        context.warn(
            f"The closest is {best.symbol.id}, at {best.score}; "
            f"see {hints.argument('min_similarity')}."
        )


def _example(context: Context, space: SymbolSpace, request: FindSimilarCode) -> Example:
    name = request.symbol.strip()
    # No name has a line break, so this is code that was pasted in place of a symbol.
    if not name or "\n" in name:
        return Example(name or request.snippet)
    try:
        return _named_example(context, space, name)
    except SymscoutError as error:
        if error.code is ErrorCode.NOT_FOUND and " " in name:
            hint = f"If this is code, pass it as `{hints.argument('snippet')}`."
            raise SymscoutError(error.code, error.message, hint) from None
        raise


def _named_example(context: Context, space: SymbolSpace, name: str) -> Example:
    symbol = find_implementation(context, name)
    has_units = symbol.kind not in PASSAGES and symbol.key in context.index.catalog.symbols
    vector = space.vectors_of([symbol])[0] if has_units else None
    return Example(_source(context, symbol), symbol, vector)


def _source(context: Context, symbol: Symbol) -> str:
    return context.source(symbol.path, symbol.start_line, symbol.end_line)


def _peers_of(context: Context, symbol: Symbol | None, request: SymbolFiltering) -> frozenset[Kind]:
    """The kinds that are worth comparing with it."""
    if symbol is None or symbol.kind is Kind.CODE:
        # The language asked for may be one of data or prose.
        return frozenset(Kind) if request.language else _ANY_CODE
    families = (family for family in (CALLABLES, TYPES, VALUES) if symbol.kind in family)
    return next(families, frozenset({symbol.kind, context.index.files[symbol.path].passage_kind}))


def comparable_units(context: Context, request: SymbolFiltering, usual: frozenset[Kind]) -> Rows:
    """The units that pass the filters, of the usual kinds unless the request names others."""
    catalog, kinds = context.index.catalog, request.kind or sorted(usual)
    admitted = catalog.admitted(request.filter(context, kinds))
    rows = np.flatnonzero(~catalog.is_stub if admitted is None else admitted & ~catalog.is_stub)
    if not len(rows):
        others = (
            ""
            if request.kind
            else f" Only some kinds are compared, unless `{hints.argument('kind')}` names others."
        )
        context.warn(NOTHING_PASSES + others)
    return rows


class GetSimilarityClusterResult(Page):
    symbol: SymbolRow
    # Without the symbol itself.
    members: list[SimilarSymbol]
    # The mean cosine over all pairs, with the symbol itself; 0 if it stands alone.
    cohesion: float
    # Those in more than half of the qualified names.
    shared_words: list[str]

    def lines(self) -> Iterator[Line]:
        yield [strong(count_of(self.total, "symbol")), " close to ", *self.symbol.heading()]
        if not self.total:
            return
        words = f"; names share: {', '.join(self.shared_words)}" if self.shared_words else ""
        yield [faint(f"cohesion {self.cohesion:.2f}{words}")]
        for member in self.members:
            yield from member.lines()
        yield from self.footer(len(self.members), "symbols")


class GetSimilarityCluster(Request[GetSimilarityClusterResult], SymbolFiltering, Paging):
    symbol: str = Field(min_length=1, description=SYMBOL_HELP)
    min_similarity: float = similarity_field(
        0.6, "How close a member must be to the symbol, and on average to the closer members."
    )
    limit: int = limit_field(20)


@operation("cluster", "search", main="symbol")
def get_similarity_cluster(
    context: Context, request: GetSimilarityCluster
) -> GetSimilarityClusterResult:
    """List the group of symbols that are close in meaning to one symbol and to each other."""
    context.require_vectors(_without_vectors())
    space = SymbolSpace(context.index, code_vectors(context).of_units)
    example = _named_example(context, space, request.symbol)
    symbol, seed, least = example.symbol, example.vector, request.min_similarity
    if symbol is None or seed is None:
        raise invalid_argument(
            f"{request.symbol} is part of a symbol or file, and has no vector of its own.",
            f"Ask about the symbol that holds it, or use {hints.call('find_similar_code')}.",
        )
    rows = comparable_units(context, request, _peers_of(context, symbol, request))
    cosines = space.cosines(seed, rows)
    depth = DEPTH + int(np.count_nonzero(cosines >= least))
    ranked = rank_similar(context.index, space, example, rows, cosines, context.lines, depth)
    members, cohesion = grow_cluster(seed, ranked, space, least)
    if not members:
        _warn_of_closest(context, ranked)
    return GetSimilarityClusterResult(
        symbol=SymbolRow.of(symbol),
        members=list(map(SimilarSymbol.of_neighbour, request.page(members))),
        cohesion=round(cohesion, 3),
        shared_words=_shared_words([symbol, *(member.symbol for member in members)]),
        **request.page_facts(len(members)),
    )


def _shared_words(symbols: Sequence[Symbol]) -> list[str]:
    counts: Counter[str] = Counter()
    for symbol in symbols:
        words = (w for name in identifiers(symbol.qualified_name) for w in split_identifier(name))
        counts.update(list(dict.fromkeys(words)))
    common = counts.most_common(_MOST_SHARED_WORDS)
    return [word for word, count in common if count > max(1, len(symbols) / 2)]


def _without_vectors() -> str:
    keywords = hints.call("search_code", mode="keyword")
    return f"{keywords} and {hints.call('search_text')} work without it."
