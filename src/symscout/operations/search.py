"""Ranked search for code, by meaning and by keyword."""

import textwrap
from collections.abc import Iterator
from typing import Literal

from pydantic import Field

from symscout.core.errors import ErrorCode, SymscoutError, invalid_argument
from symscout.core.filters import Filter
from symscout.core.symbols import Symbol
from symscout.operations.base import (
    Model,
    Paging,
    Request,
    SearchPage,
    SymbolFiltering,
    SymbolRow,
    limit_field,
)
from symscout.operations.registry import operation
from symscout.operations.text import Line, excerpt, faint, listing, numbered
from symscout.retrieval.candidates import DEPTH, Candidates, gather
from symscout.retrieval.expansion import Ranked, expand
from symscout.retrieval.query import Query, analyse_query
from symscout.retrieval.ranking import rank
from symscout.retrieval.snippets import telling_lines
from symscout.workspace.context import Context

Mode = Literal["hybrid", "keyword", "vector"]


class SnippetLine(Model):
    line: int
    text: str


class Hit(SymbolRow):
    score: float
    # The part that matched: less than the symbol if that is long.
    match_start_line: int
    match_end_line: int
    # Set if the graph brought it: `calls ID` or `called by ID`.
    via: str | None = None
    snippet: list[SnippetLine] | None = None
    source: str | None = None


class SearchCodeResult(SearchPage):
    hits: list[Hit]

    def lines(self) -> Iterator[Line]:
        for hit in self.hits:
            yield [*hit.heading(), faint(f"  ({hit.via})" if hit.via else "")]
            if hit.source is not None:
                yield from listing(hit.source, hit.start_line, "  ")
            elif hit.snippet:
                texts = textwrap.dedent("\n".join(row.text for row in hit.snippet)).split("\n")
                yield from numbered(
                    zip((row.line for row in hit.snippet), texts, strict=True), "  "
                )
        yield from self.footer(len(self.hits), "hits")


class SearchCode(Request[SearchCodeResult], SymbolFiltering, Paging):
    query: str = Field(description="A question, some words, a name, or a whole bug report.")
    limit: int = limit_field(10)
    mode: Mode = Field(default="hybrid", description="Match by keyword, by meaning, or by both.")
    context: Literal["none", "snippets", "full"] = Field(
        default="none",
        description="How much source each hit carries; text replies default to snippets.",
    )
    expand: int = Field(
        default=0,
        ge=0,
        le=3,
        description="Add callers and callees of the best hits, this many hops out.",
    )
    min_score: float | None = Field(
        default=None, description="Drop hits that score less; the best are near 1."
    )


@operation("search", "search", main="query", text_defaults={"context": "snippets"})
def search_code(context: Context, request: SearchCode) -> SearchCodeResult:
    """Find the code that a question, a few words or a name is about, best first."""
    depth = max(DEPTH, request.offset + request.limit)
    query = read_query(request.query)
    only = request.filter(request.kind)
    candidates = find_candidates(context, query, request.mode, only, depth)
    ranking = rank(query, candidates, context.settings)
    ranked = list(map(Ranked, ranking.rows.tolist(), ranking.scores.round(4).tolist()))
    catalog = context.index.catalog
    if request.expand:
        ranked = expand(context.index, ranked, request.expand, catalog.admitted(only))
    if request.min_score is not None:
        ranked = [hit for hit in ranked if hit.score >= request.min_score]

    shown = request.page(ranked)
    symbols = context.index.symbols_of_units([hit.row for hit in shown])
    hits = []
    for (row, score, relation, origin), symbol in zip(shown, symbols, strict=True):
        start, end = int(catalog.start_lines[row]), int(catalog.end_lines[row])
        hit = Hit.of(symbol, score=score, match_start_line=start, match_end_line=end)
        if origin is not None:
            hit.via = f"{relation} {context.index.symbols_of_units([origin])[0].id}"
        if request.context == "full":
            hit.source = context.source(symbol.path, symbol.start_line, symbol.end_line)
        elif request.context == "snippets":
            hit.snippet = _snippet(context, symbol, start, end, candidates.vocabulary.rarity)
        hits.append(hit)
    return SearchCodeResult(hits=hits, **request.page_facts(len(ranked)))


def read_query(text: str) -> Query:
    if not text.strip():
        raise invalid_argument("The query is empty.")
    return analyse_query(text)


def find_candidates(
    context: Context, query: Query, mode: Mode, only: Filter, depth: int = DEPTH
) -> Candidates:
    if mode == "vector" and not context.has_vectors:
        raise SymscoutError(
            ErrorCode.MODEL_UNAVAILABLE,
            "Vector search is off: embeddings_backend is 'none'.",
            "Use keyword or hybrid mode, or set embeddings_backend to 'static'.",
        )
    blend = context.settings.hybrid_alpha if context.has_vectors else 0.0
    alpha = {"hybrid": blend, "keyword": 0.0, "vector": 1.0}[mode]
    similarities = context.similarities(query.text_to_embed) if alpha and query.terms else None
    admitted = context.index.catalog.admitted(only)
    candidates = gather(context.index, query, similarities, alpha, admitted, depth)

    if not query.terms:
        context.warn("The query has no words; `grep` finds punctuation.")
    elif admitted is not None and not admitted.any():
        context.warn("Nothing in the index passes the filters.")
    elif len(candidates.rows) and not candidates.vocabulary.rarity:
        context.warn("No word of the query occurs in the repository; hits are by meaning alone.")
    return candidates


def _snippet(
    context: Context, symbol: Symbol, start: int, end: int, rarity: dict[str, float]
) -> list[SnippetLine]:
    lines = context.lines(symbol.path)
    numbers = telling_lines(lines, start, end, symbol.name_line, rarity)
    return [SnippetLine(line=number, text=excerpt(lines[number - 1])) for number in numbers]
