"""The stored PageRank and the edges behind it, which outlast many generations."""

import sqlite3
from functools import cached_property
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from symscout.core.packing import damaged, decompress
from symscout.core.symbols import POSITION_BITS

_Keys = NDArray[np.int64]


class Pairs(NamedTuple):
    """The distinct edges, in order, each end as a place in `nodes`."""

    nodes: _Keys
    sources: NDArray[np.int32]
    targets: NDArray[np.int32]

    @classmethod
    def without_loops(cls, edges: _Keys) -> "Pairs":
        return cls.of(edges[:, edges[0] != edges[1]])

    @classmethod
    def of(cls, edges: _Keys) -> "Pairs":
        nodes = _distinct(edges)
        sources, targets = nodes.searchsorted(edges)
        ends = np.divmod(_distinct(sources * len(nodes) + targets), max(len(nodes), 1))
        return cls(nodes, *(end.astype(np.int32) for end in ends))


class Centrality:
    def __init__(self, keys: bytes = b"", ranks: bytes = b"", uses: bytes = b"") -> None:
        self._stored = keys, ranks, uses
        uses = uses and decompress(uses)
        if len(keys) % 8 or len(keys) != 2 * len(ranks) or len(uses) % 16:
            raise damaged()
        self._keys, self._ranks = np.frombuffer(keys, np.int64), np.frombuffer(ranks, np.float32)
        # A row of sources and a row of targets, as they were when the ranks were stored.
        self.uses = np.frombuffer(uses, np.int64).reshape(2, -1)

    @classmethod
    def read(cls, connection: sqlite3.Connection, earlier: "Centrality | None") -> "Centrality":
        row = connection.execute("SELECT keys, ranks, uses FROM centrality").fetchone() or ()
        return earlier if earlier and earlier._stored == row else cls(*row)

    def ranks_of(self, wanted: _Keys) -> NDArray[np.float64]:
        """Where the average symbol has 1; 0 for a key that has no rank."""
        if not len(self._keys):
            return np.zeros(len(wanted))
        places = self._keys.searchsorted(wanted).clip(max=len(self._keys) - 1)
        return np.where(self._keys[places] == wanted, self._ranks[places], 0).astype(np.float64)

    @cached_property
    def between_symbols(self) -> Pairs:
        return Pairs.without_loops(self.uses)

    @cached_property
    def between_files(self) -> Pairs:
        return Pairs.without_loops(self.uses >> POSITION_BITS)


def _distinct(values: _Keys) -> _Keys:
    """Several times as quick as `np.unique`, which hashes."""
    ordered = np.sort(values, axis=None)
    return np.asarray(ordered[np.diff(ordered, prepend=-1) != 0])
