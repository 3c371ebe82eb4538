"""Fit the ranking weights, and score them on repositories that the fit did not see."""

import argparse
import sys
from collections.abc import Collection, Sequence
from dataclasses import replace
from pathlib import Path

import numpy as np
from scipy.optimize import minimize

from benchmarks.examples import Example, collect
from benchmarks.likelihood import Likelihood, importance
from benchmarks.markdown import table
from benchmarks.plot import plot_languages
from benchmarks.ranking_report import Outcome, report, summary
from benchmarks.suites import EXTRA, add_label_arguments, in_commit_order, load
from benchmarks.trees import TreeCache, add_cache_arguments
from symscout.search.query import QueryKind
from symscout.search.ranking import CROWDING, WEIGHTS_FILE
from symscout.search.signals import SIGNALS

Weights = dict[str, float]

FOLDS = 5
# The pull towards zero, and for each kind of query towards the fit over all kinds.
SHRINKAGE = 0.0005
KIND_SHRINKAGE = {QueryKind.IDENTIFIER: 0.01, QueryKind.PROSE: 0.0005, QueryKind.REPORT: 0.01}
# In the fit's own unit, the log of odds. A report has one cause, so variety is worth little to it.
CROWDING_LOG_ODDS = {QueryKind.IDENTIFIER: -2.5, QueryKind.PROSE: -2.5, QueryKind.REPORT: -0.5}


def minimise(
    examples: Sequence[Example], prior: np.ndarray, shrinkage: float, without: Collection[str]
) -> np.ndarray:
    if not examples:
        return prior
    likelihood = Likelihood(examples, importance(examples))

    def loss(weights: np.ndarray) -> tuple[float, np.ndarray]:
        value, gradient = likelihood.loss(weights)
        offset = weights - prior
        return value + shrinkage * offset @ offset / 2, gradient + shrinkage * offset

    # A signal may be useless, but it may not mean the opposite of its reason.
    bounds = [
        (0, 0) if s.name in without else (None, -s.least) if s.penalty else (s.least, None)
        for s in SIGNALS
    ]
    options = {"ftol": 1e-6}
    return minimize(loss, prior, jac=True, method="L-BFGS-B", bounds=bounds, options=options).x


def fit(examples: Sequence[Example], without: Collection[str] = ()) -> dict[QueryKind, Weights]:
    examples = [example for example in examples if example.in_labelled_file.any()]
    shared = minimise(examples, np.zeros(len(SIGNALS)), SHRINKAGE, without)
    fitted = {}
    for kind in QueryKind:
        own = [example for example in examples if example.kind is kind]
        vector = minimise(own, shared, KIND_SHRINKAGE[kind], without)
        # Scaled so that the best hit of a typical query scores 1.
        scale = np.median([(e.measured.signals @ vector).max() for e in own or examples])
        weights = dict(zip((signal.name for signal in SIGNALS), vector, strict=True))
        weights[CROWDING] = 0 if CROWDING in without else CROWDING_LOG_ODDS[kind]
        fitted[kind] = {name: round(float(value / scale), 4) + 0 for name, value in weights.items()}
    return fitted


def cross_validate(examples: Sequence[Example], without: Collection[str] = ()) -> list[Outcome]:
    """A repository that is in several suites stays in one fold."""

    def repository(example: Example) -> str:
        return example.corpus.tree.github.casefold()

    repositories = sorted(set(map(repository, examples)))
    outcomes = []
    for fold in range(FOLDS):
        held_out = set(repositories[fold::FOLDS])
        weights = fit([e for e in examples if repository(e) not in held_out], without)
        outcomes += [e.outcome(weights[e.kind]) for e in examples if repository(e) in held_out]
    return outcomes


def ablation(examples: Sequence[Example], groups: Sequence[str]) -> str:
    """For each group of signals, how the figures move when it is left out and the rest refitted."""

    def figures(without: Collection[str]) -> dict[str, float]:
        suites = summary(cross_validate(examples, without))
        return {f"{s} {m}": x for s in suites for m, x in suites[s].items() if "@" in m}

    whole = figures(())
    rows = [["nothing", *(f"{figure:.3f}" for figure in whole.values())]]
    for group in groups:
        changes = (x - whole[name] for name, x in figures(group.split("+")).items())
        names = ", ".join(f"`{name}`" for name in group.split("+"))
        rows.append([names, *(f"{change:+.3f}" for change in changes)])
    return table(["left out", *whole], rows)


def as_toml(fitted: dict[QueryKind, Weights]) -> str:
    lines = ["# Written by `python -m benchmarks.fit --write`. The names are those in signals/."]
    for kind, weights in fitted.items():
        lines += ["", f"[{kind}]", *(f"{name} = {value}" for name, value in weights.items())]
    return "\n".join(lines) + "\n"


def _parser() -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(prog="python -m benchmarks.fit", description=__doc__)
    add_label_arguments(parser)
    add_cache_arguments(parser)
    parser.add_argument("--extra", type=Path, help="folder of suites made by benchmarks.history")
    parser.add_argument("--write", action="store_true", help="ship the weights fitted on all")
    parser.add_argument("--misses", type=int, default=0, metavar="N", help="show the N worst")
    parser.add_argument("--plot", type=Path, metavar="SVG", help="draw the Semble suite's figures")
    parser.add_argument(
        "--ablate",
        nargs="*",
        metavar="SIGNAL[+SIGNAL]",
        help="leave out each of these groups in turn; with none, each signal",
    )
    return parser


def main() -> None:
    parser = _parser()
    args = parser.parse_args()
    names = [*(signal.name for signal in SIGNALS), CROWDING]
    if unknown := {name for group in args.ablate or () for name in group.split("+")} - set(names):
        parser.error(f"no signal is named {min(unknown)!r}")

    cache = TreeCache(args.clones, args.work)
    corpora = load(args.labels, args.suite, args.language, args.repo)
    if args.extra:
        corpora += [replace(corpus, suite=EXTRA) for corpus in load(args.extra, ["history"])]
    if len({corpus.tree.github for corpus in corpora}) < 2:
        parser.error("cross-validation needs at least two repositories")
    examples: list[Example] = []
    for number, corpus in enumerate(in_commit_order(corpora, cache), 1):
        print(f"[{number}/{len(corpora)}] {corpus.suite} {corpus.name}", file=sys.stderr)
        examples += collect(corpus, cache)

    outcomes = cross_validate(examples)
    print(report(outcomes, args.misses), flush=True)
    if args.plot:
        args.plot.write_text(plot_languages(outcomes))
    if args.write:
        WEIGHTS_FILE.write_text(as_toml(fit(examples)))
    if args.ablate is not None:
        print(f"\n## Ablation\n\n{ablation(examples, args.ablate or names)}")


if __name__ == "__main__":
    main()
