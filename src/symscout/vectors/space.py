"""One embedder's vectors for the units of one repository."""

import threading
from collections.abc import Callable, Collection

import numpy as np
from numpy.typing import NDArray

from symscout.storage.catalog import Catalog
from symscout.vectors.store import VectorStore
from symscout.vectors.table import Keys
from symscout.vectors.vector_search import UnitVectors


class VectorSpace:
    """A request and a background task may use it at the same time."""

    def __init__(self, store: VectorStore, keys_of: Callable[[Catalog], Keys]) -> None:
        self.store = store
        self._keys_of = keys_of
        self._lock = threading.Lock()
        self._aligned: UnitVectors | None = None
        # The keys of the latest catalog. The store may drop the vectors of any others.
        self._wanted = np.empty(0, np.int64)

    def vectors_of(self, catalog: Catalog) -> UnitVectors:
        with self._lock:
            if self._aligned is None or self._aligned.catalog is not catalog:
                self._wanted = self._keys_of(catalog)
                self._aligned = UnitVectors(self.store, catalog, self.store.rows_of(self._wanted))
            elif self.store.has_additions:
                places = self._aligned.places.copy()
                places[places < 0] = self.store.rows_of_added(self._wanted[places < 0])
                self._aligned = UnitVectors(self.store, catalog, places)
            return self._aligned

    def missing_keys(self, catalog: Catalog) -> Keys:
        return self._keys_of(catalog)[self.vectors_of(catalog).missing]

    def quantized_by_key(
        self, catalog: Catalog, among: NDArray[np.bool_] | slice = slice(None)
    ) -> dict[int, bytes]:
        """For each of these units that has a vector, in the form that `add_quantized` takes."""
        places, numbers = self.vectors_of(catalog).places, self.store.quantized.numbers
        pairs = zip(self._keys_of(catalog)[among].tolist(), places[among].tolist(), strict=True)
        return {key: numbers[place].tobytes() for key, place in pairs if place >= 0}

    def add(self, keys: Collection[int], vectors: NDArray[np.floating]) -> None:
        with self._lock:
            self.store.add(np.fromiter(keys, np.int64), vectors)

    def add_quantized(self, keys: Collection[int], numbers: bytes) -> None:
        rows = np.frombuffer(numbers, np.int8).reshape(len(keys), -1)
        with self._lock:
            self.store.add_quantized(np.fromiter(keys, np.int64), rows)

    def save(self, catalog: Catalog | None = None) -> None:
        """Without a catalog, the latest one says which vectors are worth keeping."""
        with self._lock:
            self._aligned = None
            self.store.save(self._wanted if catalog is None else self._keys_of(catalog))
