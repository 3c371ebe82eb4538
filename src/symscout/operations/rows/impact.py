"""Work out the code, routes and tests that some changed symbols reach, for a reply."""

from collections.abc import Sequence
from itertools import zip_longest

from pydantic import Field

from symscout.analysis.impact.likely_tests import likeliest_first
from symscout.analysis.impact.reach import Reach, exposed_routes, possible_users, spread
from symscout.analysis.impact.suites import Suites
from symscout.analysis.routing.route import Route
from symscout.analysis.routing.routes import routes_of
from symscout.core.relations import grouped
from symscout.core.symbols import PASSAGES, Definition, Symbol
from symscout.operations.framework.base import Paging
from symscout.operations.rows.dependents import (
    CommandsInEach,
    reached_repositories,
    repository_of,
)
from symscout.operations.rows.graph import (
    ChurnOptions,
    ConfidenceFilter,
    depth_field,
)
from symscout.operations.rows.impact_rows import Affected, ExposedRoute, ImpactPage, ReachingTest
from symscout.operations.rows.unanalysed import unanalysed_uses
from symscout.view.context import Context
from symscout.view.walk import Walker

# Tests and routes usually lie further off than a list of affected code is worth reading.
TEST_DEPTH = 8
TESTS_IN_TEXT = 5
_MOST_POSSIBLE = 10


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
