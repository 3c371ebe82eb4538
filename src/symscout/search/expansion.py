"""Add to the best hits the code that they call, and the code that calls them."""

from typing import NamedTuple

import numpy as np

from symscout.core.edges import CONFIDENT, EdgeKind
from symscout.search.candidates import Mask
from symscout.storage.snapshot import Snapshot

_DECAY = 0.85
_SEEDS = 5
_FOLLOWED = (EdgeKind.CALL, EdgeKind.VALUE)
# A helper that everything calls must not fill the page with its callers.
_NEIGHBOURS_EACH = 4


class Ranked(NamedTuple):
    row: int
    score: float
    # For a hit that the graph brought: how it stands to another, and that one's row.
    relation: str = ""
    origin: int | None = None


def expand(index: Snapshot, ranked: list[Ranked], hops: int, admitted: Mask | None) -> list[Ranked]:
    """Each hop keeps a share of the score. A hit that already scores more stays as it is."""
    catalog = index.catalog
    best = {int(catalog.symbols[hit.row]) or -hit.row - 1: hit for hit in ranked}
    matched = {key: hit.score for key, hit in best.items()}
    heads = np.flatnonzero(catalog.is_head & (True if admitted is None else admitted))
    rows = dict(zip(catalog.symbols[heads].tolist(), heads.tolist(), strict=True))

    frontier = ranked[:_SEEDS]
    for _ in range(hops):
        reached = []
        for seed in frontier:
            near = _neighbours(index, int(catalog.symbols[seed.row]))
            # Those that also match the query come first, then source before tests.
            order = sorted(
                near.keys() & rows.keys(),
                key=lambda key: (-matched.get(key, 0), catalog.roles[rows[key]], rows[key]),
            )
            for key in order[:_NEIGHBOURS_EACH]:
                relation, confidence = near[key]
                score = round(seed.score * _DECAY * confidence, 4)
                if key not in best or best[key].score < score:
                    best[key] = Ranked(rows[key], score, relation, seed.row)
                    reached.append(best[key])
        frontier = reached
    return sorted(best.values(), key=lambda hit: -hit.score)


def _neighbours(index: Snapshot, key: int) -> dict[int, tuple[str, float]]:
    """How each stands to the symbol, and how surely."""
    found = {}
    edges = [*index.graph.into([key]), *index.graph.out_of([key])] if key else []
    for edge in sorted(edges, key=lambda edge: edge.confidence):
        if edge.target and edge.kind in _FOLLOWED and edge.confidence >= CONFIDENT:
            other, relation = (
                (edge.source, "calls") if edge.target == key else (edge.target, "called by")
            )
            found[other] = relation, edge.confidence
    return found
