"""What ranking works out once for a generation: who uses whom, and what files are called."""

from functools import cached_property
from weakref import proxy

import numpy as np
from numpy.typing import NDArray

from symscout.core.arrays import joined_ranges
from symscout.core.documents import file_title
from symscout.core.files import FileRecord
from symscout.core.memory import once_for_each
from symscout.core.words import fold, stem, word_hash
from symscout.storage.catalog import Catalog
from symscout.storage.centrality import Pairs

_Rows = NDArray[np.intp]


class Links:
    """A directed graph over rows, along which support flows."""

    def __init__(self, sources: _Rows, targets: _Rows, size: int) -> None:
        """The edges are distinct, and in order of source."""
        self._targets = targets
        self._out_degrees = np.bincount(sources, minlength=size)
        self._starts = np.cumsum(self._out_degrees) - self._out_degrees
        # A link says less of what uses everything, and of what everything uses.
        in_degrees = np.bincount(self._targets, minlength=size)
        self._weights = ((self._out_degrees[sources] + 1) * (in_degrees[self._targets] + 1)) ** -0.5

    def spread(self, rows: _Rows, strengths: NDArray[np.float64]) -> NDArray[np.float64]:
        """What every row receives from these rows."""
        counts = self._out_degrees[rows]
        links = joined_ranges(self._starts[rows], counts)
        sent = strengths.repeat(counts) * self._weights[links]
        return np.asarray(np.bincount(self._targets[links], sent, len(self._starts)), float)


class StaticFeatures:
    def __init__(self, catalog: Catalog) -> None:
        self.catalog = catalog
        # A row for each unit and a column for each prior signal, once they have been measured.
        self.priors: NDArray[np.float32] | None = None

    @cached_property
    def heads(self) -> _Rows:
        """For each unit, the row of its symbol's first unit; its own if it has no symbol."""
        found = self._head_rows(self.catalog.symbols)
        return np.where(found < 0, np.arange(len(found)), found)

    @cached_property
    def fan_outs(self) -> _Rows:
        """For each unit, how many other symbols its symbol uses."""
        pairs = self.catalog.pagerank.between_symbols
        sources, _ = _surviving(pairs, self._head_rows(pairs.nodes))
        return np.bincount(sources, minlength=len(self.heads))[self.heads]

    @cached_property
    def file_links(self) -> Links:
        ids, pairs = self.catalog.file_ids, self.catalog.pagerank.between_files
        return Links(*_surviving(pairs, _places(ids, pairs.nodes)), len(ids))

    @cached_property
    def titles(self) -> NDArray[np.uint32]:
        """The word code of each file's whole title."""
        return self.catalog.of_files(_title_hash, np.uint32)

    @cached_property
    def _heads_by_symbol(self) -> _Rows:
        heads = np.flatnonzero(self.catalog.is_head)
        return np.asarray(heads[self.catalog.symbols[heads].argsort()])

    def _head_rows(self, keys: NDArray[np.int64]) -> _Rows:
        heads = self._heads_by_symbol
        return np.append(heads, -1)[_places(self.catalog.symbols[heads], keys)]


def _title_hash(file: FileRecord) -> int:
    return word_hash(stem(fold(file_title(file.path).replace("-", ""))))


def _surviving(pairs: Pairs, rows: _Rows) -> tuple[_Rows, _Rows]:
    """Edges as rows, given each node's row, which is -1 if it has gone since they were stored."""
    sources, targets = rows[pairs.sources], rows[pairs.targets]
    kept = (sources >= 0) & (targets >= 0)
    return sources[kept], targets[kept]


def _places(ordered: NDArray[np.int64], wanted: NDArray[np.int64]) -> _Rows:
    places = ordered.searchsorted(wanted)
    return np.where(np.append(ordered, -1)[places] == wanted, places, -1)


@once_for_each
def static_features_of(catalog: Catalog) -> StaticFeatures:
    return StaticFeatures(proxy(catalog))
