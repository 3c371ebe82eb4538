"""The routes of Next.js, which follow from where files lie."""

import posixpath
import re
from collections.abc import Iterator

from symscout.analysis.routing.constants import Constants
from symscout.analysis.routing.route import Route
from symscout.core import expressions as x
from symscout.core.routing import RouteKind
from symscout.core.symbols import Symbol
from symscout.storage.snapshot import Snapshot

_PROJECT = re.compile(r"(.*/)?(?:next\.config\.\w+|next-env\.d\.ts)")
_APP = re.compile(r"(?:src/)?app/((?:[^_/][^/]*/)*)(page|route)\.(?:[jt]sx?|mdx)")
_PAGES = re.compile(r"(?:src/)?pages/(?!_)(.+?)(?<!\.d)(?<!\.test)(?<!\.spec)\.(?:[jt]sx?|mdx)")
_MIDDLEWARE = re.compile(r"(?:src/)?(middleware|proxy)\.[jt]s")
# Route groups and slots organise files, and are no part of the address.
_UNSEEN = re.compile(r"\([^.]*\)|@.*")
_METHODS = ("GET", "HEAD", "POST", "PUT", "PATCH", "DELETE", "OPTIONS")


def next_routes(index: Snapshot, constants: Constants) -> Iterator[Route]:
    roots = {match[1] or "" for path in index.files if (match := _PROJECT.fullmatch(path))}
    for root in sorted(roots):
        for file in index.indexed_files:
            if file.path.startswith(root):
                for route in _routes_in(index, file.path, file.path.removeprefix(root)):
                    yield from _matched(index, constants, route)


def _matched(index: Snapshot, constants: Constants, route: Route) -> list[Route]:
    """Middleware runs only on the paths in its `config.matcher`, if it has one."""
    is_middleware = route.kind is RouteKind.MIDDLEWARE
    config = _exports(index, route.file).get("config") if is_middleware else None
    paths = constants.value(config.key, ("matcher",)) if config else None
    if not paths or any(path.holes for path in paths):
        return [route]
    return [route._replace(path=path.text) for path in paths]


def _routes_in(index: Snapshot, file: str, inner: str) -> Iterator[Route]:
    # Each is a kind, a method, and the names that its handler may be exported by.
    wanted: list[tuple[RouteKind, str, tuple[str, ...]]]
    default = (x.DEFAULT_EXPORT,)
    if match := _APP.fullmatch(inner):
        path = "/".join(part for part in match[1].split("/")[:-1] if not _UNSEEN.fullmatch(part))
        by_method = [(RouteKind.ROUTE, method, (method,)) for method in _METHODS]
        wanted = [(RouteKind.PAGE, "GET", default)] if match[2] == "page" else [*by_method]
    elif match := _PAGES.fullmatch(inner):
        path = posixpath.dirname(match[1]) if posixpath.basename(match[1]) == "index" else match[1]
        is_api = f"{path}/".startswith("api/")
        wanted = [(RouteKind.ROUTE, "ANY", default) if is_api else (RouteKind.PAGE, "GET", default)]
    elif match := _MIDDLEWARE.fullmatch(inner):
        path, wanted = "", [(RouteKind.MIDDLEWARE, "USE", (match[1], *default))]
    else:
        return
    exports = _exports(index, file)
    for kind, method, names in wanted:
        found = [exports[name] for name in names if name in exports]
        if symbol := next(filter(None, found), None):
            place = (file, symbol.name_line, symbol.key, symbol.end_line, symbol.name)
            yield Route("nextjs", kind, method, f"/{path}", *place)
        elif found or names == default:
            yield Route("nextjs", kind, method, f"/{path}", file, 1, None, index.files[file].lines)


def _exports(index: Snapshot, file: str) -> dict[str, Symbol | None]:
    """The names that a file offers, each with its symbol if the file itself defines that."""
    symbols = index.symbols_in(file)
    by_name = {symbol.qualified_name: symbol for symbol in symbols}
    by_slot = {symbol.key - index.file_key(file): symbol for symbol in symbols}
    exports: dict[str, Symbol | None] = {name: s for name, s in by_name.items() if s.exported}
    for alias in index.interface_of(file).aliases:
        form, detail = alias.target[:2]
        own = by_slot.get(detail) if form == x.SYMBOL else None
        exports.setdefault(alias.name, by_name.get(detail) if form == x.NAME else own)
    return exports
