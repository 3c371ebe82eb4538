"""The symbols whose vectors lie near a given one."""

from collections.abc import Callable, Sequence

import numpy as np
from numpy.typing import NDArray

from symscout.core.symbols import POSITION_BITS, Symbol
from symscout.storage.snapshot import Snapshot

Vectors = NDArray[np.float32]
Rows = NDArray[np.intp]

# Vectors are fetched this many at a time, since each fetch is a copy.
_BLOCK_ROWS = 8192
_LINE_BITS = 32


class SymbolSpace:
    """Units have vectors; this gives them to whole symbols."""

    def __init__(self, index: Snapshot, unit_vectors: Callable[[Rows], Vectors]) -> None:
        self._index, self._unit_vectors = index, unit_vectors
        self._catalog = catalog = index.catalog
        places = catalog.keys >> POSITION_BITS << _LINE_BITS | catalog.start_lines
        self._in_line_order = np.argsort(places, kind="stable")
        self._places = places[self._in_line_order]

    def units_of(self, symbol: Symbol) -> Rows:
        """Those that start within it: its own, and its members'."""
        file = self._index.file_ids[symbol.path] << _LINE_BITS
        span = file | symbol.comment_line, file | symbol.end_line + 1
        first, end = self._places.searchsorted(span)
        return self._in_line_order[first:end]

    def vectors_of(self, symbols: Sequence[Symbol]) -> Vectors:
        """For each, the mean of its units' vectors, in which longer units count for more."""
        vectors = np.zeros((len(symbols), self._unit_vectors(np.arange(0)).shape[1]), np.float32)
        for vector, symbol in zip(vectors, symbols, strict=True):
            rows = self.units_of(symbol)
            vector[:] = np.sqrt(self._catalog.sizes[rows]) @ self._unit_vectors(rows)
        return normalised(vectors)

    def cosines(self, vector: Vectors, rows: Rows) -> Vectors:
        blocks = np.array_split(rows, len(rows) // _BLOCK_ROWS + 1)
        return np.concatenate([self._unit_vectors(block) @ vector for block in blocks])

    def nearest_first(self, rows: Rows, cosines: Vectors) -> tuple[Rows, Vectors]:
        """Of these units, the best of each symbol, in an order that a rebuild would repeat."""
        catalog = self._catalog
        paths = catalog.file_order[catalog.file_rows[rows]]
        order = np.lexsort((catalog.start_lines[rows], paths, -cosines.round(5)))
        symbols = catalog.symbols[rows[order]]
        # A passage has no symbol, and stands for itself.
        _, firsts = np.unique(np.where(symbols, symbols, -1 - order), return_index=True)
        best = order[np.sort(firsts)]
        return rows[best], cosines[best]


def normalised(vectors: Vectors) -> Vectors:
    vectors /= np.maximum(np.linalg.norm(vectors, axis=1, keepdims=True), 1e-9)
    return vectors


def overlap(one: Symbol, other: Symbol) -> bool:
    return (
        one.path == other.path
        and one.start_line <= other.end_line
        and other.start_line <= one.end_line
    )
