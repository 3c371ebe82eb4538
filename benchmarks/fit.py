"""Fit the ranking weights, and score them on repositories that the fit did not see."""

import argparse
import sys
from collections import Counter
from collections.abc import Iterator, Sequence
from contextlib import closing
from dataclasses import dataclass
from functools import cached_property, partial

import numpy as np
from scipy.optimize import minimize

from benchmarks.metrics import SCORING, matches
from benchmarks.ranking_report import Hit, Outcome, report
from benchmarks.suites import Case, Corpus, add_label_arguments, in_commit_order, load
from benchmarks.trees import TreeCache, add_cache_arguments
from symscout.core.deadline import Deadline
from symscout.core.filters import Filter
from symscout.core.settings import Settings
from symscout.operations.search import find_candidates
from symscout.retrieval.query import QueryKind, analyse_query
from symscout.retrieval.ranking import CROWDING, WEIGHTS_FILE, Measurements, measure, order
from symscout.retrieval.signals import SIGNALS
from symscout.workspace.context import Context
from symscout.workspace.workspace import Workspace

Weights = dict[str, float]

FOLDS = 5
# Pull towards zero, and for one kind of query towards the fit over all kinds.
SHRINKAGE = 0.002
KIND_SHRINKAGE = 0.01
# In the fit's own unit, the log of odds: a file's second hit is about a fifth as likely to be new.
CROWDING_LOG_ODDS = -1.5


@dataclass(frozen=True)
class Example:
    corpus: Corpus
    case: Case
    kind: QueryKind
    measured: Measurements
    # For each candidate: its symbol, and the lines that matched.
    hits: list[Hit]
    windows: list[Hit]

    @cached_property
    def answers(self) -> list[np.ndarray]:
        """Sets of candidates, each of which should have a member on top."""
        sets = [[matches(hit, target) for hit in self.hits] for target in self.case.targets]
        lines = {(target.path, line) for target in self.case.targets for line in target.lines}
        sets.append(
            [
                any(w.path == path and w.start_line <= line <= w.end_line for path, line in lines)
                for w in self.windows
            ]
        )
        return [np.flatnonzero(members) for members in sets if any(members)]

    def outcome(self, weights: Weights) -> Outcome:
        positions, _ = order(self.measured, weights)
        shown = positions[: SCORING[self.corpus.suite].limit]
        return Outcome(self.corpus, self.case, tuple(self.hits[position] for position in shown))


def collect(corpus: Corpus, cache: TreeCache) -> Iterator[Example]:
    settings = Settings(home=cache.home(corpus.tree))
    with (
        cache.checkout(corpus.tree) as folder,
        closing(Workspace(folder.resolve(), settings, watch=True)) as workspace,
    ):
        for case in corpus.cases:
            yield workspace.answer(partial(_example, corpus, case), Deadline())


def _example(corpus: Corpus, case: Case, context: Context) -> Example:
    query, catalog = analyse_query(case.query), context.index.catalog
    candidates = find_candidates(context, query, "hybrid", Filter())
    rows = candidates.rows.tolist()
    hits = [Hit(s.path, s.start_line, s.end_line, 0) for s in context.index.symbols_of_units(rows)]
    windows = [
        Hit(hit.path, int(catalog.start_lines[row]), int(catalog.end_lines[row]), 0)
        for hit, row in zip(hits, rows, strict=True)
    ]
    return Example(corpus, case, query.kind, measure(query, candidates), hits, windows)


