"""Signals from the transformer. They are zero in a search that has none."""

from symscout.search.candidates import Candidates
from symscout.search.query import Query
from symscout.search.signals.registry import Evidence, Values, signal


@signal("the transformer finds it close in meaning", Evidence.MODEL, least=1)
def model_meaning(query: Query, candidates: Candidates) -> Values:
    return candidates.model_similarity


@signal("the transformer finds something in its file close in meaning", Evidence.MODEL)
def file_model_meaning(query: Query, candidates: Candidates) -> Values:
    return candidates.best_by_file(candidates.model_similarity)[candidates.file_rows]
