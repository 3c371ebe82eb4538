"""The type that a symbol belongs to, and what that type derives from."""

from collections import defaultdict
from collections.abc import Iterator, Mapping
from functools import cache
from typing import NamedTuple

from symscout.core.edges import EdgeKind
from symscout.core.symbols import TYPES, Kind, Symbol
from symscout.indexer.resolution.type_hierarchy import EMPTY_BASES
from symscout.languages.registry import SEMANTICS, family_of
from symscout.view.graph import Graph

_ABSTRACT = frozenset({Kind.INTERFACE, Kind.TRAIT})


class Bases(NamedTuple):
    """A type's bases at any depth."""

    names: frozenset[str] = frozenset()
    # Whether any is defined outside the repository.
    are_outside: bool = False


class Owners:
    def __init__(self, graph: Graph, symbols: Mapping[int, Symbol]) -> None:
        self._graph = graph
        self._symbols = symbols
        self._bases_of = cache(self._find_bases)
        self._bases_around = cache(self._find_bases_around)
        # The keys of types by their family of languages and their name, plain or qualified.
        self._named: defaultdict[tuple[str, str], list[int]] = defaultdict(list)
        self._whole: defaultdict[tuple[str, str], list[int]] = defaultdict(list)
        self._required: set[tuple[str, str]] = set()
        for symbol in symbols.values():
            family = family_of(symbol.language)
            if symbol.kind in TYPES or symbol.kind is Kind.MODULE:
                self._named[family, symbol.name].append(symbol.key)
                self._whole[family, symbol.qualified_name].append(symbol.key)
            if (parent := self.parent(symbol)) and parent.kind in _ABSTRACT:
                self._required.add((family, symbol.name))
        self._outside: defaultdict[int, set[str]] = defaultdict(set)
        for edge in graph.inheritance:
            if edge.kind is EdgeKind.INHERIT and not edge.target and edge.name not in EMPTY_BASES:
                self._outside[edge.via or edge.source].add(edge.name)

    def parent(self, symbol: Symbol) -> Symbol | None:
        return self._symbols.get(symbol.parent or 0)

    def ancestors(self, symbol: Symbol) -> Iterator[Symbol]:
        while parent := self.parent(symbol):
            yield parent
            symbol = parent

    def is_member(self, symbol: Symbol) -> bool:
        parent = self.parent(symbol)
        return symbol.kind in (Kind.METHOD, Kind.FIELD) or bool(parent and parent.kind in TYPES)

    def is_required(self, member: Symbol) -> bool:
        """Whether any interface or trait has a member of its name."""
        return (family_of(member.language), member.name) in self._required

    def is_inherited_publicly(self, member: Symbol) -> bool:
        below = Graph.closure(self._graph.subtypes, [member.parent or 0])
        return any(self._symbols[key].exported for key in below if key in self._symbols)

    def bases(self, symbol: Symbol) -> Bases:
        return self._bases_of(self._parts(symbol)) if symbol.kind in TYPES else Bases()

    def owner_bases(self, member: Symbol) -> Bases:
        """With those of its owner's subtypes, for a mixin serves the bases that it joins."""
        parent, owner = self.parent(member), member.owner_name
        if parent and parent.name == owner:
            return self._bases_around(self._parts(parent))
        return self._bases_around(tuple(self._named.get((family_of(member.language), owner), ())))

    def _parts(self, symbol: Symbol) -> tuple[int, ...]:
        """All the parts of a partial or reopened class, any of which may name its bases."""
        if not SEMANTICS[symbol.language].global_names:
            return (symbol.key,)
        return tuple(self._whole.get((family_of(symbol.language), symbol.qualified_name), ()))

    def _find_bases_around(self, keys: tuple[int, ...]) -> Bases:
        return self._find_bases((*keys, *Graph.closure(self._graph.subtypes, keys)))

    def _find_bases(self, keys: tuple[int, ...]) -> Bases:
        above = Graph.closure(self._graph.supertypes, keys)
        outside = {name for key in (*keys, *above) for name in self._outside.get(key, ())}
        inside = {self._symbols[key].name for key in above if key in self._symbols}
        return Bases(frozenset(outside | inside), bool(outside))
