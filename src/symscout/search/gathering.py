"""Gather a few hundred units by keyword, by meaning and by name, with the evidence for each."""

from collections.abc import Callable, Iterable, Sequence
from itertools import pairwise
from typing import NamedTuple

import numpy as np

from symscout.core.arrays import joined_ranges
from symscout.core.words import fold
from symscout.search.candidates import Candidates, Mask, Rows, Scores
from symscout.search.intents import answering_rows
from symscout.search.query import Query, QueryKind
from symscout.search.traces import frame_rows, message_rows
from symscout.search.vocabulary import is_among, possible_terms, vocabulary_of
from symscout.storage.catalog import Catalog
from symscout.storage.snapshot import Snapshot
from symscout.storage.term_counts import TermCounts
from symscout.vectors.vector_search import VectorSearch

# The body holds the name and the doc too. Adding those fields would reward one word that is in
# all three over several words, so only a report, with words enough for all, searches them.
_UNIT_FIELDS = {"body": 1.0, "container": 0.4, "path": 0.15}
_FILE_FIELDS = {"body": 1.0, "path": 0.4}
_REPORT_UNIT_FIELDS = {"body": 1.0, "name": 0.5, "doc": 0.5, "container": 0.5, "path": 0.5}
_REPORT_FILE_FIELDS = {"body": 1.0, "path": 1.0, "names": 0.3}
DEPTH = 60
_REPORT_DEPTH = 200
_MOST_FILES = 50
_MOST_NAMESAKES = 50
_MOST_FOR_PART = 20
_USUAL_TIES, _MOST_TIES = 16, 2000
# The best files each bring their closest unit, since a subject may be spread thinly over one.
_LEADING_FILES = 8
# Below this cosine, a unit that shares no word with the query is noise.
_LEAST_SIMILARITY = 0.3
_LEAST_SIMILARITY_ALONE = 0.45


class QueryTermStats(NamedTuple):
    """How common a query's terms are, among units and among files."""

    units: TermCounts
    files: TermCounts

    @classmethod
    def take(cls, index: Snapshot, query: Query) -> "QueryTermStats":
        terms, (unit_fields, file_fields) = possible_terms(query), _fields(query)
        return cls(
            index.unit_words.term_counts(terms, unit_fields),
            index.file_words.term_counts(terms, file_fields),
        )

    @classmethod
    def pooled(cls, parts: Sequence["QueryTermStats"]) -> "QueryTermStats":
        units, files = [part.units for part in parts], [part.files for part in parts]
        return cls(TermCounts.pooled(units), TermCounts.pooled(files))


def gather(
    index: Snapshot,
    query: Query,
    vector_search: VectorSearch | None,
    alpha: float,
    admitted: Mask | None = None,
    depth: int = DEPTH,
    term_stats: QueryTermStats | None = None,
    extra_candidates: Sequence[Callable[[], Rows]] = (),
    named_keys: Sequence[int] = (),
    *,
    text_of: Callable[[str], str],
) -> Candidates:
    """The `term_stats` of several repositories say how rare words are, in place of this index.

    The `extra_candidates` are asked for last, since other threads may be finding them.
    `named_keys` are the symbols that the whole query is the name of.
    `text_of` reads the files that a route's path is made from.
    """
    unit_counts, file_counts = term_stats or (None, None)
    catalog, vocabulary = index.catalog, vocabulary_of(query, unit_counts or index.unit_words)
    unit_fields, file_fields = _fields(query)
    depth = max(depth, _REPORT_DEPTH * (query.kind is QueryKind.REPORT))
    among = None if admitted is None or alpha == 1 else catalog.keys[admitted].tolist()

    def by_keyword(terms: dict[str, float], most: int) -> _Found:
        keys, scores = _with_ties(
            lambda limit: index.unit_words.search(
                terms, unit_fields, limit, among, pooled=unit_counts
            ),
            most,
        )
        kept = catalog.best(rows := catalog.keys.searchsorted(keys), scores, most)
        return _Found(rows[kept], scores[kept])

    keyword = files = named = traced = logged = answers = near = closest = _NOTHING
    parts = []
    if alpha < 1 and vocabulary.terms:
        keyword = by_keyword(vocabulary.terms, 2 * depth)
        parts = [by_keyword(dict.fromkeys(part, 1.0), _MOST_FOR_PART) for part in query.parts]
        files = _best_files(index, vocabulary.terms, file_fields, file_counts)
        if vector_search is not None:
            closest = _closest_units(catalog, files.rows[:_LEADING_FILES], vector_search)
        named = _namesakes(catalog, query.names, keyword, admitted)
        traced = _Found.of(frame_rows(index, query.frames))
        logs = message_rows(index, query.messages)
        logged = _Found(np.array(list(logs), np.intp), np.array(list(logs.values())))
    if named_keys:
        answers = _Found.of(np.flatnonzero(np.isin(catalog.symbols, named_keys)))
    if query.intent and not len(answers.rows):
        answers = _Found.of(answering_rows(index, query.intent, text_of))
    if vector_search is not None:
        floor = _LEAST_SIMILARITY if vocabulary.terms else _LEAST_SIMILARITY_ALONE
        near = _Found.of(vector_search.nearest(depth, floor, admitted))

    sources = (keyword, named, traced, logged, answers, near, closest, *parts)
    is_found = np.zeros(len(catalog.keys), bool)
    for found in (*sources, *(_Found.of(wait()) for wait in extra_candidates)):
        is_found[found.rows] = True
    rows = (is_found if admitted is None else is_found & admitted).nonzero()[0]
    return Candidates(
        index,
        rows,
        vocabulary,
        alpha,
        vector_search,
        keyword=keyword.at(rows),
        file_keyword=files.at(catalog.file_rows[rows]),
        part_keywords=[part.at(rows) for part in parts],
        is_named=named.at(rows) > 0,
        is_answer=answers.at(rows) > 0,
        in_trace=traced.at(rows) > 0,
        logs_message=logged.at(rows),
    )


