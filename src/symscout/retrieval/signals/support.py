"""Signals from other matches: code that matches the query vouches for what it uses."""

import numpy as np

from symscout.core.files import Role
from symscout.retrieval.candidates import Candidates, Mask, Scores
from symscout.retrieval.query import Query
from symscout.retrieval.signals.registry import Values, signal

# Weaker matches say next to nothing, and are most of the work.
_LEAST_FUSION = 0.15


def _has_role(candidates: Candidates, role: int) -> Mask:
    return np.asarray(candidates.roles & role != 0)


def _voices(candidates: Candidates, allowed: Mask) -> Scores:
    return np.asarray(candidates.fusion**2 * (allowed & (candidates.fusion > _LEAST_FUSION)))


def _from_symbols(candidates: Candidates, allowed: Mask) -> Values:
    voices, heads = _voices(candidates, allowed), candidates.survey.heads[candidates.rows]
    heard = voices.nonzero()[0]
    return np.log1p(4 * candidates.survey.symbol_links.spread(heads[heard], voices[heard])[heads])


def _from_files(candidates: Candidates, allowed: Mask) -> Values:
    voices = candidates.best_by_file(_voices(candidates, allowed))
    heard = voices.nonzero()[0]
    received = candidates.survey.file_links.spread(heard, voices[heard])
    return np.log1p(4 * received[candidates.file_rows])


@signal("used by code that matches")
def used_by_matches(query: Query, candidates: Candidates) -> Values:
    return _from_symbols(candidates, np.ones(len(candidates.rows), bool))


@signal("its file is used by files that match")
def file_used_by_matches(query: Query, candidates: Candidates) -> Values:
    return _from_files(candidates, ~_has_role(candidates, Role.TEST.value))


@signal("its file is exercised by tests that match")
def tested_by_matches(query: Query, candidates: Candidates) -> Values:
    return _from_files(candidates, _has_role(candidates, Role.TEST.value))


@signal("a test or a page named after its file matches")
def namesake_matches(query: Query, candidates: Candidates) -> Values:
    subjects = candidates.survey.subjects[candidates.file_rows]
    is_about = _has_role(candidates, Role.TEST.value | Role.PROSE.value)
    best = np.zeros(len(candidates.catalog.files))
    np.maximum.at(best, subjects, candidates.fusion * is_about)
    return np.asarray(best[subjects] * ~is_about)


@signal("a test, and the query is not about tests", penalty=True)
def unwanted_test(query: Query, candidates: Candidates) -> Values:
    # Tests repeat the names they exercise, so they crowd out the implementation.
    return _has_role(candidates, Role.TEST.value) & (not query.wants_tests)


@signal("not a test, and the query is about tests", penalty=True, least=3)
def not_a_test(query: Query, candidates: Candidates) -> Values:
    return ~_has_role(candidates, Role.TEST.value) & query.wants_tests
