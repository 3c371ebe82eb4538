"""Fit the ranking weights, and score them on repositories that the fit did not see."""

import argparse
import sys
from collections import defaultdict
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
from benchmarks.suites import EXTRA, HELD_OUT, add_label_arguments, in_commit_order, load
from benchmarks.trees import TreeCache, add_cache_arguments
from symscout.search.candidates import Stage
from symscout.search.query import QueryKind
from symscout.search.ranking import CROWDING, WEIGHTS_FILE, shipped_weights
from symscout.search.signals import SIGNALS, Evidence

Weights = dict[str, float]

Fitted = dict[QueryKind, dict[Stage, Weights]]

FOLDS = 5
# The pull towards zero, for each kind of query towards the fit over all kinds, and for each stage
# of the transformer towards the weights without it.
SHRINKAGE = 0.0005
KIND_SHRINKAGE = {
    QueryKind.IDENTIFIER: 0.01,
    QueryKind.PROSE: 0.0005,
    QueryKind.QUESTION: 0.002,
    QueryKind.REPORT: 0.01,
}
STAGE_SHRINKAGE = 0.001
# In the fit's own unit, the log of odds. Variety is worth little where one place is the answer.
CROWDING_LOG_ODDS = {
    QueryKind.IDENTIFIER: -2.5,
    QueryKind.PROSE: -2.5,
    QueryKind.QUESTION: -1.0,
    QueryKind.REPORT: -0.5,
}
MODEL_SIGNALS = [signal.name for signal in SIGNALS if signal.evidence is Evidence.MODEL]


def minimise(
    examples: Sequence[Example],
    prior: np.ndarray,
    shrinkage: float | np.ndarray,
    without: Collection[str],
) -> np.ndarray:
    if not examples:
        return prior
    likelihood = Likelihood(examples, importance(examples))

    def loss(weights: np.ndarray) -> tuple[float, np.ndarray]:
        value, gradient = likelihood.loss(weights)
        offset = weights - prior
        return value + (shrinkage * offset) @ offset / 2, gradient + shrinkage * offset

    # A signal may be useless, but it may not mean the opposite of its reason.
    bounds = [
        (0, 0) if s.name in without else (None, -s.least) if s.penalty else (s.least, None)
        for s in SIGNALS
    ]
    options = {"ftol": 1e-6}
    return minimize(loss, prior, jac=True, method="L-BFGS-B", bounds=bounds, options=options).x


def fit(
    examples: Sequence[Example], without: Collection[str] = (), kept: Collection[QueryKind] = ()
) -> Fitted:
    """The `kept` kinds keep their shipped weights for searching without the transformer."""
    examples = [example for example in examples if example.in_labelled_file.any()]
    plain = [example for example in examples if example.stage is Stage.TABLE]
    without_model = [*without, *MODEL_SIGNALS]
    shared = minimise(plain, np.zeros(len(SIGNALS)), SHRINKAGE, without_model)
    # The transformer's own signals start from nothing, so little holds them back.
    pull = np.array([SHRINKAGE if s.name in MODEL_SIGNALS else STAGE_SHRINKAGE for s in SIGNALS])
    fitted: Fitted = {}
    for kind in QueryKind:
        own = [example for example in plain if example.kind is kind]
        if kind in kept:
            shipped = shipped_weights()[kind][Stage.TABLE]
            scale = CROWDING_LOG_ODDS[kind] / shipped[CROWDING]
            base = scale * np.array([shipped[signal.name] for signal in SIGNALS])
            fitted[kind] = {Stage.TABLE: shipped}
        else:
            base = minimise(own, shared, KIND_SHRINKAGE[kind], without_model)
            fitted[kind] = {Stage.TABLE: _scaled(base, kind, own or plain, without)}
        for stage in (Stage.SHORTLIST, Stage.CORPUS) if kind is not QueryKind.IDENTIFIER else ():
            own = [e for e in examples if e.kind is kind and e.ranked_as is stage]
            fitted[kind][stage] = _scaled(
                minimise(own, base, pull, without), kind, own or plain, without
            )
    return fitted


