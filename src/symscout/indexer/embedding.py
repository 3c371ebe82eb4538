"""Keep a vector for every unit: from the workers, from the store, or embedded when needed."""

from collections.abc import Callable
from concurrent.futures import Future, wait
from functools import cached_property

import numpy as np
from numpy.typing import NDArray

from symscout.core.deadline import Deadline
from symscout.core.documents import Documents, documents_of
from symscout.models.static import bundled_embedder
from symscout.storage.catalog import Catalog
from symscout.storage.snapshot import Snapshot
from symscout.storage.store import Store
from symscout.storage.vectors import VectorStore


class Backlog:
    """The texts that one update hands to its workers. Any others are embedded when needed."""

    def __init__(self, is_wanted: bool) -> None:
        self._is_wanted = is_wanted
        self._texts: dict[int, str] = {}
        self.keys: list[int] = []
        self._shares: list[Future[bytes]] = []

    def add(self, documents: Documents) -> None:
        if self._is_wanted:
            keys = [unit.vector_key for unit in documents.units]
            self._texts.update(zip(keys, documents.texts_to_embed, strict=True))

    def start(self, embed: Callable[[list[str]], list[Future[bytes]]]) -> None:
        texts, self._texts = self._texts, {}
        self.keys, self._shares = list(texts), embed(list(texts.values()))

    def vectors(self, deadline: Deadline) -> bytes:
        """A float16 row for each key; nothing if a worker has died."""
        while wait(self._shares, timeout=0.05).not_done:
            deadline.check()
        shares = [share.result() for share in self._shares]
        return b"".join(shares) if all(shares) else b""


class Embeddings:
    def __init__(self, store: Store) -> None:
        self._store = store
        self._in_use = False
        self._aligned: tuple[Catalog, NDArray[np.intp]] | None = None

    @cached_property
    def _vectors(self) -> VectorStore:
        self._in_use = True
        embedder = bundled_embedder()
        return self._store.vectors(embedder.space, embedder.dimensions)

    def take(self, backlog: Backlog, deadline: Deadline) -> None:
        if vectors := backlog.vectors(deadline):
            keys = np.array(backlog.keys, np.int64)
            self._vectors.add(keys, np.frombuffer(vectors, np.float16).reshape(len(keys), -1))

    def similarities(
        self, snapshot: Snapshot, read: Callable[[str], str], text: str
    ) -> NDArray[np.float32]:
        """The cosine between a text and each unit of the catalog."""
        rows = self.complete(snapshot, read)
        return np.asarray(self._vectors.matrix @ bundled_embedder().embed([text])[0])[rows]

    def unit_vectors(
        self, snapshot: Snapshot, read: Callable[[str], str], rows: NDArray[np.intp]
    ) -> NDArray[np.float32]:
        """For these rows of the catalog, vectors of length 1, or 0 where no word is known."""
        places = self.complete(snapshot, read)[rows]
        vectors = self._vectors.matrix[places]
        # They were rounded for storage.
        vectors /= np.maximum(np.linalg.norm(vectors, axis=1, keepdims=True), 1e-9)
        return vectors

    def complete(self, snapshot: Snapshot, read: Callable[[str], str]) -> NDArray[np.intp]:
        """Embed the units that have no vector, and give every unit's row in the matrix."""
        catalog = snapshot.catalog
        if self._aligned is None or self._aligned[0] is not catalog:
            missing = self._vectors.rows_of(catalog.vector_keys) < 0
            for file_row in np.unique(catalog.file_rows[missing]):
                path = catalog.files[file_row].path
                documents = documents_of(path, read(path), snapshot.definitions_in(path))
                vectors = bundled_embedder().embed(documents.texts_to_embed)
                self._vectors.add(_keys(documents), vectors)
            self._aligned = catalog, self._vectors.rows_of(catalog.vector_keys)
        return self._aligned[1]

    @property
    def has_unsaved(self) -> bool:
        return self._in_use and self._vectors.has_unsaved

    def save(self, snapshot: Snapshot) -> None:
        self._aligned = None
        self._vectors.save(snapshot.catalog.vector_keys)


def _keys(documents: Documents) -> NDArray[np.int64]:
    return np.array([unit.vector_key for unit in documents.units], np.int64)
