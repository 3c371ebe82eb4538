"""Turn what the user has reported into values from 0 to 1, for rows of the catalog."""

from collections import defaultdict
from collections.abc import Iterable, Mapping

import numpy as np
from numpy.typing import NDArray

from symscout.core.errors import SymscoutError
from symscout.core.symbols import Symbol
from symscout.storage.feedback import Pick
from symscout.storage.snapshot import Snapshot
from symscout.view.context import Context


def learned_boosts(
    context: Context, query_words: frozenset[str], rows: NDArray[np.intp]
) -> dict[str, NDArray[np.float64]]:
    """What the user's reports add to the scores of these rows of the catalog, by name."""
    settings = context.settings
    if not settings.learning_enabled:
        return {}
    try:
        picks, familiarity = context.services.feedback.lookup(query_words)
    except SymscoutError as error:
        context.warn(f"Ranked without what was learned. {error}")
        return {}
    picked = picked_before(context.index, picks, rows)
    familiar = familiar_file(context.index, familiarity, rows)
    return {
        "picked_before": settings.learning_selection_boost * picked,
        "familiar_file": settings.learning_file_affinity_boost * familiar,
    }


def rankable(index: Snapshot, symbol: Symbol) -> Symbol:
    """What a pick lifts. A field or a key is never a hit, so its parent or its lines stand in."""
    if not symbol.key or symbol.key in index.catalog.symbols:
        return symbol
    if symbol.parent and symbol.parent in index.catalog.symbols:
        return index.symbols_by_key([symbol.parent])[symbol.parent]
    return index.passage(symbol.path, symbol.start_line, symbol.end_line)


def picked_before(
    index: Snapshot, picks: Iterable[Pick], rows: NDArray[np.intp]
) -> NDArray[np.float64]:
    """The relevance of each row's best pick. A sum would let many weak picks add up unbounded."""
    by_path = defaultdict(list)
    for pick in picks:
        by_path[pick.path].append(pick)
    places = [place for place, path in enumerate(_paths(index, rows)) if path in by_path]
    values = np.zeros(len(rows))
    for place, hit in zip(places, index.symbols_of_units(rows[places].tolist()), strict=True):
        matching = (pick.relevance for pick in by_path[hit.path] if _covers(pick, hit))
        values[place] = max(matching, default=0)
    return values


def familiar_file(
    index: Snapshot, familiarity: Mapping[str, float], rows: NDArray[np.intp]
) -> NDArray[np.float64]:
    return np.array([familiarity.get(path, 0) for path in _paths(index, rows)], np.float64)


def _paths(index: Snapshot, rows: NDArray[np.intp]) -> list[str]:
    catalog = index.catalog
    return [catalog.files[row].path for row in catalog.file_rows[rows].tolist()]


def _covers(pick: Pick, hit: Symbol) -> bool:
    """Lines shift with edits, so an id `path:start-end` stands for whatever overlaps it."""
    start, _, end = pick.symbol.removeprefix(f"{pick.path}:").partition("-")
    if start.isdecimal():
        return int(start) <= hit.end_line and hit.start_line <= int(end)
    return pick.symbol == hit.id
