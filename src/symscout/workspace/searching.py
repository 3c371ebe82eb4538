"""Run the ranking pipeline for a request, with its settings, its warnings and what was learned."""

from typing import Literal

from symscout.core.errors import invalid_argument
from symscout.core.filters import Filter
from symscout.retrieval.candidates import DEPTH, gather
from symscout.retrieval.query import Query, analyse_query
from symscout.retrieval.ranking import Ranking, rank
from symscout.workspace.context import Context

Mode = Literal["hybrid", "keyword", "vector"]


def read_query(text: str) -> Query:
    if not text.strip():
        raise invalid_argument("The query is empty.")
    return analyse_query(text)


def ranked_units(
    context: Context, query: Query, mode: Mode, only: Filter, wanted: int = 0
) -> Ranking:
    """A few hundred hits, or more if more are `wanted`."""
    if mode == "vector":
        context.require_vectors("Keyword and hybrid mode work without it.")
    blend = context.settings.hybrid_alpha if context.has_vectors else 0.0
    alpha = {"hybrid": blend, "keyword": 0.0, "vector": 1.0}[mode]
    closeness = context.closeness(query.text_to_embed) if alpha and query.terms else None
    admitted = context.index.catalog.admitted(only)
    candidates = gather(context.index, query, closeness, alpha, admitted, max(DEPTH, wanted))

    if not query.terms:
        context.warn("The query has no words; `grep` finds punctuation.")
    elif admitted is not None and not admitted.any():
        context.warn("Nothing in the index passes the filters.")
    elif len(candidates.rows) and not candidates.vocabulary.rarity:
        context.warn("No word of the query occurs in the repository; hits are by meaning alone.")
    learned = context.learned_boosts(query.words, candidates.rows)
    return rank(query, candidates, context.settings, learned)
