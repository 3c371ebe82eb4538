"""The reasons for which a candidate may rank higher or lower. Each gives values from 0 to 1."""

from collections.abc import Callable
from dataclasses import dataclass
from enum import Enum, auto

import numpy as np
from numpy.typing import NDArray

from symscout.core.files import Role
from symscout.core.symbols import PASSAGES, TYPES, VALUES, Kind
from symscout.retrieval.candidates import Candidates, Mask, Scores
from symscout.retrieval.query import Query

_FUSION_CONSTANT = 20
_LARGE_UNIT_CHARS = 3000
_HIGH_CENTRALITY = 20

Measure = Callable[[Query, Candidates], Scores | Mask]


class Evidence(Enum):
    """What a signal rests on, which decides how `hybrid_alpha` scales it."""

    WORDS = auto()
    VECTORS = auto()
    OTHER = auto()


@dataclass(frozen=True)
class Signal:
    name: str
    reason: str
    evidence: Evidence
    # It can only lower a score; any other signal can only raise one.
    penalty: bool
    measure: Measure


SIGNALS: list[Signal] = []


def signal(
    reason: str, evidence: Evidence = Evidence.OTHER, *, penalty: bool = False
) -> Callable[[Measure], Measure]:
    def register(measure: Measure) -> Measure:
        SIGNALS.append(Signal(measure.__name__, reason, evidence, penalty, measure))
        return measure

    return register


def _reciprocal_ranks(scores: Scores) -> Scores:
    # Equal scores share a rank, so the order in which files were indexed cannot matter.
    ranks = np.searchsorted(np.sort(-scores), -scores)
    return (scores > 0) * _FUSION_CONSTANT / (_FUSION_CONSTANT + ranks)


def _relative(scores: Scores) -> Scores:
    return scores / (scores.max() or 1)


def _share_of_name(candidates: Candidates, names: NDArray[np.uint32]) -> Scores:
    """How much of each name the query mentions."""
    mentioned = (candidates.vocabulary.mentions(names) >= 0).sum(axis=1)
    return np.asarray(mentioned / (names > 0).sum(axis=1).clip(min=1))


def _share_of_query(candidates: Candidates, *names: NDArray[np.uint32]) -> Scores:
    """How much of the query, rare words counting most, the names mention between them."""
    vocabulary = candidates.vocabulary
    covered = np.zeros((len(candidates.rows), len(vocabulary.shares) + 1))
    np.put_along_axis(covered, vocabulary.mentions(np.hstack(names)), 1, axis=1)
    return np.asarray(covered[:, :-1] @ vocabulary.shares)


def _has_role(candidates: Candidates, role: Role) -> Mask:
    return np.asarray(candidates.roles & role.value != 0)


@signal("ranks high by keyword and by meaning (weighted reciprocal rank fusion)")
def fusion(query: Query, candidates: Candidates) -> Scores:
    by_words, by_meaning = map(_reciprocal_ranks, (candidates.keyword, candidates.similarity))
    return (1 - candidates.alpha) * by_words + candidates.alpha * by_meaning


@signal("its fields hold the query's words (BM25F)", Evidence.WORDS)
def keywords(query: Query, candidates: Candidates) -> Scores:
    return _relative(candidates.keyword)


@signal("its file as a whole holds the query's words", Evidence.WORDS)
def file_keywords(query: Query, candidates: Candidates) -> Scores:
    return _relative(candidates.file_keyword)


@signal("close in meaning", Evidence.VECTORS)
def meaning(query: Query, candidates: Candidates) -> Scores:
    return candidates.similarity.clip(min=0)


@signal("the query spells its name", Evidence.WORDS)
def exact_name(query: Query, candidates: Candidates) -> Mask:
    return candidates.is_named


@signal("the query mentions the words of its name", Evidence.WORDS)
def name_words(query: Query, candidates: Candidates) -> Scores:
    return _share_of_name(candidates, candidates.catalog.name_words[candidates.rows])


@signal("its qualified name covers the query", Evidence.WORDS)
def name_covers(query: Query, candidates: Candidates) -> Scores:
    catalog, rows = candidates.catalog, candidates.rows
    return _share_of_query(candidates, catalog.name_words[rows], catalog.container_words[rows])


@signal("the query mentions the words of its file's name", Evidence.WORDS)
def file_name_words(query: Query, candidates: Candidates) -> Scores:
    return _share_of_name(candidates, candidates.catalog.title_words[candidates.file_rows])


@signal("its file's name covers the query", Evidence.WORDS)
def file_name_covers(query: Query, candidates: Candidates) -> Scores:
    return _share_of_query(candidates, candidates.catalog.title_words[candidates.file_rows])


@signal("its folders cover the query", Evidence.WORDS)
def folder_covers(query: Query, candidates: Candidates) -> Scores:
    return _share_of_query(candidates, candidates.catalog.folder_words[candidates.file_rows])


@signal("a frame of the stack trace", Evidence.WORDS)
def in_trace(query: Query, candidates: Candidates) -> Scores:
    return candidates.in_trace


@signal("holds a message that the report quotes", Evidence.WORDS)
def logs_message(query: Query, candidates: Candidates) -> Scores:
    return candidates.logs_message


@signal("a test, and the query is not about tests", penalty=True)
def unwanted_test(query: Query, candidates: Candidates) -> Mask:
    # Tests repeat the names they exercise, so they crowd out the implementation.
    return _has_role(candidates, Role.TEST) & (not query.wants_tests)


@signal("an example, or generated or vendored code", penalty=True)
def peripheral(query: Query, candidates: Candidates) -> Mask:
    return _has_role(candidates, Role.EXAMPLE | Role.GENERATED | Role.VENDORED)


@signal("documentation or data, not code", penalty=True)
def not_code(query: Query, candidates: Candidates) -> Mask:
    return _has_role(candidates, Role.PROSE | Role.DATA)


@signal("exported")
def exported(query: Query, candidates: Candidates) -> Mask:
    return np.asarray(candidates.catalog.exported[candidates.rows])


@signal("much of the code leans on it (PageRank)")
def popularity(query: Query, candidates: Candidates) -> Scores:
    ranks = candidates.catalog.centrality[candidates.rows].clip(max=_HIGH_CENTRALITY)
    return np.asarray(np.log1p(ranks) / np.log1p(_HIGH_CENTRALITY))


@signal("long enough to do real work")
def size(query: Query, candidates: Candidates) -> Scores:
    sizes = candidates.catalog.sizes[candidates.rows].clip(max=_LARGE_UNIT_CHARS)
    return np.asarray(np.log1p(sizes) / np.log1p(_LARGE_UNIT_CHARS))


@signal("defines a type")
def type_definition(query: Query, candidates: Candidates) -> Mask:
    return candidates.is_of(TYPES)


@signal("a value or a stub, with no logic of its own", penalty=True)
def declaration(query: Query, candidates: Candidates) -> Mask:
    return np.asarray(candidates.is_of(VALUES) | candidates.catalog.is_stub[candidates.rows])


@signal("a section of prose, or lines outside every symbol", penalty=True)
def passage(query: Query, candidates: Candidates) -> Mask:
    return candidates.is_of(PASSAGES | {Kind.SECTION})
