"""The edges from gRPC clients to rpcs and to their servers, and from servers to their rpcs."""

from collections.abc import Collection, Iterable, Iterator
from dataclasses import replace
from typing import NamedTuple, Protocol

from symscout.analysis.grpc.clients import StubCall
from symscout.analysis.grpc.codebase import Codebase, Rpc, rpcs_of, uses_grpc
from symscout.analysis.grpc.names import spellings
from symscout.analysis.grpc.servers import Served
from symscout.core.edges import Edge, EdgeKind, Reason
from symscout.core.paths import closest
from symscout.core.relations import grouped
from symscout.core.symbols import CALLABLES, POSITION_BITS, Symbol, slots_by_file


class Codebases(Protocol):
    """The repositories that a request may look in. Its own comes first in each list."""

    def holding(self, key: int) -> Codebase | None: ...

    def with_schemas(self) -> list[Codebase]: ...

    def all(self) -> list[Codebase]: ...


class OneCodebase(NamedTuple):
    own: Codebase

    def holding(self, key: int) -> Codebase | None:
        return self.own if key >> POSITION_BITS in self.own.index.files_by_id else None

    def with_schemas(self) -> list[Codebase]:
        return [self.own]

    def all(self) -> list[Codebase]:
        return [self.own]


class _Meaning(NamedTuple):
    """An rpc that some code may be about, as the copy of its schema nearest to that code has it."""

    home: Codebase
    rpc: Rpc
    # Nothing suggests that the code means another package's service of the same name.
    is_sure: bool


class GrpcLinks:
    """It looks in other repositories only once some code has the names of a stub or a server."""

    def __init__(self, codebases: Codebases) -> None:
        self._codebases = codebases

    def handlers_of(self, method: str, path: str) -> list[Symbol]:
        return []

    def edges_into(self, symbols: Collection[Symbol]) -> list[Edge]:
        edges: list[Edge] = []
        for symbol in symbols:
            if symbol.kind not in CALLABLES or not (home := self._codebases.holding(symbol.key)):
                continue
            own = replace(
                symbol,
                key=symbol.key - home.offset,
                path=symbol.path.removeprefix(home.folder),
                parent=symbol.parent and symbol.parent - home.offset,
            )
            if symbol.language == "protobuf":
                edges += self._into_rpc(home, own)
            elif uses_grpc(home.index):
                edges += self._into_server(home, own)
        return edges

    def edges_out_of(self, keys: Collection[int]) -> list[Edge]:
        edges: list[Edge] = []
        for home, group in grouped((self._codebases.holding(key), key) for key in keys).items():
            if home is None or not uses_grpc(home.index):
                continue
            own = [key - home.offset for key in group]
            for file_id, slots in slots_by_file(own).items():
                for call in home.clients.calls_from(file_id, set(slots)):
                    edges += self._out_of_call(home, call)
            for symbol in home.index.symbols_by_key(own).values():
                edges += [
                    _implementation(
                        home, served, meaning.rpc.symbol.key + meaning.home.offset, meaning
                    )
                    for served in home.servers.of(symbol)
                    for meaning in self._meanings(home, symbol.path, served)
                ]
        return edges

    def _into_rpc(self, home: Codebase, symbol: Symbol) -> Iterator[Edge]:
        key = symbol.key + home.offset
        for rpc in rpcs_of(home.index).get(symbol.owner_name, ()):
            if rpc.symbol.key == symbol.key:
                for user, call, meaning in self._clients_of(rpc):
                    yield _request(user, call, key, Reason.GRPC, meaning)
                for user, served, meaning in self._servers_of(rpc):
                    yield _implementation(user, served, key, meaning)

    def _into_server(self, home: Codebase, symbol: Symbol) -> Iterator[Edge]:
        for served in home.servers.of(symbol):
            for own in self._meanings(home, symbol.path, served):
                for user, call, meaning in self._clients_of(own.rpc):
                    if _can_reach(user, call, home, symbol):
                        key = symbol.key + home.offset
                        yield _request(user, call, key, Reason.GRPC_SERVER, meaning, own)

    def _out_of_call(self, user: Codebase, call: StubCall) -> Iterator[Edge]:
        for meaning in self._meanings(user, call.path, call):
            key = meaning.rpc.symbol.key + meaning.home.offset
            yield _request(user, call, key, Reason.GRPC, meaning)
            for home, served, own in self._servers_of(meaning.rpc):
                if _can_reach(user, call, home, served.symbol):
                    key = served.symbol.key + home.offset
                    yield _request(user, call, key, Reason.GRPC_SERVER, meaning, own)

    def _clients_of(self, rpc: Rpc) -> Iterator[tuple[Codebase, StubCall, _Meaning]]:
        for home in self._users():
            for call in home.clients.calls_named(spellings(rpc.symbol.name)):
                meanings = self._meanings(home, call.path, call)
                yield from ((home, call, each) for each in _those_of(rpc, meanings))

    def _servers_of(self, rpc: Rpc) -> Iterator[tuple[Codebase, Served, _Meaning]]:
        for home in self._users():
            for served in home.servers.named(spellings(rpc.symbol.name)):
                meanings = self._meanings(home, served.symbol.path, served)
                yield from ((home, served, each) for each in _those_of(rpc, meanings))

    def _users(self) -> list[Codebase]:
        return [each for each in self._codebases.all() if uses_grpc(each.index)]

    def _meanings(self, user: Codebase, path: str, code: StubCall | Served) -> list[_Meaning]:
        """A repository's own schemas come before those of any other."""
        found = _rpcs_for(code, [user], path) or _rpcs_for(
            code, self._codebases.with_schemas(), path
        )
        if len(found) == 1 and found[0][0] is user:
            return [_Meaning(*found[0], is_sure=True)]
        # What tells `v1` from `v2` is which one's generated code the file imports.
        shared = [len(rpc.words & user.words_of(path)) for _, rpc in found]
        best = [each for each, count in zip(found, shared, strict=True) if count == max(shared)]
        return [_Meaning(*each, is_sure=len(best) == 1 and any(shared)) for each in best]


