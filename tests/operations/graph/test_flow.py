"""A value is followed through assignments, arguments and returns."""

import pytest

from symscout.operations.graph.flow import TraceDataFlow
from tests.operations.shop import failure


def short(variable):
    return variable.partition("::")[2]


def trace(depot, symbol, **arguments):
    steps = depot.run(TraceDataFlow(symbol=symbol, **arguments)).steps
    return [(short(s.variable), s.line, s.kind, *map(short, s.to)) for s in steps]


def test_a_result_returns_only_to_the_call_that_passed_the_value(depot):
    assert trace(depot, "main.n", depth=1) == [
        ("main.n", 5, "parameter"),
        ("main.n", 6, "argument", "Store.__init__.size"),
        ("main.n", 8, "argument", "clamp.value"),
        ("Store.__init__.size", 15, "assigned", "Store.size"),
        ("clamp.value", 30, "assigned", "clamp.best"),
        ("clamp.best", 31, "returned", "clamp()"),
        ("clamp()", 8, "assigned", "main.low"),
        ("main.low", 12, "argument", "Store.close.force"),
    ]


def test_it_says_where_depth_ended_it(depot):
    result = depot.run(TraceDataFlow(symbol="main.n", depth=0))
    assert (result.total, result.unfollowed) == (3, 2)


def test_what_is_computed_from_the_value_is_marked(depot):
    steps = depot.run(TraceDataFlow(symbol="Store.size")).steps
    derived = {short(step.variable): step.derived for step in steps}
    assert derived == {
        "Store.size": False,
        "clamp.value": False,
        "clamp.best": True,
        "clamp()": True,
    }


def test_a_parameter_is_written_by_its_callers(depot):
    steps = depot.run(TraceDataFlow(symbol="clamp.high", depth=0)).steps
    passed = [(step.path, step.line) for step in steps if step.kind == "passed"]
    assert passed == [("app/main.py", 17), ("app/store.py", 22)]


def test_a_global_is_written_from_a_function(depot):
    assert trace(depot, "counter") == [("counter", 2, "write"), ("counter", 36, "write")]


def test_a_destructured_parameter_takes_its_place(depot):
    assert trace(depot, "price.cents", depth=1)[1:4] == [
        ("price.cents", 1, "argument", "round.amount"),
        ("round.amount", 5, "assigned", "round.total"),
        ("round.total", 6, "returned", "round()"),
    ]


def test_a_line_and_a_name_tell_a_variable_from_the_one_it_shadows(depot):
    assert {line for _, line, *_ in trace(depot, "app/main.py:11", name="n")} == {11}
    assert trace(depot, "app/main.py:8", name="n") == trace(depot, "main.n")


@pytest.mark.parametrize(
    ("symbol", "code"), [("clamp", "invalid_argument"), ("clamp.nothing", "not_found")]
)
def test_a_wrong_name_is_answered_with_the_locals(depot, symbol, code):
    error = failure(trace, depot, symbol)
    assert error.code == code
    assert "value, high, best" in error.hint
