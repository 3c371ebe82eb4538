"""The edges from the code that sends HTTP requests to the handlers that serve them."""

import re
from collections.abc import Callable, Collection, Iterable, Iterator
from dataclasses import dataclass, field
from functools import cached_property
from typing import NamedTuple

from symscout.analysis.http.address import Origin, address_of, is_usual_prefix
from symscout.analysis.http.matching import RouteTable
from symscout.analysis.http.requests import Request, Requests
from symscout.analysis.routing.route import Route
from symscout.analysis.routing.routes import routes_of
from symscout.core.edges import CONFIDENT, Edge, EdgeKind, Reason
from symscout.core.http import Call
from symscout.core.memory import once_for_each
from symscout.core.occurrences import Position
from symscout.core.relations import grouped
from symscout.core.strings import PartialString
from symscout.core.symbols import PASSAGES, Symbol, slots_by_file
from symscout.storage.snapshot import Snapshot

_WORD = re.compile(r"[\w.~-]+")
_ENDS_IN_CONSTANT = re.compile(
    r"(?i)(?:(?-i:[A-Z_]{3})|url|uri|path|route|endpoint)[\w.]*\}(?!.*/\w)"
)


class Target(NamedTuple):
    """What a request for some route leads to."""

    key: int
    # It is no handler, but an inline handler calls it.
    is_callee: bool


@dataclass
class _Known:
    """What has been worked out for one generation."""

    table: RouteTable | None = None
    by_target: dict[int, list[tuple[Route, Target]]] | None = None
    callees: dict[Route, list[int]] = field(default_factory=dict)
    words: list[tuple[str, Call, set[str]]] | None = None
    served: dict[tuple[str, Position], list[tuple[Route, Reason]]] = field(default_factory=dict)


@once_for_each
def _known_of(_: Snapshot) -> _Known:
    return _Known()


