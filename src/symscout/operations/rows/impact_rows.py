"""The code, routes and tests that some changed symbols reach, as replies show them."""

import re
from collections.abc import Iterator, Sequence
from itertools import groupby

from pydantic import Field

from symscout.core import hints
from symscout.core.routing import RouteKind
from symscout.operations.framework.base import Page, SymbolRow
from symscout.operations.framework.text import Line, Span, count_of, faint, place, strong, titled
from symscout.operations.rows.dependents import (
    ReachedRepository,
    repository_lines,
)
from symscout.operations.rows.graph import (
    WithConfidence,
    name_in,
    name_or_path,
    possible_lines,
)
from symscout.operations.rows.unanalysed import Unanalysed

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
