"""A web framework's route, as replies show it."""

from symscout.analysis.routing.routes import Route, RouteKind
from symscout.core.symbols import Symbol
from symscout.operations.framework.base import Model, SymbolRow
from symscout.operations.framework.text import Line, faint, place, strong


class RouteRow(Model):
    framework: str
    kind: RouteKind
    method: str
    # The full path that is served. `path` is the file, as everywhere.
    route: str
    path: str
    line: int
    # Null if it is anonymous, or is not in this repository.
    handler: SymbolRow | None
    handler_text: str
    # False if `route` may lack a prefix, or has a part that is only known at run time.
    complete: bool

    def as_line(self) -> Line:
        note = "" if self.kind is RouteKind.ROUTE else f" {self.kind}"
        head: Line = [faint(f"  {self.line}{note} "), strong(f"{self.method} {self.route}"), " -> "]
        doubt = faint("" if self.complete else "  (path may be incomplete)")
        if handler := self.handler:
            where = place(handler.path, handler.start_line, handler.end_line)
            return [*head, f"{handler.qualified_name} ", where, doubt]
        return [*head, self.handler_text or "(inline)", doubt]


def route_row(route: Route, handler: Symbol | None) -> RouteRow:
    return RouteRow(
        framework=route.framework,
        kind=route.kind,
        method=route.method,
        route=route.path,
        path=route.file,
        line=route.line,
        handler=SymbolRow.of(handler) if handler else None,
        handler_text=route.handler_text or (handler.name if handler else ""),
        complete=route.is_complete,
    )
