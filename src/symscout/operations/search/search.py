"""Ranked search for code, by meaning and by keyword."""

import textwrap
from collections.abc import Iterator, Sequence
from typing import Literal

from pydantic import Field

from symscout.core import hints
from symscout.core.errors import invalid_argument
from symscout.core.filters import FilterOf
from symscout.core.symbols import Symbol
from symscout.core.units import LONGEST_CITED
from symscout.multirepo.libraries.searching.scope import SearchScope
from symscout.multirepo.multi_repo_search import MultiRepoSearch
from symscout.multirepo.request_scope import RequestScope
from symscout.operations.framework.base import (
    MOST_ROWS,
    ByteBudget,
    Model,
    PageFacts,
    Paging,
    Request,
    SearchPage,
    SymbolFiltering,
    SymbolRow,
)
from symscout.operations.framework.library_choice import LibraryChoice
from symscout.operations.framework.quoting import name_guessed_encodings
from symscout.operations.framework.registry import operation
from symscout.operations.framework.text import Line, excerpt, faint, listing, numbered, strong
from symscout.operations.rows.matches import weak_notice
from symscout.search.confidence import LEADING_HITS, Strength, absent_words
from symscout.search.expansion import Ranked, expand
from symscout.search.paging import continued
from symscout.search.pipeline import Mode, confidence_in, paged_units, read_query
from symscout.search.ranking import before_score_drop
from symscout.search.snippets import snippet_of
from symscout.search.suggestions import nearest_words
from symscout.storage.registrations import Registration
from symscout.view.context import Context

# In lines.
_SNIPPET, _SHORT_SNIPPET = 6, 2
# Source is dear, and after a strong match the further hits seldom repay it.
_MOST_QUOTED_IF_STRONG = 5


class SnippetLine(Model):
    line: int
    text: str


class Hit(SymbolRow):
    score: float
    # Of a long symbol, a hit cites only the part that matched. These are the bounds of the whole.
    symbol_start_line: int
    symbol_end_line: int
    # Set if the hit was added through the call graph: `calls ID` or `called by ID`.
    via: str | None = None
    snippet: list[SnippetLine] | None = None
    source: str | None = None

    def quotation(self) -> tuple[str, str]:
        return self.path, self.source or "\n".join([row.text for row in self.snippet or ()])

    def cut(self, byte_budget: ByteBudget) -> None:
        kept, omitted = byte_budget.take(self.source or "")
        self.source = kept or None
        self.end_line -= omitted if kept else 0

    def remarks(self) -> str:
        whole = self.symbol_start_line, self.symbol_end_line
        notes = ["part of {}-{}".format(*whole)] * (whole != (self.start_line, self.end_line))
        notes += [self.via] if self.via else []
        return f"  ({'; '.join(notes)})" if notes else ""

    def lines(self) -> Iterator[Line]:
        yield [*self.heading(), faint(self.remarks())]
        if self.source is not None:
            yield from listing(self.source, self.start_line, "  ")
        elif self.snippet:
            texts = textwrap.dedent("\n".join(row.text for row in self.snippet)).split("\n")
            yield from numbered(zip((row.line for row in self.snippet), texts, strict=True), "  ")


class HitPage(SearchPage):
    hits: Sequence[Hit]
    # Strong: the answer is very likely among the first three. Weak: it is probably not here at all.
    match: Strength

    def quotations(self) -> Iterator[tuple[str, str]]:
        return map(Hit.quotation, self.hits)

    def cut_source(self, byte_budget: ByteBudget) -> None:
        for hit in self.hits:
            hit.cut(byte_budget)

    def weak_notice(self) -> str:
        return weak_notice([], [])

    def lines(self) -> Iterator[Line]:
        if self.match is Strength.WEAK:
            yield [strong(self.weak_notice())]
        elif self.hits:
            yield [faint(f"{self.match.capitalize()} match.")]
        for hit in self.hits:
            yield from hit.lines()
        yield from self.footer(len(self.hits), "hits")


class SearchCodeResult(HitPage):
    hits: list[Hit]
    # With a weak match: the query's words that occur nowhere, and the repository's own to try.
    absent: list[str] = Field(default=[])
    suggestions: list[str] = Field(default=[])

    def weak_notice(self) -> str:
        return weak_notice(self.absent, self.suggestions)


class RankedSearch(SymbolFiltering, Paging):
    query: str = Field(description="A question, some words, a name, or a whole bug report.")
    limit: int = Field(
        default=10,
        ge=1,
        le=MOST_ROWS,
        description="Most hits to return. Without it, a page also ends where the hits become poor.",
    )
    mode: Mode = Field(default="hybrid", description="Match by keyword, by meaning, or by both.")
    context: Literal["none", "snippets", "full"] = Field(
        default="none",
        description="How much source each hit carries; text replies default to snippets.",
    )
    min_score: float | None = Field(
        default=None, description="Drop hits that score less; the best are near 1."
    )

    def page_end(self, scores: Sequence[float], match: Strength) -> int:
        if self.min_score is not None or "limit" in self.model_fields_set:
            return self.offset + self.limit
        if match is Strength.WEAK and not self.offset:
            return LEADING_HITS
        count = before_score_drop(self.page(scores))
        is_answered = match is Strength.STRONG and not self.offset and self.context != "none"
        return self.offset + (min(count, _MOST_QUOTED_IF_STRONG) if is_answered else count)


class SearchCode(Request[SearchCodeResult], RankedSearch, LibraryChoice):
    expand: int = Field(
        default=0,
        ge=0,
        le=3,
        description="Add callers and callees of the best hits, this many hops out.",
    )
    rerank: bool | None = Field(
        default=None, description="Blend in a cross-encoder; by default as reranker_enabled says."
    )


