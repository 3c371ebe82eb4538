"""A type's bases, subtypes and aliases, and a method's overrides."""

import posixpath
import re
from collections import defaultdict
from collections.abc import Iterator
from typing import Literal, NamedTuple

from symscout.core.edges import EdgeKind
from symscout.core.symbols import CALLABLES, TYPES, Kind, Symbol
from symscout.view.walk import Walker

Relation = Literal[
    "base", "implements", "alias_of", "overrides", "subtype", "implementation", "alias", "override"
]
_ABSTRACT = frozenset({Kind.INTERFACE, Kind.TRAIT})
_ALIASING = frozenset({Kind.TYPE, Kind.VARIABLE, Kind.CONSTANT})
# One type and its arguments, with nothing around them: `= a.B<C>`, or `typedef struct b B`.
_ALIAS = re.compile(
    r"(?:[^=]*=\s*(?:\w+(?:\.|::))*(?P<a>\w+)(?:<[^|&]*>|\[[^|]*\])?"
    r"|typedef (?:struct |enum |union )?(?P<b>\w+) \w+);?"
)
_STRUCTURAL = 0.6, "has methods of the same names and arities"


class Relative(NamedTuple):
    symbol: Symbol
    # The one that it is related to, a step nearer the root.
    parent: Symbol
    relation: Relation
    depth: int
    confidence: float
    reason: str


def relatives(walker: Walker, root: Symbol, depth: int, *, upward: bool) -> list[Relative]:
    """The related symbols, nearest first and each once."""
    graph = walker.graph
    if root.kind in CALLABLES or root.kind is Kind.FIELD:
        step = graph.overridden if upward else graph.overrides
    else:
        step = graph.supertypes if upward else graph.subtypes
    found: dict[int, Relative] = {}
    level = [root]
    for distance in range(1, depth + 1):
        fresh = list(_aliases(walker, level, distance, upward=upward))
        fresh += _over_rpcs(walker, level, distance, upward=upward)
        walker.nodes({key for near in level for key in step.get(near.key, ())})
        for near in level:
            for far in walker.nodes(step.get(near.key, ())):
                low, high = (near, far) if upward else (far, near)
                reason = graph.inheritance_reason(low.key, high.key)
                grade = _STRUCTURAL if reason is None else (reason.confidence, reason.text)
                fresh.append(Relative(far, near, _relation(low, high, upward), distance, *grade))
        fresh.sort(key=lambda relative: walker.rank(relative.symbol))
        level = []
        for relative in fresh:
            key = relative.symbol.key
            is_new = key != root.key and key not in found
            if is_new and relative.confidence >= walker.min_confidence:
                found[key] = relative
                level.append(relative.symbol)
        if not level:
            break
    return list(found.values())


def _relation(low: Symbol, high: Symbol, upward: bool) -> Relation:
    if high.kind not in TYPES and high.kind is not Kind.MODULE:
        return "overrides" if upward else "override"
    if high.kind in _ABSTRACT and low.kind not in _ABSTRACT:
        return "implements" if upward else "implementation"
    return "base" if upward else "subtype"


def _aliases(
    walker: Walker, level: list[Symbol], depth: int, *, upward: bool
) -> Iterator[Relative]:
    kinds = _ALIASING if upward else TYPES
    for link in walker.links([s for s in level if s.kind in kinds], backward=not upward):
        alias = link.source
        if link.kind is EdgeKind.TYPE and alias.kind in _ALIASING and link.target.kind in TYPES:
            found = _ALIAS.fullmatch(alias.signature)
            if found and link.target.name in found.groups():
                near, far = link.ends(backward=not upward)
                relation: Relation = "alias_of" if upward else "alias"
                yield Relative(far, near, relation, depth, link.reason.confidence, link.reason.text)


def _over_rpcs(
    walker: Walker, level: list[Symbol], depth: int, *, upward: bool
) -> Iterator[Relative]:
    """From a server's method to the rpc of a schema that it serves, or back."""
    methods = [symbol for symbol in level if symbol.kind in CALLABLES]
    keys, schemas = [m.key for m in methods], [m for m in methods if m.language == "protobuf"]
    for calls in walker.remote if (methods if upward else schemas) else ():
        for edge in calls.edges_out_of(keys) if upward else calls.edges_into(schemas):
            if edge.kind is EdgeKind.OVERRIDE and edge.target:
                low, high = walker.nodes([edge.source, edge.target])
                near, far = (low, high) if upward else (high, low)
                relation: Relation = "implements" if upward else "implementation"
                yield Relative(far, near, relation, depth, edge.confidence, edge.reason.text)


def outside_bases(walker: Walker, types: list[Symbol]) -> list[str]:
    """The names of their bases that are defined outside the repository."""
    bases = walker.graph.outside_bases
    return list(dict.fromkeys(name for symbol in types for name in bases.get(symbol.key, ())))


def shared_methods(walker: Walker, root: Symbol, others: list[Symbol]) -> dict[int, list[str]]:
    """For each of the other types, the methods that it overrides in `root`, or `root` in it."""
    graph = walker.graph
    owners = {_home(other, other.qualified_name): other.key for other in others}
    shared: defaultdict[int, set[str]] = defaultdict(set)
    own = [part.key for part in walker.with_parts(root) if part.parent == root.key]
    keys = graph.closure(graph.overridden, own) | graph.closure(graph.overrides, own)
    for method in walker.nodes(keys):
        # A method may be in another file of the package than its type.
        home = _home(method, method.qualified_name.rpartition(".")[0])
        shared[method.parent or owners.get(home, 0)].add(method.name)
    return {key: sorted(names) for key, names in shared.items()}


def _home(symbol: Symbol, name: str) -> tuple[str, str]:
    return posixpath.dirname(symbol.path), name
