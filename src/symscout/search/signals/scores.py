"""Signals from the two searches, for the unit and for its file."""

import numpy as np

from symscout.search.candidates import Candidates
from symscout.search.query import Query
from symscout.search.signals.registry import Evidence, Values, relative, signal


@signal("ranks high by keyword and by meaning (reciprocal rank fusion)", least=1)
def fusion(query: Query, candidates: Candidates) -> Values:
    return candidates.fusion


@signal("holds the query's words (BM25)", Evidence.WORDS)
def keywords(query: Query, candidates: Candidates) -> Values:
    return relative(candidates.keyword, candidates.pool_scores.keyword)


@signal("its file as a whole holds the query's words", Evidence.WORDS)
def file_keywords(query: Query, candidates: Candidates) -> Values:
    return relative(candidates.file_keyword, candidates.pool_scores.file_keyword)


@signal("close in meaning", Evidence.VECTORS, least=0.5)
def meaning(query: Query, candidates: Candidates) -> Values:
    return candidates.similarity


@signal("its file as a whole is close in meaning", Evidence.VECTORS)
def file_meaning(query: Query, candidates: Candidates) -> Values:
    if candidates.vector_search is None:
        return candidates.similarity
    return np.maximum(candidates.vector_search.of_files(candidates.file_rows), 0)


@signal("something in its file is close in meaning", Evidence.VECTORS)
def file_peak_meaning(query: Query, candidates: Candidates) -> Values:
    return candidates.best_by_file(candidates.similarity)[candidates.file_rows]