class HttpLinks:
    """It reads only the calls that a question may be about."""

    def __init__(self, index: Snapshot, text_of: Callable[[str], str]) -> None:
        self.index, self._text_of, self._known = index, text_of, _known_of(index)

    @property
    def table(self) -> RouteTable:
        known, files = self._known, self.index.files
        if known.table is None:
            routes = routes_of(self.index, self._text_of)
            known.table = RouteTable(routes, lambda path: files[path].is_test)
        return known.table

    def edges_into(self, symbols: Collection[Symbol]) -> list[Edge]:
        targets = self.targets_by_route(symbols) if self.index.findings.has_http else {}
        return [
            edge
            for path, call in (self.calls_for(self.table, targets) if targets else ())
            for route, reason in self.served(path, call)
            for edge in self.edges(path, call, reason, targets.get(route, []))
        ]

    def edges_out_of(self, keys: Collection[int]) -> list[Edge]:
        return [
            edge
            for path, call in self.calls_in(keys)
            for route, reason in self.served(path, call)
            for edge in self.edges(path, call, reason, self.targets_of(route))
        ]

    def edges(self, path: str, call: Call, reason: Reason, targets: list[Target]) -> list[Edge]:
        source, kind = self.index.file_key(path) + call.slot, EdgeKind.REQUEST
        return [
            Edge(
                source,
                key,
                kind,
                Reason.HTTP_INLINE if is_callee else reason,
                None,
                call.name,
                path,
                [call.site],
            )
            for key, is_callee in targets
            if not is_callee or reason.confidence >= Reason.HTTP_INLINE.confidence
        ]

    def handlers_of(self, method: str, path: str) -> list[Symbol]:
        """`path` is a route's, or an address."""
        routes = [r for r in self.table.routes if (r.method, r.path) == (method, path)]
        address = address_of(PartialString(path))._replace(origin=Origin.OWN)
        routes = routes or [route for route, _ in self.table.serving(method, address)]
        unprefixed = address._replace(origin=Origin.UNKNOWN)
        routes = routes or [route for route, _ in self.table.serving(method, unprefixed)]
        return list({symbol.id: symbol for symbol in map(self.handler_of, routes)}.values())

    def handler_of(self, route: Route) -> Symbol:
        if route.handler and (symbol := self.index.symbol_by_key(route.handler)):
            return symbol
        lines = self.index.passage(route.file, route.line, route.end_line)
        lines.key = self.index.file_key(route.file)
        lines.name = lines.qualified_name = f"{route.method} {route.path}"
        return lines

    def targets_of(self, route: Route) -> list[Target]:
        if route.handler:
            return [Target(route.handler, is_callee=False)]
        return [Target(key, is_callee=True) for key in self._callees(route)]

    def targets_by_route(self, symbols: Collection[Symbol]) -> dict[Route, list[Target]]:
        """The routes that lead to any of these symbols."""
        routes, known = self.table.routes, self._known
        if known.by_target is None:
            known.by_target = grouped((t.key, (r, t)) for r in routes for t in self.targets_of(r))
        found = [pair for symbol in symbols for pair in known.by_target.get(symbol.key, ())]
        found += [
            (route, Target(lines.key, is_callee=False))
            for lines in symbols
            if lines.kind in PASSAGES
            for route in self._inline_routes.get(lines.path, ())
            if lines.id == lines.path or route.line == lines.start_line
        ]
        return grouped(found)

    def _callees(self, route: Route) -> list[int]:
        if route not in self._known.callees:
            by_line = grouped(
                (line, edge.target)
                for edge in self.index.edges_in(route.file)
                if edge.target and edge.kind is EdgeKind.CALL and edge.confidence >= CONFIDENT
                for line, _ in edge.sites
            )
            for each in self._inline_routes[route.file]:
                lines = range(each.line, each.end_line + 1)
                keys = (key for line in lines for key in by_line.get(line, ()))
                self._known.callees[each] = list(dict.fromkeys(keys))
        return self._known.callees[route]

    @cached_property
    def _inline_routes(self) -> dict[str, list[Route]]:
        return grouped((route.file, route) for route in self.table.routes if not route.handler)

    def calls_in(self, keys: Iterable[int]) -> Iterator[tuple[str, Call]]:
        index = self.index
        for file_id, slots in slots_by_file(keys).items() if index.findings.has_http else ():
            file = index.files_by_id.get(file_id)
            if file and (facts := index.findings.http.get(file.path)):
                wanted = set(slots)
                yield from ((file.path, call) for call in facts.calls if call.slot in wanted)

    def calls_for(self, table: RouteTable, routes: Iterable[Route]) -> Iterator[tuple[str, Call]]:
        """The calls whose words do not rule out that they ask for one of these routes."""
        if not (wanted := {table.word_of[route] for route in routes}):
            return
        if self._known.words is None:
            files = self.index.findings.http.items()
            self._known.words = [(p, c, _words_of(c)) for p, facts in files for c in facts.calls]
        is_any = any(not word or is_usual_prefix(word) for word in wanted)
        for path, call, words in self._known.words:
            if is_any or wanted & words or not any(map(table.has_word, words)):
                yield path, call

    def requests(self, path: str, call: Call) -> list[Request]:
        if (path, call.site[0]) in self._declarations:
            return []
        return self._requests.sent_by(path, call)

    def served(self, path: str, call: Call) -> list[tuple[Route, Reason]]:
        if (path, call.site) not in self._known.served:
            is_test = self.index.files[path].is_test
            sender = self.index.file_key(path) + call.slot
            self._known.served[path, call.site] = [
                (route, reason)
                for request in (self.requests(path, call) if self.table.routes else ())
                for route, reason in self.table.serving(*request, path, is_test=is_test)
                # A handler that asks for its own path is a proxy for another server.
                if route.handler != sender
            ]
        return self._known.served[path, call.site]

    @cached_property
    def _requests(self) -> Requests:
        return Requests(self.index, self._text_of)

    @cached_property
    def _declarations(self) -> set[tuple[str, int]]:
        """The lines that declare routes, whose calls only look like requests."""
        routes = self.table.routes
        return {(r.file, r.line) for r in routes if r.file in self.index.findings.routing}


def _words_of(call: Call) -> set[str]:
    """The words in its arguments; none if a constant may add the last of a path."""
    texts = [string.text for strings in call.arguments.values() for string in strings]
    if any(map(_ENDS_IN_CONSTANT.search, texts)):
        return set()
    plain = re.sub(r"\$\{[^{}]*\}", "/", " ".join(texts).lower())
    return {word for word in _WORD.findall(plain) if not is_usual_prefix(word)}
