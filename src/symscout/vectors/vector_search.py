"""The vectors of one generation's units and files, and how close each is to a query."""

from functools import cached_property

import numpy as np
from numpy.typing import NDArray

from symscout.core.arrays import joined_ranges
from symscout.storage.catalog import Catalog
from symscout.vectors.quantization import Rows, as_query
from symscout.vectors.store import VectorStore

_Rows = NDArray[np.intp]
_Floats = NDArray[np.float32]
_Mask = NDArray[np.bool_]

# The index's distances are rough, so more are taken from it than are wanted, and measured again.
_SURPLUS = 1.5
# A filter that admits less than this share of the units is served by measuring those alone.
_NARROW = 0.1


class UnitVectors:
    """Units and files are addressed by their rows in the catalog."""

    def __init__(self, store: VectorStore, catalog: Catalog, places: _Rows) -> None:
        """`places` gives each unit's row in the store, or -1 if it has no vector yet."""
        self.store, self.quantized = store, store.quantized
        self.catalog = catalog
        self.places = places

    @cached_property
    def missing(self) -> _Rows:
        return np.flatnonzero(self.places < 0)

    def of_units(self, rows: Rows) -> _Floats:
        """Each has length 1, or 0 where no word is known."""
        return self.quantized.vectors(self.places[rows])

    @cached_property
    def of_files(self) -> _Floats:
        """A file's vector points along the sum of its units'."""
        starts = self.catalog.file_starts.tolist()

        def measure(files: list[int]) -> _Floats:
            sums = np.empty((len(files), self.quantized.numbers.shape[1]), np.float32)
            for place, file in enumerate(files):
                units = self.places[starts[file] : starts[file + 1]]
                sums[place] = self.quantized.scales[units] @ self.quantized.numbers[units]
            sums /= np.maximum(np.linalg.norm(sums, axis=1, keepdims=True), 1)
            return sums

        return self.catalog.by_file("vectors", measure)

    @cached_property
    def _by_place(self) -> tuple[_Rows, _Rows]:
        order = self.places.argsort()
        return order, self.places[order]

    def units_at(self, places: _Rows) -> _Rows:
        """Units with the same text share a place."""
        order, ordered = self._by_place
        starts = ordered.searchsorted(places)
        counts = ordered.searchsorted(places, "right") - starts
        return np.sort(order[joined_ranges(starts, counts)])


class VectorSearch:
    """Cosines are always exact. Only the choice of the nearest can be approximate."""

    def __init__(self, vectors: UnitVectors, query: _Floats, *, force_index: bool = False) -> None:
        self._vectors = vectors
        self._query, self._code = query, as_query(query)
        self._is_large = vectors.store.is_indexed
        self._force_index = force_index

    @cached_property
    def of_all(self) -> _Floats:
        """A unit without a vector has 0, which is put where its place of -1 leads."""
        cosines = self._vectors.quantized.cosines(self._code)
        return np.asarray(np.append(cosines, np.float32(0))[self._vectors.places])

    def of_units(self, rows: Rows) -> _Floats:
        if self._is_large:
            return self._vectors.quantized.cosines(self._code, self._vectors.places[rows])
        return self.of_all[rows]

    def of_files(self, rows: _Rows) -> _Floats:
        return np.asarray(self._vectors.of_files[rows] @ self._query)

    def nearest(self, count: int, least: float, admitted: _Mask | None) -> _Rows:
        """Up to `count` admitted units with a cosine of `least` or more, in no order."""
        rows = self._shortlist(count, admitted) if self._is_large else None
        if rows is None:
            is_near = self.of_all >= least
            rows = np.flatnonzero(is_near if admitted is None else is_near & admitted)
            return np.asarray(rows[best(self.of_all[rows], count)])
        cosines = self.of_units(rows)
        return np.asarray(rows[cosines >= least][best(cosines[cosines >= least], count)])

    def _shortlist(self, count: int, admitted: _Mask | None) -> _Rows | None:
        share = 1 if admitted is None else np.count_nonzero(admitted) / len(admitted)
        if admitted is not None and share < _NARROW:
            return np.flatnonzero(admitted)
        if not (self._force_index or self._vectors.store.is_index_quicker()):
            return None
        places = self._vectors.store.shortlist(self._query, int(_SURPLUS * count / share))
        if places is None:
            return None
        rows = self._vectors.units_at(places)
        if admitted is None:
            return rows
        # A filter may turn away the query's whole neighbourhood, and leave near units beyond it.
        kept = rows[admitted[rows]]
        return kept if len(kept) >= count else None


def best(scores: NDArray[np.floating], count: int) -> _Rows:
    """The places of the highest scores, in no order."""
    if len(scores) <= count:
        return np.arange(len(scores))
    return np.argpartition(-scores, count)[:count]
