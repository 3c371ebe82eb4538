"""Fit the weights by which `ask` chooses among runs of lines, on commits and what they changed."""

import argparse
import sys
from collections.abc import Iterator, Sequence
from functools import partial
from typing import NamedTuple

import numpy as np
from scipy.optimize import minimize

from benchmarks.examples import settled
from benchmarks.suites import Case, Corpus, add_label_arguments, load
from benchmarks.trees import TreeCache, add_cache_arguments
from symscout.core.deadline import Deadline
from symscout.core.filters import Filter
from symscout.operations.answer.blocks import BlockMeasures, blocks_of
from symscout.operations.answer.candidates import candidates_of
from symscout.search.pipeline import ranked_units, read_query
from symscout.view.context import Context

SHRINKAGE = 0.003
# A change that no weights could find must not pull on them.
HOPELESS = 0.002


class Example(NamedTuple):
    # A row for each block.
    measures: np.ndarray
    is_changed: np.ndarray


def collect(corpus: Corpus, cache: TreeCache) -> Iterator[Example]:
    with settled(corpus, cache, embeddings_backend="static") as workspace:
        for case in corpus.cases:
            yield workspace.answer(partial(_example, case), Deadline())


def _example(case: Case, context: Context) -> Example:
    query = read_query(case.query)
    ranking = ranked_units(context, query, "hybrid", Filter())
    rarity = ranking.candidates.vocabulary.rarity
    blocks = [
        block
        for candidate in candidates_of(context, query, ranking)
        for block in blocks_of(candidate, context.lines(candidate.symbol.path), query, rarity)
    ]
    changed = {(target.path, line) for target in case.targets for line in target.lines}
    return Example(
        np.array([block.measures for block in blocks], float),
        np.array([any((b.candidate.symbol.path, n) in changed for n in b.lines) for b in blocks]),
    )


def fit(examples: Sequence[Example]) -> BlockMeasures:
    """Make the changed blocks as likely as can be, among all those of their query."""
    examples = [example for example in examples if example.is_changed.any()]
    measures, is_changed = map(np.concatenate, zip(*examples, strict=True))
    sizes = np.array([len(example.is_changed) for example in examples])
    starts = np.cumsum(sizes) - sizes

    def loss(weights: np.ndarray) -> tuple[float, np.ndarray]:
        scores = measures @ weights
        odds = np.exp(scores - np.maximum.reduceat(scores, starts).repeat(sizes))
        shares = odds / np.add.reduceat(odds, starts).repeat(sizes)
        chances = np.add.reduceat(shares * is_changed, starts)
        slopes = shares * (chances.repeat(sizes) - is_changed) / (chances + HOPELESS).repeat(sizes)
        value = -np.log(chances + HOPELESS).mean() + SHRINKAGE * weights @ weights / 2
        return value, slopes @ measures / len(examples) + SHRINKAGE * weights

    start = np.eye(len(BlockMeasures._fields))[0]
    return BlockMeasures(*minimize(loss, start, jac=True, method="L-BFGS-B").x.round(2).tolist())


def main() -> None:
    parser = argparse.ArgumentParser(prog="python -m benchmarks.blocks", description=__doc__)
    add_label_arguments(parser)
    add_cache_arguments(parser)
    parser.set_defaults(suite=["history"])
    args = parser.parse_args()

    cache, examples = TreeCache(args.clones, args.work), list[Example]()
    for corpus in load(args.labels, args.suite, args.language, args.repo):
        print(corpus.name, file=sys.stderr)
        examples += collect(corpus, cache)
    print(f"WEIGHTS = {fit(examples)}")


if __name__ == "__main__":
    main()
