"""The graph of one generation as its users see it: stored edges, and calls by dispatch."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import replace
from functools import cached_property
from weakref import WeakKeyDictionary, proxy

from symscout.core.edges import Edge, EdgeKind, Reason
from symscout.core.symbols import Kind, Symbol
from symscout.languages.registry import SEMANTICS
from symscout.storage.snapshot import Snapshot

_DISPATCHED = frozenset({EdgeKind.CALL, EdgeKind.VALUE, EdgeKind.READ})


class Graph:
    def __init__(self, index: Snapshot) -> None:
        self.index = index

    def references_to(self, symbol: Symbol) -> list[Edge]:
        """Every reference that may reach a symbol, however unsure. Overrides are not references."""
        stored = self.index.graph.into([symbol.key, *self._stubs_of(symbol)])
        edges = [edge for edge in stored if edge.kind is not EdgeKind.OVERRIDE]
        family = _family(symbol.language)
        unresolved = [
            edge
            for edge in self.index.graph.unresolved(symbol.name)
            if _family(self.index.files[edge.path].language) == family
        ]
        return [*edges, *self._dispatched_to(symbol), *unresolved]

    def _stubs_of(self, symbol: Symbol) -> list[int]:
        """The overload signatures that it implements, which calls may have been matched to."""
        if symbol.is_stub:
            return []
        return [
            other.key
            for other in self.index.symbols_named([symbol.name])
            if other.is_stub
            and (other.path, other.qualified_name) == (symbol.path, symbol.qualified_name)
        ]

    def _dispatched_to(self, method: Symbol) -> Iterator[Edge]:
        """Calls of the methods that it overrides, on receivers that may be of its type."""
        bases = self.closure(self.overridden, [method.key])
        if not bases:
            return
        owners = {method.parent} if method.parent else set()
        owners |= self.closure(self.subtypes, owners)
        possible = owners | self.closure(self.supertypes, owners)
        for edge in self.index.graph.into(bases):
            if edge.kind in _DISPATCHED and edge.via and (edge.via in possible or not owners):
                yield replace(edge, target=method.key, reason=max(edge.reason, Reason.DISPATCH))

    @staticmethod
    def closure(step: Mapping[int, list[int]], keys: Iterable[int]) -> set[int]:
        """All that one or more steps lead to."""
        reached: set[int] = set()
        pending = list(keys)
        while pending:
            fresh = set(step.get(pending.pop(), ())) - reached
            reached |= fresh
            pending += fresh
        return reached

    @cached_property
    def inheritance(self) -> list[Edge]:
        """The `inherit` and `override` edges, with those that have no target in the repository."""
        return self.index.graph.of_kind(EdgeKind.INHERIT, EdgeKind.OVERRIDE)

    @cached_property
    def _upward(self) -> tuple[dict[int, list[int]], dict[int, list[int]]]:
        types: defaultdict[int, list[int]] = defaultdict(list)
        methods: defaultdict[int, list[int]] = defaultdict(list)
        for edge in self.inheritance:
            if edge.target and edge.kind is EdgeKind.OVERRIDE:
                methods[edge.source].append(edge.target)
            elif edge.target and edge.via:
                types[edge.via].append(edge.target)
        for own, interface, pairs in self._structural(types):
            types[own].append(interface)
            for method, wanted in pairs:
                methods[method].append(wanted)
        return dict(types), dict(methods)

    def _structural(
        self, embedded: Mapping[int, list[int]]
    ) -> list[tuple[int, int, list[tuple[int, int]]]]:
        """Where a type implements an interface by having methods of the same names and arities."""
        methods: defaultdict[str, dict[tuple[str, int], int]] = defaultdict(dict)
        types: dict[int, tuple[str, Kind]] = {}
        for path, file_id in self.index.file_ids.items():
            semantics = SEMANTICS.get(self.index.files[path].language)
            if semantics and semantics.structural_interfaces:
                interface, first = self.index.graph.interface(file_id), self.index.file_key(path)
                package = semantics.imports.package(path, interface.package)
                for d in interface.declarations:
                    if d.kind is Kind.METHOD:
                        owner = f"{package}.{d.qualified_name.rpartition('.')[0]}"
                        methods[owner][d.name, len(d.parameters)] = first + d.slot
                    elif d.kind in (Kind.INTERFACE, Kind.STRUCT, Kind.TYPE):
                        types[first + d.slot] = f"{package}.{d.qualified_name}", d.kind

        sets: dict[int, dict[tuple[str, int], int]] = {}
        having = defaultdict(set)
        for key, (_, kind) in types.items():
            sets[key] = {}
            for part in (*self.closure(embedded, [key]) & types.keys(), key):
                sets[key] |= methods.get(types[part][0], {})
            for signature in sets[key] if kind is not Kind.INTERFACE else ():
                having[signature].add(key)
        return [
            (
                own,
                key,
                [
                    (sets[own][s], wanted)
                    for s, wanted in sets[key].items()
                    if sets[own][s] != wanted
                ],
            )
            for key, (_, kind) in types.items()
            if kind is Kind.INTERFACE and sets[key]
            for own in sorted(set.intersection(*(having[signature] for signature in sets[key])))
        ]

    @property
    def supertypes(self) -> dict[int, list[int]]:
        return self._upward[0]

    @property
    def overridden(self) -> dict[int, list[int]]:
        """For each method, the nearest ones that it overrides or implements."""
        return self._upward[1]

    @cached_property
    def subtypes(self) -> dict[int, list[int]]:
        return _inverted(self.supertypes)

    @cached_property
    def overrides(self) -> dict[int, list[int]]:
        return _inverted(self.overridden)


def _inverted(step: Mapping[int, list[int]]) -> dict[int, list[int]]:
    back = defaultdict(list)
    for key, others in step.items():
        for other in dict.fromkeys(others):
            back[other].append(key)
    return dict(back)


def _family(language: str) -> str:
    return SEMANTICS[language].family if language in SEMANTICS else language


_graphs: "WeakKeyDictionary[Snapshot, Graph]" = WeakKeyDictionary()


def graph_of(index: Snapshot) -> Graph:
    """One for each generation, so that what it works out is kept as long as the snapshot is."""
    if index not in _graphs:
        _graphs[index] = Graph(proxy(index))
    return _graphs[index]
