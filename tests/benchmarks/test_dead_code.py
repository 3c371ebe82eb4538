"""Defining a function does not count as executing it."""

from types import SimpleNamespace

import pytest

from benchmarks.dead_code import has_run

SOURCE = "LIMIT = 1\nclass A:\n    def f(self):\n        return 1\n"


@pytest.mark.parametrize(
    ("span", "executed", "outcome"),
    [((2, 4), {1, 2, 3}, False), ((2, 4), {1, 2, 3, 4}, True), ((1, 1), {1}, None)],
)
def test_only_a_body_shows_that_something_ran(span, executed, outcome):
    symbol = SimpleNamespace(start_line=span[0], end_line=span[1])
    assert has_run(symbol, SOURCE, executed) is outcome
