"""Run the ranking pipeline for a request, with its settings, its warnings and what was learned."""

from collections.abc import Iterator, Sequence
from typing import Literal

from symscout.core.errors import invalid_argument
from symscout.core.filters import Filter
from symscout.core.settings import Settings
from symscout.search.candidates import DEPTH, Candidates, Mask, QueryTermStats, gather
from symscout.search.learning import learned_boosts
from symscout.search.neural.rescoring import Rescorer, reranked
from symscout.search.query import Query, analyse_query
from symscout.search.ranking import Ranking, rank
from symscout.view.context import Context, vectors_are_off

Mode = Literal["hybrid", "keyword", "vector"]

_QUERY_REPEATS = 4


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
    settings = context.settings
    alpha, admitted = alpha_for(mode, settings), context.index.catalog.admitted(only)
    rescorer = Rescorer(context, query, alpha)
    candidates = find_candidates(context, query, alpha, admitted, wanted, rescorer=rescorer)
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
    alpha: float,
    admitted: Mask | None,
    wanted: int,
    term_stats: QueryTermStats | None = None,
    rescorer: Rescorer | None = None,
) -> Candidates:
    text = query.text_to_embed
    if rescorer and rescorer.draft:
        # Repeated, the query keeps its share beside the longer draft.
        text = f"{text}\n" * _QUERY_REPEATS + rescorer.draft
    uses_vectors = alpha and query.terms and context.has_vectors
    vector_search = context.vector_search(text) if uses_vectors else None
    depth, extra_candidates = (
        max(DEPTH, wanted),
        rescorer.extra_candidates(admitted) if rescorer else None,
    )
    return gather(
        context.index, query, vector_search, alpha, admitted, depth, term_stats, extra_candidates
    )


def caveats(
    query: Query, found: Sequence[Candidates], admitted: Sequence[Mask | None]
) -> Iterator[str]:
    """Why there are no hits, or only doubtful ones. Each list has an item for each repository."""
    if not query.terms:
        yield "The query has no words; `grep` finds punctuation."
    elif all(mask is not None and not mask.any() for mask in admitted):
        yield "Nothing in the index passes the filters."
    elif any(len(each.rows) and not each.vocabulary.rarity for each in found):
        where = "the repository" if len(found) == 1 else "any repository"
        yield f"No word of the query occurs in {where}; hits are by meaning alone."
