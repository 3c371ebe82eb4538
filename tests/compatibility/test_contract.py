"""The public contract only grows, and `contract.json` keeps up with it."""

import pytest

from tests.compatibility.contract import breaks, current, recorded


def test_the_contract_is_kept_and_recorded():
    old, new = recorded(), current()
    assert list(breaks(old, new)) == [], "This would break programs that use symscout."
    added = sorted(name for name in new if old.get(name) != new[name])
    assert added == [], "These are compatible additions. `make contract` records them."


LIMIT = {"type": "integer", "default": 10, "least": 1}


@pytest.mark.parametrize(
    ("old", "new", "is_kept"),
    [
        (LIMIT, LIMIT | {"least": 0}, True),
        (LIMIT, LIMIT | {"least": 2}, False),
        (LIMIT, LIMIT | {"most": 100}, False),
        (LIMIT, LIMIT | {"default": 5}, False),
        (LIMIT, LIMIT | {"type": "string"}, False),
        ({"required": True}, {"default": 1}, True),
        ({}, {"required": True}, False),
        ({"choices": ["a"]}, {"choices": ["a", "b"]}, True),
        ({"choices": ["a", "b"]}, {"choices": ["a"]}, False),
    ],
)
def test_what_counts_as_a_break(old, new, is_kept):
    assert (list(breaks({"type A.x": old}, {"type A.x": new})) == []) == is_kept


def test_removals_and_new_requirements_break_but_a_new_type_does_not():
    new = {"type A": {}, "type A.y": {"required": True}, "type B.y": {"required": True}}
    found = breaks({"type A": {}, "type A.x": {}}, new)
    assert list(found) == ["type A.x is gone", "type A.y is new, and required"]
