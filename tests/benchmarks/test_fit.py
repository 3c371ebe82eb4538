"""The fit, on made-up examples whose answer is known."""

from xml.etree import ElementTree

import numpy as np
import pytest
from scipy.optimize import approx_fprime

from benchmarks.examples import Example
from benchmarks.fit import ablation, cross_validate, fit
from benchmarks.likelihood import Likelihood, importance
from benchmarks.plot import plot_languages
from benchmarks.ranking_report import Hit, summary
from benchmarks.suites import Case, Corpus, Target
from benchmarks.trees import Tree
from symscout.search.candidates import Stage
from symscout.search.query import QueryKind
from symscout.search.ranking import Measurements
from symscout.search.signals import SIGNALS

TELLING = [signal.name for signal in SIGNALS].index("keywords")


@pytest.fixture
def examples():
    """One signal marks the labelled unit, and the others are weak noise."""
    random, made = np.random.default_rng(0), []
    for number in range(40):
        corpus = Corpus("history", f"r{number % 5}", "go", Tree(f"o/r{number % 5}", "0"), (), 0.5)
        answer, rows = int(random.integers(24)), np.arange(24)
        signals = random.random((24, len(SIGNALS))) / 20
        signals[answer, TELLING] = 1
        hits = [Hit(f"{row // 2}.go", row + 1, row + 1, 0) for row in rows]
        case = Case("q", "commit", (Target(hits[answer].path, lines=(answer + 1,)),))
        measured = Measurements(signals, rows, rows // 2, rows, [])
        made.append(Example(corpus, case, QueryKind.PROSE, measured, hits))
    return made


def test_the_gradient_is_that_of_the_loss(examples):
    likelihood, weights = Likelihood(examples, importance(examples)), np.ones(len(SIGNALS))
    estimate = approx_fprime(weights, lambda w: likelihood.loss(w)[0], 1e-2)
    assert likelihood.loss(weights)[1] == pytest.approx(estimate, abs=2e-3)


def test_the_fit_finds_the_signal_that_marks_the_answer(examples):
    assert fit(examples)[QueryKind.PROSE][Stage.TABLE]["keywords"] > 0.5
    assert summary(cross_validate(examples)[Stage.TABLE])["history"]["NDCG@10"] == 1


def test_the_ablation_shows_what_that_signal_is_worth(examples):
    printed = ablation(examples, ["keywords", "depth"], Stage.TABLE)
    rows = [row.split("|") for row in printed.splitlines()]
    changes = {row[1].strip(" `"): float(row[2]) for row in rows[3:]}
    assert changes["keywords"] < -0.3
    assert changes["depth"] == 0


def test_the_plot_names_each_language(examples):
    drawing = ElementTree.fromstring(plot_languages(cross_validate(examples)[Stage.TABLE]))
    assert "go" in drawing.itertext()
