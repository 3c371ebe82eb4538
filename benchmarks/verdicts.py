"""Queries asked of their own repository and of others, with what confidence knows of each."""

import random
from collections.abc import Iterator, Sequence
from functools import partial
from typing import NamedTuple

from benchmarks.examples import candidates_by_stage, settled
from benchmarks.metrics import Located, line_at_10, matches
from benchmarks.ranking_report import Hit
from benchmarks.suites import Case, Corpus
from benchmarks.trees import TreeCache
from symscout.core.deadline import Deadline
from symscout.search.candidates import Stage
from symscout.search.confidence import LEADING_HITS, Confidence, Findings, Fitted, Strength, examine
from symscout.search.query import analyse_query
from symscout.search.ranking import rank
from symscout.view.context import Context

OWN, ABSENT, FOREIGN = "own", "absent", "foreign"


class Sample(NamedTuple):
    suite: str
    repository: str
    # Whether the repository answers it, was found to lack it, or is not the one it was about.
    origin: str
    stage: Stage
    found: Confidence | Findings
    # One of the leading hits is labelled.
    is_right: bool

    def match(self, weights: Fitted) -> Strength:
        found = self.found
        return (found if isinstance(found, Confidence) else found.confidence(weights)).match


def cases_for(corpus: Corpus, corpora: Sequence[Corpus]) -> list[tuple[str, Case]]:
    """Its own cases, and as many from its suite's other repositories; in `questions`, all."""
    others = [c for c in corpora if c.suite == corpus.suite and c.name != corpus.name]
    foreign = [case for other in others for case in other.cases if case.targets]
    if corpus.suite != "questions":
        count = min(len(corpus.cases), len(foreign))
        foreign = random.Random(corpus.cases[0].query).sample(foreign, count)
    own = [(OWN if case.targets else ABSENT, case) for case in corpus.cases]
    return own + [(FOREIGN, Case(case.query, case.category, ())) for case in foreign]


def holds_label(found: Sequence[Located], case: Case) -> bool:
    if any(target.lines for target in case.targets):
        return any(line_at_10([each], case.targets) for each in found)
    return any(matches(each, target) for each in found for target in case.targets)


def collect(corpus: Corpus, corpora: Sequence[Corpus], cache: TreeCache) -> Iterator[Sample]:
    with settled(corpus, cache) as workspace:
        for origin, case in cases_for(corpus, corpora):
            yield from workspace.answer(partial(_samples, corpus, origin, case), Deadline())


def _samples(corpus: Corpus, origin: str, case: Case, context: Context) -> list[Sample]:
    query, catalog, samples = analyse_query(case.query), context.index.catalog, []
    for stage, candidates in candidates_by_stage(context, query).items():
        ranking = rank(query, candidates, context.settings, {})
        hits = [
            Hit(catalog.files[catalog.file_rows[row]].path, *catalog.cited_lines(row), 0)
            for row in ranking.rows[:LEADING_HITS]
        ]
        found, is_right = examine(query, ranking), holds_label(hits, case)
        samples.append(Sample(corpus.suite, corpus.repository, origin, stage, found, is_right))
    return samples
