"""How types and methods descend from one another."""

from collections.abc import Iterator
from typing import Literal

from pydantic import Field

from symscout.analysis.relatives import Relation, outside_bases, relatives, shared_methods
from symscout.core.symbols import TYPES
from symscout.operations.framework.base import (
    SYMBOL_HELP,
    FileFiltering,
    Page,
    Paging,
    Request,
    SymbolRow,
)
from symscout.operations.framework.registry import operation
from symscout.operations.framework.text import Line, faint, strong
from symscout.operations.rows.graph import (
    DEEPEST,
    ConfidenceFilter,
    WithConfidence,
    depth_field,
    find_node,
    tree_lines,
)
from symscout.operations.rows.unanalysed import Unanalysed, unanalysed_uses
from symscout.view.context import Context

_MOST_NAMES = 6


class RelativeRow(SymbolRow, WithConfidence):
    direction: Literal["up", "down"]
    relation: Relation
    depth: int
    # The id of the symbol one step nearer the root.
    parent: str
    # The methods that this type overrides in the root, or the root in this type.
    overrides: list[str]

    def line(self) -> Line:
        names, more = self.overrides[:_MOST_NAMES], len(self.overrides) - _MOST_NAMES
        verb = "overridden" if self.direction == "up" else "overrides"
        notes = f"  {verb}: {', '.join(names)}" * bool(names) + f", +{more}" * (more > 0)
        label = self.relation.replace("_", " ")
        return [f"{label} ", *self.heading(), faint(notes + self.doubt())]


class GetTypeGraphResult(Page):
    symbol: SymbolRow
    # The supertypes and then the subtypes, each nearest first.
    relatives: list[RelativeRow]
    # Bases that are defined outside the repository, as they are written.
    external_bases: list[str]
    unanalysed: Unanalysed

    def lines(self) -> Iterator[Line]:
        yield self.symbol.heading()
        for direction, title in (("up", "Above"), ("down", "Below")):
            if rows := [row for row in self.relatives if row.direction == direction]:
                yield [strong(title)]
                yield from tree_lines(self.symbol.id, rows)
        yield from self.footer(len(self.relatives), "relatives")
        if self.external_bases:
            yield f"Bases outside the repository: {', '.join(self.external_bases)}"
        yield from self.unanalysed.lines()


class GetTypeGraph(Request[GetTypeGraphResult], ConfidenceFilter, FileFiltering, Paging):
    symbol: str = Field(min_length=1, description=f"A type or a method. {SYMBOL_HELP}")
    direction: Literal["up", "down", "both"] = Field(
        default="both", description="Up to bases, or down to subtypes and overrides."
    )
    depth: int = depth_field(DEEPEST)


@operation("hierarchy", "graph", main="symbol", sees_libraries=True)
def get_type_graph(context: Context, request: GetTypeGraph) -> GetTypeGraphResult:
    """Show a type's bases, subtypes, implementations and aliases, or a method's overrides."""
    root, only = find_node(context, request.symbol), request.checked_filter(context)
    walker = context.walker(request.min_confidence)
    depth = request.depth
    above = [] if request.direction == "down" else relatives(walker, root, depth, upward=True)
    below = [] if request.direction == "up" else relatives(walker, root, depth, upward=False)
    found = [
        (direction, relative)
        for direction, side in (("up", above), ("down", below))
        for relative in side
        if only.admits(context.index.files[relative.symbol.path], relative.symbol)
    ]
    page = request.page(found)
    shared = shared_methods(walker, root, [r.symbol for _, r in page]) if root.kind in TYPES else {}
    derived = [root, *(r.symbol for r in above if r.depth < depth)]
    return GetTypeGraphResult(
        symbol=SymbolRow.of(root),
        relatives=[
            RelativeRow.of(
                relative.symbol,
                direction=direction,
                relation=relative.relation,
                depth=relative.depth,
                parent=relative.parent.id,
                overrides=shared.get(relative.symbol.key, []),
                confidence=relative.confidence,
                reason=relative.reason,
            )
            for direction, relative in page
        ],
        external_bases=[] if request.direction == "down" else outside_bases(walker, derived),
        unanalysed=unanalysed_uses(context, [root] * (request.direction != "up"), only),
        **request.page_facts(len(found)),
    )
