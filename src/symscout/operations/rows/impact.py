"""The code, routes and tests that some changed symbols reach, as replies show them."""

import re
from collections.abc import Iterator, Sequence
from itertools import groupby, zip_longest

from pydantic import Field

from symscout.analysis.impact.likely_tests import likeliest_first
from symscout.analysis.impact.reach import Reach, exposed_routes, possible_users, spread
from symscout.analysis.impact.suites import Suites
from symscout.analysis.routing.route import Route
from symscout.analysis.routing.routes import routes_of
from symscout.core import hints
from symscout.core.relations import grouped
from symscout.core.routing import RouteKind
from symscout.core.symbols import PASSAGES, Definition, Symbol
from symscout.operations.framework.base import Page, Paging, SymbolRow
from symscout.operations.framework.text import Line, Span, count_of, faint, place, strong, titled
from symscout.operations.rows.dependents import (
    CommandsInEach,
    ReachedRepository,
    reached_repositories,
    repository_lines,
    repository_of,
)
from symscout.operations.rows.graph import (
    ChurnOptions,
    ConfidenceFilter,
    WithConfidence,
    depth_field,
    name_in,
    name_or_path,
    possible_lines,
)
from symscout.operations.rows.unanalysed import Unanalysed, unanalysed_uses
from symscout.view.context import Context
from symscout.view.walk import Walker

# Tests and routes usually lie further off than a list of affected code is worth reading.
TEST_DEPTH = 8
TESTS_IN_TEXT = 5
_MOST_POSSIBLE = 10
_MOST_STEPS = 3


class Reached(SymbolRow, WithConfidence):
    """`confidence` and `reason` are those of the weakest step."""

    # The registered repository that it is in; null for the one that was asked.
    repo: str | None = None
    distance: int
    # Where in it the first step is written.
    line: int
    # The ids of the symbols on the way, ending with the one that was asked about.
    chain: list[str]


class Affected(Reached):
    # How it depends on the first of `chain`, such as "calls".
    relation: str
    # Recent commits to its file.
    commits: int | None

    def text(self) -> Line:
        churn = "" if self.commits is None else f"  ({count_of(self.commits, 'commit')})"
        how = f" {self.relation} {name_or_path(self.chain[0])}"
        name = strong(name_in(self.id))
        return ["  ", place(self.path, self.line), " ", name, how, faint(churn + self.doubt())]


class ReachingTest(Reached):
    # The steps in words.
    why: str
    # Null where no runner is known.
    command: str | None

    def route(self, subject: str = "") -> str:
        """Its chain in short. `subject` is an id that the reply has named already."""
        if len(self.chain) < 2:
            return self.why
        ids = self.chain[:-1] if self.chain[-1] == subject else self.chain
        # Overloads that call one another are one step to a reader.
        names = [name for name, _ in groupby(re.sub(r"#\d+$", "", name_in(each)) for each in ids)]
        if len(names) > _MOST_STEPS:
            names[1 : 1 - _MOST_STEPS] = ["…"]
        return f"via {' > '.join(names)}"

    def text(self, route: str) -> list[str | Span]:
        return [
            "  ",
            place(self.path, self.start_line),
            " ",
            strong(name_in(self.id)),
            f": {route}",
        ]


def reaching_test_lines(tests: Sequence[ReachingTest], subject: str = "") -> Iterator[Line]:
    for (route, doubt), alike in groupby(tests, lambda test: (test.route(subject), test.doubt())):
        first, *others = alike
        yield [*first.text(route), faint(doubt)]
        yield from (test.text("likewise") for test in others)


class ExposedRoute(WithConfidence):
    framework: str
    kind: RouteKind
    method: str
    route: str
    # False if `route` may lack a prefix, or has a part that is only known at run time.
    is_complete: bool
    path: str
    line: int
    # A symbol's id; null for an anonymous handler.
    handler: str | None
    distance: int

    def text(self) -> Line:
        handler = f" -> {name_in(self.handler)}" if self.handler else ""
        told = f" {self.method or self.kind} {self.route}{handler}"
        notes = f"  distance {self.distance}{', partial path' * (not self.is_complete)}"
        return ["  ", place(self.path, self.line), told, faint(notes + self.doubt())]


def run_lines(commands: list[str]) -> Iterator[Line]:
    for command in commands:
        yield [strong("Run: "), command]


class ImpactPage(Page):
    # Nearest first. Test code is not among them.
    affected: list[Affected]
    # How many files hold them, on any page.
    files: int
    # The nearest `limit` of `total_routes`.
    routes: list[ExposedRoute]
    total_routes: int
    # The likeliest `test_limit` of `total_tests`, and the commands that run those.
    tests: list[ReachingTest]
    total_tests: int
    commands: list[str]
    # How many more symbols were met past `depth`, on the way to tests and routes.
    beyond: int
    # Whether that search too stopped with symbols still to follow.
    depth_limited: bool
    # How many more symbols, tests too, may use the changed or affected code, by an edge below
    # `min_confidence`; and the first few of those that may use the changed code itself.
    possible: int
    possible_users: list[Affected]
    unanalysed: Unanalysed
    # The other registered repositories that it reaches.
    repositories: list[ReachedRepository] = Field(default=[])
    # Those that require its package, where `dependents` was not asked for.
    unsearched_dependents: list[str] = Field(default=[])

    def size(self) -> str:
        return f"{count_of(self.total, 'symbol')} in {count_of(self.files, 'file')}"

    def details(self, subject: str = "") -> Iterator[Line]:
        for distance, rows in groupby(self.affected, lambda row: row.distance):
            yield [strong(f"Distance {distance}")]
            yield from (row.text() for row in rows)
        yield from self.footer_unless_empty(len(self.affected), "symbols")
        if self.beyond:
            yield [faint(f"{self.beyond:,}{' or' * self.depth_limited} more at a greater depth")]
        if self.possible_users:
            yield [strong("Possible users, not resolved")]
            yield from (row.text() for row in self.possible_users)
        yield from possible_lines(self.possible - len(self.possible_users))
        yield from self.unanalysed.lines()
        if self.routes:
            yield titled("route", self.total_routes, len(self.routes))
            yield from (route.text() for route in self.routes)
        yield titled("test", self.total_tests, len(self.tests))
        yield from reaching_test_lines(self.tests, subject)
        yield from run_lines(self.commands)
        yield from repository_lines(self.repositories, self.unsearched_dependents)
        if self.depth_limited:
            yield [
                faint(
                    f"More routes and tests may lie further off; raise {hints.argument('depth')}."
                )
            ]


