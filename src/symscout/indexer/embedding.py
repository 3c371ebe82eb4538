"""Keep a vector for every unit: from the workers, from the store, or embedded when needed."""

from collections.abc import Callable, Iterator
from concurrent.futures import Future
from functools import cached_property, partial

import numpy as np
from numpy.typing import NDArray

from symscout.core.deadline import Deadline
from symscout.core.documents import Documents, documents_of
from symscout.indexer.worker_pool import WorkerPool, result_of
from symscout.models.static import bundled_embedder
from symscout.storage.snapshot import Snapshot
from symscout.storage.store import Store
from symscout.vectors.store import VectorStore
from symscout.vectors.vector_search import UnitVectors, VectorSearch

_TEXTS_PER_TASK = 2048


class Backlog:
    """The texts that one update puts out to be embedded. Any others wait until they are needed."""

    def __init__(self) -> None:
        self.is_wanted = False
        self._texts: dict[int, str] = {}
        self._tasks: list[tuple[list[int], list[str], Future[bytes | None]]] = []

    def add(self, documents: Documents) -> None:
        if self.is_wanted:
            self._texts.update(_texts_by_key(documents))

    def start(self, worker_pool: WorkerPool) -> None:
        every_key = list(self._texts)
        for start in range(0, len(every_key), _TEXTS_PER_TASK):
            keys = every_key[start : start + _TEXTS_PER_TASK]
            texts = [self._texts.pop(key) for key in keys]
            self._tasks.append((keys, texts, worker_pool.submit(partial(_embed, texts))))

    def results(
        self, deadline: Deadline
    ) -> Iterator[tuple[NDArray[np.int64], NDArray[np.float16]]]:
        """The caller works from the last task backwards, until it meets the workers."""
        while self._tasks:
            deadline.check()
            keys, texts, future = self._tasks.pop()
            if rows := _embed(texts) if future.cancel() else result_of(future, deadline):
                vectors = np.frombuffer(rows, np.float16).reshape(len(keys), -1)
                yield np.array(keys, np.int64), vectors


def _embed(texts: list[str]) -> bytes:
    return bundled_embedder().embed(texts).astype(np.float16).tobytes()


class Embeddings:
    def __init__(self, store: Store) -> None:
        self._store = store
        self._in_use = False
        self._aligned: UnitVectors | None = None

    @cached_property
    def _vectors(self) -> VectorStore:
        embedder = bundled_embedder()
        self._in_use = True
        return self._store.vectors(embedder.space, embedder.dimensions)

    def take(self, backlog: Backlog, deadline: Deadline) -> None:
        for keys, vectors in backlog.results(deadline):
            self._vectors.add(keys, vectors)

    def vector_search(
        self, snapshot: Snapshot, read: Callable[[str], str], text: str
    ) -> VectorSearch:
        return VectorSearch(self.complete(snapshot, read), bundled_embedder().embed([text])[0])

    def complete(self, snapshot: Snapshot, read: Callable[[str], str]) -> UnitVectors:
        """Embed the units that have no vector."""
        catalog = snapshot.catalog
        if self._aligned is None or self._aligned.catalog is not catalog:
            places = self._vectors.rows_of(catalog.vector_keys)
            if (is_lacking := places < 0).any():
                keys = catalog.vector_keys[is_lacking]
                lacking = set(keys.tolist())
                for file_row in np.unique(catalog.file_rows[is_lacking]):
                    path = catalog.files[file_row].path
                    documents = documents_of(path, read(path), snapshot.definitions_in(path))
                    self._embed_lacking(documents, lacking)
                places[is_lacking] = self._vectors.rows_of_added(keys)
            self._aligned = UnitVectors(self._vectors, catalog, places)
        return self._aligned

    def _embed_lacking(self, documents: Documents, lacking: set[int]) -> None:
        """An edit leaves most of a file's units as they were, and their vectors are stored."""
        if texts := {key: text for key, text in _texts_by_key(documents) if key in lacking}:
            vectors = bundled_embedder().embed(list(texts.values()))
            self._vectors.add(np.fromiter(texts, np.int64), vectors)
            lacking.difference_update(texts)

    @property
    def has_unsaved(self) -> bool:
        return self._in_use and self._vectors.has_unsaved

    def save(self, snapshot: Snapshot) -> None:
        self._aligned = None
        self._vectors.save(snapshot.catalog.vector_keys)

    def build_index(self) -> None:
        """If there are vectors enough to repay it. It takes long, and needs no workspace's lock."""
        if self._in_use and self._vectors.lacks_index and not self._vectors.has_unsaved:
            self._vectors.build_index()


def _texts_by_key(documents: Documents) -> Iterator[tuple[int, str]]:
    return zip([unit.vector_key for unit in documents.units], documents.texts_to_embed, strict=True)
