"""Ask the chosen models about a query. One that is not ready costs a warning, never the answer."""

from collections.abc import Callable
from functools import lru_cache
from typing import NamedTuple, TypeVar

import numpy as np

from symscout.core.errors import ErrorCode, SymscoutError
from symscout.models.choices import reranker_choice
from symscout.models.interface import Embedder, Generator, Vectors
from symscout.models.loading import load_reranker
from symscout.models.model_cache import ModelLease, lease_model
from symscout.search.candidates import Candidates, Mask, Rows, Scores
from symscout.search.neural import corrections
from symscout.search.query import Query, QueryKind
from symscout.search.ranking import Ranking
from symscout.vectors.background import embedder_lease
from symscout.vectors.descriptions import generator_lease
from symscout.vectors.vector_search import VectorSearch
from symscout.view.context import Context

M = TypeVar("M")
T = TypeVar("T")

_MOST_EXTRA_CANDIDATES, _LEAST_DESCRIPTION_MATCH = 20, 0.4
_RERANKED, _MOST_PASSAGE_CHARS, _MOST_QUERY_CHARS = 10, 1200, 600
_DRAFT = "Write a few lines of code, with no explanation, for this: {}"
_DRAFT_TOKENS = 64


class Cosines(NamedTuple):
    """For each unit of the catalog."""

    values: Scores
    is_embedded: Mask


def call_model(
    context: Context,
    lease: ModelLease[M],
    what: str,
    ask: Callable[[M], T],
    *,
    must_wait: bool = False,
) -> T | None:
    """In the daemon, only a request that `insist`s waits for a model to load."""
    if lease.is_loading and not (must_wait or context.services.waits_for_models):
        context.warn(f"This is without {what}, which is still loading.")
        return None
    try:
        with lease.use(context.deadline) as model:
            return ask(model)
    except SymscoutError as error:
        if error.code is not ErrorCode.MODEL_UNAVAILABLE:
            raise
        context.warn(f"This is without {what}. {error}")
        return None


class Rescorer:
    def __init__(self, context: Context, query: Query, alpha: float) -> None:
        self._context, self._query = context, query
        settings, describer = context.settings, context.services.describer
        # Code as a language model would write it for the query.
        self.draft = ""
        self._cosines: Cosines | None = None
        self._matches: Scores | None = None
        if alpha and query.terms and settings.hyde_enabled and query.kind is QueryKind.PROSE:
            lease = generator_lease(settings)
            self.draft = (
                call_model(context, lease, "HyDE", lambda _: _draft(lease, query.text)) or ""
            )
        if alpha and query.terms and (chosen := embedder_lease(settings)):
            self._cosines = call_model(context, chosen, "the chosen embedder", self._compare)
        if settings.descriptions_enabled:
            if failure := generator_lease(settings).failure:
                context.warn(f"No new descriptions are being written. {failure}")
            self._matches = describer.matches(
                context.index, query.words, query.text_to_embed, alpha
            )

    def _compare(self, embedder: Embedder) -> Cosines:
        context, catalog = self._context, self._context.index.catalog
        vector: Vectors = embedder.embed_query(self._query.text_to_embed)
        if self.draft:
            vector = vector + embedder.embed_documents([self.draft])[0]
        vectors = context.services.embeddings.of(embedder).vectors_of(catalog)
        cosines = Cosines(VectorSearch(vectors, vector).of_all.astype(float), vectors.places >= 0)
        if (done := np.count_nonzero(cosines.is_embedded)) < len(catalog.keys):
            context.warn(
                f"{embedder.name} has embedded {done:,} of {len(catalog.keys):,} units, and the "
                "bundled model covers the rest; `index --wait` finishes the work."
            )
        return cosines

    def extra_candidates(self, admitted: Mask | None) -> Rows:
        """Units that should be candidates, whatever the first stage makes of them."""
        lists = [np.empty(0, np.intp)]
        # While only some are embedded, only those could get in this way.
        if self._cosines is not None and self._cosines.is_embedded.all():
            lists.append(_best(self._cosines.values, admitted, 0))
        if self._matches is not None:
            lists.append(_best(self._matches, admitted, _LEAST_DESCRIPTION_MATCH))
        return np.concatenate(lists)

    def additions(self, candidates: Candidates) -> dict[str, Scores]:
        found, rows = {}, candidates.rows
        if self._cosines is not None:
            values, is_embedded = self._cosines
            correction = corrections.embedder_correction(
                candidates, values[rows], is_embedded[rows]
            )
            found["chosen_embedder"] = correction
        if self._matches is not None:
            found["description"] = corrections.description_gain(candidates, self._matches[rows])
        return found


def reranked(context: Context, query: Query, ranking: Ranking, *, must_wait: bool) -> Scores | None:
    """For each candidate, the cross-encoder's correction. It reads only the best few."""
    catalog, rows = context.index.catalog, ranking.rows[:_RERANKED].tolist()
    passages = []
    for row, symbol in zip(rows, context.index.symbols_of_units(rows), strict=True):
        source = context.source(symbol.path, catalog.start_lines[row], catalog.end_lines[row])
        passages.append(f"{symbol.id}\n{source}"[:_MOST_PASSAGE_CHARS])
    lease, text = lease_model(load_reranker, reranker_choice(context.settings)), query.text
    scores = call_model(
        context,
        lease,
        "the reranker",
        lambda m: m.score(text[:_MOST_QUERY_CHARS], passages),
        must_wait=must_wait,
    )
    if scores is None:
        return None
    correction = np.zeros(len(ranking.candidates.rows))
    correction[ranking.positions[:_RERANKED]] = corrections.reranker_correction(scores)
    return correction


@lru_cache(maxsize=64)
def _draft(lease: ModelLease[Generator], query: str) -> str:
    """Remembered, for a second page or an explanation asks again."""
    assert lease.model
    return lease.model.reply(_DRAFT.format(query), _DRAFT_TOKENS)


def _best(scores: Scores, admitted: Mask | None, least: float) -> Rows:
    rows = np.flatnonzero((scores > least) & (True if admitted is None else admitted))
    return np.asarray(rows[(-scores[rows]).argsort()[:_MOST_EXTRA_CANDIDATES]])
