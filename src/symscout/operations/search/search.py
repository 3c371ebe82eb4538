"""Ranked search for code, by meaning and by keyword."""

import textwrap
from collections.abc import Iterator, Sequence
from typing import Literal

from pydantic import Field

from symscout.core.symbols import Symbol
from symscout.core.units import LONGEST_CITED
from symscout.operations.framework.base import (
    MOST_ROWS,
    ByteBudget,
    Model,
    Paging,
    Request,
    SearchPage,
    SymbolFiltering,
    SymbolRow,
)
from symscout.operations.framework.registry import operation
from symscout.operations.framework.text import Line, excerpt, faint, listing, numbered
from symscout.search.expansion import Ranked, expand
from symscout.search.pipeline import Mode, ranked_units, read_query
from symscout.search.ranking import before_score_drop
from symscout.search.snippets import best_matching_lines
from symscout.view.context import Context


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

    def quotations(self) -> Iterator[tuple[str, str]]:
        return map(Hit.quotation, self.hits)

    def cut_source(self, byte_budget: ByteBudget) -> None:
        for hit in self.hits:
            hit.cut(byte_budget)

    def lines(self) -> Iterator[Line]:
        for hit in self.hits:
            yield from hit.lines()
        yield from self.footer(len(self.hits), "hits")


class SearchCodeResult(HitPage):
    hits: list[Hit]


class RankedSearch(SymbolFiltering, Paging):
    query: str = Field(description="A question, some words, a name, or a whole bug report.")
    limit: int = Field(
        default=10,
        ge=1,
        le=MOST_ROWS,
        description="Most hits to return. Without it, a page also ends at half its best score.",
    )
    mode: Mode = Field(default="hybrid", description="Match by keyword, by meaning, or by both.")
    context: Literal["none", "snippets", "full"] = Field(
        default="none",
        description="How much source each hit carries; text replies default to snippets.",
    )
    min_score: float | None = Field(
        default=None, description="Drop hits that score less; the best are near 1."
    )

    def page_end(self, scores: Sequence[float]) -> int:
        if self.min_score is not None or "limit" in self.model_fields_set:
            return self.offset + self.limit
        return self.offset + before_score_drop(self.page(scores))


class SearchCode(Request[SearchCodeResult], RankedSearch):
    expand: int = Field(
        default=0,
        ge=0,
        le=3,
        description="Add callers and callees of the best hits, this many hops out.",
    )
    rerank: bool | None = Field(
        default=None, description="Blend in a cross-encoder; by default as reranker_enabled says."
    )


@operation("search", "search", main="query", text_defaults={"context": "snippets"})
def search_code(context: Context, request: SearchCode) -> SearchCodeResult:
    """Find the code that a question, a few words or a name is about, best first."""
    query, only = read_query(request.query), request.filter(context, request.kind)
    wanted = request.offset + request.limit
    ranking = ranked_units(context, query, request.mode, only, wanted, request.rerank)
    rows, scores = ranking.rows.tolist(), ranking.scores.round(4).tolist()
    total, end = len(rows), wanted
    if request.expand or request.min_score is not None:
        ranked = list(map(Ranked, rows, scores))
        if request.expand:
            admitted = context.index.catalog.admitted(only)
            ranked = expand(context.index, ranked, request.expand, admitted)
        if request.min_score is not None:
            ranked = [hit for hit in ranked if hit.score >= request.min_score]
        total = len(ranked)
    else:
        end = request.page_end(scores)
        ranked = list(map(Ranked, rows[:end], scores))

    rarity = ranking.candidates.vocabulary.rarity
    hits = cite(context, request, ranked[request.offset : end], rarity)
    return SearchCodeResult(hits=hits, total=total, offset=request.offset, truncated=end < total)


def cite(
    context: Context, request: RankedSearch, shown: Sequence[Ranked], rarity: dict[str, float]
) -> list[Hit]:
    symbols = context.index.symbols_of_units([hit.row for hit in shown])
    return [_hit(context, request, *pair, rarity) for pair in zip(shown, symbols, strict=True)]


def _hit(
    context: Context,
    request: RankedSearch,
    ranked: Ranked,
    symbol: Symbol,
    rarity: dict[str, float],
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
        numbers = best_matching_lines(lines, start, end, symbol.name_line, rarity)
        hit.snippet = [SnippetLine(line=n, text=excerpt(lines[n - 1])) for n in numbers]
    return hit
