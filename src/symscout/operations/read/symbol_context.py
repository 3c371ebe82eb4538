"""One symbol with what stands around it: callers, callees, siblings and types."""

from collections.abc import Iterator, Sequence
from typing import Literal

from pydantic import Field

from symscout.core import hints
from symscout.core.edges import Edge, EdgeKind
from symscout.core.symbols import TYPES, VALUES, Kind, Symbol
from symscout.operations.framework.base import (
    SYMBOL_HELP,
    ByteBudget,
    Model,
    Paging,
    Request,
    Result,
    SymbolRow,
    limit_field,
)
from symscout.operations.framework.registry import operation
from symscout.operations.framework.text import Line, faint, listing, place, strong
from symscout.operations.read.symbols import OverloadOptions
from symscout.operations.rows.graph import ConfidenceFilter, WithConfidence, possible_lines
from symscout.operations.rows.references import Reference, reference_lines, reference_rows, sites_of
from symscout.operations.rows.unanalysed import Unanalysed, unanalysed_uses
from symscout.view.context import Context
from symscout.view.lookup import find_implementation, or_overloads

# How many lines of source each verbosity gives of the symbol, and of each type that it mentions.
_MOST_LINES = {"signature": (0, 0), "compact": (80, 0), "full": (1 << 31, 60)}
_MENTIONS = frozenset({EdgeKind.TYPE, EdgeKind.INHERIT, EdgeKind.CALL})
_SHAPING = VALUES | {Kind.CONSTRUCTOR}


class Excerpt(SymbolRow):
    # Its first lines, as many as the verbosity allows.
    source: str
    omitted_lines: int

    def listed(self, indent: str) -> Iterator[Line]:
        if self.source:
            yield from listing(self.source, self.start_line, indent)
            if self.omitted_lines:
                yield [
                    faint(
                        f"{indent}… {self.omitted_lines} more lines; "
                        f"{hints.call('get_definition')} has all"
                    )
                ]


class Subject(Excerpt):
    doc: str


class Related(Excerpt, WithConfidence):
    # How many mentions lie between the symbol and this.
    depth: int


class Count(Model):
    total: int
    truncated: bool


class SymbolContext(Result):
    symbol: Subject
    # For a symbol that cannot be called, every use of it.
    callers: list[Reference]
    callees: list[Related]
    siblings: list[SymbolRow]
    types: list[Related]
    # By the name of each list.
    counts: dict[str, Count]
    # How many more callers there may be, below `min_confidence`.
    possible: int
    unanalysed: Unanalysed

    def quotations(self) -> Iterator[tuple[str, str]]:
        yield from ((row.path, row.source) for row in (self.symbol, *self.callees, *self.types))
        yield from ((row.path, row.text) for row in self.callers)

    def cut_source(self, byte_budget: ByteBudget) -> None:
        for caller in self.callers:
            byte_budget.take(caller.text)
        for row in (self.symbol, *self.types):
            row.source, omitted = byte_budget.take(row.source)
            row.omitted_lines += omitted

    def lines(self) -> Iterator[Line]:
        symbol = self.symbol
        yield symbol.heading()
        yield from symbol.listed("")
        if not symbol.source:
            yield from filter(None, [symbol.signature, symbol.doc.partition("\n")[0]])
        yield self._title("callers", self.callers)
        yield from reference_lines(self.callers)
        yield from possible_lines(self.possible)
        yield from self.unanalysed.lines()
        for name, related in ("callees", self.callees), ("types", self.types):
            if self.counts[name].total:
                yield self._title(name, related)
            for row in related:
                where = place(row.path, row.start_line, row.end_line)
                yield ["  " * row.depth, where, f" {_brief(row)}", faint(row.doubt())]
                yield from row.listed("  " * (row.depth + 1))
        if self.siblings:
            yield self._title("siblings", self.siblings)
            yield "  " + ", ".join(f"{row.name}:{row.start_line}" for row in self.siblings)

    def _title(self, name: str, rows: Sequence[object]) -> Line:
        total = self.counts[name].total
        return [strong(name), faint(f" ({f'{len(rows)} of ' * (len(rows) < total)}{total})")]


class GetSymbolContextResult(SymbolContext):
    # If asked for: the same for each other overload that the name may mean.
    overloads: list[SymbolContext] = Field(default=[])

    def quotations(self) -> Iterator[tuple[str, str]]:
        yield from super().quotations()
        for overload in self.overloads:
            yield from overload.quotations()

    def cut_source(self, byte_budget: ByteBudget) -> None:
        super().cut_source(byte_budget)
        for overload in self.overloads:
            overload.cut_source(byte_budget)

    def lines(self) -> Iterator[Line]:
        yield from super().lines()
        for overload in self.overloads:
            yield ""
            # Overloads have the same siblings.
            yield from overload.model_copy(update={"siblings": []}).lines()


def _brief(row: SymbolRow) -> str:
    owner = row.qualified_name.removesuffix(row.name).rstrip(".")
    return f"{owner}: " * bool(owner) + (row.signature or row.name)


class GetSymbolContext(Request[GetSymbolContextResult], ConfidenceFilter, OverloadOptions, Paging):
    symbol: str = Field(min_length=1, description=SYMBOL_HELP)
    verbosity: Literal["signature", "compact", "full"] = Field(
        default="compact",
        description="No source; the symbol's first 80 lines; or all of it, and the types' source.",
    )
    depth: int = Field(default=2, ge=0, le=5, description="How far to follow mentions of types.")
    limit: int = limit_field(10)


