"""Search the routes, middleware and socket handlers of web frameworks."""

from collections.abc import Iterator
from itertools import groupby
from typing import Annotated

from pydantic import BeforeValidator, Field

from symscout.analysis.routing.routes import Route, RouteKind, routes_of
from symscout.core.errors import unknown_name
from symscout.core.symbols import Symbol
from symscout.core.validation import Names, split_names
from symscout.languages.frameworks.route_registry import ROUTE_QUERIES
from symscout.operations.framework.base import FileFiltering, Paging, Request, SearchPage
from symscout.operations.framework.registry import operation
from symscout.operations.framework.text import Line, place
from symscout.operations.rows.routes import RouteRow, route_row
from symscout.operations.search.findings import tally, tally_line
from symscout.view.context import Context

_FRAMEWORK_NAMES = {*ROUTE_QUERIES, "nextjs"}


class SearchFrameworkPatternsResult(SearchPage):
    routes: list[RouteRow]
    # Over all pages.
    by_framework: dict[str, int]

    def lines(self) -> Iterator[Line]:
        if self.total:
            yield tally_line(self.total, "route", self.by_framework)
        for path, rows in groupby(self.routes, lambda row: row.path):
            yield [place(path)]
            yield from (row.as_line() for row in rows)
        yield from self.footer(len(self.routes), "routes")


class SearchFrameworkPatterns(Request[SearchFrameworkPatternsResult], FileFiltering, Paging):
    query: str = Field(
        default="",
        description="Part of a route or of its handler's name, or an address such as /users/7.",
    )
    method: Names = Field(default=[], description="Only routes that answer these methods.")
    framework: Names = Field(default=[], description="Only these frameworks.")
    kind: Annotated[list[RouteKind], BeforeValidator(split_names)] = Field(
        default=[], description="Only these kinds."
    )


@operation("routes", "search", main="query")
def search_framework_patterns(
    context: Context, request: SearchFrameworkPatterns
) -> SearchFrameworkPatternsResult:
    """List routes, middleware and socket handlers, each with its method, full path and handler."""
    index, only = context.index, request.checked_filter(context)
    frameworks = {name.lower() for name in request.framework}
    for name in sorted(frameworks - _FRAMEWORK_NAMES):
        raise unknown_name("framework", name, _FRAMEWORK_NAMES)
    methods = {method.upper() for method in request.method}
    routes = [
        route
        for route in routes_of(index, context.text)
        if only.admits_file(index.files[route.file])
        and (not frameworks or route.framework in frameworks)
        and (not methods or route.method in {*methods, "ANY"})
        and (not request.kind or route.kind in request.kind)
    ]
    handlers = index.symbols_by_key({route.handler for route in routes if route.handler})
    pairs = [(route, handlers.get(route.handler or 0)) for route in routes]
    pairs = [pair for pair in pairs if _fits(request.query, *pair)]
    pairs.sort(key=lambda pair: bool(index.files[pair[0].file].role))
    return SearchFrameworkPatternsResult(
        routes=[route_row(*pair) for pair in request.page(pairs)],
        by_framework=tally(route.framework for route, _ in pairs),
        **request.page_facts(len(pairs)),
    )


def _fits(query: str, route: Route, handler: Symbol | None) -> bool:
    name = handler.qualified_name if handler else route.handler_text
    if query.casefold() in f"{route.method} {route.path}\n{name}".casefold():
        return True
    return query.startswith("/") and route.serves(query)
