"""Which files and symbols a newcomer should meet first, in the whole or around a part of it."""

import heapq
from collections import defaultdict
from collections.abc import Iterator, Mapping

import numpy as np
from numpy.typing import NDArray

from symscout.core.memory import once_for_each
from symscout.core.symbols import CALLABLES, POSITION_BITS, TYPES, Kind, Symbol
from symscout.storage.snapshot import Snapshot

Weights = NDArray[np.float64]

_VALUES = frozenset({Kind.CONSTANT, Kind.VARIABLE})
_MAPPED = CALLABLES | TYPES | _VALUES | {Kind.MODULE}
# Many files name a constant or a type alias, and yet it explains little.
_PASSIVE, _PASSIVE_SHARE = _VALUES | {Kind.TYPE}, 0.3
_HIDDEN_SHARE = 0.6
# The most that a neighbour of the focus weighs, where the focus weighs 1.
_NEIGHBOUR_SHARE = 0.3


class Importance:
    """Weights are arrays in the order of `keys`. Like PageRank, they may lag behind an edit."""

    def __init__(self, index: Snapshot) -> None:
        catalog = index.catalog
        heads = np.flatnonzero(catalog.is_head & catalog.is_of(_MAPPED))
        self.keys, firsts = np.unique(catalog.symbols[heads], return_index=True)
        rows = heads[firsts]
        self.files = self.keys >> POSITION_BITS
        self._is_own = catalog.roles[rows] == 0
        known = np.isin(catalog.uses, self.keys).all(axis=0)
        self._sources, self._targets = np.searchsorted(self.keys, catalog.uses[:, known])

        # PageRank alone favours small helpers. What draws on many files is where the work is done.
        users = self._files_linked(self._targets, self._sources)
        used = self._files_linked(self._sources, self._targets)
        weights = 0.1 + np.log1p(catalog.centrality[rows]) + np.log1p(users) + np.log1p(used)
        weights *= np.where(catalog.is_of(_PASSIVE)[rows], _PASSIVE_SHARE, 1)
        self._weights: Weights = weights * np.where(catalog.exported[rows], 1, _HIDDEN_SHARE)

    def _files_linked(self, near: NDArray[np.intp], far: NDArray[np.intp]) -> NDArray[np.intp]:
        """For each symbol, how many other files of the project's own lie at the far ends."""
        counts = self._is_own[far] & (self.files[near] != self.files[far])
        pairs = np.unique(near[counts].astype(np.int64) << 32 | self.files[far[counts]])
        return np.bincount(pairs >> 32, minlength=len(self.keys))

    def overall(self) -> Weights:
        """The weights in the whole project.

        Tests and examples count only if there is nothing else.
        """
        return self._weights * self._is_own if self._is_own.any() else self._weights

    def around_files(self, file_ids: list[int]) -> Weights:
        inside = np.isin(self.files, file_ids)
        own = inside & self._is_own
        return self._with_neighbours(self._weights * (own if own.any() else inside))

    def around_symbols(self, seeds: Mapping[int, float]) -> Weights:
        weights = np.zeros(len(self.keys))
        rows = np.flatnonzero(np.isin(self.keys, list(seeds)))
        weights[rows] = [seeds[key] for key in self.keys[rows].tolist()]
        return self._with_neighbours(weights)

    def _with_neighbours(self, focus: Weights) -> Weights:
        ties = np.zeros(len(focus))
        np.add.at(ties, self._targets, focus[self._sources])
        np.add.at(ties, self._sources, focus[self._targets])
        near = np.sqrt(ties * self._weights) * (self._is_own & (focus == 0))
        return _scaled(focus) + _NEIGHBOUR_SHARE * _scaled(near)

    def ranked_files(self, weights: Weights) -> dict[int, float]:
        """File ids, best first. A few important symbols count for more than many minor ones."""
        ids, rows = np.unique(self.files, return_inverse=True)
        scores = np.cbrt(np.bincount(rows, weights**3, len(ids)))
        order = np.argsort(-scores, kind="stable")[: np.count_nonzero(scores)]
        return dict(zip(ids[order].tolist(), scores[order].tolist(), strict=True))

    def leading(self, index: Snapshot, weights: Weights) -> Iterator[tuple[str, Symbol | None]]:
        """Paths with their symbols, in the order that a growing map takes them in.

        Each further symbol of a file counts for less, so a map widens as it deepens.
        """
        files = self.ranked_files(weights).items()
        queue: list[tuple[float, str, int]] = [(-s, index.files_by_id[i].path, 0) for i, s in files]
        heapq.heapify(queue)
        ranked: dict[str, list[tuple[float, Symbol]]] = {}
        while queue:
            priority, path, position = heapq.heappop(queue)
            if not position:
                ranked[path] = self._ranked_symbols(index, path, weights)
            symbols = ranked[path]
            yield path, symbols[position][1] if symbols else None
            if position + 1 < len(symbols):
                fall = (
                    symbols[position + 1][0]
                    / symbols[position][0]
                    * (position + 2)
                    / (position + 3)
                )
                heapq.heappush(queue, (priority * fall**0.5, path, position + 1))

    def _ranked_symbols(
        self, index: Snapshot, path: str, weights: Weights
    ) -> list[tuple[float, Symbol]]:
        file_id = index.file_ids[path]
        start, end = np.searchsorted(self.files, [file_id, file_id + 1])
        own = dict(zip(self.keys[start:end].tolist(), weights[start:end].tolist(), strict=True))
        symbols = {symbol.key: symbol for symbol in index.symbols_in(path)}
        cubes: defaultdict[int, float] = defaultdict(float)
        for symbol in symbols.values():
            holder: Symbol | None = symbol
            while holder:
                cubes[holder.key] += own.get(symbol.key, 0) ** 3
                holder = symbols.get(holder.parent or 0)
        scored = [
            (cubes[key] ** (1 / 3), symbol)
            for key, symbol in symbols.items()
            if cubes[key] and _is_key_symbol(symbol, symbols.get(symbol.parent or 0))
        ]
        return sorted(scored, key=lambda pair: -pair[0])


def _is_key_symbol(symbol: Symbol, parent: Symbol | None) -> bool:
    """Whether it is shown itself. Other symbols add their weight to the one around them."""
    is_special = symbol.kind is Kind.CONSTRUCTOR or symbol.name.startswith("__")
    is_local = parent is not None and parent.kind in CALLABLES | _VALUES
    return not (is_special or is_local)


def _scaled(weights: Weights) -> Weights:
    return weights / (weights.max(initial=0) or 1)


@once_for_each
def importance_of(index: Snapshot) -> Importance:
    return Importance(index)
