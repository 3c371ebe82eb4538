"""Signals from other matches: code that matches the query vouches for what it uses."""

import numpy as np

from symscout.core.files import Role
from symscout.search.candidates import Candidates, Mask
from symscout.search.query import Query
from symscout.search.signals.registry import Values, signal

# Weaker matches say next to nothing, and are most of the work.
_LEAST_FILE_SCORE = 0.02


def _has_role(candidates: Candidates, role: int) -> Mask:
    return np.asarray(candidates.roles & role != 0)


def _from_files(candidates: Candidates, allowed: Mask) -> Values:
    file_scores = candidates.best_by_file(candidates.fusion**2 * allowed)
    strong_files = np.flatnonzero(file_scores > _LEAST_FILE_SCORE)
    received = candidates.features.file_links.spread(strong_files, file_scores[strong_files])
    return np.log1p(4 * received[candidates.file_rows])


@signal("its file is used by files that match")
def file_used_by_matches(query: Query, candidates: Candidates) -> Values:
    return _from_files(candidates, ~_has_role(candidates, Role.TEST.value))


@signal("its file is exercised by tests that match")
def tested_by_matches(query: Query, candidates: Candidates) -> Values:
    return _from_files(candidates, _has_role(candidates, Role.TEST.value))


@signal("a test, and the query is not about tests", penalty=True)
def unwanted_test(query: Query, candidates: Candidates) -> Values:
    # Tests repeat the names they exercise, so they crowd out the implementation.
    return _has_role(candidates, Role.TEST.value) & (not query.wants_tests)


@signal("not a test, and the query is about tests", penalty=True, least=3)
def not_a_test(query: Query, candidates: Candidates) -> Values:
    return ~_has_role(candidates, Role.TEST.value) & query.wants_tests
