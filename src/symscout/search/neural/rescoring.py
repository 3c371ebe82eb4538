"""Ask the models about a query: the embedder, the language model and the reranker."""

from collections.abc import Callable
from functools import lru_cache, partial

import numpy as np

from symscout.models.choices import reranker_choice
from symscout.models.interface import Embedder, Generator, Vectors
from symscout.models.loading import load_reranker
from symscout.models.model_cache import ModelLease, lease_model
from symscout.search.candidates import Candidates, Mask, Rows, Scores
from symscout.search.intents import is_about_a_name
from symscout.search.neural import corrections
from symscout.search.neural.calling import call_model
from symscout.search.neural.model_search import ModelSearch
from symscout.search.query import Query, QueryKind
from symscout.search.ranking import Ranking
from symscout.vectors.descriptions import generator_lease
from symscout.vectors.model_vectors import embedder_lease
from symscout.vectors.summaries import as_words
from symscout.view.context import Context

_MOST_EXTRA_CANDIDATES, _LEAST_DESCRIPTION_MATCH = 20, 0.4
_RERANKED, _MOST_PASSAGE_CHARS, _MOST_QUERY_CHARS = 10, 1200, 600
_DRAFT = "Write a few lines of code, with no explanation, for this: {}"
_DRAFT_TOKENS = 64


class Rescorer:
    """What the models make of one query. A name needs none of them, and never waits for one."""

    def __init__(
        self,
        context: Context,
        query: Query,
        alpha: float,
        query_vectors: dict[str, Vectors] | None = None,
    ) -> None:
        """A search of several repositories shares its `query_vectors`, so that it embeds once."""
        self._context, self._query, self.alpha = context, query, alpha
        self._query_vectors = {} if query_vectors is None else query_vectors
        settings, describer = context.settings, context.services.describer
        # Code as a language model would write it for the query.
        self.draft = ""
        self.model: ModelSearch | None = None
        self._matches: Scores | None = None
        is_prose = alpha and query.terms and not _is_name(context, query)
        if is_prose and settings.hyde_enabled and query.kind is not QueryKind.REPORT:
            writer = generator_lease(settings)
            self.draft = (
                call_model(context, writer, "HyDE", lambda _: _draft(writer, query.text)) or ""
            )
        if is_prose and (lease := embedder_lease(settings)):
            self.model = call_model(
                context, lease, "the embedding model", partial(self._search, lease)
            )
        if settings.descriptions_enabled:
            if failure := generator_lease(settings).failure:
                context.warn(f"No new descriptions are being written. {failure}")
            self._matches = describer.matches(
                context.index, query.words, query.text_to_embed, alpha
            )

    def _embed_query(self, model: Embedder) -> Vectors:
        if (vector := self._query_vectors.get(model.space)) is None:
            vector = self._query_vectors[model.space] = model.embed_query(
                self._query.text_for_model
            )
        if self.draft:
            vector = vector + model.embed_documents([as_words(self.draft)])[0]
        return vector

    def _search(self, lease: ModelLease[Embedder], model: Embedder) -> ModelSearch | None:
        search = ModelSearch(self._context, lease, model, partial(self._embed_query, model))
        if not search.is_ready:
            self._context.warn(
                f"This is without {model.name}, which has embedded {search.embedded_share:.0%} of "
                "the repository; `symscout index --wait` finishes the work."
            )
        return search if search.is_ready else None

    def extra_candidates(self, count: int, admitted: Mask | None) -> list[Callable[[], Rows]]:
        """Start looking for units that should be candidates, whatever their words."""
        searches = [self.model.start_nearest(count, admitted)] if self.model else []
        if self._matches is not None:
            searches.append(partial(_best, self._matches, admitted, _LEAST_DESCRIPTION_MATCH))
        return searches

    def additions(self, candidates: Candidates) -> dict[str, Scores]:
        if self._matches is None:
            return {}
        matches = self._matches[candidates.rows]
        return {"description": corrections.description_gain(candidates, matches)}


def _is_name(context: Context, query: Query) -> bool:
    if query.kind is QueryKind.IDENTIFIER:
        return True
    return query.intent is not None and is_about_a_name(context.index, query.intent)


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
