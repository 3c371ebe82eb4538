"""PageRank: how much the rest of the code depends on each symbol."""

import numpy as np
from numpy.typing import NDArray

from symscout.core.edges import CONFIDENT, EdgeKind, Reason
from symscout.core.files import FileRecord
from symscout.core.symbols import POSITION_BITS
from symscout.storage.centrality import Pairs
from symscout.storage.graph_tables import GraphWriter

# Ranks barely move with one edit, so they are kept until this share of the files has changed.
_MOST_DRIFT = 0.05
_USES = [kind for kind in EdgeKind if kind not in (EdgeKind.IMPORT, EdgeKind.OVERRIDE)]
_REASONS = [reason for reason in Reason if reason.confidence >= CONFIDENT]
_DAMPING = 0.85
_TOLERANCE = 1e-8


def update_centrality(tables: GraphWriter, files: dict[int, FileRecord]) -> None:
    if not (tables.replaced or tables.is_seeded):
        return
    if tables.add_drift(len(tables.replaced)) < _MOST_DRIFT * len(files):
        return
    uses = tables.pairs(files, _USES, _REASONS)
    # What tests and examples use says little of what the project itself rests on.
    own = [file_id for file_id, file in files.items() if not file.role]
    keys, ranks = pagerank(uses[np.isin(uses[:, 0] >> POSITION_BITS, own)])
    tables.put_centrality(keys, ranks.astype(np.float32), uses)


def pagerank(pairs: NDArray[np.int64]) -> tuple[NDArray[np.int64], NDArray[np.float64]]:
    """For rows of source and target: the keys in order, and their ranks, which average 1."""
    keys, sources, targets = Pairs.of(pairs.T)
    if not (count := len(keys)):
        return keys, np.empty(0)
    out_degree = np.bincount(sources, minlength=count)
    shares = 1 / out_degree[sources]
    dead_ends = np.flatnonzero(out_degree == 0)
    ranks = np.full(count, 1 / count)
    # Each step shrinks the error by the damping factor, so about 120 are always enough.
    while True:
        previous = ranks
        received = np.bincount(targets, shares * previous[sources], minlength=count)
        # A symbol that uses nothing spreads its rank over all symbols.
        ranks = _DAMPING * (received + previous[dead_ends].sum() / count) + (1 - _DAMPING) / count
        if np.abs(ranks - previous).sum() < count * _TOLERANCE:
            return keys, ranks * count