def minimise(examples: Sequence[Example], prior: np.ndarray, shrinkage: float) -> np.ndarray:
    """Maximise the softmax probability of the answers, with every suite counting alike."""
    examples = [example for example in examples if example.answers]
    if not examples:
        return prior
    per_suite = Counter(example.corpus.suite for example in examples)
    importance = np.array([1 / per_suite[e.corpus.suite] / len(per_suite) for e in examples])
    signals = np.concatenate([example.measured.signals for example in examples])
    sizes = np.array([len(example.hits) for example in examples])
    starts = np.cumsum(sizes) - sizes
    answers = [(i, starts[i] + members) for i, e in enumerate(examples) for members in e.answers]
    members = np.concatenate([rows for _, rows in answers])
    answer_of = np.repeat(np.arange(len(answers)), [len(rows) for _, rows in answers])
    shares = np.array([importance[i] / len(examples[i].answers) for i, _ in answers])

    def loss(weights: np.ndarray) -> tuple[float, np.ndarray]:
        scores = signals @ weights
        odds = np.exp(scores - np.repeat(np.maximum.reduceat(scores, starts), sizes))
        chance = odds / np.repeat(np.add.reduceat(odds, starts), sizes)
        found = np.bincount(answer_of, chance[members]) + 1e-300
        credit = np.bincount(members, chance[members] * (shares / found)[answer_of], len(scores))
        gradient = (chance * np.repeat(importance, sizes) - credit) @ signals
        offset = weights - prior
        value = shrinkage * offset @ offset / 2 - shares @ np.log(found)
        return value, gradient + shrinkage * offset

    # A signal may be useless, but it may not mean the opposite of its reason.
    bounds = [(None, 0) if signal.penalty else (0, None) for signal in SIGNALS]
    return minimize(loss, prior, jac=True, method="L-BFGS-B", bounds=bounds).x


def fit(examples: Sequence[Example]) -> dict[QueryKind, Weights]:
    shared = minimise(examples, np.zeros(len(SIGNALS)), SHRINKAGE)
    fitted = {}
    for kind in QueryKind:
        own = [example for example in examples if example.kind is kind and example.hits]
        vector = minimise(own, shared, KIND_SHRINKAGE)
        # Scaled so that the best hit of a typical query scores 1.
        scale = np.median([(e.measured.signals @ vector).max() for e in own or examples])
        weights = dict(zip((signal.name for signal in SIGNALS), vector, strict=True))
        weights[CROWDING] = CROWDING_LOG_ODDS
        fitted[kind] = {name: round(float(value / scale), 4) for name, value in weights.items()}
    return fitted


def cross_validate(examples: Sequence[Example]) -> list[Outcome]:
    """A repository that is in several suites stays in one fold."""
    repositories = sorted({example.corpus.name for example in examples})
    outcomes = []
    for fold in range(FOLDS):
        held_out = set(repositories[fold::FOLDS])
        weights = fit([example for example in examples if example.corpus.name not in held_out])
        outcomes += [e.outcome(weights[e.kind]) for e in examples if e.corpus.name in held_out]
    return outcomes


def as_toml(fitted: dict[QueryKind, Weights]) -> str:
    lines = ["# Written by `python -m benchmarks.fit --write`. The names are those in signals.py."]
    for kind, weights in fitted.items():
        lines += ["", f"[{kind}]", *(f"{name} = {value}" for name, value in weights.items())]
    return "\n".join(lines) + "\n"


def main() -> None:
    parser = argparse.ArgumentParser(prog="python -m benchmarks.fit", description=__doc__)
    add_label_arguments(parser)
    add_cache_arguments(parser)
    parser.add_argument("--write", action="store_true", help="ship the weights fitted on all")
    parser.add_argument("--misses", type=int, default=0, metavar="N", help="show the N worst")
    args = parser.parse_args()

    cache = TreeCache(args.clones, args.work)
    corpora = in_commit_order(load(args.labels, args.suite, args.language, args.repo), cache)
    if len({corpus.name for corpus in corpora}) < 2:
        parser.error("cross-validation needs at least two repositories")
    examples: list[Example] = []
    for number, corpus in enumerate(corpora, 1):
        print(f"[{number}/{len(corpora)}] {corpus.suite} {corpus.name}", file=sys.stderr)
        examples += collect(corpus, cache)
    print(report(cross_validate(examples), args.misses))
    if args.write:
        WEIGHTS_FILE.write_text(as_toml(fit(examples)))


if __name__ == "__main__":
    main()