def _rpcs_for(
    code: StubCall | Served, homes: list[Codebase], path: str
) -> list[tuple[Codebase, Rpc]]:
    """One for each package that has such a service and method."""
    copies = grouped(
        (rpc.full_name, (home, rpc))
        for home in homes
        for service in sorted(code.services)
        for rpc in rpcs_of(home.index).get(service, ())
        if code.method in spellings(rpc.symbol.name)
    )
    return [_nearest(each, path) for each in copies.values()]


def _those_of(rpc: Rpc, meanings: Iterable[_Meaning]) -> Iterator[_Meaning]:
    return (each for each in meanings if each.rpc.full_name == rpc.full_name)


def _nearest(copies: list[tuple[Codebase, Rpc]], path: str) -> tuple[Codebase, Rpc]:
    """The copy that is nearer the code than any other, or else the one nearest the root."""
    by_path = {rpc.symbol.path: (home, rpc) for home, rpc in copies}
    if len(near := closest(by_path, path)) == 1:
        return by_path[near[0]]
    return by_path[min(by_path, key=lambda each: (each.count("/"), each))]


def _can_reach(user: Codebase, call: StubCall, home: Codebase, server: Symbol) -> bool:
    """A test's server serves only its own repository's tests. A proxy does not call itself."""
    if user is home and call.source == server.key:
        return False
    return not server.is_test or (user is home and user.index.files[call.path].is_test)


def _request(
    user: Codebase, call: StubCall, target: int, reason: Reason, *meanings: _Meaning
) -> Edge:
    if call.is_guess:
        reason = Reason.GRPC_UNKNOWN_STUB
    elif not all(each.is_sure for each in meanings):
        reason = Reason.GRPC_SEVERAL
    source, path = call.source + user.offset, user.folder + call.path
    return Edge(source, target, EdgeKind.REQUEST, reason, None, call.method, path, [call.site])


def _implementation(home: Codebase, served: Served, rpc: int, meaning: _Meaning) -> Edge:
    symbol, reason = served.symbol, Reason.GRPC_HANDLER if meaning.is_sure else Reason.GRPC_SEVERAL
    source, path = symbol.key + home.offset, home.folder + symbol.path
    site = symbol.name_line, 0
    return Edge(source, rpc, EdgeKind.OVERRIDE, reason, None, symbol.name, path, [site])
