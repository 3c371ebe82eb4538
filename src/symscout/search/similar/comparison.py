"""The vectors by which code is compared: the table's, and the model's once it has read all."""

from collections.abc import Callable
from typing import NamedTuple

from symscout.models.interface import Embedder, Vectors
from symscout.models.static import bundled_embedder
from symscout.search.candidates import Rows
from symscout.search.neural.calling import call_model
from symscout.search.neural.model_search import embed_few_pending
from symscout.vectors.combined import FEWEST_UNITS, CombinedVectors
from symscout.vectors.model_vectors import embedder_lease, pending_units
from symscout.vectors.summaries import as_words
from symscout.view.context import Context


class CodeVectors(NamedTuple):
    of_units: Callable[[Rows], Vectors]
    of_text: Callable[[str], Vectors]


def code_vectors(context: Context) -> CodeVectors:
    embeddings = context.services.embeddings
    table = embeddings.complete(context)
    alone = CodeVectors(table.of_units, _by_table)
    is_worth_loading = len(table.places) >= FEWEST_UNITS and embeddings.has_model_vectors
    if not (is_worth_loading and (lease := embedder_lease(context.settings))):
        return alone

    def combine(model: Embedder) -> CodeVectors:
        vectors = embed_few_pending(context, model, lease.choice)
        if len(pending_units(vectors)):
            return alone
        both = CombinedVectors(table, vectors)

        def of_text(text: str) -> Vectors:
            with lease.use(context.deadline):
                return both.of_text(_by_table(text), model.embed_documents([as_words(text)])[0])

        return CodeVectors(both.of_units, of_text)

    return call_model(context, lease, "the embedding model", combine) or alone


def _by_table(text: str) -> Vectors:
    vector: Vectors = bundled_embedder().embed([text])[0]
    return vector
