"""The code that uses a symbol, in part of a line."""

from collections.abc import Iterable
from typing import NamedTuple

from symscout.core.edges import CONFIDENT, TRUSTED, EdgeKind
from symscout.core.symbols import Kind, Symbol
from symscout.operations.rows.graph import name_in
from symscout.operations.rows.references import sites_of
from symscout.view.context import Context


class Use(NamedTuple):
    user: Symbol
    line: int
    confidence: float


def uses_of(context: Context, symbol: Symbol) -> list[Use]:
    edges = context.graph.edges_into([symbol])
    if symbol.kind is Kind.CONSTRUCTOR and symbol.parent:
        owners = context.index.symbols_by_key([symbol.parent]).values()
        edges += [e for e in context.graph.edges_into(owners) if e.kind is EdgeKind.CALL]
    sites = sites_of(
        edge
        for edge in edges
        if edge.confidence >= CONFIDENT
        and edge.kind is not EdgeKind.IMPORT
        and edge.source != symbol.key
    )
    if symbol.kind is Kind.FIELD:
        # The assignment that defines it is no use of it.
        sites = [s for s in sites if (s.edge.path, s.line) != (symbol.path, symbol.name_line)]
    users = context.graph.nodes(site.edge.source for site in sites)
    return [Use(users[site.edge.source], site.line, site.edge.confidence) for site in sites]


def listed(uses: Iterable[Use], most: int) -> str:
    """List each user once: source before tests, and sure uses first."""
    first: dict[str, Use] = {}
    for use in sorted(uses, key=lambda use: (use.user.is_test, use.confidence < TRUSTED)):
        first.setdefault(use.user.id, use)
    shown, rest = list(first.values())[:most], list(first.values())[most:]
    tests = sum(use.user.is_test for use in rest)
    more = f" and {len(rest):,} more" + f" ({tests:,} in tests)" * bool(tests)
    return ", ".join(map(_cited, shown)) + more * bool(rest)


def _cited(use: Use) -> str:
    doubt = " (unsure)" * (use.confidence < TRUSTED)
    return f"{name_in(use.user.id)} {use.user.path}:{use.line}{doubt}"
