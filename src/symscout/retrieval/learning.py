"""Turn what the user has reported into values from 0 to 1, for rows of the catalog."""

import heapq
from collections.abc import Iterable, Mapping
from functools import cache

import numpy as np
from numpy.typing import NDArray

from symscout.core.symbols import Symbol
from symscout.storage.feedback import Pick
from symscout.storage.snapshot import Snapshot

# Each costs a look-up in the index, and so many already fill several pages of hits.
_MOST_PICKS = 32


def picked_before(
    index: Snapshot, picks: Iterable[Pick], rows: NDArray[np.intp]
) -> NDArray[np.float64]:
    """The relevance of each row's best pick. A sum would let many weak picks add up unbounded."""
    catalog = index.catalog
    files = catalog.file_rows[rows]
    file_rows = {catalog.files[row].path: row for row in set(files.tolist())}
    present = (pick for pick in picks if pick.path in file_rows)

    @cache
    def symbols_in(path: str) -> dict[str, Symbol]:
        return {symbol.id: symbol for symbol in index.symbols_in(path, implicit=True)}

    values = np.zeros(len(rows))
    for pick in heapq.nlargest(_MOST_PICKS, present, key=lambda pick: pick.relevance):
        symbol = symbols_in(pick.path).get(pick.symbol) or _passage(index, pick)
        if symbol is None:
            continue
        file = file_rows[pick.path]
        first, last = catalog.file_starts[file : file + 2]
        if symbol.key and symbol.key in catalog.symbols[first:last]:
            matches = catalog.symbols[rows] == symbol.key
        else:
            # A field or a range of lines has no unit of its own, so those that hold it stand in.
            matches = (files == file) & (catalog.start_lines[rows] <= symbol.end_line)
            matches &= catalog.end_lines[rows] >= symbol.start_line
        values = np.maximum(values, matches * pick.relevance)
    return values


def familiar_file(
    index: Snapshot, familiarity: Mapping[str, float], rows: NDArray[np.intp]
) -> NDArray[np.float64]:
    catalog = index.catalog
    paths = (catalog.files[row].path for row in catalog.file_rows[rows].tolist())
    return np.array([familiarity.get(path, 0) for path in paths], np.float64)


def _passage(index: Snapshot, pick: Pick) -> Symbol | None:
    """The lines of an id `path:start-end`. Any other id is that of a symbol that is gone."""
    start, _, end = pick.symbol.removeprefix(f"{pick.path}:").partition("-")
    return index.passage(pick.path, int(start), int(end)) if start.isdecimal() else None
