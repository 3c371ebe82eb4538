"""Find the methods of one repository that serve rpcs."""

import posixpath
from collections.abc import Iterator
from typing import NamedTuple

from symscout.analysis.grpc.names import is_generated, services_in
from symscout.analysis.grpc.registrations import Registered
from symscout.core.packed_uses import unpack_sites
from symscout.core.relations import grouped
from symscout.core.symbols import CALLABLES, TYPES, Symbol
from symscout.languages.frameworks.grpc import NAMINGS
from symscout.languages.registry import family_of
from symscout.storage.snapshot import Snapshot
from symscout.view.graph import graph_of


class Served(NamedTuple):
    symbol: Symbol
    method: str
    # All that the names of its bases, or its registration, may stand for.
    services: set[str]


class Servers:
    def __init__(self, index: Snapshot, registered: list[Registered]) -> None:
        self._index = index
        self._handlers = [Served(r.symbol, r.method, r.services) for r in registered if r.method]
        self._owners = grouped((r.symbol.key, r.services) for r in registered if not r.method)

    def named(self, names: set[str]) -> Iterator[Served]:
        yield from (each for each in self._handlers if each.method in names)
        for symbol in self._index.symbols_named(names):
            yield from self._as_method(symbol)

    def of(self, symbol: Symbol) -> Iterator[Served]:
        yield from (each for each in self._handlers if each.symbol.key == symbol.key)
        yield from self._as_method(symbol)

    def _as_method(self, symbol: Symbol) -> Iterator[Served]:
        index, naming = self._index, NAMINGS.get(family_of(symbol.language))
        if not naming or symbol.kind not in CALLABLES or is_generated(index.files[symbol.path]):
            return
        if not (owner := symbol.parent or self._receiver_of(symbol)):
            return
        graph = graph_of(index)
        above = graph.closure(graph.supertypes, [owner])
        names = [name for key in (owner, *above) for name in graph.outside_bases.get(key, ())]
        names += [
            base.qualified_name
            for base in index.symbols_by_key(above).values()
            if is_generated(index.files[base.path])
        ]
        names += self._anonymous_base(symbol, owner) if naming.has_anonymous_classes else []
        services = {each for name in names for each in services_in(name, naming.bases)}
        # A registered type may inherit the method.
        for key in {owner, *graph.closure(graph.subtypes, [owner])} & self._owners.keys():
            services = services.union(*self._owners[key])
        if services:
            yield Served(symbol, symbol.name, services)

    def _anonymous_base(self, method: Symbol, owner: int) -> list[str]:
        """A method that stands in no type is of the last base that is named before it."""
        index, patterns = self._index, NAMINGS[family_of(method.language)].bases
        holder = index.symbol_by_key(owner)
        if holder is None or holder.kind in TYPES:
            return []
        before = [
            (line, name)
            for _, _, name, sites in index.graph.uses(index.file_ids[method.path])
            if services_in(name, patterns)
            for _, line, _ in unpack_sites(sites)
            if holder.start_line <= line <= method.name_line
        ]
        return [max(before)[1]] if before else []

    def _receiver_of(self, method: Symbol) -> int | None:
        """A Go method stands outside its type, in any file of the package."""
        folder = posixpath.dirname(method.path)
        named = self._index.symbols_named([method.owner_name]) if method.owner_name else []
        types = (s for s in named if s.kind in TYPES and posixpath.dirname(s.path) == folder)
        return next((each.key for each in types), None)
