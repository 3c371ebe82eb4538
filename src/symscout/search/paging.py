"""Keep the pages of a search from repeating or skipping hits.

Scores are relative to the other candidates, so they move when a later page needs more candidates,
and when the transformer has read more of the repository since the last page.
"""

import math
from collections.abc import Callable, Hashable, Sequence
from functools import lru_cache
from typing import Generic, NamedTuple, Protocol, TypeVar

from symscout.search.candidates import Scores
from symscout.search.gathering import DEPTH
from symscout.search.ranking import FOUND_LATE

_GROWTH = 4
_MOST_SEARCHES = 64


class Ordered(Protocol):
    @property
    def scores(self) -> Scores: ...

    @property
    def keys(self) -> Sequence[Hashable]:
        """For each hit, what it is known by in any ranking of the same index."""

    @property
    def candidate_count(self) -> int: ...

    def terms_at(self, place: int) -> dict[str, float]: ...


R = TypeVar("R", bound=Ordered)


class Entry(NamedTuple, Generic[R]):
    """A hit, with the ranking that placed it."""

    ranking: R
    place: int
    key: Hashable
    score: float

    def terms(self) -> dict[str, float]:
        """The terms that add up to its score."""
        own = float(self.ranking.scores[self.place])
        return self.ranking.terms_at(self.place) | {FOUND_LATE: self.score - own}


def hits_to_page(first: R, rank_at: Callable[[int], R], wanted: int) -> list[Entry[R]]:
    """At least `wanted` hits, if there are as many, in an order that does not depend on `wanted`.

    The `first` ranking, of depth `DEPTH`, decides that many places. A deeper one then decides the
    places up to its own depth, and so on.
    """
    entries: dict[Hashable, Entry[R]] = {}
    ranking, depth, ceiling = first, DEPTH, math.inf
    while True:
        is_last = depth >= wanted or ranking.candidate_count < depth
        scores = ranking.scores.tolist()
        for place, key in enumerate(ranking.keys):
            if len(entries) == depth and not is_last:
                break
            if key not in entries:
                entries[key] = Entry(ranking, place, key, min(scores[place], ceiling))
        if is_last:
            return list(entries.values())
        ceiling = min(entry.score for entry in entries.values())
        ranking = rank_at(depth := depth * _GROWTH)


def continued(search: Hashable, keys: Sequence[Hashable], offset: int, end: int) -> Sequence[int]:
    """The order in which to page through hits: from `offset` on, those not on the earlier pages.

    `search` stands for the query, its options and the version of the index.
    """
    served = _served(search)
    earlier = served[:offset]
    if len(earlier) < offset:
        return range(len(keys))
    seen = set(earlier)
    rest = [place for place, key in enumerate(keys) if key not in seen]
    served[:] = earlier + [keys[place] for place in rest[: end - offset]]
    # The places before the offset are only counted, so the best hit can fill them.
    return [0] * offset + rest if keys else []


@lru_cache(maxsize=_MOST_SEARCHES)
def _served(search: Hashable) -> list[Hashable]:
    """The hits of the pages that this process last gave for a search, in order."""
    return []
