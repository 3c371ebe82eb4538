"""The units that a search may rank, with the evidence for each."""

import math
from dataclasses import dataclass
from enum import StrEnum
from functools import cached_property
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from symscout.search.static_features import StaticFeatures, static_features_of
from symscout.search.vocabulary import Vocabulary
from symscout.storage.catalog import Catalog
from symscout.storage.snapshot import Snapshot
from symscout.vectors.vector_search import VectorSearch

Scores = NDArray[np.float64]
Rows = NDArray[np.intp]
Mask = NDArray[np.bool_]

_FUSION_CONSTANT = 20
# A transformer's cosines count from this many standard deviations, and span about this many.
_LOWEST_DEVIATION, _DEVIATIONS = -2, 5


class Stage(StrEnum):
    """How much the transformer has had to do with a search. Each has its own weights."""

    TABLE = "table"
    # It has read the best candidates.
    SHORTLIST = "shortlist"
    # It has read the project's source, and brings candidates of its own.
    CORPUS = "corpus"


class PoolScores(NamedTuple):
    """The evidence for all that is ranked together, against which each candidate's is judged."""

    keyword: Scores
    file_keyword: Scores
    similarity: Scores
    part_keywords: list[Scores]
    model_cosines: Scores


@dataclass
class Candidates:
    """Parallel arrays, with one item for each candidate. Evidence that is missing is zero."""

    index: Snapshot
    rows: Rows
    vocabulary: Vocabulary
    # The share of the fusion that goes to vectors.
    alpha: float
    vector_search: VectorSearch | None
    keyword: Scores
    file_keyword: Scores
    # For each side of "A and B", the keyword scores for that side alone.
    part_keywords: list[Scores]
    is_named: Mask
    is_answer: Mask
    in_trace: Mask
    logs_message: Scores
    # The transformer's, if one is used. It is NaN for a candidate that has not been embedded.
    model_cosines: Scores | None = None
    # From this cosine up, a candidate is about the query even if they share no word.
    close_cosine: float = math.inf
    has_default_model: bool = False
    stage: Stage = Stage.TABLE
    # Those of the ranking that chose the transformer's shortlist, which need no measuring again.
    signals_without_model: Scores | None = None
    # Set when these are ranked with the candidates of other repositories.
    pool: PoolScores | None = None

    @property
    def catalog(self) -> Catalog:
        return self.index.catalog

    @cached_property
    def features(self) -> StaticFeatures:
        return static_features_of(self.catalog)

    @cached_property
    def roles(self) -> NDArray[np.int64]:
        return np.asarray(self.catalog.roles[self.rows])

    @cached_property
    def file_rows(self) -> Rows:
        return np.asarray(self.catalog.file_rows[self.rows])

    @cached_property
    def similarity(self) -> Scores:
        if self.vector_search is None:
            return np.zeros(len(self.rows))
        return np.maximum(self.vector_search.of_units(self.rows), 0, dtype=float)

    @cached_property
    def known_cosines(self) -> Scores:
        cosines = np.empty(0) if self.model_cosines is None else self.model_cosines
        return np.asarray(cosines[~np.isnan(cosines)])

    @cached_property
    def model_similarity(self) -> Scores:
        """From 0 to about 1. Models differ in their cosines, so it is set against the others'."""
        known = self.pool_scores.model_cosines
        if self.model_cosines is None or not len(known):
            return np.zeros(len(self.rows))
        deviations = (self.model_cosines - known.mean()) / max(known.std(), 1e-6)
        return np.asarray(np.fmax(deviations - _LOWEST_DEVIATION, 0) / _DEVIATIONS)

    @cached_property
    def pool_scores(self) -> PoolScores:
        own = PoolScores(
            self.keyword, self.file_keyword, self.similarity, self.part_keywords, self.known_cosines
        )
        return self.pool or own

    @cached_property
    def fusion(self) -> Scores:
        by_words = _reciprocal_ranks(self.keyword, self.pool_scores.keyword)
        by_meaning = _reciprocal_ranks(self.similarity, self.pool_scores.similarity)
        return (1 - self.alpha) * by_words + self.alpha * by_meaning

    @cached_property
    def mentions(self) -> "Mentions":
        catalog, rows, files = self.catalog, self.rows, self.file_rows
        names = [catalog.name_words[rows], catalog.container_words[rows]]
        names += [catalog.title_words[files], catalog.folder_words[files]]
        return Mentions(*map(self.vocabulary.mentions, names))

    def best_by_file(self, values: Scores) -> Scores:
        """For each file of the catalog, the highest value among its candidates."""
        highest = np.zeros(len(self.catalog.files))
        np.maximum.at(highest, self.file_rows, values)
        return highest


class Mentions(NamedTuple):
    """For each word of each candidate's names, the bit of the query's word that it is, or 0."""

    name: NDArray[np.uint32]
    container: NDArray[np.uint32]
    title: NDArray[np.uint32]
    folder: NDArray[np.uint32]


def _reciprocal_ranks(scores: Scores, among: Scores) -> Scores:
    # Equal scores share a rank, so the order in which files were indexed cannot matter.
    ranks = np.sort(-among).searchsorted(-scores)
    return (scores > 0) * _FUSION_CONSTANT / (_FUSION_CONSTANT + ranks)
