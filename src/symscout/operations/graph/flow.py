"""Where a variable's value comes from and where it goes."""

from collections.abc import Iterator
from itertools import groupby

from pydantic import Field

from symscout.analysis.flow import Flow, Holder, Step, holder_of
from symscout.core import hints
from symscout.core.errors import ErrorCode, SymscoutError, invalid_argument
from symscout.core.occurrences import Occurrence
from symscout.core.symbols import VALUES, Symbol
from symscout.operations.framework.base import FileFiltering, Page, Paging, Request
from symscout.operations.framework.registry import operation
from symscout.operations.framework.text import Line, count_of, faint, place, site_text, strong
from symscout.operations.rows.graph import (
    ConfidenceFilter,
    WithConfidence,
    admitted_uses,
    possible_lines,
)
from symscout.view.citations import read_place
from symscout.view.context import Context
from symscout.view.lookup import check_line, find_symbol


class FlowStep(WithConfidence):
    path: str
    line: int
    # declaration, parameter, passed (by a caller), write, read, assigned, argument or returned.
    kind: str
    # What holds the value here: a symbol's id, `id.local`, or `id()` for a function's result.
    variable: str
    # The variables that the value passes to from here.
    to: list[str]
    depth: int
    # Whether `variable` holds something computed from the value, rather than the value.
    derived: bool
    enclosing: str | None
    text: str


class TraceDataFlowResult(Page):
    variable: str
    steps: list[FlowStep]
    # How many variables the value reaches that were not followed.
    unfollowed: int
    # How many sites were left out, below `min_confidence`.
    possible: int

    def quotations(self) -> Iterator[tuple[str, str]]:
        return ((step.path, step.text) for step in self.steps)

    def lines(self) -> Iterator[Line]:
        for (variable, depth, derived), rows in groupby(
            self.steps, lambda row: (row.variable, row.depth, row.derived)
        ):
            note = f" (depth {depth}{', derived' * derived})" * (variable != self.variable)
            yield [strong(variable), faint(note)]
            for row in rows:
                to = ", ".join(name.rpartition("::")[2] for name in row.to)
                kind = f" {row.kind}{f' to {to}' * bool(to)}:"
                where = place(row.path, row.line)
                yield ["  ", where, faint(kind), f" {row.text}", faint(row.doubt())]
        yield from self.footer(len(self.steps), "reads or writes")
        if self.unfollowed:
            more = count_of(self.unfollowed, "more variable")
            yield [
                faint(
                    f"It reaches {more}; raise {hints.argument('depth')}, or trace from one of them"
                )
            ]
        yield from possible_lines(self.possible)


class TraceDataFlow(Request[TraceDataFlowResult], ConfidenceFilter, FileFiltering, Paging):
    symbol: str = Field(
        min_length=1, description="A variable or field; a local as function.name; or path:line."
    )
    name: str = Field(default="", description="A variable on that line, or in that function.")
    depth: int = Field(
        default=2, ge=0, le=10, description="How many calls, returns and fields to follow."
    )


@operation("flow", "graph", main="symbol")
def trace_data_flow(context: Context, request: TraceDataFlow) -> TraceDataFlowResult:
    """List the reads and writes of a variable, and follow it through arguments and returns."""
    flow = Flow(context.graph, context.text, request.min_confidence)
    start = _start(context, flow, request.symbol, request.name)
    only = request.checked_filter(context)
    steps = {
        (step.visit.holder, step.path, step.position[0], step.kind, *_onward(step)): step
        for step in admitted_uses(context, only, flow.trace(start, request.depth))
    }
    return TraceDataFlowResult(
        variable=_label(context, start),
        steps=[_row(context, step) for step in request.page(list(steps.values()))],
        unfollowed=len(flow.unfollowed),
        possible=len(flow.possible),
        **request.page_facts(len(steps)),
    )


def _onward(step: Step) -> list[Holder]:
    return list(dict.fromkeys(visit.holder for visit in step.onward))


def _start(context: Context, flow: Flow, argument: str, name: str) -> Holder:
    if name and (cited := read_place(argument)):
        path = context.file(cited.path).path
        check_line(context, path, cited.start)
        return _among(flow, path, range(cited.start, (cited.end or cited.start) + 1), name)
    try:
        symbol = find_symbol(context, argument)
    except SymscoutError as error:
        function, _, local = argument.rpartition(".")
        if name or error.code is not ErrorCode.NOT_FOUND or not function:
            raise
        try:
            symbol, name = find_symbol(context, function), local
        except SymscoutError as other:
            raise (other if other.code is ErrorCode.AMBIGUOUS else error) from None
    if symbol.kind in VALUES and name in ("", symbol.name):
        return holder_of(symbol)
    if name:
        return _among(flow, symbol.path, _span(symbol), name)
    raise invalid_argument(
        f"{symbol.id} is a {symbol.kind}, not a variable or field.",
        _choices(_on_lines(flow, symbol.path, _span(symbol))),
    )


def _span(symbol: Symbol) -> range:
    return range(symbol.start_line, symbol.end_line + 1)


def _on_lines(flow: Flow, path: str, lines: range) -> list[Occurrence]:
    return [found for found in flow.occurrences(path).names.values() if found.position[0] in lines]


def _among(flow: Flow, path: str, lines: range, name: str) -> Holder:
    """The first variable of a name on some lines. `x` prefers a local, and `self.x` a field."""
    receiver, _, last = name.rpartition(".")
    there = _on_lines(flow, path, lines)
    named = [found for found in there if found.name == last]
    for found in sorted(named, key=lambda found: (found.local is None) != bool(receiver)):
        for holder, _reason in flow.holders_at(path, found):
            return holder
    where = place(path, lines[0], lines[-1]).text if lines else path
    raise SymscoutError(ErrorCode.NOT_FOUND, f"No variable {name!r} at {where}.", _choices(there))


def _choices(there: list[Occurrence]) -> str:
    names = dict.fromkeys(found.name for found in there if found.local is not None)
    return (
        f"Pass one of its locals as `{hints.argument('name')}`: {', '.join(names):.400}"
        if names
        else ""
    )


def _label(context: Context, holder: Holder) -> str:
    symbol = context.index.symbol_by_key(holder.key)
    if symbol is None:
        return f"{holder.path}::{holder.name}"
    return symbol.id + (
        "()" if holder.is_result else f".{holder.name}" * (holder.local is not None)
    )


def _row(context: Context, step: Step) -> FlowStep:
    line, column = step.position
    source = context.index.symbol_by_key(step.source)
    reason = max([step.reason, *(visit.reason for visit in step.onward)])
    return FlowStep(
        path=step.path,
        line=line,
        kind=step.kind,
        variable=_label(context, step.visit.holder),
        to=[_label(context, holder) for holder in _onward(step)],
        depth=step.visit.depth,
        derived=step.visit.is_derived,
        confidence=reason.confidence,
        reason=reason.text,
        enclosing=source.id if source else None,
        text=site_text(context.lines(step.path)[line - 1], column),
    )
