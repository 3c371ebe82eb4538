"""Embed the units of a large update with the bundled table, in the parser processes."""

from concurrent.futures import Future
from functools import partial

import numpy as np

from symscout.core.deadline import Deadline
from symscout.core.documents import Documents
from symscout.indexer.worker_pool import WorkerPool, result_of
from symscout.models.static import bundled_embedder
from symscout.vectors.embeddings import Embeddings

_TEXTS_PER_TASK = 2048


class EmbeddingQueue:
    """The texts that one update sends to workers to embed. Others wait until they are needed."""

    def __init__(self) -> None:
        self.is_wanted = False
        self._texts: dict[int, str] = {}
        self._tasks: list[tuple[list[int], list[str], Future[bytes | None]]] = []

    def add(self, documents: Documents) -> None:
        if self.is_wanted:
            self._texts.update(documents.texts_by_key())

    def start(self, worker_pool: WorkerPool) -> None:
        every_key = list(self._texts)
        for start in range(0, len(every_key), _TEXTS_PER_TASK):
            keys = every_key[start : start + _TEXTS_PER_TASK]
            texts = [self._texts.pop(key) for key in keys]
            self._tasks.append((keys, texts, worker_pool.submit(partial(_embed, texts))))

    def finish(self, embeddings: Embeddings, deadline: Deadline) -> None:
        """The caller works from the last task backwards, until it meets the workers."""
        while self._tasks:
            deadline.check()
            keys, texts, future = self._tasks.pop()
            if rows := _embed(texts) if future.cancel() else result_of(future, deadline):
                vectors = np.frombuffer(rows, np.float16).reshape(len(keys), -1)
                embeddings.bundled.add(keys, vectors)


def _embed(texts: list[str]) -> bytes:
    return bundled_embedder().embed(texts).astype(np.float16).tobytes()
