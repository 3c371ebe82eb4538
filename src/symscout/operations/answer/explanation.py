"""Answer "how" and "where": with the deciding code if it is sure, and else with candidates."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from itertools import groupby

from symscout.core.filters import Filter
from symscout.core.symbols import CALLABLES, PASSAGES, TYPES, Symbol
from symscout.core.words import fold, stem, terms
from symscout.operations.answer.blocks import Block, blocks_of
from symscout.operations.answer.candidates import Candidate, candidates_of, key_methods
from symscout.operations.answer.commits import add_commit
from symscout.operations.answer.evidence import Part
from symscout.operations.answer.neighbours import key_neighbours
from symscout.operations.answer.packer import Packer, Quote
from symscout.operations.answer.quotes import abridged, cited, lacks_code, offer_rest
from symscout.operations.read.symbols import GetDefinition
from symscout.operations.rows.matches import quoted_words, weak_notice
from symscout.operations.search.grep import SearchText
from symscout.operations.search.search import SearchCode
from symscout.search.confidence import (
    LEADING_HITS,
    Strength,
    absent_words,
    lacks_subject,
)
from symscout.search.pipeline import confidence_in, ranked_units, read_query
from symscout.search.query import Query, QueryKind
from symscout.search.questions import HistoryQuestion, parse_history
from symscout.search.snippets import best_matching_lines
from symscout.search.suggestions import nearest_words

# A list ends at this many candidates, or at one that is less likely than this.
_MOST_LISTED, _LEAST_LISTED = 15, 0.003
# A short function that is this likely would be read next anyway.
_LEAST_SHOWN_WHOLE, _MOST_CHARS_IF_UNSURE = 0.5, 1500
# The best match is shown whole if it takes no more than this share of the budget.
_DECIDING_SHARE = 0.6
# Lines less likely than this, for each thousand characters, are not worth their place. The first
# figure holds when the answer is sure and no budget was asked for.
_LEAST_WORTH_IF_SURE, _LEAST_WORTH = 0.15, 0.002
# A symbol's blocks tend to be right or wrong together, so each one shown leaves less to gain.
_NEXT_OF_SYMBOL = 0.9
# From this chance that the subject is here, even a weak match is worth a whole budget.
_FAIR_RELEVANCE = 0.3
_LONGEST_FOLLOWED_QUERY, _LONGEST_LISTED_LINE, _MOST_TYPE_CHARS = 100, 200, 1000


def explain(
    packer: Packer, question: str, only: Filter, share: float = 1, *, is_task: bool = False
) -> Symbol | None:
    """Add evidence in a share of the budget, and return the best match unless it is weak."""
    history = None if is_task else parse_history(question.strip())
    query = read_query((history and history.subject) or question)
    return _Explanation(packer, query, only, share, is_task).add(history)


class _Explanation:
    def __init__(
        self, packer: Packer, query: Query, only: Filter, share: float, is_task: bool
    ) -> None:
        ranking = ranked_units(packer.context, query, "hybrid", only)
        self._packer, self._query, self._ranking, self._is_task = packer, query, ranking, is_task
        self._rarity = ranking.candidates.vocabulary.rarity
        packer.match, relevance = confidence_in(packer.context, query, ranking, only)
        # A task is seldom given to the wrong repository, and is often about what is not there yet.
        if is_task and packer.match is Strength.WEAK and relevance >= _FAIR_RELEVANCE:
            packer.match = Strength.LIKELY
        # Even a budget that was asked for is spent only as far as anything may be relevant.
        self._spare = packer.room * (1 - share * min(relevance / _FAIR_RELEVANCE, 1))
        # A task or a bug report often mentions things that do not exist yet.
        is_question = not is_task and query.kind is not QueryKind.REPORT
        self._absent = absent_words(query, ranking) if is_question else []
        self._wants_lines = packer.is_chosen or is_task

    def add(self, history: HistoryQuestion | None) -> Symbol | None:
        packer, query, ranking = self._packer, self._query, self._ranking
        is_lacking = lacks_subject(query, ranking)
        candidates = [] if is_lacking else candidates_of(packer.context, query, ranking)
        if not candidates or packer.match is Strength.WEAK:
            self._add_weak(candidates)
            return None
        if history:
            leaders = candidates[: 1 if packer.match is Strength.STRONG else LEADING_HITS]
            block = max(self._blocks(leaders), key=lambda b: (b.measures.best_line > 0, b.odds))
            add_commit(packer, history, self._rarity, block.candidate.symbol.path, block.lines)
        if packer.match is Strength.STRONG:
            self._add_sure(candidates)
        else:
            self._add_unsure(candidates)
        if not self._is_task and query.kind is not QueryKind.REPORT:
            self._note_unquoted_names()
        return candidates[0].symbol

    def _add_weak(self, candidates: Sequence[Candidate]) -> None:
        packer, query, ranking = self._packer, self._query, self._ranking
        packer.match, packer.suggestions = Strength.WEAK, nearest_words(query, ranking)
        packer.finding = weak_notice(absent_words(query, ranking), packer.suggestions)
        packer.note_missing(
            "any code that is clearly on this subject", None if candidates else "no_hits"
        )
        if candidates and self._wants_lines:
            self._add_best_lines(candidates, _LEAST_WORTH)
        self._list(candidates[:LEADING_HITS], 1)
        if len(ranking.positions):
            self._offer_search("the nearest guesses")

    def _add_sure(self, candidates: Sequence[Candidate]) -> None:
        packer, first = self._packer, candidates[0]
        packer.finding = f"{'Start at' if self._is_task else 'Best match:'} {cited(first.symbol)}."
        most = (packer.room - self._spare) * _DECIDING_SHARE
        is_callable = first.symbol.kind in CALLABLES
        quote = _quote(first, abridged(packer, first.symbol, first.lines), Part.MATCH)
        # A function is read as a whole, but of a large type only a few members matter.
        is_whole = packer.add(quote, most if is_callable else min(most, _MOST_TYPE_CHARS))
        self._add_heading(first)
        if first.symbol.kind in TYPES:
            members = packer.context.index.members_of(first.symbol)
            methods = [each.name_line for each in members if each.kind in CALLABLES]
            packer.add(_quote(first, methods, Part.MATCH), _MOST_TYPE_CHARS / 2)
        is_open = self._wants_lines or (is_callable and not is_whole)
        rivals = [*candidates[: None if self._wants_lines else LEADING_HITS]]
        rivals += key_methods(packer.context, first) if self._wants_lines else []
        with self._adding_neighbours(candidates):
            self._add_best_lines(rivals, _LEAST_WORTH if is_open else _LEAST_WORTH_IF_SURE)
        # The verdict is only that one of the leading candidates is right.
        self._list(candidates[:LEADING_HITS], 1)
        if lacks_code(packer, first.symbol):
            offer_rest(packer, first.symbol)
            if is_callable:
                packer.note_missing(f"the rest of {first.symbol.name}", "budget")

    def _add_unsure(self, candidates: Sequence[Candidate]) -> None:
        packer, first = self._packer, candidates[0]
        packer.finding = f"Not sure. The likeliest is {cited(first.symbol)}."
        if self._absent:
            packer.finding += f" Nothing here mentions {quoted_words(self._absent)}."
        packer.note_missing("a clear best match")
        if self._wants_lines:
            self._add_heading(first)
            self._fill(candidates)
            self._list(candidates[:1], 1)
        else:
            if first.chance >= _LEAST_SHOWN_WHOLE and first.symbol.kind in CALLABLES:
                lines = abridged(packer, first.symbol, first.lines)
                packer.add(_quote(first, lines, Part.MATCH), _MOST_CHARS_IF_UNSURE)
            self._list(candidates[:LEADING_HITS], 2)
            self._list([c for c in candidates[:_MOST_LISTED] if c.chance >= _LEAST_LISTED], 1)
        if lacks_code(packer, first.symbol):
            packer.follow("the likeliest", GetDefinition(symbol=first.symbol.id))

    def _fill(self, candidates: Sequence[Candidate]) -> None:
        if self._is_task:
            with self._adding_neighbours(candidates):
                self._add_best_lines(candidates, _LEAST_WORTH)
        else:
            self._packer.fill_budget()
            self._add_best_lines(candidates, _LEAST_WORTH)

    @contextmanager
    def _adding_neighbours(self, candidates: Sequence[Candidate]) -> Iterator[None]:
        """Keep room for the best match's caller and callee, and add them after the block."""
        packer, chances = self._packer, {each.symbol.key: each.chance for each in candidates}
        neighbours = list(key_neighbours(packer, candidates[0].symbol, chances, self._rarity))
        self._spare += sum(map(packer.cost, neighbours))
        yield
        for quote in neighbours:
            if packer.add(quote) and not packer.has_role(quote.role):
                packer.reassign_role(quote)

    def _add_heading(self, first: Candidate) -> None:
        if first.symbol.kind not in PASSAGES:
            self._packer.add(_quote(first, [first.symbol.name_line], Part.MATCH))

    def _list(self, candidates: Sequence[Candidate], count: int) -> None:
        """Add the best line or two of each candidate that has none yet."""
        packer = self._packer
        for candidate in candidates:
            path, texts = candidate.symbol.path, packer.context.lines(candidate.symbol.path)
            if any(packer.has(path, number) for number in candidate.lines):
                continue
            # The citation shows the name already.
            in_name = terms(candidate.symbol.name).split()
            rarity = {w: share / (3 if w in in_name else 1) for w, share in self._rarity.items()}
            short = [n for n in candidate.lines if len(texts[n - 1]) <= _LONGEST_LISTED_LINE]
            # One line of a comment above the code seldom makes sense alone.
            inside = [number for number in short if number >= candidate.symbol.start_line]
            lines = best_matching_lines(texts, inside or candidate.lines, rarity, count)
            role = Part.RELATED if packer.has_role(Part.MATCH) else Part.MATCH
            packer.add(_quote(candidate, lines, role))

    def _blocks(self, candidates: Sequence[Candidate]) -> list[Block]:
        lines, query, rarity = self._packer.context.lines, self._query, self._rarity
        return [b for c in candidates for b in blocks_of(c, lines(c.symbol.path), query, rarity)]

    def _add_best_lines(self, candidates: Sequence[Candidate], least_worth: float) -> None:
        """Add the runs of lines that are likeliest for their length, from any candidate."""
        packer, blocks = self._packer, self._blocks(candidates)
        total = sum(block.odds for block in blocks)
        offers: list[tuple[float, Quote]] = []
        for candidate, own in groupby(blocks, lambda block: block.candidate):
            role = Part.MATCH if candidate is candidates[0] else Part.RELATED
            offers += _offers(packer, list(own), role, total)
        for worth, quote in sorted(offers, key=lambda offer: -offer[0]):
            if 1000 * worth >= least_worth:
                packer.add(quote, packer.room - self._spare)
        packer.put_in_order([each.symbol for each in candidates])

    def _note_unquoted_names(self) -> None:
        packer, absent = self._packer, self._ranking.candidates.vocabulary.absent
        text = fold(packer.quoted_text())
        for name in sorted(self._query.names):
            if fold(name) not in text and stem(fold(name)) not in absent:
                packer.note_missing(f'a line with "{name}"')
                packer.follow(f'lines with "{name}"', SearchText(query=[name], ignore_case=True))

    def _offer_search(self, what: str) -> None:
        question = self._query.text
        if len(question) <= _LONGEST_FOLLOWED_QUERY and "\n" not in question:
            self._packer.follow(what, SearchCode(query=question, limit=10))


def _offers(
    packer: Packer, blocks: list[Block], role: Part, total: float
) -> Iterator[tuple[float, Quote]]:
    """One symbol's blocks, each with its chance per character. The first pays for the citation."""
    quotes = [(block.odds / total, _quote(block.candidate, block.lines, role)) for block in blocks]
    fresh = [(chance, quote, size) for chance, quote in quotes if (size := packer.size(quote))]
    worth = float("inf")
    for place, (chance, quote, size) in enumerate(sorted(fresh, key=lambda f: -f[0] / f[2])):
        cost = size if place else packer.cost(quote)
        worth = min(worth, chance * _NEXT_OF_SYMBOL**place / cost)
        yield worth, quote


def _quote(candidate: Candidate, lines: list[int], role: Part) -> Quote:
    reason = "the best match for the question" if role is Part.MATCH else "matches the question"
    return Quote(candidate.symbol, lines, role, reason)
