"""Show how a search was read and scored. The terms printed are the ones that were added up."""

from collections.abc import Iterator, Mapping, Sequence

import numpy as np
from pydantic import Field

from symscout.core.filters import Filter
from symscout.core.symbols import Symbol
from symscout.operations.framework.base import (
    Model,
    Page,
    Paging,
    Request,
    SymbolFiltering,
    SymbolRow,
    limit_field,
)
from symscout.operations.framework.registry import operation
from symscout.operations.framework.text import Line, columns, strong
from symscout.search.paging import Entry
from symscout.search.pipeline import Mode, paged_units, read_query
from symscout.search.query import Query, QueryKind
from symscout.search.ranking import REASONS, Ranking
from symscout.view.context import Context
from symscout.view.lookup import find_symbol

# Smaller terms are summed up in one line of the text form.
_SMALLEST_SHOWN = 0.01
_MOST_DIFFERENCES = 3


class Reading(Model):
    kind: QueryKind
    intent: str | None
    # The stems that were looked up, with their weights; other forms of the words are among them.
    terms: dict[str, float]
    absent_words: list[str]
    names: list[str]
    parts: list[str]
    frames: list[str]
    messages: list[str]
    wants_tests: bool

    def lines(self) -> Iterator[Line]:
        terms = (f"{t} ({weight:g})" if weight != 1 else t for t, weight in self.terms.items())
        facts = {
            "read as": [self.kind.value, *["about tests"] * self.wants_tests],
            "asks for": [self.intent] if self.intent else [],
            "terms": list(terms),
            "not in the code": self.absent_words,
            "names": self.names,
            "parts": self.parts,
            "frames": self.frames,
            "messages": self.messages,
        }
        return columns([[name, ", ".join(items)] for name, items in facts.items() if items])


class Term(Model):
    signal: str
    contribution: float
    reason: str


def largest_first(terms: Mapping[str, float]) -> list[Term]:
    return [
        Term(signal=name, contribution=round(value, 6), reason=REASONS[name])
        for name, value in sorted(terms.items(), key=lambda term: -abs(term[1]))
        if round(value, 6)
    ]


def term_lines(terms: Sequence[Term]) -> Iterator[Line]:
    large = [term for term in terms if abs(term.contribution) >= _SMALLEST_SHOWN]
    rows = [[f"{term.contribution:+.3f}", term.signal, term.reason] for term in large]
    if small := terms[len(large) :]:
        rest = sum(term.contribution for term in small)
        rows.append([f"{rest:+.3f}", f"{len(small)} more", ""])
    return columns(rows, "    ")


class Scored(SymbolRow):
    rank: int
    score: float
    signals: list[Term]

    def lines(self) -> Iterator[Line]:
        yield [strong(f"{self.rank}. {self.score:.3f} "), *self.heading()]
        yield from term_lines(self.signals)


class Verdict(Model):
    id: str
    why: str
    scored: Scored | None = None


class ExplainSearchResult(Page):
    query: Reading
    hits: list[Scored]
    symbol: Verdict | None = None

    def lines(self) -> Iterator[Line]:
        yield from self.query.lines()
        for hit in self.hits:
            yield ""
            yield from hit.lines()
        yield from self.footer(len(self.hits), "hits")
        if self.symbol:
            yield ""
            yield [strong(self.symbol.id), f": {self.symbol.why}"]
            if (scored := self.symbol.scored) and scored not in self.hits:
                yield from scored.lines()


class ExplainSearch(Request[ExplainSearchResult], SymbolFiltering, Paging):
    query: str = Field(description="A query, as for a search.")
    symbol: str | None = Field(default=None, description="Also say why this ranks where it does.")
    limit: int = limit_field(3)
    mode: Mode = Field(default="hybrid", description="Match by keyword, by meaning, or by both.")


