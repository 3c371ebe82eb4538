"""One query's use of the transformer: the nearest units, and a cosine for the best candidates."""

import math
from collections.abc import Callable
from functools import cache
from typing import TypeVar

import numpy as np

from symscout.models import default_model
from symscout.models.interface import Embedder, ModelChoice, Vectors
from symscout.models.model_cache import ModelLease
from symscout.models.presets import ONNX, STATIC, preset_behind
from symscout.search.candidates import Mask, Rows, Scores
from symscout.search.neural.calling import call_model
from symscout.system.processes import usable_cores
from symscout.system.threads import overlapped
from symscout.vectors.model_vectors import covers_source, embed, embedded_share, pending_units
from symscout.vectors.summaries import summaries_of
from symscout.vectors.vector_search import UnitVectors, VectorSearch
from symscout.view.context import Context

T = TypeVar("T")

# About as many as two cores embed in a quarter of a second.
SHORTLIST = 48
_QUICK_BACKENDS = (ONNX, STATIC)
_FEW_FOR_A_LARGE_MODEL = 4
_MOST_THREADS = 4
_LEAST_COSINE = 1e-6
_NONE = np.empty(0, np.intp)


class ModelSearch:
    def __init__(
        self,
        context: Context,
        lease: ModelLease[Embedder],
        model: Embedder,
        embed_query: Callable[[], Vectors],
    ) -> None:
        self._context, self._lease, self._embed_query = context, lease, cache(embed_query)
        self._start = overlapped if model.is_thread_safe else cache
        self._is_quick = lease.choice.backend in _QUICK_BACKENDS
        self._vectors = embed_few_pending(context, model, lease.choice)
        preset = preset_behind(model.name)
        self.close_cosine = preset.close_cosine if preset else math.inf
        self.is_default = preset is not None and preset.name == default_model.NAME
        self.covers_source = covers_source(self._vectors)

    @property
    def is_ready(self) -> bool:
        """A large model is too slow for a shortlist, so it reads only in the background."""
        return self._is_quick or self.covers_source

    @property
    def embedded_share(self) -> float:
        return embedded_share(self._vectors)

    def start_nearest(self, count: int, admitted: Mask | None) -> Callable[[], Rows]:
        """The model works while the caller searches by other means, and then asks for the units.

        There are none until the source is covered, so that earlier searches cannot sway this one.
        """

        def nearest() -> Rows:
            search = VectorSearch(self._vectors, self._embed_query())
            return search.nearest(count, _LEAST_COSINE, admitted) if self.covers_source else _NONE

        started = self._start(nearest)
        return lambda: _NONE if (rows := self._call(lambda _: started())) is None else rows

    def is_embedded(self, rows: Rows) -> Mask:
        return np.asarray(self._vectors.places[rows] >= 0)

    def cosines(self, rows: Rows, shortlist: Rows) -> Scores | None:
        """For these rows of the catalog, or NaN. The shortlist is embedded first, and kept."""
        if (query := self._call(lambda _: self._embed_query())) is None:
            return None
        missing = shortlist[~self.is_embedded(shortlist)]
        if len(missing := missing if self._is_quick else missing[:_FEW_FOR_A_LARGE_MODEL]):
            if (vectors := self._call(lambda model: _embed(self._context, model, missing))) is None:
                return None
            self._vectors = vectors
        is_known = self.is_embedded(rows) if self.covers_source else np.isin(rows, shortlist)
        cosines = np.full(len(rows), np.nan)
        cosines[is_known] = VectorSearch(self._vectors, query).of_units(rows[is_known])
        return cosines

    def _call(self, ask: Callable[[Embedder], T]) -> T | None:
        return call_model(self._context, self._lease, "the embedding model", ask)


def embed_few_pending(context: Context, model: Embedder, choice: ModelChoice) -> UnitVectors:
    """So a small repository, and a large one after an edit, are searched whole at once."""
    vectors = context.services.embeddings.of(model).vectors_of(context.index.catalog)
    pending = pending_units(vectors)
    few = 2 * SHORTLIST if choice.backend in _QUICK_BACKENDS else _FEW_FOR_A_LARGE_MODEL
    return _embed(context, model, pending) if 0 < len(pending) <= few else vectors


def _embed(context: Context, model: Embedder, rows: Rows) -> UnitVectors:
    space = context.services.embeddings.of(model)
    embed(model, space, summaries_of(context, rows), min(usable_cores(), _MOST_THREADS))
    return space.vectors_of(context.index.catalog)