def _scaled(
    vector: np.ndarray, kind: QueryKind, examples: Sequence[Example], without: Collection[str]
) -> Weights:
    """So that the best hit of a typical query scores 1."""
    scale = np.median([(example.measured.signals @ vector).max() for example in examples])
    weights = dict(zip((signal.name for signal in SIGNALS), vector, strict=True))
    weights[CROWDING] = 0 if CROWDING in without else CROWDING_LOG_ODDS[kind]
    return {name: round(float(value / scale), 4) + 0 for name, value in weights.items()}


def fittable(examples: Sequence[Example]) -> list[Example]:
    return [example for example in examples if example.corpus.suite != HELD_OUT]


def cross_validate(
    examples: Sequence[Example], without: Collection[str] = ()
) -> dict[Stage, list[Outcome]]:
    repositories = sorted({example.corpus.repository for example in examples})
    outcomes = defaultdict(list)
    for fold in range(FOLDS):
        unseen = set(repositories[fold::FOLDS])
        weights = fit([e for e in fittable(examples) if e.corpus.repository not in unseen], without)
        for example in (e for e in examples if e.corpus.repository in unseen):
            outcomes[example.stage].append(
                example.outcome(weights[example.kind][example.ranked_as])
            )
    return dict(outcomes)


def stage_table(outcomes: dict[Stage, list[Outcome]]) -> str:
    figures = {stage: _figures(outcomes[stage]) for stage in Stage if stage in outcomes}
    rows = [[stage, *(f"{x:.3f}" for x in each.values())] for stage, each in figures.items()]
    return table(["stage", *next(iter(figures.values()))], rows)


def _figures(outcomes: Sequence[Outcome]) -> dict[str, float]:
    suites = summary(outcomes)
    return {f"{s} {m}": x for s in suites for m, x in suites[s].items() if "@" in m}


def ablation(examples: Sequence[Example], groups: Sequence[str], stage: Stage) -> str:
    """For each group of signals, how the figures move when it is left out and the rest refitted."""

    def figures(without: Collection[str]) -> dict[str, float]:
        return _figures(cross_validate(examples, without)[stage])

    whole = figures(())
    rows = [["nothing", *(f"{figure:.3f}" for figure in whole.values())]]
    for group in groups:
        changes = (x - whole[name] for name, x in figures(group.split("+")).items())
        names = ", ".join(f"`{name}`" for name in group.split("+"))
        rows.append([names, *(f"{change:+.3f}" for change in changes)])
    return table(["left out", *whole], rows)


def as_toml(fitted: Fitted) -> str:
    lines = ["# Written by `python -m benchmarks.fit --write`. The names are those in signals/."]
    for kind, stages in fitted.items():
        for stage, weights in stages.items():
            lines += ["", f"[{kind}.{stage}]", *(f"{name} = {x}" for name, x in weights.items())]
    return "\n".join(lines) + "\n"


def _parser() -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(prog="python -m benchmarks.fit", description=__doc__)
    add_label_arguments(parser)
    add_cache_arguments(parser)
    parser.add_argument("--extra", type=Path, help="folder of suites made by benchmarks.history")
    parser.add_argument("--write", action="store_true", help="ship the weights fitted on all")
    parser.add_argument(
        "--keep",
        type=lambda text: list(map(QueryKind, text.split(","))),
        default=[],
        metavar="KINDS",
        help="with --write, keep these kinds' weights for searching without the transformer",
    )
    parser.add_argument("--misses", type=int, default=0, metavar="N", help="show the N worst")
    parser.add_argument("--plot", type=Path, metavar="SVG", help="draw the Semble suite's figures")
    parser.add_argument(
        "--ablate",
        nargs="*",
        metavar="SIGNAL[+SIGNAL]",
        help="leave out each of these groups in turn; with none, each signal",
    )
    parser.add_argument(
        "--stage",
        type=Stage,
        choices=list(Stage),
        default=Stage.CORPUS,
        help=f"that --ablate scores; {Stage.TABLE} is without the transformer",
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

    by_stage = cross_validate(examples)
    outcomes = by_stage[Stage.CORPUS]
    print(f"{report(outcomes, args.misses)}\n\n## By stage\n\n{stage_table(by_stage)}", flush=True)
    if args.plot:
        args.plot.write_text(plot_languages(outcomes))
    if args.write:
        WEIGHTS_FILE.write_text(as_toml(fit(fittable(examples), kept=args.keep)))
    if args.ablate is not None:
        print(f"\n## Ablation\n\n{ablation(examples, args.ablate or names, args.stage)}")


if __name__ == "__main__":
    main()
