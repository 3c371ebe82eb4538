"""Run the ranking pipeline for a request, with its settings, its warnings and what was learned."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import partial
from typing import Literal

import numpy as np

from symscout.core import hints
from symscout.core.errors import invalid_argument
from symscout.core.filters import Filter
from symscout.core.settings import Settings
from symscout.core.words import identifiers
from symscout.search.candidates import Candidates, Mask, Stage
from symscout.search.confidence import Confidence, Strength, assess
from symscout.search.gathering import DEPTH, QueryTermStats, gather
from symscout.search.learning import learned_boosts
from symscout.search.neural.model_search import SHORTLIST
from symscout.search.neural.rescoring import Rescorer, reranked
from symscout.search.paging import Entry, hits_to_page
from symscout.search.query import Query, QueryKind, analyse_query
from symscout.search.ranking import Ranking, rank
from symscout.view.context import Context, vectors_are_off
from symscout.view.lookup import symbols_called

Mode = Literal["hybrid", "keyword", "vector"]

_QUERY_REPEATS = 4
_EVEN_BLEND = 0.5


def read_query(text: str) -> Query:
    if not text.strip():
        raise invalid_argument("The query is empty.")
    return analyse_query(text)


def ranked_units(
    context: Context,
    query: Query,
    mode: Mode,
    only: Filter,
    wanted: int = 0,
    rerank: bool | None = None,
) -> Ranking:
    """A few hundred hits, or more if more are `wanted`. `rerank` overrides the setting."""
    return _ranked(context, query, alpha_for(mode, context.settings), only, wanted, rerank)


def paged_units(
    context: Context,
    query: Query,
    mode: Mode,
    only: Filter,
    wanted: int,
    rerank: bool | None = None,
) -> tuple[Ranking, list[Entry[Ranking]]]:
    """The ranking of the first pages, and hits that keep their order however many are `wanted`."""
    rank_at = partial(ranked_units, context, query, mode, only, rerank=rerank)
    first = rank_at(DEPTH)
    return first, hits_to_page(first, rank_at, wanted)


def confidence_in(context: Context, query: Query, ranking: Ranking, only: Filter) -> Confidence:
    """Vectors alone cannot tell how good a match is, so their ranking is judged by a hybrid one."""
    if ranking.candidates.alpha < 1 or not len(ranking.positions):
        return assess(query, ranking)
    hybrid = _ranked(context, query, _EVEN_BLEND, only, 0, rerank=False)
    found = assess(query, hybrid)
    is_doubtful = found.match is Strength.STRONG and hybrid.rows[0] != ranking.rows[0]
    return found._replace(match=Strength.LIKELY) if is_doubtful else found


def _ranked(
    context: Context, query: Query, alpha: float, only: Filter, wanted: int, rerank: bool | None
) -> Ranking:
    settings, admitted = context.settings, context.index.catalog.admitted(only)
    rescorer = Rescorer(context, query, alpha)
    candidates = find_candidates(context, query, rescorer, admitted, wanted)
    for caveat in caveats(query, [candidates], [admitted]):
        context.warn(caveat)
    added = learned_boosts(context, query.words, candidates.rows) | rescorer.additions(candidates)
    ranking = rank(query, candidates, settings, added)
    if (settings.reranker_enabled if rerank is None else rerank) and len(ranking.positions) > 1:
        correction = reranked(context, query, ranking, must_wait=bool(rerank))
        if correction is not None:
            return rank(query, candidates, settings, added | {"reranker": correction})
    return ranking


def alpha_for(mode: Mode, settings: Settings) -> float:
    """The share of the evidence that comes from vectors."""
    has_vectors = settings.embeddings_backend != "none"
    if mode == "vector" and not has_vectors:
        raise vectors_are_off("Keyword and hybrid mode work without it.")
    blend = settings.hybrid_alpha if has_vectors else 0.0
    return {"hybrid": blend, "keyword": 0.0, "vector": 1.0}[mode]


def find_candidates(
    context: Context,
    query: Query,
    rescorer: Rescorer,
    admitted: Mask | None,
    wanted: int,
    term_stats: QueryTermStats | None = None,
    shortlist: int = SHORTLIST,
) -> Candidates:
    """With a model, the best `shortlist` of them are embedded now if they have not been."""
    text, alpha, depth = query.text_to_embed, rescorer.alpha, max(DEPTH, wanted)
    if rescorer.draft:
        # Repeated, the query keeps its share beside the longer draft.
        text = f"{text}\n" * _QUERY_REPEATS + rescorer.draft
    extra = rescorer.extra_candidates(depth, admitted)
    uses_vectors = alpha and query.terms and context.has_vectors
    vector_search = context.vector_search(text) if uses_vectors else None
    named = _named_keys(context, query)
    found = gather(
        context.index,
        query,
        vector_search,
        alpha,
        admitted,
        depth,
        term_stats,
        extra,
        named,
        text_of=context.text,
    )
    if not (model := rescorer.model) or not len(found.rows):
        return found
    best = np.empty(0, np.intp)
    if not (model.covers_source and model.is_embedded(found.rows).all()):
        ranking = rank(query, found, context.settings, {})
        best, found.signals_without_model = ranking.rows[:shortlist], ranking.signals
    if (cosines := model.cosines(found.rows, best)) is None:
        return found
    stage = Stage.CORPUS if model.covers_source else Stage.SHORTLIST
    return replace(
        found,
        model_cosines=cosines,
        close_cosine=model.close_cosine,
        has_default_model=model.is_default,
        stage=stage,
    )


def _named_keys(context: Context, query: Query) -> list[int]:
    """The symbols that a name with a package, parameters or a place stands for."""
    if query.kind is not QueryKind.IDENTIFIER or len(identifiers(query.text)) < 2:
        return []
    return [symbol.key for symbol in symbols_called(context, query.text)]


def caveats(
    query: Query, found: Sequence[Candidates], admitted: Sequence[Mask | None]
) -> Iterator[str]:
    """Why there are no hits, or only doubtful ones. Each list has an item for each repository."""
    if not query.terms:
        yield f"The query has no words; {hints.call('search_text')} finds punctuation."
    elif all(mask is not None and not mask.any() for mask in admitted):
        yield "Nothing in the index passes the filters."
    elif any(len(each.rows) and not each.vocabulary.rarity for each in found):
        where = "the repository" if len(found) == 1 else "any repository searched"
        yield f"No word of the query occurs in {where}; hits are by meaning alone."
