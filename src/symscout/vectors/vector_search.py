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

# Among more units than this, only those whose signs agree best with the query's are measured:
# a share of them all, or so many for each that is wanted.
SHORTLISTED_FROM = 20_000
_MEASURED_SHARE, _MEASURED_FOR_EACH = 0.01, 40
# The index's distances are rough, so more are taken from it than are wanted, and measured again.
_SURPLUS = 1.5
# A filter that admits less than this share of the units is not served by the index.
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

    @cached_property
    def embedded(self) -> _Rows:
        return np.flatnonzero(self.places >= 0)

    @cached_property
    def embedded_places(self) -> _Rows:
        return self.places[self.embedded]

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

    def __init__(self, vectors: UnitVectors, query: _Floats) -> None:
        self._vectors = vectors
        self._query, self._quantized_query = query, as_query(query)

    @cached_property
    def of_all(self) -> _Floats:
        """A unit without a vector has 0, which is put where its place of -1 leads."""
        cosines = self._vectors.quantized.cosines(self._quantized_query)
        return np.asarray(np.append(cosines, np.float32(0))[self._vectors.places])

    def of_units(self, rows: Rows) -> _Floats:
        """Each must have a vector."""
        return self._vectors.quantized.cosines(self._quantized_query, self._vectors.places[rows])

    def of_files(self, rows: _Rows) -> _Floats:
        return np.asarray(self._vectors.of_files[rows] @ self._query)

    def nearest(self, count: int, least: float, admitted: _Mask | None) -> _Rows:
        """Up to `count` admitted units with a cosine of `least` or more, in no order."""
        rows, places = self._vectors.embedded, self._vectors.embedded_places
        if admitted is not None:
            rows, places = rows[kept := admitted[rows]], places[kept]
        if len(rows) > SHORTLISTED_FROM:
            indexed = self._by_index(count, admitted)
            rows = rows[self._by_signs(count, places)] if indexed is None else indexed
        # Most of the rows are read more quickly in place than when they are picked out.
        is_most = 2 * len(rows) > len(self._vectors.quantized.scales)
        cosines = self.of_all[rows] if is_most else self.of_units(rows)
        rows, cosines = rows[is_near := cosines >= least], cosines[is_near]
        return np.asarray(rows[self._vectors.catalog.best(rows, cosines, count)])

    def _by_signs(self, count: int, places: _Rows) -> _Rows:
        counts = self._vectors.quantized.disagreements(self._quantized_query).take(places)
        kept = min(max(int(_MEASURED_SHARE * len(places)), _MEASURED_FOR_EACH * count), len(places))
        # With all that tie, so that the order in which files were indexed cannot matter.
        return np.flatnonzero(counts <= np.partition(counts, kept - 1)[kept - 1])

    def _by_index(self, count: int, admitted: _Mask | None) -> _Rows | None:
        if not self._vectors.store.is_indexed:
            return None
        share = 1 if admitted is None else np.count_nonzero(admitted) / len(admitted)
        if share < _NARROW:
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