def _search_libraries(scope: SearchScope, request: SearchCode) -> SearchCodeResult:
    if len(places := scope.places) == 1:
        return scope.answer(places[0].root, lambda context: search_code(context, request))
    if request.expand or request.rerank:
        argument = hints.argument("expand" if request.expand else "rerank")
        raise invalid_argument(f"{argument} works in the repository, or in one library alone.")
    only = request.filters([place.root for place in places], request.kind)
    search, page, facts = search_together(scope.request_scope, request, places, only)
    return SearchCodeResult(hits=[hit for _, hit in page], match=search.match, **facts)


@operation(
    "search",
    "search",
    main="query",
    text_defaults={"context": "snippets"},
    in_libraries=_search_libraries,
)
def search_code(context: Context, request: SearchCode) -> SearchCodeResult:
    """Find the code that a question, a few words or a name is about, best first."""
    result, _ = search_with_terms(context, request)
    return result


def search_with_terms(
    context: Context, request: SearchCode
) -> tuple[SearchCodeResult, Iterator[dict[str, float]]]:
    """Also gives the terms of each hit's score, which one from the call graph lacks."""
    query, only = read_query(request.query), request.filter(context, request.kind)
    end = request.offset + request.limit
    ranking, entries = paged_units(context, query, request.mode, only, end, request.rerank)
    match, catalog = confidence_in(context, query, ranking, only).match, context.index.catalog
    by_row = {entry.ranking.row_at(entry.place): entry for entry in entries}
    ranked = [Ranked(row, round(entry.score, 4)) for row, entry in by_row.items()]
    if request.expand:
        ranked = expand(context.index, ranked, request.expand, catalog.admitted(only))
    if request.min_score is not None:
        ranked = [hit for hit in ranked if hit.score >= request.min_score]
    options = request.model_dump_json(exclude={"offset", "limit", "context"})
    search = context.root, context.index.version, options
    keys = ranking.candidates.features.heads[[hit.row for hit in ranked]].tolist()
    ranked = [ranked[place] for place in continued(search, keys, request.offset, end)]
    if not request.expand:
        end = request.page_end([hit.score for hit in ranked], match)

    shown, total = ranked[request.offset : end], len(ranked)
    hits = cite(context, request, shown, ranking.candidates.vocabulary.rarity, match)
    result = SearchCodeResult(
        hits=hits, match=match, total=total, offset=request.offset, truncated=end < total
    )
    if match is Strength.WEAK:
        result.absent, result.suggestions = (
            absent_words(query, ranking),
            nearest_words(query, ranking),
        )
    return result, (by_row[hit.row].terms() if hit.origin is None else {} for hit in shown)


def search_together(
    scope: RequestScope, request: RankedSearch, places: Sequence[Registration], only: FilterOf
) -> tuple[MultiRepoSearch, list[tuple[Registration, Hit]], PageFacts]:
    """One page of the hits of several repositories or libraries, ranked together."""

    def pager(scores: list[float]) -> tuple[range, int]:
        if request.min_score is not None:
            scores = [score for score in scores if score >= request.min_score]
        end = min(request.page_end(scores, search.match), len(scores))
        return range(request.offset, end), len(scores)

    def cited(context: Context, shown: Sequence[Ranked], rarity: dict[str, float]) -> list[Hit]:
        hits = cite(context, request, shown, rarity, search.match)
        name_guessed_encodings(context.index, hits, scope.warn)
        return hits

    query, wanted = read_query(request.query), request.offset + request.limit
    search = MultiRepoSearch(scope, query, request.mode, only, wanted, request.offset)
    page, total = search.run(places, pager, cited)
    is_cut = request.offset + len(page) < total
    return search, page, PageFacts(total=total, offset=request.offset, truncated=is_cut)


def cite(
    context: Context,
    request: RankedSearch,
    shown: Sequence[Ranked],
    rarity: dict[str, float],
    match: Strength,
) -> list[Hit]:
    """The leading hits get longer snippets than the others, unless they are weak."""
    leading = 0 if match is Strength.WEAK else LEADING_HITS
    symbols = context.index.symbols_of_units([hit.row for hit in shown])
    return [
        _hit(context, request, *pair, rarity, _SNIPPET if rank < leading else _SHORT_SNIPPET)
        for rank, pair in enumerate(zip(shown, symbols, strict=True))
    ]


def _hit(
    context: Context,
    request: RankedSearch,
    ranked: Ranked,
    symbol: Symbol,
    rarity: dict[str, float],
    snippet_lines: int,
) -> Hit:
    catalog, row = context.index.catalog, ranked.row
    whole = {"symbol_start_line": symbol.start_line, "symbol_end_line": symbol.end_line}
    hit = Hit.of(symbol, score=ranked.score, **whole)
    if symbol.end_line - symbol.start_line >= LONGEST_CITED:
        hit.start_line, hit.end_line = catalog.cited_lines(row)
    if ranked.origin is not None:
        hit.via = f"{ranked.relation} {context.index.symbols_of_units([ranked.origin])[0].id}"
    if request.context == "full":
        hit.source = context.source(symbol.path, hit.start_line, hit.end_line)
    elif request.context == "snippets":
        start, end = int(catalog.start_lines[row]), int(catalog.end_lines[row])
        lines = context.lines(symbol.path)
        numbers = snippet_of(symbol, lines, range(start, end + 1), rarity, snippet_lines)
        hit.snippet = [SnippetLine(line=n, text=excerpt(lines[n - 1])) for n in numbers]
    return hit
