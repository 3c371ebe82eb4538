"""Each suite's layout, read from small label files."""

import json

import pytest

from benchmarks.suites import Case, Corpus, Target, load
from benchmarks.trees import Tree

FIX = {"query": "fix totals", "relevant": [{"path": "cart.py", "lines": [3, 4]}]}
FIXED = (Target("cart.py", lines=(3, 4)),)


@pytest.fixture
def labels(tmp_path):
    shop = {
        "name": "shop",
        "language": "go",
        "url": "https://github.com/acme/shop.git",
        "revision": "aaa",
        "benchmark_root": "src",
        "published_ndcg10": 0.8,
    }
    question = {
        "query": "tax",
        "category": "symbol",
        "relevant": [{"path": "src/tax.go", "start_line": 5, "end_line": 9}],
        "secondary": ["src/cart.go"],
    }
    bank = {"name": "bank", "github": "acme/bank", "language": "python", "commit": "bbb"}
    files = {
        "semble/repos.json": [[shop]],
        "semble/annotations/shop.json": [[question]],
        "history/repos.json": [[bank]],
        "history/bank.jsonl": [FIX | {"commit": "later"}],
        "issues/swe-bench.jsonl": [FIX | {"github": "acme/till", "commit": c} for c in "cdc"],
    }
    for name, lines in files.items():
        (tmp_path / name).parent.mkdir(parents=True, exist_ok=True)
        (tmp_path / name).write_text("".join(f"{json.dumps(line)}\n" for line in lines))
    return tmp_path


def test_semble_targets_include_the_secondary_ones(labels):
    case = Case("tax", "symbol", (Target("src/tax.go", span=(5, 9)), Target("src/cart.go")))
    tree = Tree("acme/shop", "aaa", root="src")
    assert load(labels, ["semble"]) == [Corpus("semble", "shop", "go", tree, (case,), 0.8)]


def test_history_is_asked_of_the_base_commit(labels):
    [corpus] = load(labels, ["history"])
    assert corpus.tree == Tree("acme/bank", "bbb")
    assert corpus.cases == (Case("fix totals", "commit", FIXED),)


def test_issues_are_grouped_by_commit_and_share_a_folder(labels):
    first, second = load(labels, ["issues"])
    assert first.cases == (Case("fix totals", "report", FIXED),) * 2
    assert (first.tree.commit, second.tree.commit) == ("c", "d")
    assert first.tree.folder_name == second.tree.folder_name


def test_corpora_are_selected_by_language_and_name(labels):
    suites = "semble", "history", "issues"
    assert {each.name for each in load(labels, suites, languages=["python"])} == {"bank", "till"}
    assert [each.name for each in load(labels, suites, names=["shop"])] == ["shop"]


def test_a_third_of_the_reworded_questions_is_held_out(tmp_path):
    fitted, held_out = (
        {case.query for corpus in load(tmp_path, [suite]) for case in corpus.cases}
        for suite in ("reworded", "held-out")
    )
    assert (len(fitted), len(held_out), fitted & held_out) == (100, 50, set())
