"""Gather a few hundred units by keyword, by meaning and by name, with the evidence for each."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np
from numpy.typing import NDArray

from symscout.core.symbols import Kind
from symscout.core.words import fold, word_code
from symscout.retrieval.intents import answering_rows
from symscout.retrieval.query import Query
from symscout.retrieval.traces import frame_rows, message_rows
from symscout.retrieval.vocabulary import Vocabulary, vocabulary_of
from symscout.storage.catalog import KIND_CODES, Catalog
from symscout.storage.snapshot import Snapshot

Scores = NDArray[np.float64]
Rows = NDArray[np.intp]
Mask = NDArray[np.bool_]

UNIT_FIELDS = {"name": 1.5, "path": 1.0, "container": 0.5, "doc": 0.5, "body": 1.0}
FILE_FIELDS = {"path": 1.5, "names": 0.7, "body": 1.0}
DEPTH = 100
_MOST_FILES = 50
_MOST_NAMESAKES = 50
# The best files each bring their closest unit, since a subject may be spread thinly over one.
_LEADING_FILES = 8
# Below this cosine, a unit that shares no word with the query is noise.
_LEAST_SIMILARITY = 0.3
_LEAST_SIMILARITY_ALONE = 0.45


@dataclass
class Candidates:
    """Parallel arrays, with one item for each candidate. Evidence that is missing is zero."""

    index: Snapshot
    rows: Rows
    vocabulary: Vocabulary
    # The share of the fusion that goes to vectors.
    alpha: float
    keyword: Scores
    file_keyword: Scores
    similarity: Scores
    all_similarities: NDArray[np.float32] | None
    is_named: Mask
    is_answer: Mask
    in_trace: Scores
    logs_message: Scores

    @property
    def catalog(self) -> Catalog:
        return self.index.catalog

    @cached_property
    def roles(self) -> NDArray[np.int64]:
        return np.asarray(self.catalog.roles[self.rows])

    @cached_property
    def file_rows(self) -> Rows:
        return np.asarray(self.catalog.file_rows[self.rows])

    def is_of(self, kinds: frozenset[Kind]) -> Mask:
        wanted = np.zeros(len(KIND_CODES), bool)
        wanted[[KIND_CODES[kind] for kind in kinds]] = True
        return wanted[self.catalog.kinds[self.rows]]


def gather(
    index: Snapshot,
    query: Query,
    similarities: NDArray[np.float32] | None,
    alpha: float,
    admitted: Mask | None = None,
    depth: int = DEPTH,
) -> Candidates:
    catalog, vocabulary = index.catalog, vocabulary_of(query, index.unit_words)
    size = len(catalog.keys)
    keyword, file_keyword = np.zeros(size), np.zeros(len(catalog.files))
    found: list[Rows] = []
    named = answers = np.empty(0, np.intp)
    traced: dict[int, float] = {}
    logged: dict[int, float] = {}

    if alpha < 1 and vocabulary.terms:
        among = None if admitted is None else catalog.keys[admitted].tolist()
        keys, scores = index.unit_words.search(vocabulary.terms, UNIT_FIELDS, 2 * depth, among)
        found.append(np.searchsorted(catalog.keys, keys))
        keyword[found[-1]] = scores
        file_ids, scores = index.file_words.search(vocabulary.terms, FILE_FIELDS, _MOST_FILES)
        files = np.searchsorted(catalog.file_ids, file_ids)
        file_keyword[files] = scores
        if similarities is not None:
            found.append(_closest_units(catalog, files[:_LEADING_FILES], similarities))
        if query.names:
            named = np.flatnonzero(
                np.isin(catalog.names, [word_code(fold(n)) for n in query.names])
            )
            found.append(named[_best(keyword[named], _MOST_NAMESAKES)])
        traced, logged = frame_rows(index, query.frames), message_rows(index, query.messages)
        found.append(np.array([*traced, *logged], np.intp))
    if query.intent:
        found.append(answers := answering_rows(index, query.intent))
    if similarities is not None:
        floor = _LEAST_SIMILARITY if vocabulary.terms else _LEAST_SIMILARITY_ALONE
        near = np.flatnonzero((similarities >= floor) & (True if admitted is None else admitted))
        found.append(near[_best(similarities[near], depth)])

    rows = np.unique(np.concatenate([answers, *found]))
    rows = rows if admitted is None else rows[admitted[rows]]
    return Candidates(
        index,
        rows,
        vocabulary,
        alpha,
        keyword=keyword[rows],
        file_keyword=file_keyword[catalog.file_rows[rows]],
        similarity=np.zeros(len(rows))
        if similarities is None
        else similarities[rows].astype(float),
        all_similarities=similarities,
        is_named=_spread(dict.fromkeys(named.tolist(), 1.0), rows) > 0,
        is_answer=_spread(dict.fromkeys(answers.tolist(), 1.0), rows) > 0,
        in_trace=_spread(traced, rows),
        logs_message=_spread(logged, rows),
    )


def _closest_units(catalog: Catalog, files: Rows, similarities: NDArray[np.float32]) -> Rows:
    spans = zip(
        catalog.file_starts[files].tolist(), catalog.file_starts[files + 1].tolist(), strict=True
    )
    return np.array(
        [start + similarities[start:end].argmax() for start, end in spans if start < end], np.intp
    )


def _spread(values: dict[int, float], rows: Rows) -> Scores:
    return (
        np.array([values.get(row, 0.0) for row in rows.tolist()]) if values else np.zeros(len(rows))
    )


def _best(scores: NDArray[np.floating], count: int) -> Rows:
    if len(scores) <= count:
        return np.arange(len(scores))
    return np.argpartition(-scores, count)[:count]
