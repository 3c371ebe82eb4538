"""Answer "how" and "where": the best match, its caller and callee, and the next best lines."""

import math
import posixpath
from collections import Counter
from collections.abc import Iterator
from typing import NamedTuple

from symscout.analysis.structure.communities import communities_of
from symscout.core.edges import CONFIDENT
from symscout.core.filters import Filter
from symscout.core.symbols import CALLABLES, PASSAGES, TYPES, Kind, Symbol
from symscout.core.words import fold, stem, terms
from symscout.operations.answer.blocks import blocks_of
from symscout.operations.answer.evidence import Part
from symscout.operations.answer.packer import Packer, Quote
from symscout.operations.answer.quotes import abridged, cited, heading, note_rest, site, whole
from symscout.operations.answer.subjects import absent_words, code_words, is_lacking, named
from symscout.operations.rows.graph import TRUSTED
from symscout.operations.search.grep import SearchText
from symscout.operations.search.search import SearchCode
from symscout.search.pipeline import ranked_units, read_query
from symscout.search.query import Query, QueryKind
from symscout.search.ranking import CROWDING, Ranking
from symscout.search.vocabulary import Vocabulary
from symscout.view.walk import Link, Walker

_MOST_SCORED_SYMBOLS, _KEY_METHODS = 14, 4
_CROWDING_UNDONE = 0.7
# How quickly the odds of being the answer fall with the score.
_SHARPNESS = 10
# These multiply the odds.
_SAME_COMMUNITY, _LINKED, _NAMED, _UNPARSED = 1.15, 1.3, 4.0, 0.2
# The best match is shown whole if it takes no more than this share of the budget.
_DECIDING_SHARE = 0.45
# Lines less likely than this, for each thousand characters, are not worth their place.
_LEAST_WORTH = 0.012
# The share of the question's words that the evidence should hold.
_ENOUGH_WORDS = 0.5
_LONGEST_FOLLOWED_QUERY = 100


class ScoredSymbol(NamedTuple):
    symbol: Symbol
    lines: list[int]
    # How likely it is to be the answer.
    chance: float


def explain(
    packer: Packer, question: str, only: Filter, share: float = 1, *, is_task: bool = False
) -> Symbol | None:
    """Fill a share of the budget with evidence, and return the best match."""
    query = read_query(question)
    ranking = ranked_units(packer.context, query, "hybrid", only)
    absent = ", ".join(f'"{word}"' for word in absent_words(query, ranking)[:5])
    if is_lacking(query, ranking) and not ranking.leads_by_meaning:
        finding = f"Nothing here mentions {absent}." if absent else "Nothing here matches."
        packer.give_up(finding, "any code on this subject")
        if len(ranking.positions):
            _offer_search(packer, question, "the nearest guesses")
        return None

    vocabulary = ranking.candidates.vocabulary
    floor, rarity = packer.room * (1 - share), vocabulary.rarity
    walker = packer.context.walker(CONFIDENT)
    first, *others = _scored_symbols(packer, query, ranking)
    links = _neighbours(walker, first.symbol)
    others = [*_favoured(packer, first.symbol, others, links), *_key_methods(packer, first)]
    packer.finding = f"{'Start at' if is_task else 'Best match:'} {cited(first.symbol)}."
    # A task or a bug report often mentions things that do not exist yet.
    is_question = not is_task and query.kind is not QueryKind.REPORT
    if absent and is_question:
        packer.finding = f"Nothing here mentions {absent}. Closest: {cited(first.symbol)}."
        packer.note_missing(f"any mention of {absent}")

    # Its long comments compete with the other symbols' lines.
    quote = _quote(first, abridged(packer, first.symbol, first.lines), Part.MATCH)
    if not packer.add(quote, (packer.room - floor) * _DECIDING_SHARE):
        packer.add(_quote(first, [], Part.MATCH))
    chances = {scored.symbol.key: scored.chance for scored in others}
    neighbours = list(_key_neighbours(packer, first.symbol, links, chances, rarity))
    _add_best_lines(packer, [first, *others], rarity, floor + sum(map(packer.cost, neighbours)))
    for quote in neighbours:
        if packer.add(quote, packer.room - floor) and not packer.has_role(quote.role):
            packer.reassign_role(quote)

    if not note_rest(packer, first.symbol) and first.symbol.kind in CALLABLES:
        packer.note_missing(f"the rest of {first.symbol.name}", "budget")
    if is_question:
        _note_unmatched_words(packer, query, vocabulary)
    if len(ranking.positions) > len(others) + 1:
        _offer_search(packer, question, "weaker matches")
    return first.symbol


def _note_unmatched_words(packer: Packer, query: Query, vocabulary: Vocabulary) -> None:
    text = packer.quoted_text()
    if vocabulary.share_in(text) < _ENOUGH_WORDS:
        packer.note_missing("code that holds most of the question's words")
    for name in sorted(query.names):
        if fold(name) not in fold(text) and stem(fold(name)) not in vocabulary.absent:
            packer.note_missing(f'a line with "{name}"')
            packer.follow(f'lines with "{name}"', SearchText(query=[name], ignore_case=True))


def _offer_search(packer: Packer, question: str, what: str) -> None:
    if len(question) <= _LONGEST_FOLLOWED_QUERY and "\n" not in question:
        packer.follow(what, SearchCode(query=question, limit=20))


