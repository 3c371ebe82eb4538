"""The routes of a repository, each with its full path and its handler."""

import posixpath
from collections.abc import Callable, Iterator, Sequence
from itertools import product

from symscout.analysis.routing.file_routes import next_routes
from symscout.analysis.routing.route import Route
from symscout.analysis.routing.routers import Routers
from symscout.core.edges import Reason
from symscout.core.memory import once_for_each
from symscout.core.routing import Entry, Handler, RouteKind
from symscout.core.symbols import CALLABLES, TYPES
from symscout.languages.frameworks.route_registry import KEEPS_SLASH
from symscout.storage.snapshot import Snapshot

__all__ = ["Route", "RouteKind", "route_handlers", "routes_of"]


def routes_of(index: Snapshot, text_of: Callable[[str], str]) -> list[Route]:
    """The routes in order of file and line. A router that is mounted twice gives them twice."""
    return _routes(index)


def route_handlers(index: Snapshot) -> set[int | None]:
    return {route.handler for route in _routes(index)}


@once_for_each
def _routes(index: Snapshot) -> list[Route]:
    routes = dict.fromkeys([*_declared_routes(index), *next_routes(index)])
    return sorted(routes, key=lambda route: (route.file, route.line, route.path))


def _declared_routes(index: Snapshot) -> Iterator[Route]:
    routers = Routers(index)
    for file, routing in index.findings.routing.items():
        for entry in routing.entries:
            if entry.kind is None or routers.children(file, entry):
                continue
            prefixes = routers.prefixes_of(file, entry)
            handler = _handler(index, routers, file, entry.handler) if prefixes else None
            for prefix, path, method in product(prefixes, entry.paths, entry.methods):
                parts = [*prefix.parts, path]
                yield Route(
                    prefix.framework,
                    entry.kind,
                    method,
                    _full_path(prefix.framework, entry, method, file, [p.text for p in parts]),
                    file,
                    entry.line,
                    handler,
                    entry.end_line,
                    entry.handler.text,
                    prefix.is_rooted and all(part.is_literal for part in parts),
                )


def _full_path(framework: str, entry: Entry, method: str, file: str, parts: Sequence[str]) -> str:
    parts = [part for part in parts if part]
    if method == "EVENT":
        return parts[-1] if parts else ""
    if entry.kind is RouteKind.PROCEDURE:
        name = ".".join(parts)
        if framework == "convex":
            module = posixpath.splitext(f"/{file}")[0].rpartition("/convex/")[2]
            return f"{module}:{name}".lstrip("/")
        return name
    path = posixpath.normpath("/" + "/".join(parts).lstrip("/"))
    ends_in_slash = bool(parts) and parts[-1].endswith("/") and path != "/"
    return path + "/" * (ends_in_slash and (framework in KEEPS_SLASH or parts[-1] != "/"))


def _handler(index: Snapshot, routers: Routers, file: str, handler: Handler) -> int | None:
    if handler.slot:
        return index.file_key(file) + handler.slot
    if handler.name:
        named = index.symbols_named([handler.name.rpartition(".")[2]])
        fitting = [symbol for symbol in named if symbol.qualified_name == handler.name]
        nearest = max(
            fitting, key=lambda s: (len(posixpath.commonpath([s.path, file])), s.path), default=None
        )
        return nearest.key if nearest else None
    for site in handler.sites:
        edge = routers.edge_at(file, site)
        # A guess by name will do for a router, which must also prove to be one, but not here.
        key = edge.target if edge and edge.reason < Reason.ONLY_NAME else None
        symbol = index.symbol_by_key(key) if key else None
        # An argument is the handler only if it can be called: `auth(options)` is handled by `auth`.
        if symbol and (site == handler.sites[-1] or symbol.kind in CALLABLES | TYPES):
            return symbol.key
    return None
