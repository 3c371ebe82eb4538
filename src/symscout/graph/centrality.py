"""PageRank: how much the rest of the code leans on each symbol."""

from collections.abc import Iterable

import numpy as np

from symscout.core.edges import CONFIDENT, EdgeKind, Reason
from symscout.core.files import FileRecord
from symscout.core.symbols import POSITION_BITS
from symscout.storage.graph_tables import GraphWriter

# Ranks barely move with one edit, so they are kept until this share of the files has changed.
_MOST_DRIFT = 0.05
_USES = [
    list(EdgeKind).index(kind)
    for kind in EdgeKind
    if kind not in (EdgeKind.IMPORT, EdgeKind.OVERRIDE)
]
_CONFIDENCES = np.array([reason.confidence for reason in Reason])


def update_centrality(tables: GraphWriter, files: dict[int, FileRecord]) -> None:
    if not tables.replaced or tables.add_drift(len(tables.replaced)) < _MOST_DRIFT * len(files):
        return
    sources, targets, kinds, reasons, _ = tables.edge_table().T
    # What tests and examples use says little of what the project itself rests on.
    own = [file_id for file_id, file in files.items() if not file.role]
    kept = (
        np.isin(sources >> POSITION_BITS, own)
        & np.isin(kinds, _USES)
        & (_CONFIDENCES[reasons] >= CONFIDENT)
        & (sources != targets)
    )
    ranks = (
        _pagerank(zip(sources[kept].tolist(), targets[kept].tolist(), strict=True))
        if kept.any()
        else {}
    )
    keys = sorted(ranks)
    # Scaled so that the average symbol has 1.
    tables.put_centrality(
        np.array(keys, np.int64), np.array([ranks[key] * len(keys) for key in keys], np.float32)
    )


def _pagerank(edges: Iterable[tuple[int, int]]) -> dict[int, float]:
    import networkx as nx

    return dict(nx.pagerank(nx.DiGraph(list(edges)), tol=1e-8, max_iter=200, weight=None))
