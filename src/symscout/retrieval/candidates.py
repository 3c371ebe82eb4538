"""Gather a few hundred units by keyword and by meaning, with the evidence for each."""

import math
from dataclasses import dataclass
from functools import cached_property

import numpy as np
from numpy.typing import NDArray

from symscout.core.symbols import Kind
from symscout.retrieval.query import Query
from symscout.storage.catalog import KIND_CODES, Catalog
from symscout.storage.snapshot import Snapshot

Scores = NDArray[np.float64]
Rows = NDArray[np.intp]
Mask = NDArray[np.bool_]

UNIT_FIELDS = {"name": 2.0, "path": 1.0, "container": 0.7, "doc": 0.7, "body": 1.0}
FILE_FIELDS = {"path": 1.5, "names": 0.7, "body": 1.0}
DEPTH = 120
_MOST_TERMS = 60
_MOST_NAMESAKES = 50
# Below this cosine, a unit that shares no word with the query is noise.
_LEAST_SIMILARITY = 0.3
_LEAST_SIMILARITY_ALONE = 0.45


@dataclass
class Candidates:
    """Parallel arrays, with one item for each candidate. Evidence that is missing is zero."""

    catalog: Catalog
    rows: Rows
    keyword: Scores
    file_keyword: Scores
    similarity: Scores
    is_named: Mask
    # The query's words, each with its share of their total rarity.
    rarity: dict[str, float]
    # The share of the fusion that goes to vectors.
    alpha: float

    @cached_property
    def roles(self) -> NDArray[np.int64]:
        return np.asarray(self.catalog.roles[self.rows])

    @cached_property
    def names(self) -> list[str]:
        return [self.catalog.names[row] for row in self.rows.tolist()]

    @cached_property
    def containers(self) -> list[str]:
        qualified = self.catalog.qualified_names
        pairs = zip(self.rows.tolist(), self.names, strict=True)
        return [qualified[row].removesuffix(name) for row, name in pairs]

    @cached_property
    def files(self) -> tuple[list[str], Rows]:
        """The distinct paths, and each candidate's position among them."""
        rows, positions = np.unique(self.catalog.file_rows[self.rows], return_inverse=True)
        return [self.catalog.files[row].path for row in rows.tolist()], positions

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
    catalog = index.catalog
    rarity = _rarities(index, query)
    telling = sorted(rarity, key=lambda term: -query.terms[term] * rarity[term])[:_MOST_TERMS]
    terms = {term: query.terms[term] for term in telling if alpha < 1}

    keyword, file_keyword = np.zeros(len(catalog.keys)), np.zeros(len(catalog.files))
    is_named = np.zeros(len(catalog.keys), bool)
    if terms:
        among = None if admitted is None else catalog.keys[admitted].tolist()
        keys, scores = index.unit_words.search(terms, UNIT_FIELDS, 2 * depth, among)
        keyword[np.searchsorted(catalog.keys, keys)] = scores
        file_ids, scores = index.file_words.search(terms, FILE_FIELDS, DEPTH)
        file_keyword[np.searchsorted(catalog.file_ids, file_ids)] = scores
    for name in query.names if alpha < 1 else ():
        namesakes = catalog.rows_by_name.get(name, [])
        is_named[namesakes] = True

    chosen = keyword > 0
    named = np.flatnonzero(is_named)
    chosen[named[_best(keyword[named], _MOST_NAMESAKES)]] = True
    if similarities is not None:
        floor = _LEAST_SIMILARITY if rarity else _LEAST_SIMILARITY_ALONE
        near = np.flatnonzero((similarities >= floor) & (True if admitted is None else admitted))
        chosen[near[_best(similarities[near], depth)]] = True
    rows = np.flatnonzero(chosen if admitted is None else chosen & admitted)

    shares = {word: rarity[word] for word in query.words if word in rarity}
    total = sum(shares.values())
    return Candidates(
        catalog,
        rows,
        keyword=keyword[rows],
        file_keyword=file_keyword[catalog.file_rows[rows]],
        similarity=np.zeros(len(rows))
        if similarities is None
        else similarities[rows].astype(float),
        is_named=is_named[rows],
        rarity={word: share / total for word, share in shares.items()},
        alpha=alpha,
    )


def _rarities(index: Snapshot, query: Query) -> dict[str, float]:
    """The inverse document frequency of each of the query's terms that the repository has."""
    words = index.unit_words
    counts = {
        term: words.document_frequency("body", term) or words.document_frequency("path", term)
        for term in query.terms
    }
    return {term: math.log(1 + words.size / count) for term, count in counts.items() if count}


def _best(scores: NDArray[np.floating], count: int) -> Rows:
    if len(scores) <= count:
        return np.arange(len(scores))
    return np.argpartition(-scores, count)[:count]