class ImpactOptions(ConfidenceFilter, ChurnOptions, Paging):
    depth: int = depth_field(3)
    test_limit: int = Field(default=10, ge=0, le=10_000, description="Most tests to return.")


class Impact:
    """All the code that depends on some changed symbols."""

    def __init__(
        self,
        context: Context,
        walker: Walker,
        changed: list[Symbol],
        depth: int,
        further: int = 0,
        suspects: Sequence[Reach] = (),
    ) -> None:
        self.reached, self.depth_limited = spread(
            walker, context.lines, changed, depth, further, suspects
        )
        self._suites = Suites(walker, context.lines)
        self._context, self._commands = context, CommandsInEach(context)
        tests = filter(self._suites.is_test_of_change, self.reached)
        by_repository = grouped((repository_of(context, t.symbol.path), t) for t in tests)
        ranked = (likeliest_first(each, context.index.files) for each in by_repository.values())
        # The repositories take turns, so that a first page has tests of each.
        self.tests = [test for turn in zip_longest(*ranked) for test in turn if test]

    def commands(self, tests: Sequence[Reach]) -> list[str]:
        return self._commands.running(s for t in tests for s in self._suites.selections(t.symbol))

    def test_rows(self, tests: Sequence[Reach]) -> list[ReachingTest]:
        return [
            reaching_test(self._context, test, " && ".join(self.commands([test])) or None)
            for test in tests
        ]


def reaching_test(context: Context, test: Reach, command: str | None = None) -> ReachingTest:
    why = test.in_words()
    return ReachingTest.of(
        test.symbol, why=why or "is itself a test", command=command, **_facts(context, test)
    )


def _facts(context: Context, reach: Reach) -> dict[str, object]:
    other = repository_of(context, reach.symbol.path)
    return {
        "repo": other and other.name,
        "distance": reach.distance,
        "line": reach.line or reach.symbol.name_line,
        "chain": [symbol.id for _, symbol in reach.steps()],
        "confidence": reach.confidence,
        "reason": reach.reason,
    }


def impact_page(
    context: Context,
    request: ImpactOptions,
    walker: Walker,
    changed: list[Symbol],
    suspects: Sequence[Reach] = (),
    gone: Sequence[Definition] = (),
) -> ImpactPage:
    change = Impact(context, walker, changed, request.depth, TEST_DEPTH, suspects)
    reached = [reach for reach in change.reached if reach.distance and not reach.symbol.is_test]
    affected = [reach for reach in reached if reach.distance <= request.depth]
    beyond = len(reached) - len(affected)
    # A file's import says nothing more where one of its symbols is listed.
    using = {reach.symbol.path for reach in affected if reach.verb != "imports"}
    affected = [r for r in affected if r.verb != "imports" or r.symbol.path not in using]
    # A route that a test sets up is exposed to nobody.
    routes = exposed_routes(
        walker,
        routes_of(context.index.own, context.text),
        [r for r in change.reached if not r.symbol.is_test],
    )
    commits, tests = request.commits(context, str), change.tests[: request.test_limit]
    possible = possible_users(walker, change.reached, request.depth)

    def row(reach: Reach) -> Affected:
        churn = None if commits is None else commits[reach.symbol.path]
        return Affected.of(
            reach.symbol, relation=reach.verb, commits=churn, **_facts(context, reach)
        )

    return ImpactPage(
        affected=list(map(row, request.page(affected))),
        possible=len(possible),
        possible_users=[row(reach) for reach in possible[:_MOST_POSSIBLE] if reach.distance == 1],
        unanalysed=unanalysed_uses(context, [*outermost(changed), *gone]),
        files=len({reach.symbol.path for reach in affected}),
        routes=[_route_row(*pair) for pair in routes[: request.limit]],
        total_routes=len(routes),
        tests=change.test_rows(tests),
        total_tests=len(change.tests),
        commands=change.commands(tests),
        beyond=beyond,
        repositories=reached_repositories(context, affected, change.tests),
        depth_limited=change.depth_limited,
        **request.page_facts(len(affected)),
    )


def outermost(changed: Sequence[Symbol]) -> list[Symbol]:
    """Leave out the members of a changed type, since their users must name the type somewhere."""
    keys = {symbol.key for symbol in changed if symbol.kind not in PASSAGES}
    return [symbol for symbol in changed if symbol.parent not in keys]


def _route_row(route: Route, reach: Reach) -> ExposedRoute:
    return ExposedRoute(
        framework=route.framework,
        kind=route.kind,
        method=route.method,
        route=route.path,
        is_complete=route.is_complete,
        path=route.file,
        line=route.line,
        handler=reach.symbol.id if route.handler else None,
        distance=reach.distance,
        confidence=reach.confidence,
        reason=reach.reason,
    )
