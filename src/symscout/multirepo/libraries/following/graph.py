"""The graph of a repository, continued into its libraries."""

from collections.abc import Collection, Iterable, Mapping
from dataclasses import replace
from functools import cached_property

from symscout.core.edges import Edge, EdgeKind, Reason
from symscout.core.memory import Memo
from symscout.core.packed_uses import Use
from symscout.core.relations import grouped
from symscout.core.symbols import POSITION_BITS, Symbol, used_as
from symscout.multirepo.libraries.following.library_file import is_library_key
from symscout.multirepo.libraries.following.linker import LibraryLinker
from symscout.multirepo.libraries.following.merging import merged
from symscout.multirepo.libraries.following.repositories_graph import edges_within
from symscout.multirepo.libraries.following.snapshot import SnapshotWithLibraries, WithFallback
from symscout.view.graph import Graph, graph_of

_INHERITANCE = frozenset({EdgeKind.INHERIT, EdgeKind.OVERRIDE})


class GraphWithLibraries(Graph):
    """What refers to a library's symbol is looked for in the repository alone.

    For that of a registered repository, it is looked for there too.
    """

    def __init__(self, index: SnapshotWithLibraries, linker: LibraryLinker) -> None:
        super().__init__(index)
        self._own, self._linker, self._file_at = graph_of(index.own), linker, index.file_at
        self._upward_edges = Memo[int, list[Edge]](self._link_upward)
        self._named = Memo[frozenset[str], list[Edge]](linker.edges_named)

    def is_in_library(self, symbol: Symbol) -> bool:
        return is_library_key(symbol.key)

    def edges_into(self, symbols: Collection[Symbol], *, by_name: bool = False) -> list[Edge]:
        own = [symbol for symbol in symbols if not self.is_in_library(symbol)]
        edges = self._own.edges_into(own, by_name=by_name) if own else []
        for other, group in grouped(
            (self._linker.others.with_key(s.key), s) for s in symbols
        ).items():
            edges += edges_within(other, group, by_name=by_name) if other else []
        for symbol in filter(self.is_in_library, symbols):
            # A call may have been matched to any of a function's signatures.
            keys = {symbol.key, *self._signatures_of(symbol)}
            edges += [
                replace(edge, target=symbol.key)
                for edge in self._uses_by_name(symbol)
                if edge.kind is not EdgeKind.OVERRIDE
                and (edge.target in keys or (by_name and not edge.target))
            ]
        return edges

    def edges_out_of(self, keys: Iterable[int], *, by_name: bool = False) -> list[Edge]:
        keys = list(keys)
        own = self._own.edges_out_of((k for k in keys if not is_library_key(k)), by_name=by_name)
        linked = [e for e in self._linked(keys) if e.target and e.kind is not EdgeKind.OVERRIDE]
        return merged(own, [edge for edge in linked if not self._is_routine(edge)])

    def _is_routine(self, edge: Edge) -> bool:
        """A body's `clone` and `unwrap` would bury its other calls, so they are only named."""
        if not edge.target or not is_library_key(edge.target):
            return False
        path, environments = (
            self.index.path_of(edge.target),
            self._linker.files.environments.values(),
        )
        return any(
            each.is_routine(path) and not each.is_routine(edge.path) for each in environments
        )

    def _edges_from(self, symbol: Symbol) -> list[Edge]:
        linked = (edge for edge in self._linked([symbol.key]) if not self._is_routine(edge))
        return [*super()._edges_from(symbol), *linked]

    def _uses_in(self, path: str) -> list[Use]:
        return file.uses if (file := self._file_at(path)) else super()._uses_in(path)

    def _unresolved(self, symbol: Symbol) -> list[Edge]:
        if not self.is_in_library(symbol):
            return super()._unresolved(symbol)
        edges = self._uses_by_name(symbol) if symbol.owner_name else []
        return [edge for edge in edges if not edge.target and self._can_name(edge, symbol)]

    def _linked(self, keys: Iterable[int]) -> list[Edge]:
        wanted = set(keys)
        slots = grouped((self.index.path_of(key), key % (1 << POSITION_BITS)) for key in wanted)
        return [
            edge
            for path in sorted(slots)
            for edge in self._edges_from_slots(path, set(slots[path]))
            if edge.source in wanted
        ]

    def _edges_from_slots(self, path: str, slots: set[int]) -> list[Edge]:
        return self._linker.edges_at(path, lambda slot, _: slot in slots)

    def _uses_by_name(self, symbol: Symbol) -> list[Edge]:
        return self._named[frozenset({symbol.name, used_as(symbol)})]

    def _signatures_of(self, symbol: Symbol) -> list[int]:
        others = [] if symbol.is_stub else self.index.symbols_in(symbol.path)
        return [s.key for s in others if s.is_stub and s.qualified_name == symbol.qualified_name]

    def _link_upward(self, key: int) -> list[Edge]:
        """A type's or a method's edges to its bases in libraries, and to those that are unknown."""
        own = self._leaving_repository.get(key, [])
        sources = [key] if is_library_key(key) else [edge.source for edge in own]
        linked = [
            edge
            for edge in self._linked(sources)
            if edge.kind in _INHERITANCE and (edge.via or edge.source) == key
        ]
        return merged([replace(edge) for edge in own], linked)

    @cached_property
    def _leaving_repository(self) -> dict[int, list[Edge]]:
        edges = (edge for edge in self._own.inheritance if edge.reason is Reason.OUTSIDE)
        return grouped((edge.via or edge.source, edge) for edge in edges)

    def _above(self, own: Mapping[int, list[int]]) -> Mapping[int, list[int]]:
        def step(key: int) -> list[int]:
            return [*own.get(key, ()), *(e.target for e in self._upward_edges[key] if e.target)]

        return WithFallback({}, step)

    def _below(self, own: Mapping[int, list[int]], kind: EdgeKind) -> Mapping[int, list[int]]:
        """Below a library's symbol are those of the repository, and any that lie between."""

        def inverted(_: None) -> dict[int, list[int]]:
            above = self._above({})
            starts = [k for k, edges in self._leaving_repository.items() if edges[0].kind is kind]
            lower = sorted({*starts, *self.closure(above, starts)})
            return grouped((high, low) for low in lower for high in dict.fromkeys(above[low]))

        known = Memo[None, dict[int, list[int]]](inverted)
        return WithFallback(own, lambda key: known[None].get(key) if is_library_key(key) else None)

    def inheritance_reason(self, low: int, high: int) -> Reason | None:
        if not is_library_key(high):
            return self._own.inheritance_reason(low, high)
        return min(edge.reason for edge in self._upward_edges[low] if edge.target == high)

    @cached_property
    def outside_bases(self) -> Mapping[int, list[str]]:
        def names(key: int) -> list[str]:
            edges = sorted(self._upward_edges[key], key=lambda edge: (edge.sites, edge.name))
            return [e.name for e in edges if e.kind is EdgeKind.INHERIT and not e.target]

        return WithFallback({}, names)

    @property
    def supertypes(self) -> Mapping[int, list[int]]:
        return self._above(self._own.supertypes)

    @property
    def overridden(self) -> Mapping[int, list[int]]:
        return self._above(self._own.overridden)

    @cached_property
    def subtypes(self) -> Mapping[int, list[int]]:
        return self._below(self._own.subtypes, EdgeKind.INHERIT)

    @cached_property
    def overrides(self) -> Mapping[int, list[int]]:
        return self._below(self._own.overrides, EdgeKind.OVERRIDE)
