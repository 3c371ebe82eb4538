"""Fit the models of confidence, and score them on repositories that the fit did not see."""

import argparse
import sys
from collections import Counter
from collections.abc import Mapping, Sequence

import numpy as np
from scipy.optimize import minimize
from scipy.special import expit

from benchmarks import answers
from benchmarks.markdown import share, table
from benchmarks.small_trees import small_corpora
from benchmarks.suites import (
    HELD_OUT,
    add_label_arguments,
    in_commit_order,
    load,
    load_everyday,
)
from benchmarks.trees import TreeCache, add_cache_arguments
from benchmarks.verdicts import ABSENT, FOREIGN, OWN, Sample, collect
from symscout.search.candidates import Stage
from symscout.search.confidence import WEIGHTS_FILE, Findings, Fitted, Measures, Strength, Weights

FOLDS = 4
SHRINKAGE = 0.001
# Its labels are whole files, which says too little about whether a hit is the answer.
LABELLED_BY_FILE = "semble"
# Each model leaves out the measures that did nothing for it.
UNUSED = {"relevance": ("wants_tests",), "certainty": ("absent", "closest_cosines")}


def logistic(
    samples: Sequence[Sample], labels: Sequence[bool], importance: np.ndarray, unused: Sequence[str]
) -> Weights:
    values = np.array([s.found.measures for s in samples if isinstance(s.found, Findings)], float)
    values[:, [Measures._fields.index(name) for name in unused]] = 0
    means, spreads = values.mean(axis=0), values.std(axis=0)
    varies = spreads > 1e-9
    scaled = (values - means)[:, varies] / spreads[varies]
    shares, signs = importance / importance.sum(), np.where(labels, 1, -1)

    def loss(weights: np.ndarray) -> tuple[float, np.ndarray]:
        margins = signs * (scaled @ weights[1:] + weights[0])
        slopes = -shares * signs * expit(-margins)
        value = shares @ np.logaddexp(0, -margins) + SHRINKAGE * weights[1:] @ weights[1:] / 2
        return value, np.r_[slopes.sum(), slopes @ scaled + SHRINKAGE * weights[1:]]

    found = minimize(loss, np.zeros(varies.sum() + 1), jac=True, method="L-BFGS-B").x
    weights = np.zeros(len(means))
    weights[varies] = found[1:] / spreads[varies]
    weights[Measures._fields.index("constant")] = found[0] - weights @ means
    return dict(zip(Measures._fields, (weights.round(3) + 0).tolist(), strict=True))


def importance_of(samples: Sequence[Sample]) -> np.ndarray:
    """A suite counts by the root of its size, and its unanswered queries as much as the rest."""
    sizes = Counter((sample.suite, sample.origin) for sample in samples)
    kinds = Counter(suite for suite, origin in sizes if origin != OWN)
    return np.array(
        [
            sizes[s.suite, OWN] ** 0.5
            / sizes[s.suite, s.origin]
            / (1 if s.origin == OWN else kinds[s.suite])
            for s in samples
        ]
    )


def fit(samples: Sequence[Sample]) -> Fitted:
    fitted = {}
    for regime in ("transformer", "words"):
        known = [
            s
            for s in samples
            if isinstance(s.found, Findings) and s.found.measures.regime == regime
            if s.suite != HELD_OUT
        ]
        own = [s for s in known if s.origin == OWN and s.suite != LABELLED_BY_FILE]
        labelled = {
            "relevance": (known, [s.origin == OWN for s in known]),
            "certainty": (own, [s.is_right for s in own]),
        }
        fitted[regime] = {
            model: logistic(some, labels, importance_of(some), UNUSED[model])
            for model, (some, labels) in labelled.items()
        }
    return fitted


def cross_fit(samples: Sequence[Sample]) -> dict[str, Fitted]:
    """For each repository, weights fitted without it. Those of `questions` are spread evenly."""
    first = sorted({sample.repository for sample in samples if sample.suite == "questions"})
    ordered = [*first, *sorted({sample.repository for sample in samples} - {*first})]
    weights = {}
    for fold in range(FOLDS):
        unseen = ordered[fold::FOLDS]
        weights |= dict.fromkeys(unseen, fit([s for s in samples if s.repository not in unseen]))
    return weights


def verdict_table(samples: Sequence[Sample], weights: Mapping[str, Fitted], stage: Stage) -> str:
    rows = []
    for suite in dict.fromkeys(sample.suite for sample in samples):
        judged = [
            (s, s.match(weights[s.repository]))
            for s in samples
            if (s.suite, s.stage) == (suite, stage)
        ]
        row = [suite]
        for wanted in Strength:
            own = [(s, match) for s, match in judged if s.origin == OWN]
            right = share([s.is_right for s, match in own if match is wanted])
            row.append(f"{share([match is wanted for _, match in own])} ({right})")
        for origin in (FOREIGN, ABSENT):
            verdicts = [match for s, match in judged if s.origin == origin]
            row += [
                share([match is wanted for match in verdicts])
                for wanted in (Strength.STRONG, Strength.WEAK)
            ]
        rows.append(row)
    others = [f"{origin}: {match}" for origin in (FOREIGN, ABSENT) for match in ("strong", "weak")]
    return table([stage, *(f"{match} (right)" for match in Strength), *others], rows)


def as_toml(fitted: Fitted) -> str:
    parts = [
        "# Written by `python -m benchmarks.confidence --write`. Each weight is in log odds.\n"
    ]
    for regime, models in fitted.items():
        for model, weights in models.items():
            lines = (f"{name} = {weight}\n" for name, weight in weights.items())
            parts.append(f"[{regime}.{model}]\n{''.join(lines)}")
    return "\n".join(parts)


def main() -> None:
    parser = argparse.ArgumentParser(prog="python -m benchmarks.confidence", description=__doc__)
    add_label_arguments(parser)
    add_cache_arguments(parser)
    parser.add_argument("--write", action="store_true", help=f"rewrite {WEIGHTS_FILE.name}")
    args = parser.parse_args()

    cache, samples = TreeCache(args.clones, args.work), list[Sample]()
    corpora = [*load(args.labels, args.suite, args.language, args.repo), *load_everyday()]
    corpora += [small for corpus in load_everyday() for small in small_corpora(corpus)]
    for corpus in in_commit_order(corpora, cache):
        print(corpus.suite, corpus.name, file=sys.stderr)
        samples += collect(corpus, corpora, cache)
    weights = cross_fit(samples)
    for stage in Stage:
        print(verdict_table(samples, weights, stage), end="\n\n")
    print(answers.report(corpora, cache, weights))
    if args.write:
        WEIGHTS_FILE.write_text(as_toml(fit(samples)), "utf-8")


if __name__ == "__main__":
    main()
