"""Trees of callers and callees."""

from collections.abc import Iterator
from typing import Literal

from pydantic import Field

from symscout.core import hints
from symscout.core.edges import EdgeKind
from symscout.core.symbols import PASSAGES
from symscout.operations.framework.base import (
    SYMBOL_HELP,
    Page,
    Request,
    SymbolRow,
)
from symscout.operations.framework.registry import operation
from symscout.operations.framework.text import Line, faint, place, some_of, strong
from symscout.operations.rows.completeness import Completeness, NoteOptions, completeness
from symscout.operations.rows.graph import (
    ConfidenceFilter,
    WithConfidence,
    depth_field,
    find_node,
    name_in,
    possible_lines,
    tree_lines,
)
from symscout.operations.rows.unanalysed import Unanalysed, missing_references, unanalysed_uses
from symscout.view.context import Context
from symscout.view.overloads import label_of
from symscout.view.walk import Branch, Link, call_tree

Side = Literal["callers", "callees"]
_SIDES: tuple[Side, ...] = ("callers", "callees")
_MOST_LINES, _MOST_NAMES = 5, 20


class Call(SymbolRow, WithConfidence):
    direction: Side
    depth: int
    # The id of the symbol one step nearer the root, which it calls or is called by.
    parent: str
    edge: EdgeKind
    # Where the calls are written: in the caller's file.
    call_path: str
    call_lines: list[int]
    # The symbol has an earlier row, under which its own callers or callees are listed.
    repeated: bool
    # Its name in the text form.
    label: str = Field(default="", exclude=True)

    def line(self) -> Line:
        lines = ",".join(map(str, self.call_lines[:_MOST_LINES]))
        lines += ",…" * (len(self.call_lines) > _MOST_LINES)
        notes = "  (as a value)" * (self.edge is EdgeKind.VALUE) + self.doubt()
        notes += "  (recursive)" if self.id == self.parent else "  (repeated)" * self.repeated
        if self.direction == "callers":
            return [
                place(f"{self.path}:{lines}"),
                " ",
                strong(self.label or name_in(self.id)),
                faint(notes),
            ]
        return [*self.heading(), faint(f"  at {lines}{notes}")]


class GetCallHierarchyResult(Page):
    symbol: SymbolRow
    # Nearest first.
    calls: list[Call]
    # How many more direct ones there may be, below `min_confidence`.
    possible: int
    # How many direct ones are left out because the function is only passed as a value.
    callbacks: int
    # The names that the symbol itself calls with no known target here, as those of libraries.
    unresolved: list[str]
    unanalysed: Unanalysed
    # Of the direct callers, with `notes`: null unless none is left out.
    completeness: Completeness | None = Field(default=None)

    def lines(self) -> Iterator[Line]:
        yield self.symbol.heading()
        for side in _SIDES:
            if rows := [call for call in self.calls if call.direction == side]:
                yield [strong(side.capitalize())]
                yield from tree_lines(self.symbol.id, rows)
        is_all = not (self.possible or self.unresolved or self.unanalysed.total)
        yield from self.footer(
            len(self.calls), "calls" if is_all or self.total else "resolved calls"
        )
        if self.unresolved:
            names = some_of(self.unresolved, _MOST_NAMES)
            yield [faint("Calls outside the repository, or not resolved: "), names]
        yield from possible_lines(self.possible)
        if self.callbacks:
            option = hints.argument("callbacks")
            yield [faint(f"{self.callbacks} more passed as a value; {option} shows them")]
        yield from self.unanalysed.lines()
        if self.completeness:
            yield self.completeness.line(
                "imports or other uses that are no calls, namesakes or text"
            )


class GetCallHierarchy(Request[GetCallHierarchyResult], ConfidenceFilter, NoteOptions):
    symbol: str = Field(min_length=1, description=SYMBOL_HELP)
    direction: Literal["callers", "callees", "both"] = Field(
        default="both", description="Which way to follow calls."
    )
    depth: int = depth_field(1)
    callbacks: bool = Field(
        default=False, description="Also follow functions that are passed as values."
    )


@operation(
    "calls",
    "graph",
    main="symbol",
    shorthands={side: {"direction": side} for side in _SIDES},
    text_defaults={"notes": True},
    sees_libraries=True,
)
def get_call_hierarchy(context: Context, request: GetCallHierarchy) -> GetCallHierarchyResult:
    """Show what calls a symbol and what it calls, to a depth."""
    root, only = find_node(context, request.symbol), request.checked_filter(context)
    walker = context.walker(request.min_confidence)
    unfiltered_walker = context.walker(0)
    found: list[tuple[Side, Branch]] = []
    left_out: list[Link] = []

    def passes(link: Link, backward: bool) -> bool:
        _, far = link.ends(backward=backward)
        return only.admits(context.index.files[far.path], far)

    sides = _SIDES if request.direction == "both" else (request.direction,)
    if "callees" in sides and (reason := missing_references(context.index.files[root.path])):
        context.warn(f"Calls in {root.path} may be missing: {reason}.")
    for side in sides:
        backward = side == "callers"
        tree = call_tree(
            walker, root, request.depth, backward=backward, callbacks=request.callbacks
        )
        found += [(side, branch) for branch in tree if passes(branch.link, backward)]
        direct = unfiltered_walker.calls([root], backward=backward, callbacks=True)
        left_out += [link for link in direct if passes(link, backward) and not link.is_indirect]

    def is_secondary(side: Side, link: Link) -> bool:
        return (
            link.source.is_test if side == "callers" else context.graph.is_in_library(link.target)
        )

    found.sort(key=lambda row: (row[1].depth, is_secondary(row[0], row[1].link)))
    shown = {(b.link.source.key, b.link.target.key) for _, b in found if b.depth == 1}
    left_out = [link for link in left_out if (link.source.key, link.target.key) not in shown]
    sure = sum(not k.is_call and k.reason.confidence >= request.min_confidence for k in left_out)
    result = GetCallHierarchyResult(
        symbol=SymbolRow.of(root),
        calls=[_call(context, side, branch) for side, branch in request.page(found)],
        possible=sum(link.is_call or request.callbacks for link in left_out),
        callbacks=sure,
        unresolved=context.graph.unresolved_calls(root) if "callees" in sides else [],
        unanalysed=unanalysed_uses(context, [root] * ("callers" in sides), only, request.limit),
        **request.page_facts(len(found)),
    )
    is_whole = request.shows_all(len(found)) and not (left_out or result.unanalysed.total)
    if request.notes and request.direction == "callers" and request.depth == 1 and is_whole:
        listed = {(call.call_path, line) for call in result.calls for line in call.call_lines}
        result.completeness = completeness(context, root, listed)
    return result


def _call(context: Context, side: Side, branch: Branch) -> Call:
    link = branch.link
    near, far = link.ends(backward=side == "callers")
    return Call.of(
        far,
        label="" if far.kind in PASSAGES else label_of(context, far),
        direction=side,
        depth=branch.depth,
        parent=near.id,
        edge=link.kind,
        call_path=link.source.path,
        call_lines=sorted({line for line, _ in link.sites}),
        repeated=branch.is_repeat,
        confidence=link.reason.confidence,
        reason=link.reason.text,
    )
