"""What a change reaches, and the tests that would notice."""

from collections.abc import Iterator

from pydantic import Field

from symscout.analysis.impact.reach import possible_users
from symscout.core import hints
from symscout.operations.framework.base import Page, Paging, Request, SymbolRow, limit_field
from symscout.operations.framework.registry import operation
from symscout.operations.framework.text import Line, count_of, faint, strong
from symscout.operations.rows.dependents import (
    DependentsOption,
    ReachedRepository,
    reached_repositories,
    repository_lines,
)
from symscout.operations.rows.graph import ConfidenceFilter, depth_field, possible_lines
from symscout.operations.rows.impact import (
    TEST_DEPTH,
    TESTS_IN_TEXT,
    Impact,
    ImpactOptions,
    impact_page,
    outermost,
)
from symscout.operations.rows.impact_rows import (
    ImpactPage,
    ReachingTest,
    reaching_test_lines,
    run_lines,
)
from symscout.operations.rows.subjects import SUBJECT_HELP, find_changed
from symscout.operations.rows.unanalysed import Unanalysed, unanalysed_uses
from symscout.view.context import Context


class FindTestsForSymbolResult(Page):
    symbol: SymbolRow
    tests: list[ReachingTest]
    # Together they run the tests of this page.
    commands: list[str]
    # Whether the search stopped at `depth` with symbols still to follow.
    depth_limited: bool
    # How many more tests may use it themselves, by an edge below `min_confidence`.
    possible: int
    unanalysed: Unanalysed
    # The other registered repositories that have such tests.
    repositories: list[ReachedRepository] = Field(default=[])
    # Those that require its package, where `dependents` was not asked for.
    unsearched_dependents: list[str] = Field(default=[])

    def lines(self) -> Iterator[Line]:
        yield [strong(count_of(self.total, "test")), " for ", *self.symbol.heading()]
        yield from reaching_test_lines(self.tests, self.symbol.id)
        yield from self.footer_unless_empty(len(self.tests), "tests")
        yield from run_lines(self.commands)
        yield from repository_lines(self.repositories, self.unsearched_dependents)
        yield from possible_lines(self.possible)
        yield from self.unanalysed.lines()
        if self.depth_limited and not self.truncated:
            yield [faint("A greater depth may find more.")]


class FindTestsForSymbol(
    Request[FindTestsForSymbolResult], ConfidenceFilter, DependentsOption, Paging
):
    symbol: str = Field(min_length=1, description=SUBJECT_HELP)
    depth: int = depth_field(TEST_DEPTH)
    limit: int = limit_field(20)


class FindAffectedCodeResult(ImpactPage):
    symbol: SymbolRow

    def lines(self) -> Iterator[Line]:
        yield [strong(self.size()), " affected by ", *self.symbol.heading()]
        yield from self.details(self.symbol.id)


class FindAffectedCode(Request[FindAffectedCodeResult], ImpactOptions, DependentsOption):
    symbol: str = Field(min_length=1, description=SUBJECT_HELP)


@operation(
    "impact",
    "graph",
    main="symbol",
    text_defaults={"test_limit": TESTS_IN_TEXT},
    takes_library_subjects=True,
    sees_repositories=True,
)
def find_affected_code(context: Context, request: FindAffectedCode) -> FindAffectedCodeResult:
    """Show what a change to a symbol or file reaches, with the routes and tests on the way."""
    walker = context.walker(request.min_confidence)
    subject, changed = find_changed(context, walker, request.symbol)
    unsearched = request.include_dependents(context, walker, subject)
    page = impact_page(context, request, walker, changed)
    page.unsearched_dependents = unsearched
    return FindAffectedCodeResult(symbol=SymbolRow.of(subject), **dict(page))


@operation(
    "tests",
    "graph",
    main="symbol",
    text_defaults={"limit": TESTS_IN_TEXT},
    takes_library_subjects=True,
    sees_repositories=True,
)
def find_tests_for_symbol(
    context: Context, request: FindTestsForSymbol
) -> FindTestsForSymbolResult:
    """List the tests that reach a symbol, likeliest first, with a command that runs them."""
    walker = context.walker(request.min_confidence)
    subject, changed = find_changed(context, walker, request.symbol)
    unsearched = request.include_dependents(context, walker, subject)
    change = Impact(context, walker, changed, request.depth)
    page = request.page(change.tests)
    possible = possible_users(walker, change.reached, 1)
    if not change.tests and request.min_confidence:
        context.warn(
            f"{hints.argument('min_confidence')} 0 adds guesses, "
            "and for a member the tests that use its type."
        )
    return FindTestsForSymbolResult(
        symbol=SymbolRow.of(subject),
        tests=change.test_rows(page),
        commands=change.commands(page),
        repositories=reached_repositories(context, [], change.tests),
        unsearched_dependents=unsearched,
        depth_limited=change.depth_limited,
        possible=sum(reach.symbol.is_test for reach in possible),
        unanalysed=unanalysed_uses(context, outermost(changed)),
        **request.page_facts(len(change.tests)),
    )
