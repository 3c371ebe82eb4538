"""Labelled queries with their candidates measured, ready for weights to be tried on them."""

from collections.abc import Iterator, Mapping
from contextlib import ExitStack, closing, contextmanager
from dataclasses import dataclass
from functools import cached_property, partial
from pathlib import Path
from tempfile import TemporaryDirectory

import numpy as np

from benchmarks.metrics import SCORING, is_answer, line_at_10, same_file
from benchmarks.ranking_report import Hit, Outcome
from benchmarks.small_trees import SMALL, write_small_tree
from benchmarks.suites import Case, Corpus
from benchmarks.trees import TreeCache
from symscout.core.deadline import Deadline
from symscout.core.settings import Settings
from symscout.search.candidates import Candidates, Stage
from symscout.search.neural.rescoring import Rescorer
from symscout.search.pipeline import find_candidates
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
    # How far the repository is embedded, and the stage whose weights the search then takes.
    stage: Stage = Stage.TABLE
    ranked_as: Stage = Stage.TABLE

    @classmethod
    def of(
        cls, corpus: Corpus, case: Case, query: Query, candidates: Candidates, stage: Stage
    ) -> "Example":
        catalog = candidates.catalog
        hits = [
            Hit(catalog.files[file].path, *catalog.cited_lines(row), 0)
            for row, file in zip(candidates.rows, candidates.file_rows, strict=True)
        ]
        return cls(
            corpus, case, query.kind, measure(query, candidates), hits, stage, candidates.stage
        )

    @cached_property
    def in_labelled_file(self) -> np.ndarray:
        targets = self.case.targets
        return np.array([any(same_file(hit.path, t.path) for t in targets) for hit in self.hits])

    @cached_property
    def holds_labelled_line(self) -> np.ndarray:
        targets = self.case.targets
        if self.case.category == "question":
            return np.array([is_answer(hit, targets) for hit in self.hits])
        return np.array([line_at_10([hit], targets) > 0 for hit in self.hits])

    def outcome(self, weights: Mapping[str, float]) -> Outcome:
        positions, scores, _ = order(self.measured, weights)
        shown = zip(positions[: SCORING[self.corpus.suite].limit], scores.tolist(), strict=False)
        hits = ((self.hits[position], score) for position, score in shown)
        scored = tuple(Hit(hit.path, hit.start_line, hit.end_line, score) for hit, score in hits)
        return Outcome(self.corpus, self.case, scored)


@contextmanager
def settled(corpus: Corpus, cache: TreeCache, **more: object) -> Iterator[Workspace]:
    """The corpus's tree, once its embedders have read all of it."""
    with ExitStack() as stack:
        folder, home = stack.enter_context(cache.checkout(corpus.tree)), cache.home(corpus.tree)
        if corpus.suite == SMALL:
            scratch = Path(stack.enter_context(TemporaryDirectory()))
            write_small_tree(corpus, folder, scratch / "tree")
            folder, home = scratch / "tree", scratch / "home"
        settings = Settings(home=home, default_model_folder=cache.model, **more)
        workspace = stack.enter_context(closing(Workspace(folder.resolve(), settings, watch=True)))
        for warning in workspace.background_tasks.finish(settings, Deadline(), None):
            raise RuntimeError(warning)
        yield workspace


def collect(corpus: Corpus, cache: TreeCache) -> Iterator[Example]:
    with settled(corpus, cache) as workspace:
        for case in corpus.cases:
            yield from workspace.answer(partial(_examples, corpus, case), Deadline())


def candidates_by_stage(context: Context, query: Query) -> dict[Stage, Candidates]:
    """A query that needs no model is alike at all three stages."""
    rescorer = Rescorer(context, query, context.settings.hybrid_alpha)
    find = partial(find_candidates, context, query, rescorer, None, 0)
    found = dict.fromkeys(Stage, find())
    if rescorer.model:
        # A search ignores stored vectors beyond its shortlist until they cover the source.
        rescorer.model.covers_source = False
        found[Stage.SHORTLIST] = find()
        rescorer.model = None
        found[Stage.TABLE] = find()
    return found


def _examples(corpus: Corpus, case: Case, context: Context) -> list[Example]:
    query = analyse_query(case.query)
    found = candidates_by_stage(context, query)
    return [Example.of(corpus, case, query, found[stage], stage) for stage in Stage]
