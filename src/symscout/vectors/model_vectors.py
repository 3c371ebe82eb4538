"""The vectors of a chosen embedder, which fill in behind the bundled model's."""

import threading
import time
from typing import TYPE_CHECKING, NamedTuple

import numpy as np
from numpy.typing import NDArray

from symscout.core.deadline import Deadline
from symscout.core.documents import documents_of
from symscout.core.errors import unavailable
from symscout.core.settings import Settings
from symscout.models.choices import embedder_choice
from symscout.models.interface import Embedder, Vectors
from symscout.models.loading import load_embedder
from symscout.models.model_cache import ModelLease, lease_model
from symscout.storage.catalog import Catalog
from symscout.storage.store import Store
from symscout.vectors.quantization import as_query
from symscout.vectors.store import VectorStore
from symscout.workspace.background_tasks import Step

if TYPE_CHECKING:
    from symscout.view.context import Context

# A query that needs the model waits for a step, so steps are sized to take about this long.
_STEP_SECONDS = 1.0
_FEWEST_TEXTS, _MOST_TEXTS = 2, 4096
_SAVE_SECONDS = 30


class Cosines(NamedTuple):
    """For each unit of the catalog."""

    values: NDArray[np.float64]
    is_embedded: NDArray[np.bool_]


def embedder_lease(settings: Settings) -> ModelLease[Embedder] | None:
    choice = embedder_choice(settings)
    return lease_model(load_embedder, choice) if choice else None


def by_importance(catalog: Catalog, rows: NDArray[np.intp]) -> NDArray[np.intp]:
    """The project's own source first, and there by PageRank."""
    return np.asarray(rows[np.lexsort((-catalog.centrality[rows], catalog.roles[rows] > 0))])


class ChosenVectors:
    def __init__(self, store: Store) -> None:
        self._store = store
        self._lock = threading.Lock()
        # By space: each model has a table and a folder of its own.
        self._tables: dict[str, VectorStore] = {}
        self._wanted = np.empty(0, np.int64)
        self._batch = _FEWEST_TEXTS
        self._saved_at = time.monotonic()

    def count(self, embedder: Embedder, catalog: Catalog) -> int:
        with self._lock:
            return int(np.count_nonzero(self._places(embedder, catalog) >= 0))

    def cosines(self, embedder: Embedder, catalog: Catalog, query: Vectors) -> Cosines:
        with self._lock:
            places = self._places(embedder, catalog)
            values = np.append(self._tables[embedder.space].quantized.cosines(as_query(query)), 0.0)
        return Cosines(values[places], places >= 0)

    def _places(self, embedder: Embedder, catalog: Catalog) -> NDArray[np.intp]:
        if embedder.space not in self._tables:
            table = self._store.chosen_vectors(embedder.space, embedder.dimensions)
            self._tables[embedder.space] = table
        self._wanted = catalog.vector_keys
        return self._tables[embedder.space].rows_of(catalog.vector_keys)

    def prepare(self, settings: Settings, deadline: Deadline) -> bool:
        lease = embedder_lease(settings)
        return lease is not None and lease.wait(deadline) is not None

    def next_step(self, context: "Context") -> Step | None:
        lease, catalog = embedder_lease(context.settings), context.index.catalog
        assert lease
        embedder = lease.wait(context.deadline)
        with self._lock:
            missing = np.flatnonzero(self._places(embedder, catalog) < 0)
        if not len(missing):
            return None
        texts = _texts(context, by_importance(catalog, missing)[: self._batch])

        def work(deadline: Deadline) -> None:
            with lease.use(deadline):
                started = time.monotonic()
                vectors = embedder.embed_documents(list(texts.values()))
            pace = _STEP_SECONDS / max(time.monotonic() - started, _STEP_SECONDS / 4)
            self._batch = int(np.clip(self._batch * pace, _FEWEST_TEXTS, _MOST_TEXTS))
            with self._lock:
                self._tables[embedder.space].add(np.array(list(texts), np.int64), vectors)
            if time.monotonic() - self._saved_at > _SAVE_SECONDS:
                self.save()

        return Step(work, len(catalog.keys) - len(missing), len(catalog.keys))

    def save(self) -> None:
        with self._lock:
            self._saved_at = time.monotonic()
            try:
                for table in self._tables.values():
                    table.save(self._wanted)
            except OSError as error:
                raise unavailable(
                    f"Cannot store vectors in {self._store.folder}: {error}."
                ) from None


def _texts(context: "Context", rows: NDArray[np.intp]) -> dict[int, str]:
    """By vector key, so that equal texts are embedded once."""
    catalog, found = context.index.catalog, dict[int, str]()
    for file_row in np.unique(catalog.file_rows[rows]):
        path = catalog.files[file_row].path
        documents = documents_of(path, context.text(path), context.index.definitions_in(path))
        keys = (unit.vector_key for unit in documents.units)
        found |= dict(zip(keys, documents.texts_to_embed, strict=True))
    return {key: found[key] for key in catalog.vector_keys[rows].tolist()}