def _scored_symbols(packer: Packer, query: Query, ranking: Ranking) -> list[ScoredSymbol]:
    """The candidates, likeliest first.

    An explanation needs less variety of files than a list does.
    """
    context, catalog = packer.context, packer.context.index.catalog
    scores = ranking.scores - _CROWDING_UNDONE * ranking.additions[CROWDING][ranking.positions]
    best = (-scores).argsort(kind="stable")[:_MOST_SCORED_SYMBOLS]
    rows = ranking.rows[best].tolist()
    words = code_words(query.text)[:3] if query.kind is not QueryKind.REPORT else []
    spelt = {symbol.key for word in words for symbol in named(context, word).symbols[:1]}
    found = []
    for row, symbol, score in zip(
        rows, context.index.symbols_of_units(rows), scores[best], strict=True
    ):
        start, end = int(catalog.start_lines[row]), int(catalog.end_lines[row])
        is_whole = symbol.kind in CALLABLES and catalog.cited_lines(row)[1] == symbol.end_line
        lines = whole(symbol) if is_whole and catalog.is_head[row] else range(start, end + 1)
        odds = math.exp(_SHARPNESS * (score - scores[best[0]])) * _NAMED ** (symbol.key in spelt)
        found.append(ScoredSymbol(symbol, _own_lines(packer, symbol, lines), odds))
    total = sum(scored.chance for scored in found)
    return sorted(
        (each._replace(chance=each.chance / total) for each in found), key=lambda f: -f.chance
    )


def _own_lines(packer: Packer, symbol: Symbol, lines: range) -> list[int]:
    """Match a type by its own lines, and not by the bodies of its methods."""
    if symbol.kind in CALLABLES | PASSAGES:
        return list(lines)
    inner = packer.context.index.members_of(symbol)
    bodies = {n for s in inner if s.kind in CALLABLES for n in whole(s) if n != s.name_line}
    return [number for number in lines if number not in bodies]


def _key_methods(packer: Packer, scored: ScoredSymbol) -> list[ScoredSymbol]:
    """The most used methods of a type. They do its work, whatever words they contain."""
    if scored.symbol.kind not in TYPES:
        return []
    index = packer.context.index
    methods = [each for each in index.members_of(scored.symbol) if each.kind is Kind.METHOD]
    edges = packer.context.graph.edges_into(methods)
    uses = Counter(edge.target for edge in edges if not index.files[edge.path].role)
    best = sorted(methods, key=lambda method: -uses[method.key])[:_KEY_METHODS]
    return [
        ScoredSymbol(method, list(whole(method)), scored.chance / _KEY_METHODS / 2)
        for method in best
    ]


def _neighbours(walker: Walker, symbol: Symbol) -> list[Link]:
    if symbol.kind in PASSAGES:
        return []
    both = (walker.calls([symbol], backward=way, callbacks=True) for way in (True, False))
    return [link for links in both for link in links if link.source.key != link.target.key]


def _favoured(
    packer: Packer, first: Symbol, others: list[ScoredSymbol], links: list[Link]
) -> Iterator[ScoredSymbol]:
    """Prefer code that is linked to the best match over code that only shares its words."""
    linked = {end.key for link in links for end in (link.source, link.target)}
    communities = communities_of(packer.context.index)
    home = communities.of(first.key)
    for scored in others:
        factor = _LINKED if scored.symbol.key in linked else 1
        factor *= _SAME_COMMUNITY if home and communities.of(scored.symbol.key) is home else 1
        factor *= _UNPARSED if scored.symbol.kind is Kind.TEXT != first.kind else 1
        yield scored._replace(chance=scored.chance * factor)


def _key_neighbours(
    packer: Packer,
    symbol: Symbol,
    links: list[Link],
    chances: dict[int, float],
    rarity: dict[str, float],
) -> Iterator[Quote]:
    """The caller and the callee that are most relevant to the question."""

    def relevance(other: Symbol, link: Link) -> tuple[object, ...]:
        words = sum(rarity.get(word, 0) for word in set(terms(other.name).split()))
        is_own = not packer.context.index.is_secondary(other)
        is_sure, length = link.reason.confidence >= TRUSTED, other.end_line - other.start_line
        nearness = len(posixpath.commonpath([other.path, symbol.path]))
        return is_own, is_sure, chances.get(other.key, 0), words, nearness, length

    if callers := [link for link in links if link.target.key == symbol.key]:
        link = max(callers, key=lambda link: relevance(link.source, link))
        packer.link(link, is_needed=False)
        yield site(link, Part.CALLER)
    if callees := [k for k in links if k.target.key != symbol.key and k.target.kind in CALLABLES]:
        link = max(callees, key=lambda link: relevance(link.target, link))
        packer.link(link, is_needed=False)
        reason = f"called by {symbol.qualified_name} at line {link.line}: {link.reason.text}"
        yield heading(link.target, Part.CALLEE, reason, site(link, Part.CALLEE).note)


def _add_best_lines(
    packer: Packer, scored_symbols: list[ScoredSymbol], rarity: dict[str, float], floor: float
) -> None:
    """Add the runs of lines that score best for their length, from any symbol."""
    offers = []
    for scored in scored_symbols:
        role = Part.MATCH if scored is scored_symbols[0] else Part.RELATED
        for block in blocks_of(packer.context.lines(scored.symbol.path), scored.lines, rarity):
            quote = _quote(scored, block.lines, role)
            offers.append((scored.chance * block.share, packer.cost(quote), quote))
    for worth, cost, quote in sorted(offers, key=lambda offer: -offer[0] / (offer[1] or 1)):
        if 1000 * worth >= _LEAST_WORTH * cost:
            packer.add(quote, packer.room - floor)


def _quote(scored: ScoredSymbol, lines: list[int], role: Part) -> Quote:
    named_on = [scored.symbol.name_line] * (scored.symbol.kind not in PASSAGES)
    reason = "the best match for the question" if role is Part.MATCH else "matches the question"
    return Quote(scored.symbol, [*dict.fromkeys([*named_on, *lines])], role, reason)