def cover_of(candidates: Candidates, position: int) -> float:
    """The share of the query's worth that one candidate holds, in its text, container or title."""
    vocabulary, key = candidates.vocabulary, int(candidates.catalog.keys[candidates.rows[position]])
    held = candidates.index.unit_words.terms_held(list(vocabulary.rarity), _UNIT_FIELDS, key)
    return vocabulary.share_among(held) * (1 - vocabulary.absent_share)


def _fields(query: Query) -> tuple[dict[str, float], dict[str, float]]:
    if query.kind is QueryKind.REPORT:
        return _REPORT_UNIT_FIELDS, _REPORT_FILE_FIELDS
    return _UNIT_FIELDS, _FILE_FIELDS


class _Found(NamedTuple):
    rows: Rows
    values: Scores

    @classmethod
    def of(cls, rows: Iterable[int]) -> "_Found":
        listed = np.array(rows, np.intp)
        return cls(listed, np.ones(len(listed)))

    def at(self, wanted: Rows) -> Scores:
        if not len(self.rows):
            return np.zeros(len(wanted))
        order = self.rows.argsort()
        places = order.take(self.rows.searchsorted(wanted, sorter=order), mode="clip")
        return np.asarray(self.values[places] * (self.rows[places] == wanted))


_NOTHING = _Found.of([])


def _with_ties(
    search: Callable[[int], tuple[list[int], list[float]]], most: int
) -> tuple[list[int], Scores]:
    """The best `most`, and those that tie with the last, among which Tantivy goes by age."""
    keys, scores = search(limit := most + _USUAL_TIES)
    if len(keys) == limit and scores[-1] == scores[most - 1]:
        keys, scores = search(most + _MOST_TIES)
    return keys, np.array(scores)


def _best_files(
    index: Snapshot, terms: dict[str, float], fields: dict[str, float], pooled: TermCounts | None
) -> _Found:
    file_ids, scores = _with_ties(
        lambda limit: index.file_words.search(terms, fields, limit, pooled=pooled), _MOST_FILES
    )
    rows = index.catalog.file_ids.searchsorted(file_ids)
    kept = np.lexsort((index.catalog.file_order[rows], -scores))[:_MOST_FILES]
    return _Found(rows[kept], scores[kept])


def _namesakes(
    catalog: Catalog, names: frozenset[str], keyword: _Found, admitted: Mask | None
) -> _Found:
    if not names:
        return _NOTHING
    is_named = is_among(catalog.names, map(fold, names))
    rows = np.flatnonzero(is_named if admitted is None else is_named & admitted)
    scores = keyword.at(rows) - (catalog.roles[rows] > 0)
    return _Found.of(rows[catalog.best(rows, scores, _MOST_NAMESAKES)])


def _closest_units(catalog: Catalog, files: Rows, vector_search: VectorSearch) -> _Found:
    starts = catalog.file_starts[files]
    counts = catalog.file_starts[files + 1] - starts
    rows = joined_ranges(starts, counts)
    cosines, bounds = vector_search.of_units(rows), pairwise([0, *counts.cumsum().tolist()])
    return _Found.of([rows[a + cosines[a:b].argmax()] for a, b in bounds if a < b])