@operation("context", "read", main="symbol", text_defaults={"overloads": True}, sees_libraries=True)
def get_symbol_context(context: Context, request: GetSymbolContext) -> GetSymbolContextResult:
    """Show a symbol with its callers, callees, siblings and the types that it mentions."""
    symbols = or_overloads(
        lambda: find_implementation(context, request.symbol), is_allowed=request.overloads
    )
    first, *others = (_context_of(context, symbol, request) for symbol in symbols)
    return GetSymbolContextResult(**dict(first), overloads=others)


def _context_of(context: Context, symbol: Symbol, request: GetSymbolContext) -> SymbolContext:
    files = context.index.files
    uses = sites_of(e for e in context.graph.references_to(symbol) if e.kind is not EdgeKind.IMPORT)
    callers = [site for site in uses if site.edge.confidence >= request.min_confidence]
    callers.sort(key=lambda s: (bool(files[s.path].role), s.edge.kind is not EdgeKind.CALL))
    called = _targets(context, _edges_within(context, symbol), request.min_confidence)
    callees = [(s, e, 1) for s, e in called if e.kind is EdgeKind.CALL and s.kind not in TYPES]
    callees.sort(key=lambda callee: context.graph.is_in_library(callee[0]))
    types, siblings = _types(context, symbol, request), _siblings(context, symbol)
    own_lines, type_lines = _MOST_LINES[request.verbosity]
    totals: dict[str, Sequence[object]] = {
        "callers": callers,
        "callees": callees,
        "types": types,
        "siblings": siblings,
    }
    return SymbolContext(
        symbol=Subject.of(symbol, doc=symbol.doc, **_source(context, symbol, own_lines)),
        callers=reference_rows(context, sorted(request.page(callers), key=lambda s: s[:3])),
        callees=[_related(context, *callee, 0) for callee in request.page(callees)],
        types=[_related(context, *found, type_lines) for found in request.page(types)],
        siblings=[
            SymbolRow.of(s) for s in sorted(request.page(siblings), key=lambda s: s.start_line)
        ],
        counts={
            name: Count(total=len(rows), truncated=request.page_facts(len(rows))["truncated"])
            for name, rows in totals.items()
        },
        possible=len(uses) - len(callers),
        unanalysed=unanalysed_uses(context, [symbol], most=request.limit),
    )


def _source(context: Context, symbol: Symbol, most: int) -> dict[str, object]:
    end = min(symbol.end_line, symbol.start_line + most - 1)
    source = context.source(symbol.path, symbol.start_line, end)
    return {"source": source, "omitted_lines": symbol.end_line - end}


def _related(context: Context, symbol: Symbol, edge: Edge, depth: int, most: int) -> Related:
    return Related.of(
        symbol,
        depth=depth,
        confidence=edge.confidence,
        reason=edge.reason.text,
        **_source(context, symbol, most),
    )


def _edges_within(context: Context, symbol: Symbol) -> list[Edge]:
    """The edges on its lines, nested definitions included, in order of first mention."""
    lines = range(symbol.start_line, symbol.end_line + 1)
    edges = context.index.edges_on(symbol.path, lines)
    placed = [
        (site, e) for e in edges if (site := next((s for s in e.sites if s[0] in lines), None))
    ]
    return [edge for _, edge in sorted(placed, key=lambda pair: pair[0])]


def _targets(context: Context, edges: list[Edge], least: float) -> list[tuple[Symbol, Edge]]:
    """The surest edge for each target and kind of reference."""
    symbols = context.index.symbols_by_key(edge.target for edge in edges if edge.target)
    best: dict[tuple[int, EdgeKind], Edge] = {}
    for edge in edges:
        if edge.target in symbols and edge.confidence >= least:
            key = edge.target, edge.kind
            best[key] = min(best.get(key, edge), edge, key=lambda edge: edge.reason)
    return [(symbols[target], edge) for (target, _), edge in best.items()]


def _types(
    context: Context, symbol: Symbol, request: GetSymbolContext
) -> list[tuple[Symbol, Edge, int]]:
    """The types that it mentions, nearest first.

    From a type, only its bases, fields and constructors are followed.
    """
    found: list[tuple[Symbol, Edge, int]] = []
    seen, edges = {symbol.key}, _edges_within(context, symbol)
    for depth in range(1, request.depth + 1):
        shapes = []
        for target, edge in _targets(context, edges, request.min_confidence):
            if target.kind in TYPES and edge.kind in _MENTIONS and target.key not in seen:
                seen.add(target.key)
                found.append((target, edge, depth))
                shapes += [target.key, *_fields(context, target)]
        edges = sorted(context.index.graph.out_of(shapes), key=lambda e: (e.path, e.sites))
    return sorted(found, key=lambda each: context.graph.is_in_library(each[0]))


def _fields(context: Context, owner: Symbol) -> list[int]:
    return [each.key for each in context.index.members_of(owner) if each.kind in _SHAPING]


def _siblings(context: Context, symbol: Symbol) -> list[Symbol]:
    """The symbols that share its parent, nearest first."""
    owner = symbol.qualified_name.removesuffix(symbol.name)
    others = [
        other
        for other in context.index.symbols_in(symbol.path)
        if other.key != symbol.key and other.qualified_name.removesuffix(other.name) == owner
    ]
    return sorted(others, key=lambda other: abs(other.start_line - symbol.start_line))
