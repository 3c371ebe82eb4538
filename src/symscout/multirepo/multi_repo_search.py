"""One search over several repositories, which visits each in turn and so holds one lock at most.

The visits count the query's terms, gather candidates by the summed counts, and cite the page.
"""

from collections.abc import Callable, Hashable, Sequence
from dataclasses import dataclass
from functools import partial
from typing import NamedTuple, TypeVar

import numpy as np

from symscout.core.errors import unavailable
from symscout.core.filters import Filter, FilterOf
from symscout.models.interface import Vectors
from symscout.multirepo.pooled_ranking import MergedRanking, rank_together, row_in
from symscout.multirepo.request_scope import RequestScope
from symscout.search.candidates import Candidates, Mask, Scores, Stage
from symscout.search.confidence import Strength
from symscout.search.expansion import Ranked
from symscout.search.gathering import DEPTH, QueryTermStats
from symscout.search.learning import learned_boosts
from symscout.search.neural.model_search import SHORTLIST
from symscout.search.neural.rescoring import Rescorer
from symscout.search.paging import Entry, continued, hits_to_page
from symscout.search.pipeline import Mode, alpha_for, caveats, confidence_in, find_candidates
from symscout.search.query import Query
from symscout.search.ranking import rank, weights_for
from symscout.storage.registrations import Registration
from symscout.view.context import Context

T = TypeVar("T")
# Makes something of one repository's hits, given the rarity of the query's words.
Citer = Callable[[Context, Sequence[Ranked], dict[str, float]], list[T]]
# From the scores of all hits: the places of those to show, and how many there are to page through.
Pager = Callable[[list[float]], tuple[range, int]]

_MOST_CHANGES = 3


class _ChangedError(Exception):
    """A repository has failed or changed since its candidates were gathered."""

    def __init__(self, repo: Registration) -> None:
        self.repo = repo


class _Share(NamedTuple):
    """What one repository brings to the pool."""

    candidates: Candidates
    admitted: Mask | None
    learned: dict[str, Scores]
    warnings: list[str]
    match: Strength
    only: Filter


