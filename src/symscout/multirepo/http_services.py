"""The HTTP requests that cross from one registered repository to another."""

from collections.abc import Collection, Iterator
from dataclasses import dataclass, replace
from functools import cached_property

from symscout.analysis.http.address import Origin
from symscout.analysis.http.links import HttpLinks
from symscout.analysis.http.requests import Request
from symscout.analysis.routing.route import Route
from symscout.core.edges import CONFIDENT, Edge, Reason
from symscout.core.http import Call
from symscout.core.memory import Memo
from symscout.core.relations import grouped
from symscout.core.symbols import Symbol
from symscout.multirepo.other_repositories import OtherRepositories, OtherRepository
from symscout.view.context import Context


@dataclass(eq=False)
class _Service:
    """One repository. Its links have its own paths and keys; the request's add these to them."""

    name: str
    links: HttpLinks
    folder: str = ""
    offset: int = 0

    def own(self, symbol: Symbol) -> Symbol:
        path, name = symbol.path.removeprefix(self.folder), symbol.id.removeprefix(self.folder)
        return replace(symbol, key=symbol.key - self.offset, path=path, id=name)

    def cited(self, symbol: Symbol) -> Symbol:
        path, name = self.folder + symbol.path, self.folder + symbol.id
        parent = symbol.parent and symbol.parent + self.offset
        return replace(symbol, key=symbol.key + self.offset, path=path, id=name, parent=parent)

    def edge_to(self, server: "_Service", edge: Edge) -> Edge:
        source, target = edge.source + self.offset, (edge.target or 0) + server.offset
        return replace(edge, source=source, target=target, path=self.folder + edge.path)


class HttpServices:
    """All the links but those within the request's own repository.

    Others are opened only for a handler, or for a request that its own repository does not serve.
    None is indexed just for this, since nothing says beforehand that it is related.
    """

    def __init__(self, context: Context, others: OtherRepositories) -> None:
        self._own = _Service(context.root.name, HttpLinks(context.index.own, context.text))
        self._others, self._services = others, Memo[OtherRepository, _Service](_service)

    def edges_into(self, symbols: Collection[Symbol]) -> list[Edge]:
        edges = []
        for server, group in grouped((self._holding(s.key), s) for s in symbols).items():
            own = list(map(server.own, group))
            if server is not self._own:
                edges += [server.edge_to(server, edge) for edge in server.links.edges_into(own)]
            targets = server.links.targets_by_route(own)
            for client in [each for each in self._all if each is not server] if targets else ():
                edges += [
                    client.edge_to(server, edge)
                    for path, call in client.links.calls_for(server.links.table, targets)
                    for service, route, reason in self._served_elsewhere(client, path, call)
                    if service is server
                    for edge in client.links.edges(path, call, reason, targets.get(route, []))
                ]
        return edges

    def edges_out_of(self, keys: Collection[int]) -> list[Edge]:
        edges = []
        for client, group in grouped((self._holding(key), key) for key in keys).items():
            own = [key - client.offset for key in group]
            if client is not self._own:
                edges += [client.edge_to(client, edge) for edge in client.links.edges_out_of(own)]
            edges += [
                client.edge_to(server, edge)
                for path, call in client.links.calls_in(own)
                for server, route, reason in self._served_elsewhere(client, path, call)
                for edge in client.links.edges(path, call, reason, server.links.targets_of(route))
            ]
        return edges

    def handlers_of(self, method: str, path: str) -> list[Symbol]:
        if self._own.links.handlers_of(method, path):
            return []
        return [each.cited(s) for each in self._all for s in each.links.handlers_of(method, path)]

    def _served_elsewhere(
        self, client: _Service, path: str, call: Call
    ) -> Iterator[tuple[_Service, Route, Reason]]:
        if any(reason.confidence >= CONFIDENT for _, reason in client.links.served(path, call)):
            return
        is_test = client.links.index.files[path].is_test
        for request in client.links.requests(path, call):
            # A test's relative address is that of its own application.
            if request.address.words and not (is_test and request.address.origin is Origin.OWN):
                yield from self._servers_of(request, client)

    def _servers_of(
        self, request: Request, client: _Service
    ) -> list[tuple[_Service, Route, Reason]]:
        found = [
            (server, route, max(reason, Reason.HTTP_UNKNOWN_BASE))
            for server in self._all
            if server is not client
            for route, reason in server.links.table.serving(*request)
        ]
        host = request.address.host.partition(".")[0]
        found = [each for each in found if each[0].name.lower() == host] or found
        best = min((reason for _, _, reason in found), default=None)
        found = [each for each in found if each[2] is best]
        is_alone = len({server for server, _, _ in found}) == 1
        return found if is_alone else [(s, r, max(why, Reason.HTTP_SEVERAL)) for s, r, why in found]

    def _holding(self, key: int) -> _Service:
        return self._services[other] if (other := self._others.with_key(key)) else self._own

    @cached_property
    def _all(self) -> list[_Service]:
        indexed = self._others.indexed
        return [self._own, *(self._services[other] for other in self._others.open(indexed))]


def _service(other: OtherRepository) -> _Service:
    links = HttpLinks(other.index, other.text)
    return _Service(other.registration.name, links, other.cite(""), other.offset)
