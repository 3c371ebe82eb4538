"""Tell the tests that a runner can be asked for from the helpers and fixtures around them."""

import posixpath
import re
from collections.abc import Iterator
from typing import NamedTuple

from symscout.analysis.impact.reach import Reach, Read, header
from symscout.core.symbols import CALLABLES, PASSAGES, TYPES, Kind, Symbol
from symscout.view.walk import Walker

# What makes a function in test code a test: its name, or a mark above it.
_NAMES = {
    "go": re.compile(r"(?:Test(?!Main$)|Fuzz|Example)(?![a-z])"),
    "rust": None,
    "csharp": None,
}
_NAME = re.compile(r"test")
_MARK = re.compile(
    r"@(?:[\w.]+\.)?(?:\w*Test(?:Factory)?|test)\b|#\[(?:\w+::)*(?:rstest|test(?:_case)?|Test)\b"
    r"|\[(?:Fact|Theory|Test|TestCase|(?:Data)?TestMethod)\b"
)
_FIXTURE = re.compile(r"@[\w.]*fixture\b")


class Selection(NamedTuple):
    """What a runner is to run: a case, a suite of them, or with neither a whole file."""

    path: str
    line: int
    suites: tuple[str, ...]
    case: str


class Suites:
    def __init__(self, walker: Walker, read: Read) -> None:
        self._walker = walker
        self._read = read
        self._tests: dict[str, list[Symbol]] = {}

    def is_test_of_change(self, reach: Reach) -> bool:
        """Whether it is a test that runs the change. An import runs none of what it names."""
        return reach.verb != "imports" and self.is_runnable(reach.symbol)

    def is_runnable(self, symbol: Symbol) -> bool:
        if not symbol.is_test:
            return False
        if symbol.kind in PASSAGES:
            return any(map(self._is_case, self._tests_in(symbol.path)))
        if symbol.kind not in TYPES:
            return self._is_case(symbol)
        graph = self._walker.graph
        family = {symbol.key, *graph.closure(graph.supertypes, [symbol.key])}
        paths = {base.path for base in self._walker.nodes(family) if base.is_test}
        members = (test for path in paths for test in self._tests_in(path) if test.parent in family)
        return any(map(self._is_case, members))

    def selections(self, symbol: Symbol) -> Iterator[Selection]:
        """What to run for a test. One in an abstract class or a mixin runs in each subclass."""
        if symbol.kind in PASSAGES:
            yield Selection(symbol.path, 0, (), "")
            return
        holders, case = self._holders(symbol), symbol.name
        if symbol.kind in TYPES:
            holders, case = [*holders, symbol], ""
        if not holders or holders[-1].kind not in TYPES:
            yield Selection(symbol.path, symbol.name_line, _names(holders), case)
            return
        graph, owner = self._walker.graph, holders[-1]
        subclasses = self._walker.nodes(graph.closure(graph.subtypes, [owner.key]))
        suites = [owner, *sorted(subclasses, key=lambda subclass: subclass.id)]
        for suite in [suite for suite in suites if self._is_collected(suite)] or [owner]:
            line = (symbol if suite is owner else suite).name_line
            yield Selection(suite.path, line, _names([*self._holders(suite), suite]), case)

    def _is_collected(self, suite: Symbol) -> bool:
        if suite.language != "python":
            return suite.kind is not Kind.INTERFACE and "abstract " not in suite.signature
        graph = self._walker.graph
        bases = self._walker.nodes(graph.closure(graph.supertypes, [suite.key]))
        is_unittest = any("TestCase" in base.signature for base in (suite, *bases))
        is_in_test_file = "test" in posixpath.basename(suite.path)
        return is_in_test_file and (is_unittest or suite.name.startswith("Test"))

    def _tests_in(self, path: str) -> list[Symbol]:
        if path not in self._tests:
            self._tests[path] = [s for s in self._walker.graph.index.symbols_in(path) if s.is_test]
        return self._tests[path]

    def _is_case(self, symbol: Symbol) -> bool:
        if symbol.kind is Kind.TEST:
            return True
        if symbol.kind not in CALLABLES or any(h.kind in CALLABLES for h in self._holders(symbol)):
            return False
        name = _NAMES.get(symbol.language, _NAME)
        is_named = bool(name and name.match(symbol.name))
        if is_named and symbol.start_line == symbol.name_line:
            return True
        above = header(symbol, self._read)
        return bool(_MARK.search(above)) or (is_named and not _FIXTURE.search(above))

    def _holders(self, symbol: Symbol) -> list[Symbol]:
        """The definitions around a test, outermost first."""
        if not symbol.parent:
            return []
        (parent,) = self._walker.nodes([symbol.parent])
        return [*self._holders(parent), parent]


def _names(holders: list[Symbol]) -> tuple[str, ...]:
    return tuple(holder.name for holder in holders)
