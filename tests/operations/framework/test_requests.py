"""How every request reads its arguments."""

import re

import pytest

from symscout import BatchEdit, Kind, SearchCode, SearchText
from tests.operations.shop import failure


@pytest.mark.parametrize(
    ("name", "given", "read"),
    [
        ("limit", "5", 5),
        ("limit", None, 10),
        ("limit", 10_000, 10_000),
        ("min_score", "0.5", 0.5),
        ("exclude_tests", "true", True),
        ("exclude_tests", "False", False),
        ("language", '["go", "rust"]', ["go", "rust"]),
        ("language", "go, rust", ["go", "rust"]),
        ("kind", "class", [Kind.CLASS]),
        ("query", 404, "404"),
    ],
)
def test_stringified_values_are_accepted(name, given, read):
    assert getattr(SearchCode(**{"query": "x", name: given}), name) == read


@pytest.mark.parametrize("term", ["a, b", "[0]", "[]", '"a"'])
def test_a_literal_term_stays_whole(term):
    assert SearchText(query=term).query == [term]


@pytest.mark.parametrize(
    ("name", "given"),
    [
        ("limit", 0),
        ("limit", 10_001),
        ("limit", "many"),
        ("offset", -1),
        ("min_score", "nan"),
        ("mode", "fast"),
        ("kind", "fn"),
        ("query", None),
        ("query", {"a": 1}),
        ("query", "\ud800"),
    ],
)
def test_a_bad_value_names_its_argument(name, given):
    error = failure(SearchCode, **{"query": "x", name: given})
    assert error.code == "invalid_argument"
    assert re.search(rf"'{name}(\[0\])?'", error.message)


@pytest.mark.parametrize(
    ("second", "told"),
    [
        ({"op": "insert", "symbol": "a", "position": "up"}, "'up' for 'edits[1].position': "),
        ({"op": "delete", "symbol": 5}, "5 for 'edits[1].symbol': "),
        ({"op": "delete"}, "Missing argument 'edits[1].symbol'."),
        ({"op": "replace", "symbol": "a", "sorce": ""}, "in 'edits[1]'. Did you mean 'source'?"),
        (7, "7 for 'edits[1]': "),
        ("{op: delete}", "edits[1] is not JSON"),
    ],
)
def test_a_nested_argument_is_named_by_its_full_location(second, told):
    assert told in str(failure(BatchEdit, edits=[{"op": "delete", "symbol": "b"}, second]))


@pytest.mark.parametrize(
    ("given", "meant"),
    [("limt", "limit"), ("q", "query"), ("minScore", "min_score"), ("zzz", "mode")],
)
def test_an_unknown_argument_names_the_nearest_or_all(given, meant):
    error = failure(SearchCode, query="x", **{given: 1})
    assert given in error.message
    assert meant in error.hint
