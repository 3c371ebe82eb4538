"""The routes of a repository, each with its full path and its handler."""

import posixpath
import re
from collections.abc import Callable, Iterator
from itertools import product
from weakref import WeakKeyDictionary

from symscout.analysis.routing.constants import Constants
from symscout.analysis.routing.controllers import Controllers
from symscout.analysis.routing.file_routes import next_routes
from symscout.analysis.routing.hierarchy import Hierarchy
from symscout.analysis.routing.razor_pages import razor_routes
from symscout.analysis.routing.route import Route, full_path
from symscout.analysis.routing.routers import Prefix, Routers
from symscout.analysis.routing.sites import Sites
from symscout.core.memory import once_for_each
from symscout.core.routing import Entry, Handler, RouteKind
from symscout.core.strings import PartialString
from symscout.core.symbols import CALLABLES, TYPES, Symbol
from symscout.storage.snapshot import Snapshot

__all__ = ["Route", "RouteKind", "route_handlers", "routes_of"]

_VERB_AND_PATH = re.compile(r"(?:([A-Z]+)|\$\{http\.Method(\w+)\}) +(\S*[/$].*)")
_known: WeakKeyDictionary[Snapshot, list[Route]] = WeakKeyDictionary()


def routes_of(index: Snapshot, text_of: Callable[[str], str]) -> list[Route]:
    """The routes in order of file and line. A router that is mounted twice gives them twice.

    `text_of` reads the files that define the constants in paths.
    """
    if index not in _known:
        routes = dict.fromkeys(_Routes(index, text_of).all())
        _known[index] = sorted(routes, key=lambda route: (route.file, route.line, route.path))
    return _known[index]


@once_for_each
def route_handlers(index: Snapshot) -> set[int | None]:
    """Quicker than `routes_of`, since it reads no file."""
    return {route.handler for route in _Routes(index, None).all()}


class _Routes:
    def __init__(self, index: Snapshot, text_of: Callable[[str], str] | None) -> None:
        self._index, self._text_of = index, text_of
        self._sites, self._hierarchy = Sites(index), Hierarchy(index)
        self._constants = Constants(index, self._sites, text_of)
        self._routers = Routers(index, self._sites, self._constants)

    def all(self) -> Iterator[Route]:
        index, files = self._index, self._index.findings.routing
        for file, routing in files.items():
            for entry in routing.entries:
                yield from self._of_entry(file, entry)
        for name in sorted({a.framework for routing in files.values() for a in routing.actions}):
            yield from Controllers(
                index, name, self._sites, self._constants, self._routers
            ).routes()
        yield from next_routes(index, self._constants)
        yield from razor_routes(index, self._hierarchy, self._text_of)

    def _of_entry(self, file: str, entry: Entry) -> Iterator[Route]:
        if entry.kind is None or self._routers.children(file, entry):
            return
        prefixes = self._routers.prefixes_of(file, entry)
        unless = self._constants.filled(file, [entry.unless]) if prefixes and entry.unless else []
        if not prefixes or any(not string.only_hole for string in unless):
            return
        handler = self._handler(file, entry.handler)
        for prefix, path in product(prefixes, self._constants.filled(file, entry.paths)):
            methods = entry.methods
            if both := _VERB_AND_PATH.fullmatch(path.text):
                methods = (both[1] or both[2].upper(),)
                path = PartialString(both[3], tuple(h for h in path.holes if h.shown in both[3]))
            way = prefix._replace(parts=(*prefix.parts, path))
            for method in methods:
                yield Route(
                    way.framework,
                    entry.kind,
                    method,
                    _address(way, entry, method, file),
                    file,
                    entry.line,
                    handler,
                    entry.end_line,
                    entry.handler.text,
                    way.is_complete,
                )

    def _handler(self, file: str, handler: Handler) -> int | None:
        if handler.slot:
            return self._index.file_key(file) + handler.slot
        symbol = self._class_named(file, handler.name) if handler.name else None
        for site in handler.sites:
            found = self._sites.symbol_at(file, site)
            # An argument is the handler only if it can be called: `auth(options)` is `auth`.
            if found and (site == handler.sites[-1] or found.kind in CALLABLES | TYPES):
                symbol = found
                break
        if symbol and handler.member:
            symbol = self._hierarchy.method(symbol, handler.member)
        return symbol.key if symbol else None

    def _class_named(self, file: str, name: str) -> Symbol | None:
        """By its qualified name, or by how its file's path ends. The nearest wins."""
        ending = f"/{name.replace('.', '/')}".casefold()
        fitting = [
            symbol
            for symbol in self._index.symbols_named([name.rpartition(".")[2]])
            if symbol.kind in TYPES
            if symbol.qualified_name == name
            or f"/{posixpath.splitext(symbol.path)[0]}".casefold().endswith(ending)
        ]

        def nearness(symbol: Symbol) -> tuple[bool, int, int, str]:
            shared = len(posixpath.commonpath([symbol.path, file]))
            return not symbol.is_test, shared, -symbol.path.count("/"), symbol.path

        return max(fitting, key=nearness, default=None)


def _address(way: Prefix, entry: Entry, method: str, file: str) -> str:
    names = [part.text for part in way.parts if part.text]
    if method == "EVENT":
        return names[-1] if names else ""
    if entry.kind is not RouteKind.PROCEDURE:
        return full_path(way.framework, way.parts)
    if way.framework == "convex":
        module = posixpath.splitext(f"/{file}")[0].rpartition("/convex/")[2]
        return f"{module}:{'.'.join(names)}".lstrip("/")
    return ".".join(names)
