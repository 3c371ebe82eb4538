"""Follow the graph a level at a time, so that a level costs a few queries however wide it is."""

from collections import ChainMap, defaultdict
from collections.abc import Collection, Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from typing import NamedTuple

from symscout.core.deadline import Deadline
from symscout.core.edges import Edge, EdgeKind, Reason
from symscout.core.relations import grouped
from symscout.core.symbols import CALLABLES, PASSAGES, Symbol
from symscout.view.graph import Graph
from symscout.view.remote import RemoteCalls, is_inline_handler


@dataclass(slots=True)
class Link:
    """All the references of one kind from one symbol to another, represented by the surest."""

    source: Symbol
    target: Symbol
    kind: EdgeKind
    reason: Reason
    # In the source's file, in order.
    sites: list[tuple[int, int]]

    @property
    def line(self) -> int:
        return self.sites[0][0]

    @property
    def is_call(self) -> bool:
        """Whether it runs its target, as reading or writing a property also does."""
        is_access = self.kind in (EdgeKind.READ, EdgeKind.WRITE)
        if self.kind is EdgeKind.REQUEST:
            # One that a file's inline handler serves does not run the rest of that file.
            return self.target.id != self.target.path
        return self.kind is EdgeKind.CALL or (is_access and self.target.kind in CALLABLES)

    @property
    def is_indirect(self) -> bool:
        """Whether it passes through an inline handler, which is the target's real caller."""
        return self.reason is Reason.HTTP_INLINE

    def ends(self, *, backward: bool) -> tuple[Symbol, Symbol]:
        """Where a walk comes from, and where it goes."""
        return (self.target, self.source) if backward else (self.source, self.target)


class Walker:
    def __init__(
        self,
        graph: Graph,
        min_confidence: float,
        deadline: Deadline,
        remote: Sequence[RemoteCalls] = (),
    ) -> None:
        self.remote = remote
        self.graph = graph
        self.min_confidence = min_confidence
        self.deadline = deadline
        self._nodes: dict[int, Symbol] = {}

    def nodes(self, keys: Collection[int]) -> list[Symbol]:
        if missing := [key for key in keys if key not in self._nodes]:
            self._nodes |= self.graph.nodes(missing)
        return [self._nodes[key] for key in keys]

    def rank(self, symbol: Symbol) -> tuple[bool, str, int, str]:
        """A sort key: the project's own source before its tests and examples, and then by place."""
        return self.graph.index.is_secondary(symbol), symbol.path, symbol.start_line, symbol.id

    def links(self, symbols: Collection[Symbol], *, backward: bool) -> list[Link]:
        """The links into the symbols, or out of them, in order of place."""
        self.deadline.check()
        edges = self._edges(symbols, backward=backward)
        groups: defaultdict[tuple[int, int, EdgeKind], list[Edge]] = defaultdict(list)
        for edge in edges:
            if edge.target and edge.confidence >= self.min_confidence:
                groups[edge.source, edge.target, edge.kind].append(edge)
        self.nodes({key for source, target, _ in groups for key in (source, target)})
        nodes = ChainMap({s.key: s for s in symbols if is_inline_handler(s)}, self._nodes)
        links = [
            Link(nodes[source], nodes[target], kind, *_surest(group))
            for (source, target, kind), group in groups.items()
        ]
        links.sort(key=lambda k: (self.rank(k.source)[:2], k.sites[0], k.target.id, k.kind))
        return links

    def _edges(self, symbols: Collection[Symbol], *, backward: bool) -> list[Edge]:
        by_name = self.min_confidence <= Reason.SAME_NAME.confidence
        named = [symbol for symbol in symbols if not is_inline_handler(symbol)]
        if backward:
            edges = self.graph.edges_into(named, by_name=by_name)
            return edges + [edge for calls in self.remote for edge in calls.edges_into(symbols)]
        keys = [symbol.key for symbol in named]
        edges = self.graph.edges_out_of(keys, by_name=by_name)
        edges += [edge for calls in self.remote for edge in calls.edges_out_of(keys)]
        for handler in filter(is_inline_handler, symbols):
            lines = range(handler.start_line, handler.end_line + 1)
            edges += [
                replace(edge, source=handler.key, sites=[s for s in edge.sites if s[0] in lines])
                for edge in self.graph.index.edges_on(handler.path, lines)
            ]
        return edges

    def calls(self, symbols: Collection[Symbol], *, backward: bool, callbacks: bool) -> list[Link]:
        """One link for each pair. `callbacks` adds functions that are passed on, not called."""
        pairs: dict[tuple[int, int], Link] = {}
        for link in self.links(symbols, backward=backward):
            pair = link.source.key, link.target.key
            if link.is_call:
                pairs[pair] = link
            elif callbacks and link.kind is EdgeKind.VALUE:
                pairs.setdefault(pair, link)
        return list(pairs.values())

    def with_parts(self, symbol: Symbol) -> list[Symbol]:
        """A symbol and those defined inside it; for a passage, the symbols that it touches."""
        index = self.graph.index
        if is_inline_handler(symbol):
            return [symbol]
        if symbol.kind in PASSAGES:
            return [
                s
                for s in index.symbols_in(symbol.path, implicit=True)
                if s.start_line <= symbol.end_line and symbol.start_line <= s.end_line
            ]
        parents = index.parents_in(symbol.path)
        children = grouped((parent or 0, key) for key, parent in parents.items())
        inside = Graph.closure(children, [symbol.key])
        return [symbol, *self.nodes([key for key in parents if key in inside])]


def _surest(edges: Iterable[Edge]) -> tuple[Reason, list[tuple[int, int]]]:
    """Keep the surest sites. A guessed site beside a sure one would seem just as sure."""
    best, *others = sorted(edges, key=lambda edge: edge.reason)
    if not others:
        return best.reason, best.sites
    alike = [edge for edge in others if edge.reason <= max(best.reason, Reason.INFERRED_TYPE)]
    return best.reason, sorted({site for edge in (best, *alike) for site in edge.sites})


class Branch(NamedTuple):
    link: Link
    depth: int
    # Its far end is already in the tree, and is followed from there.
    is_repeat: bool


def call_tree(
    walker: Walker, root: Symbol, depth: int, *, backward: bool, callbacks: bool
) -> Iterator[Branch]:
    """Callers or callees, nearest first."""
    seen, level = {root.key}, [root]
    for distance in range(1, depth + 1):
        links, level = walker.calls(level, backward=backward, callbacks=callbacks), []
        for link in links:
            if backward and link.is_indirect and depth == 1:
                continue
            near, far = link.ends(backward=backward)
            yield Branch(link, distance, far.key in seen)
            if far.key not in seen:
                seen.add(far.key)
                # A library's inner workings would crowd out the repository's own.
                enters = walker.graph.is_in_library(far) and not walker.graph.is_in_library(near)
                if not enters or link.kind is EdgeKind.REQUEST:
                    level.append(far)
