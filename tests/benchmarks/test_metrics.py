"""Scores and averages, against figures worked out from their definitions."""

from math import log2

import pytest

from benchmarks.metrics import SCORING, file_at_5, line_at_10, mrr_at_10, ndcg_at_10, same_file
from benchmarks.ranking_report import Hit
from benchmarks.suites import Target


def hit(path, start=1, end=10):
    return Hit(path, start, end, score=1.0)


@pytest.mark.parametrize(
    ("one", "other", "same"),
    [("a.py", "src/a.py", True), ("src/a.py", "a.py", True), ("data.py", "a.py", False)],
)
def test_a_suffix_is_made_of_whole_names(one, other, same):
    assert same_file(one, other) is same


def test_mrr_takes_the_first_readable_hit_that_overlaps_a_definition():
    hits = [Hit("a.py", 1, 300, 0), Hit("a.py", 1, 9, 0), Hit("a.py", 20, 30, 0)]
    assert mrr_at_10(hits, [Target("a.py", (10, 20))]) == 1 / 3
    assert mrr_at_10(hits, [Target("b.py", (10, 20))]) == 0


def test_further_hits_in_a_file_take_ranks_and_earn_nothing():
    score = ndcg_at_10([hit("a"), hit("a"), hit("b")], [Target("a"), Target("b")])
    assert score == pytest.approx((1 + 1 / log2(4)) / (1 + 1 / log2(3)))


def test_two_targets_at_one_rank_count_once():
    targets = [Target("a", span=(1, 2)), Target("a", span=(5, 6))]
    assert ndcg_at_10([hit("a")], targets) == pytest.approx(1 / (1 + 1 / log2(3)))


def test_a_span_must_be_overlapped():
    hits = [hit("a", 1, 19), hit("a", 31, 40), hit("a", 30, 35)]
    assert ndcg_at_10(hits, [Target("a", span=(20, 30))]) == 0.5


def test_ten_right_hits_are_perfect_however_many_targets_there_are():
    names = "abcdefghijkl"
    assert ndcg_at_10([hit(name) for name in names], [Target(name) for name in names]) == 1


@pytest.mark.parametrize("metric", [ndcg_at_10, line_at_10])
def test_the_eleventh_hit_does_not_count(metric):
    targets = [Target("a", lines=(5,))]
    assert metric([hit("b")] * 9 + [hit("a")], targets) > 0
    assert metric([hit("b")] * 10 + [hit("a")], targets) == 0


@pytest.mark.parametrize(("end", "score"), [(99, 0), (100, 1), (200, 1), (201, 0)])
def test_a_line_counts_inside_a_hit_of_up_to_200_lines(end, score):
    assert line_at_10([hit("a", 1, end)], [Target("a", lines=(100,))]) == score


@pytest.mark.parametrize(
    ("before", "score"), [("bbccddee", 1), ("bcdef", 0), ("b" * 49, 1), ("b" * 50, 0)]
)
def test_a_file_counts_among_five_distinct_files_of_fifty_hits(before, score):
    assert file_at_5([*map(hit, before), hit("a")], [Target("a")]) == score


@pytest.mark.parametrize(("suite", "mean"), [("semble", 0.5), ("history", 0.5), ("issues", 0.75)])
def test_only_issues_is_averaged_over_queries(suite, mean):
    assert SCORING[suite].average([("big", 1), ("big", 1), ("big", 1), ("small", 0)]) == mean
