"""The graphs of several repositories side by side, with no library's."""

from collections.abc import Collection, Iterable, Mapping
from dataclasses import replace
from functools import cached_property

from symscout.core.edges import Edge, Reason
from symscout.core.relations import grouped
from symscout.core.symbols import Symbol
from symscout.multirepo.libraries.following.snapshot import SnapshotWithLibraries, WithFallback
from symscout.multirepo.other_repositories import OtherRepositories, OtherRepository
from symscout.view.graph import Graph, graph_of


def edges_within(other: OtherRepository, symbols: Iterable[Symbol], *, by_name: bool) -> list[Edge]:
    """A repository's own references to some of its symbols."""
    own = [
        replace(
            symbol,
            key=symbol.key - other.offset,
            path=other.own_path(symbol.path),
            parent=symbol.parent and symbol.parent - other.offset,
        )
        for symbol in symbols
    ]
    return list(map(other.cite_edge, graph_of(other.index).edges_into(own, by_name=by_name)))


class GraphOfRepositories(Graph):
    """Only a walker's remote calls lead from one to another."""

    def __init__(self, index: SnapshotWithLibraries, others: OtherRepositories) -> None:
        super().__init__(index)
        self._own, self._others = graph_of(index.own), others

    def edges_into(self, symbols: Collection[Symbol], *, by_name: bool = False) -> list[Edge]:
        edges = []
        for other, group in grouped((self._others.with_key(s.key), s) for s in symbols).items():
            if other:
                edges += edges_within(other, group, by_name=by_name)
            else:
                edges += self._own.edges_into(group, by_name=by_name)
        return edges

    def edges_out_of(self, keys: Iterable[int], *, by_name: bool = False) -> list[Edge]:
        edges: list[Edge] = []
        for other, group in grouped((self._others.with_key(key), key) for key in keys).items():
            if other:
                own = [key - other.offset for key in group]
                found = graph_of(other.index).edges_out_of(own, by_name=by_name)
                edges += map(other.cite_edge, found)
            else:
                edges += self._own.edges_out_of(group, by_name=by_name)
        return edges

    def inheritance_reason(self, low: int, high: int) -> Reason | None:
        if other := self._others.with_key(low):
            return graph_of(other.index).inheritance_reason(low - other.offset, high - other.offset)
        return self._own.inheritance_reason(low, high)

    def _joined(self, relation: str) -> Mapping[int, list[int]]:
        def in_other(key: int) -> list[int] | None:
            if (other := self._others.with_key(key)) is None:
                return None
            related = getattr(graph_of(other.index), relation).get(key - other.offset, ())
            return [each + other.offset for each in related]

        return WithFallback(getattr(self._own, relation), in_other)

    @cached_property
    def outside_bases(self) -> Mapping[int, list[str]]:
        def in_other(key: int) -> list[str] | None:
            other = self._others.with_key(key)
            return graph_of(other.index).outside_bases.get(key - other.offset) if other else None

        return WithFallback(self._own.outside_bases, in_other)

    @property
    def supertypes(self) -> Mapping[int, list[int]]:
        return self._joined("supertypes")

    @property
    def overridden(self) -> Mapping[int, list[int]]:
        return self._joined("overridden")

    @cached_property
    def subtypes(self) -> Mapping[int, list[int]]:
        return self._joined("subtypes")

    @cached_property
    def overrides(self) -> Mapping[int, list[int]]:
        return self._joined("overrides")
