"""Embed every unit with a model, a step at a time, the important ones first."""

import time

import numpy as np
from numpy.typing import NDArray

from symscout.core.deadline import Deadline
from symscout.core.errors import unavailable
from symscout.core.settings import Settings
from symscout.models.choices import embedder_choice
from symscout.models.interface import Embedder
from symscout.models.loading import load_embedder
from symscout.models.model_cache import ModelLease, lease_model
from symscout.storage.catalog import Catalog
from symscout.vectors.embeddings import Embeddings
from symscout.vectors.source import IndexedSource, Step, texts_to_embed
from symscout.vectors.space import VectorSpace

# A query that needs the model waits for a step, so steps are sized to take about this long.
_STEP_SECONDS = 1.0
_FEWEST_TEXTS, _MOST_TEXTS = 2, 4096
_SAVE_SECONDS = 30


def embedder_lease(settings: Settings) -> ModelLease[Embedder] | None:
    choice = embedder_choice(settings)
    return lease_model(load_embedder, choice) if choice else None


def by_importance(catalog: Catalog, rows: NDArray[np.intp]) -> NDArray[np.intp]:
    """The project's own source first, and there by PageRank."""
    return np.asarray(rows[np.lexsort((-catalog.centrality[rows], catalog.roles[rows] > 0))])


class BackgroundEmbedding:
    def __init__(self, embeddings: Embeddings) -> None:
        self._embeddings = embeddings
        self._space: VectorSpace | None = None
        self._batch = _FEWEST_TEXTS
        self._saved_at = time.monotonic()

    def prepare(self, settings: Settings, deadline: Deadline) -> bool:
        lease = embedder_lease(settings)
        return lease is not None and lease.wait(deadline) is not None

    def next_step(self, source: IndexedSource) -> Step | None:
        lease, catalog = embedder_lease(source.settings), source.index.catalog
        assert lease
        embedder = lease.wait(source.deadline)
        space = self._space = self._embeddings.of(embedder)
        if not len(missing := space.vectors_of(catalog).missing):
            return None
        by_file = texts_to_embed(source, by_importance(catalog, missing)[: self._batch])
        texts = {key: text for texts in by_file for key, text in texts.items()}

        def work(deadline: Deadline) -> None:
            with lease.use(deadline):
                started = time.monotonic()
                vectors = embedder.embed_documents(list(texts.values()))
            pace = _STEP_SECONDS / max(time.monotonic() - started, _STEP_SECONDS / 4)
            self._batch = int(np.clip(self._batch * pace, _FEWEST_TEXTS, _MOST_TEXTS))
            space.add(texts, vectors)
            if time.monotonic() - self._saved_at > _SAVE_SECONDS:
                self.save()

        return Step(work, len(catalog.keys) - len(missing), len(catalog.keys))

    def save(self) -> None:
        self._saved_at = time.monotonic()
        try:
            if self._space:
                self._space.save()
        except OSError as error:
            raise unavailable(f"Cannot store the vectors: {error}.") from None
