"""Labelled queries with their candidates measured, ready for weights to be tried on them."""

from collections.abc import Iterator, Mapping
from contextlib import closing
from dataclasses import dataclass
from functools import cached_property, partial

import numpy as np

from benchmarks.metrics import SCORING, line_at_10, same_file
from benchmarks.ranking_report import Hit, Outcome
from benchmarks.suites import Case, Corpus
from benchmarks.trees import TreeCache
from symscout.core.deadline import Deadline
from symscout.core.filters import Filter
from symscout.core.settings import Settings
from symscout.search.candidates import Candidates
from symscout.search.pipeline import ranked_units
from symscout.search.query import Query, QueryKind, analyse_query
from symscout.search.ranking import Measurements, measure, order
from symscout.view.context import Context
from symscout.workspace.workspace import Workspace


@dataclass(frozen=True)
class Example:
    corpus: Corpus
    case: Case
    kind: QueryKind
    measured: Measurements
    # For each candidate, what a search would cite.
    hits: list[Hit]

    @classmethod
    def of(cls, corpus: Corpus, case: Case, query: Query, candidates: Candidates) -> "Example":
        catalog = candidates.catalog
        hits = [
            Hit(catalog.files[file].path, *catalog.cited_lines(row), 0)
            for row, file in zip(candidates.rows, candidates.file_rows, strict=True)
        ]
        return cls(corpus, case, query.kind, measure(query, candidates), hits)

    @cached_property
    def in_labelled_file(self) -> np.ndarray:
        targets = self.case.targets
        return np.array([any(same_file(hit.path, t.path) for t in targets) for hit in self.hits])

    @cached_property
    def holds_labelled_line(self) -> np.ndarray:
        return np.array([line_at_10([hit], self.case.targets) > 0 for hit in self.hits])

    def outcome(self, weights: Mapping[str, float]) -> Outcome:
        positions, scores, _ = order(self.measured, weights)
        shown = zip(positions[: SCORING[self.corpus.suite].limit], scores.tolist(), strict=False)
        hits = ((self.hits[position], score) for position, score in shown)
        scored = tuple(Hit(hit.path, hit.start_line, hit.end_line, score) for hit, score in hits)
        return Outcome(self.corpus, self.case, scored)


def collect(corpus: Corpus, cache: TreeCache) -> Iterator[Example]:
    settings = Settings(home=cache.home(corpus.tree))
    with (
        cache.checkout(corpus.tree) as folder,
        closing(Workspace(folder.resolve(), settings, watch=True)) as workspace,
    ):
        for case in corpus.cases:
            yield workspace.answer(partial(_example, corpus, case), Deadline())


def _example(corpus: Corpus, case: Case, context: Context) -> Example:
    query = analyse_query(case.query)
    candidates = ranked_units(context, query, "hybrid", Filter()).candidates
    return Example.of(corpus, case, query, candidates)