@dataclass
class MultiRepoSearch:
    scope: RequestScope
    query: Query
    mode: Mode
    filter_of: FilterOf
    # Where the page ends at the latest, and where it starts.
    wanted: int
    offset: int = 0

    def __post_init__(self) -> None:
        # The user's own, for a repository's file could otherwise put its hits first.
        settings = self.scope.preferences.settings(None)
        self._alpha = alpha_for(self.mode, settings)
        self._weights_at = partial(
            weights_for, self.query.kind, settings=settings, alpha=self._alpha
        )
        self._query_vectors: dict[str, Vectors] = {}
        self._shares: dict[Registration, _Share] = {}
        # After `run`: for each hit of the page, the terms that add up to its score.
        self.terms: list[dict[str, float]] = []
        # This is known by the time that the pager is called.
        self.match = Strength.WEAK

    @property
    def searched(self) -> list[Registration]:
        return list(self._shares)

    def run(
        self, repos: Sequence[Registration], pager: Pager, citer: Citer[T]
    ) -> tuple[list[tuple[Registration, T]], int]:
        """A page of hits, each with its repository, and the total."""
        counts = {repo: found for repo in repos if (found := self._visit(repo, self._count))}
        # They share the time that one search may take to embed.
        self._shortlist = max(SHORTLIST // max(len(counts), 1), SHORTLIST // 4)
        term_stats = QueryTermStats.pooled(list(counts.values()))
        for repo in counts:
            self._join(repo, term_stats)

        changes = dict.fromkeys(counts, 0)
        while self._shares:
            try:
                entries = self._entries(term_stats)
                places, total = pager([round(entry.score, 4) for entry in entries])
                page = [entries[place] for place in places]
                cited = self._cite_page(page, citer)
            except _ChangedError as error:
                if (repo := error.repo) not in self._shares:
                    continue
                changes[repo] += 1
                if changes[repo] < _MOST_CHANGES:
                    self._join(repo, term_stats)
                else:
                    del self._shares[repo]
                    self.scope.leave_out(repo, "Its files change faster than they can be read.")
            else:
                self._pass_on_warnings()
                self.terms = [entry.terms() for entry in page]
                return cited, total
        return [], 0

    def _entries(self, term_stats: QueryTermStats) -> list[Entry[MergedRanking]]:
        def rank_at(depth: int) -> MergedRanking:
            deeper = []
            for repo, share in list(self._shares.items()):
                found = self._visit(repo, partial(self._gather, term_stats, depth))
                if not found or found.candidates.index.version != share.candidates.index.version:
                    raise _ChangedError(repo)
                deeper.append(found)
            return self._rank(deeper)

        first = self._rank(list(self._shares.values()))
        self.match = self._match_of(first)
        entries = hits_to_page(first, rank_at, self.wanted)
        asked = ((r, s.candidates.index.version, s.only) for r, s in self._shares.items())
        search, keys = (self.query.text, self.mode, *asked), [entry.key for entry in entries]
        return [entries[place] for place in continued(search, keys, self.offset, self.wanted)]

    def _visit(self, repo: Registration, handler: Callable[[Context], T]) -> T | None:
        if (answer := self.scope.visit(repo, handler)) is None:
            self._shares.pop(repo, None)
        return answer

    def _count(self, context: Context) -> QueryTermStats:
        return QueryTermStats.take(context.index, self.query)

    def _join(self, repo: Registration, term_stats: QueryTermStats) -> None:
        if share := self._visit(repo, partial(self._gather, term_stats, DEPTH)):
            self._shares[repo] = share

    def _gather(self, term_stats: QueryTermStats, depth: int, context: Context) -> _Share:
        if self.mode == "vector" and not context.has_vectors:
            raise unavailable("It has no vectors yet.", "Ask again shortly.")
        only = self.filter_of(context.root, context.index.files)
        admitted = context.index.catalog.admitted(only)
        rescorer = Rescorer(context, self.query, self._alpha, self._query_vectors)
        found = find_candidates(
            context, self.query, rescorer, admitted, depth, term_stats, self._shortlist
        )
        boosts = learned_boosts(context, self.query.words, found.rows)
        alone = rank(self.query, found, context.settings, boosts)
        match = confidence_in(context, self.query, alone, only).match
        return _Share(found, admitted, boosts, context.warnings, match, only)

    def _rank(self, shares: Sequence[_Share]) -> MergedRanking:
        groups, _, learned, *_ = zip(*shares, strict=True)
        pairs = list(zip(groups, learned, strict=True))
        boosts = {
            name: np.concatenate([own.get(name, np.zeros(len(g.rows))) for g, own in pairs])
            for name in dict.fromkeys(name for own in learned for name in own)
        }
        # The repository that the model has read least of says how far it can be trusted.
        stages = (group.stage for group in groups if len(group.rows))
        stage = min(stages, key=list(Stage).index, default=Stage.TABLE)
        return rank_together(self.query, groups, self._weights_at(stage), boosts)

    def _match_of(self, ranking: MergedRanking) -> Strength:
        """Each repository judges its own hits. That of the best hit has the first word."""
        matches = [share.match for share in self._shares.values()]
        if len(ranking.groups) and matches[ranking.groups[0]] is Strength.STRONG:
            return Strength.STRONG
        return Strength.WEAK if set(matches) == {Strength.WEAK} else Strength.LIKELY

    def _cite_page(
        self, page: Sequence[Entry[MergedRanking]], citer: Citer[T]
    ) -> list[tuple[Registration, T]]:
        cited: dict[Hashable, tuple[Registration, T]] = {}
        for group, (repo, share) in enumerate(list(self._shares.items())):
            if own := [each for each in page if each.ranking.groups[each.place] == group]:
                ranked = [Ranked(int(e.ranking.rows[e.place]), round(e.score, 4)) for e in own]
                hits = self._visit(repo, partial(_cite, citer, share.candidates, ranked))
                if not hits:
                    raise _ChangedError(repo)
                cited |= {entry.key: (repo, hit) for entry, hit in zip(own, hits, strict=True)}
        return [cited[entry.key] for entry in page]

    def _pass_on_warnings(self) -> None:
        for repo, share in self._shares.items():
            for warning in share.warnings:
                self.scope.warn(f"{repo.name}: {warning}")
        groups, admitted, *_ = zip(*self._shares.values(), strict=True)
        for caveat in caveats(self.query, groups, admitted):
            self.scope.warn(caveat)


def _cite(
    citer: Citer[T], candidates: Candidates, ranked: Sequence[Ranked], context: Context
) -> list[T]:
    """Nothing, if any of the hits has changed."""
    current = []
    for hit in ranked:
        if (row := row_in(context.index, candidates.index, hit.row)) is None:
            return []
        current.append(Ranked(row, hit.score))
    return citer(context, current, candidates.vocabulary.rarity)
