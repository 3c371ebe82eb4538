"""The order in which a picture shows modules."""

from symscout.analysis.structure.dependencies import Dependency
from symscout.analysis.structure.layers import top_down


def order_of(text, loose=()):
    """Each word is a source, a target and a strength, as in `ab3`."""
    found = {
        (word[0], word[1]): Dependency(references=int(word[2:]), is_firm=word not in loose)
        for word in text.split()
    }
    assert top_down(dict(reversed(found.items()))) == top_down(found)
    return "".join(top_down(found))


def test_without_cycles_every_dependency_points_forward_however_weak():
    assert order_of("za900 yb900 ay1 zb1") == "zayb"


def test_a_cycle_is_broken_at_its_weakest_dependency():
    assert order_of("ab9 bc2 ca7") == "cab"
    assert order_of("ab1 ba2 bc5 cd1 dc2").index("b") == 0


def test_a_dependency_that_is_not_firm_gives_way():
    assert order_of("ab1 ba50", loose={"ba50"}) == "ab"


def test_modules_on_one_level_go_by_name():
    assert order_of("mz1 ma1 mk1") == "makz"
    assert order_of("") == ""
