"""Dead code is graded, and what is used in ways that no call shows is not reported as dead."""

import pytest

from symscout.operations.framework.text import to_text
from symscout.operations.graph.unused import FindDeadCode


@pytest.fixture
def found(depot):
    result = depot.run(FindDeadCode(min_grade="possibly"))
    return {row.qualified_name: row for row in result.symbols}


def graded(found, grade):
    return {name for name, row in found.items() if row.grade == grade}


@pytest.mark.parametrize(
    "name",
    [
        "Store.fetch",  # pool.submit(s.fetch)
        "Store",
        "Store.__init__",
        "Store.__str__",
        "_home",  # a decorated route
        "price",  # an exported arrow function
        "round",
        "listed",
        "main",
        "test_nothing",
        "_Encoder.iterencode",
    ],
)
def test_is_alive(found, name):
    assert name not in found


def test_recursion_and_dead_users_keep_nothing_alive(found):
    dead = {"_recursive", "_helper", "_ping", "_pong", "_Orphan", "stale"}
    assert graded(found, "surely") == dead
    assert "used only by _recursive" in found["_helper"].reason


def test_a_name_that_is_public_by_default_is_only_probably_dead(found):
    assert graded(found, "probably") == {"forgotten"}


@pytest.mark.parametrize(
    ("name", "evidence"),
    [
        ("_in_template", "app/page.html:1"),
        ("_on_click", "'_on_' at app/spare.py:21"),
        ("_Left.reset", "unresolved reference at app/main.py:14"),
    ],
)
def test_the_reason_for_a_lower_grade_is_cited(found, name, evidence):
    assert found[name].grade == "possibly"
    assert evidence in found[name].reason


def test_what_is_left_out_is_counted(depot):
    result = depot.run(FindDeadCode(limit=2))
    assert (result.total, result.truncated, result.unused_exports) == (7, True, 2)
    assert result.counts == {"surely": 6, "probably": 1, "possibly": 5}


def test_exports_are_listed_on_request(depot):
    rows = depot.run(FindDeadCode(path="web", include_exported=True)).symbols
    assert [(row.name, row.grade) for row in rows] == [("stale", "surely"), ("price", "possibly")]


def test_a_name_in_a_skipped_file_is_not_called_dead(project):
    project.write("""
        #- jobs.py
        def _in_test(): ...
        def _hook(): ...
        def _stale(): ...
        #- tests/test_jobs.py
        from jobs import _in_test
    """).write({"plan.json": '{"run": "_hook"}' + "\n" * 3000})
    repo = project.open(exclude_patterns=["tests/"], max_file_bytes=2000)
    result = repo.run(FindDeadCode())
    assert [row.name for row in result.symbols] == ["_stale"]
    assert [file.cite for file in result.unanalysed.files] == [
        "plan.json:1",
        "tests/test_jobs.py:1",
    ]
    assert "plan.json" not in to_text(result.lines())
    assert "that the graph lacks" in to_text(repo.run(FindDeadCode(min_grade="possibly")).lines())
