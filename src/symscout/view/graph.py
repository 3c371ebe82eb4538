"""The graph of one generation as its users see it: stored edges, and calls by dispatch."""

from collections import defaultdict
from collections.abc import Collection, Iterable, Iterator, Mapping
from dataclasses import replace
from functools import cached_property
from weakref import proxy

from symscout.core.edges import Edge, EdgeKind, Reason
from symscout.core.memory import once_for_each
from symscout.core.packed_uses import Use, unpack_sites
from symscout.core.relations import grouped
from symscout.core.symbols import Kind, Symbol
from symscout.languages.registry import SEMANTICS, family_of
from symscout.storage.snapshot import Snapshot

_DISPATCHED = frozenset({EdgeKind.CALL, EdgeKind.VALUE, EdgeKind.READ})


class Graph:
    def __init__(self, index: Snapshot) -> None:
        self.index = index
        self._receivers: dict[int, set[int]] = {}

    def nodes(self, keys: Iterable[int]) -> dict[int, Symbol]:
        """A symbol for each key. A whole file's is a passage whose id is its path."""
        wanted = set(keys)
        found = self.index.symbols_by_key(wanted)
        for key in wanted - found.keys():
            path = self.index.path_of(key)
            found[key] = whole = self.index.passage(path, 1, max(1, self.index.files[path].lines))
            whole.key, whole.id = key, path
        return found

    def references_to(self, symbol: Symbol) -> list[Edge]:
        """Every reference that may reach a symbol, however unsure. Overrides are not references."""
        return [*self.edges_into([symbol]), *self._unresolved(symbol)]

    def edges_into(self, symbols: Collection[Symbol], *, by_name: bool = False) -> list[Edge]:
        """References to any of these, each with that one as its target.

        `by_name` adds the unresolved references that share a name with one.
        """
        keys, stubs = {symbol.key for symbol in symbols}, self._stubs_of(symbols)
        stored = self.index.graph.into(keys | stubs.keys())
        stored = [edge for edge in stored if edge.kind is not EdgeKind.OVERRIDE]
        edges = [edge for edge in stored if edge.target in keys]
        edges += [replace(e, target=stubs[e.target]) for e in stored if e.target in stubs]
        edges += self._dispatched_to(symbols)
        for symbol in symbols if by_name else ():
            edges += [replace(edge, target=symbol.key) for edge in self._unresolved(symbol)]
        return edges

    def edges_out_of(self, keys: Iterable[int], *, by_name: bool = False) -> list[Edge]:
        """The references that these make within the repository: `edges_into`, the other way."""
        stored = [e for e in self.index.graph.out_of(keys) if e.kind is not EdgeKind.OVERRIDE]
        edges = [edge for edge in stored if edge.target]
        edges += self._dispatched_from(edges)
        stubs = self.index.graph.stubs_among(edge.target or 0 for edge in edges)
        names = {stub.name for stub in self.index.symbols_by_key(stubs).values()}
        implemented = self._stubs_of(self.index.symbols_named(names))
        edges = [
            replace(edge, target=implemented[edge.target]) if edge.target in implemented else edge
            for edge in edges
        ]
        return [*edges, *self._namesakes(stored)] if by_name else edges

    def unresolved_calls(self, symbol: Symbol) -> list[str]:
        """The names that a symbol calls with no known target here, in order of place."""
        slot = symbol.key - self.index.file_key(symbol.path)
        resolved = {site for e in self._edges_from(symbol) if e.target for site in e.sites}
        calls = [
            ((line, column), name)
            for kind, _, name, sites in self._uses_in(symbol.path)
            if kind == EdgeKind.CALL and name
            for source, line, column in unpack_sites(sites)
            if source == slot
        ]
        return list(dict.fromkeys(name for site, name in sorted(calls) if site not in resolved))

    def is_in_library(self, symbol: Symbol) -> bool:
        return False

    def _edges_from(self, symbol: Symbol) -> list[Edge]:
        return self.index.graph.out_of([symbol.key])

    def _uses_in(self, path: str) -> list[Use]:
        return self.index.graph.uses(self.index.file_ids[path])

    def _unresolved(self, symbol: Symbol) -> list[Edge]:
        edges = self.index.graph.unresolved(symbol.name)
        return [edge for edge in edges if self._can_name(edge, symbol)]

    def _namesakes(self, edges: Iterable[Edge]) -> Iterator[Edge]:
        unresolved = grouped(
            (edge.name, edge)
            for edge in edges
            if not edge.target and edge.reason is Reason.SAME_NAME
        )
        for symbol in self.index.symbols_named(unresolved):
            for edge in unresolved[symbol.name]:
                if self._can_name(edge, symbol):
                    yield replace(edge, target=symbol.key)

    def _can_name(self, edge: Edge, symbol: Symbol) -> bool:
        return family_of(self.index.files[edge.path].language) == family_of(symbol.language)

    def _stubs_of(self, symbols: Iterable[Symbol]) -> dict[int, int]:
        """Map overload signatures, which calls may have been matched to, to their code."""
        defined = {(s.path, s.qualified_name): s for s in symbols if not s.is_stub}
        stubs = self.index.graph.stubs_named({symbol.name for symbol in defined.values()})
        return {
            key: code.key
            for key, stub in self.index.symbols_by_key(stubs).items()
            if (code := defined.get((stub.path, stub.qualified_name)))
        }

    def _dispatched_to(self, methods: Iterable[Symbol]) -> Iterator[Edge]:
        """Calls of the methods that these override."""
        below = defaultdict(list)
        for method in methods:
            for base in self.closure(self.overridden, [method.key]):
                below[base].append(method)
        for edge in self.index.graph.into(below):
            yield from self._dispatch(edge, below[edge.target or 0])

    def _dispatched_from(self, edges: list[Edge]) -> list[Edge]:
        bases = {edge.target for edge in edges if edge.target and edge.via}
        below = {base: self.closure(self.overrides, [base]) for base in bases}
        methods = self.index.symbols_by_key(set().union(*below.values()))
        return [
            found
            for edge in edges
            for found in self._dispatch(
                edge, map(methods.__getitem__, below.get(edge.target or 0, ()))
            )
        ]

    def _dispatch(self, edge: Edge, overrides: Iterable[Symbol]) -> Iterator[Edge]:
        """The same call, to each override whose type the receiver may have."""
        for method in overrides if edge.kind in _DISPATCHED and edge.via else ():
            if not method.parent or edge.via in self._receivers_of(method.parent):
                yield replace(edge, target=method.key, reason=max(edge.reason, Reason.DISPATCH))

    def _receivers_of(self, owner: int) -> set[int]:
        """The types that a variable may be declared with, and hold an instance of `owner`."""
        if owner not in self._receivers:
            owners = {owner} | self.closure(self.subtypes, [owner])
            self._receivers[owner] = owners | self.closure(self.supertypes, owners)
        return self._receivers[owner]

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

    def inheritance_reason(self, low: int, high: int) -> Reason | None:
        """None if a type implements an interface only by having its methods."""
        return self._inheritance_reasons.get((low, high))

    @cached_property
    def _inheritance_reasons(self) -> dict[tuple[int, int | None], Reason]:
        return {(edge.via or edge.source, edge.target): edge.reason for edge in self.inheritance}

    @cached_property
    def outside_bases(self) -> Mapping[int, list[str]]:
        """For each type, the names of its bases that are defined outside the repository."""
        return grouped(
            (edge.via or edge.source, edge.name)
            for edge in sorted(self.inheritance, key=lambda edge: (edge.sites, edge.name))
            if edge.kind is EdgeKind.INHERIT and edge.reason is Reason.OUTSIDE
        )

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
        """Find the types that implement an interface by having methods of its names and arities."""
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
    def supertypes(self) -> Mapping[int, list[int]]:
        return self._upward[0]

    @property
    def overridden(self) -> Mapping[int, list[int]]:
        """For each method, the nearest ones that it overrides or implements."""
        return self._upward[1]

    @cached_property
    def subtypes(self) -> Mapping[int, list[int]]:
        return _inverted(self.supertypes)

    @cached_property
    def overrides(self) -> Mapping[int, list[int]]:
        return _inverted(self.overridden)


def _inverted(step: Mapping[int, list[int]]) -> dict[int, list[int]]:
    return grouped((other, key) for key, others in step.items() for other in dict.fromkeys(others))


@once_for_each
def graph_of(index: Snapshot) -> Graph:
    return Graph(proxy(index))
