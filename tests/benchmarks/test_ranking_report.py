"""The Markdown report of a ranking run."""

from benchmarks.ranking_report import Hit, Outcome, report
from benchmarks.suites import Case, Corpus, Target
from benchmarks.trees import Tree


def outcome(name, published, found):
    case = Case(f"query about {name}", "semantic", (Target("right.go"),))
    corpus = Corpus("semble", name, "go", Tree(f"acme/{name}", "abc"), (case,), published)
    return Outcome(corpus, case, (Hit(found, 1, 9, 0.5),))


def test_report_shows_misses_and_the_published_figure_beside_ours():
    outcomes = [outcome("shop", 0.9, "right.go"), outcome("bank", 0.7, "wrong.go")]
    text = report(outcomes, misses=5)
    assert "| semble | 2       | 0.500   | 0.800" in text
    assert "query about bank\n- wanted `right.go`: not found\n- hit 1: `wrong.go:1-9`" in text
    assert "query about shop" not in text
