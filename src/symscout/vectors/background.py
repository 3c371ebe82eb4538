"""Embed a repository with a model, a step at a time, the important files first."""

import time

import numpy as np

from symscout.core.deadline import Deadline
from symscout.core.errors import unavailable
from symscout.core.settings import Settings
from symscout.system.processes import usable_cores
from symscout.vectors.embeddings import Embeddings
from symscout.vectors.model_vectors import (
    by_importance,
    embed,
    embedder_lease,
    pending_units,
    wanted_units,
)
from symscout.vectors.source import IndexedSource, Step
from symscout.vectors.space import VectorSpace
from symscout.vectors.summaries import summaries_of

# A query may have to wait for a step, so steps are sized to take about this long.
_STEP_SECONDS = 1.0
_FEWEST_TEXTS, _MOST_TEXTS = 2, 4096
_SAVE_SECONDS = 30


class BackgroundEmbedding:
    label = "Embedding"

    def __init__(self, embeddings: Embeddings) -> None:
        self._embeddings = embeddings
        self._space: VectorSpace | None = None
        self._batch = _FEWEST_TEXTS
        self._saved_at = time.monotonic()

    def prepare(self, settings: Settings, deadline: Deadline) -> bool:
        lease = embedder_lease(settings)
        return lease is not None and lease.wait(deadline) is not None

    def next_step(self, source: IndexedSource) -> Step | None:
        catalog = source.index.catalog
        if not (lease := embedder_lease(source.settings)):
            return None
        embedder = lease.wait(source.deadline)
        space = self._space = self._embeddings.of(embedder)
        if not len(pending := pending_units(space.vectors_of(catalog))):
            return None
        texts = summaries_of(source, by_importance(catalog, pending)[: self._batch])

        def work(deadline: Deadline, is_awaited: bool) -> None:
            threads = usable_cores() if is_awaited else max(usable_cores() // 2, 1)
            with lease.use(deadline):
                started = time.monotonic()
                embed(embedder, space, texts, threads, is_urgent=is_awaited)
            pace = _STEP_SECONDS / max(time.monotonic() - started, _STEP_SECONDS / 4)
            self._batch = int(np.clip(self._batch * pace, _FEWEST_TEXTS, _MOST_TEXTS))
            if time.monotonic() - self._saved_at > _SAVE_SECONDS:
                self.save()

        total = int(wanted_units(catalog).sum())
        return Step(work, total - len(pending), total)

    def save(self) -> None:
        self._saved_at = time.monotonic()
        if self._space and self._space.store.has_unsaved:
            # This may take seconds, during which a search must not be kept from the vectors.
            self._space.store.prepare_to_save()
            try:
                self._space.save()
            except OSError as error:
                raise unavailable(f"Cannot store the vectors: {error}.") from None