@operation("explain", "search", main="query")
def explain_search(context: Context, request: ExplainSearch) -> ExplainSearchResult:
    """Show how a query was read, what each hit's score is made of, and why a symbol ranks low."""
    query, only = read_query(request.query), request.filter(context, request.kind)
    wanted = None if request.symbol is None else find_symbol(context, request.symbol)
    end = request.offset + request.limit
    ranking, entries = paged_units(context, query, request.mode, only, end)
    return ExplainSearchResult(
        query=_reading(query, ranking),
        hits=[_scored(context, entries, place) for place in request.page(range(len(entries)))],
        symbol=None if wanted is None else _verdict(context, ranking, entries, wanted, only),
        **request.page_facts(len(entries)),
    )


def _reading(query: Query, ranking: Ranking) -> Reading:
    terms = ranking.candidates.vocabulary.terms
    return Reading(
        kind=query.kind,
        intent=f"{query.intent.kind} ({query.intent.subject})" if query.intent else None,
        terms={t: round(terms[t], 2) for t in sorted(terms, key=lambda t: (-terms[t], t))},
        absent_words=sorted(ranking.candidates.vocabulary.absent),
        names=sorted(query.names),
        parts=[" ".join(part) for part in query.parts],
        frames=[f"{frame.path} {frame.function}".strip() for frame in query.frames],
        messages=[" ".join(message) for message in query.messages],
        wants_tests=query.wants_tests,
    )


def _scored(context: Context, entries: Sequence[Entry[Ranking]], place: int) -> Scored:
    entry = entries[place]
    (symbol,) = context.index.symbols_of_units([entry.ranking.row_at(entry.place)])
    return Scored.of(
        symbol, rank=place + 1, score=round(entry.score, 4), signals=largest_first(entry.terms())
    )


def _verdict(
    context: Context,
    ranking: Ranking,
    entries: Sequence[Entry[Ranking]],
    symbol: Symbol,
    only: Filter,
) -> Verdict:
    catalog = context.index.catalog
    is_own = catalog.symbols == symbol.key
    rows = [entry.ranking.row_at(entry.place) for entry in entries]
    if len(places := np.flatnonzero(is_own[rows])):
        scored = _scored(context, entries, int(places[0]))
        return Verdict(id=symbol.id, why=_comparison(entries, scored.rank - 1), scored=scored)
    admitted = catalog.admitted(only)
    if not is_own.any():
        why = "it is searched as part of the symbol or passage around it, not by itself."
    elif admitted is not None and not admitted[is_own].any():
        why = "the filters leave it out."
    else:
        why = _why_no_candidate(ranking, np.flatnonzero(is_own))
    return Verdict(id=symbol.id, why=why)


def _comparison(entries: Sequence[Entry[Ranking]], place: int) -> str:
    if not place:
        return "it ranks first."
    best, own = entries[0].terms(), entries[place].terms()
    worst = sorted(own, key=lambda name: own[name] - best[name])[:_MOST_DIFFERENCES]
    losses = [f"{n} ({own[n] - best[n]:+.3f})" for n in worst if own[n] < best[n]]
    reason = f"loses to the first hit most on {', '.join(losses)}" if losses else "ties the first"
    return f"rank {place + 1}; it {reason}."


def _why_no_candidate(ranking: Ranking, rows: np.ndarray) -> str:
    candidates = ranking.candidates
    keys, words = candidates.catalog.keys[rows].tolist(), candidates.index.unit_words
    held = [t for t in candidates.vocabulary.terms if words.search({t: 1}, {"body": 1}, 1, keys)[0]]
    facts = [f"it holds only {', '.join(held)}" if held else "it holds none of the query's terms"]
    if candidates.vector_search is not None:
        cosines = candidates.vector_search.of_all
        closer = np.count_nonzero(cosines > cosines[rows].max())
        facts.append(f"its cosine is {cosines[rows].max():.2f}, and {closer:,} units are closer")
    return f"not among the {len(candidates.rows)} candidates: {'; '.join(facts)}."
