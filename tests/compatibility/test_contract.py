"""The public contract only grows, and `contract.json` keeps up with it."""

import pytest

from tests.compatibility.contract import breaks, current, recorded, unrecorded


def test_the_contract_is_kept_and_recorded():
    old, new = recorded(), current()
    assert list(breaks(old, new)) == [], "This would break programs that use symscout."
    assert unrecorded(old, new) == [], (
        "These are compatible additions. `make contract` records them."
    )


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


def tree(node="Node", leaf="Leaf", size="integer"):
    """An exported result that holds a recursive class, which holds another."""
    return {
        "python Tree": {},
        "type Tree.nodes": {"type": f"array of {node}"},
        f"type {node}.parent": {"type": f"{node} or null"},
        f"type {node}.leaf": {"type": leaf},
        f"type {leaf}.name": {"type": "string"},
    } | ({f"type {leaf}.size": {"type": size}} if size else {})


def test_an_unexported_class_may_be_renamed():
    new = tree(node="Leaf", leaf="Tip")
    assert (list(breaks(tree(), new)), unrecorded(tree(), new)) == ([], [])


def test_a_renamed_class_must_keep_its_fields():
    assert list(breaks(tree(), tree(leaf="Tip", size=None))) == ["type Tip.size is gone"]
    (retyped,) = breaks(tree(), tree(leaf="Tip", size="string"))
    assert retyped.startswith("type Tip.size was")
    assert unrecorded(tree(size=None), tree(leaf="Tip")) == ["type Tip.size"]


def test_an_exported_class_may_not_be_renamed():
    exported = {"python Leaf": {}}
    assert "type Leaf.name is gone" in breaks(tree() | exported, tree(leaf="Tip") | exported)
