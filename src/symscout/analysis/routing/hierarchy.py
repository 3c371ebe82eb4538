"""The classes above and below a controller, and the methods that it has from them."""

from functools import cached_property

from symscout.core.edges import EdgeKind
from symscout.core.relations import breadth_first, grouped
from symscout.core.symbols import CALLABLES, TYPES, Symbol
from symscout.storage.snapshot import Snapshot
from symscout.view.graph import graph_of


class Hierarchy:
    def __init__(self, index: Snapshot) -> None:
        self._index = index
        self._methods: dict[str, dict[int | None, list[Symbol]]] = {}

    @cached_property
    def _bases(self) -> dict[int, list[int]]:
        edges = sorted(graph_of(self._index).inheritance, key=lambda edge: edge.sites)
        return grouped(
            (edge.via, edge.target)
            for edge in edges
            if edge.kind is EdgeKind.INHERIT and edge.via and edge.target
        )

    @cached_property
    def _subclasses(self) -> dict[int, list[int]]:
        return grouped((base, own) for own, bases in self._bases.items() for base in bases)

    def lineage(self, owner: Symbol) -> list[Symbol]:
        """A class, its other parts if it is partial, then its bases, the nearest first."""
        parts = [owner]
        if "partial" in owner.signature.split():
            parts += [
                other
                for other in self._index.symbols_named([owner.name])
                if other.qualified_name == owner.qualified_name and other.kind in TYPES
            ]
        keys = [key for part in parts for key in self._reached(part.key, self._bases)]
        return self._symbols([*(part.key for part in parts), *keys])

    def family(self, owner: Symbol) -> list[Symbol]:
        """A class, and all that derive from it."""
        return self._symbols(self._reached(owner.key, self._subclasses))

    def methods_of(self, owner: Symbol) -> list[Symbol]:
        if owner.path not in self._methods:
            symbols = self._index.symbols_in(owner.path)
            self._methods[owner.path] = grouped(
                (s.parent, s) for s in symbols if s.kind in CALLABLES
            )
        return self._methods[owner.path].get(owner.key, [])

    def method(self, owner: Symbol, name: str) -> Symbol | None:
        """Its own, or the one that it inherits."""
        methods = (method for each in self.lineage(owner) for method in self.methods_of(each))
        return next((method for method in methods if method.name == name), None)

    def overrides(self, method: Symbol, lineage: list[Symbol]) -> list[Symbol]:
        """Those in a lineage that take a method's place, the last word first; then itself."""
        graph = graph_of(self._index)
        keys = graph.closure(graph.overrides, [method.key])
        return [*(m for each in lineage for m in self.methods_of(each) if m.key in keys), method]

    def _reached(self, key: int, steps: dict[int, list[int]]) -> list[int]:
        return breadth_first(key, lambda each: steps.get(each, ()))

    def _symbols(self, keys: list[int]) -> list[Symbol]:
        symbols = self._index.symbols_by_key(keys)
        return [symbols[key] for key in dict.fromkeys(keys) if key in symbols]
