"""Chains of calls from one symbol to another."""

from collections.abc import Iterator

from pydantic import Field

from symscout.analysis.chains import MOST_CHAINS, shortest_chains
from symscout.core.edges import EdgeKind
from symscout.core.errors import ErrorCode, SymscoutError
from symscout.core.symbols import TYPES, Symbol
from symscout.languages.inspection.guards import Guard, guards_of
from symscout.multirepo.other_repositories import ContextWithOthers
from symscout.operations.framework.base import (
    SYMBOL_HELP,
    Model,
    Paging,
    Request,
    SearchPage,
    SymbolRow,
    limit_field,
)
from symscout.operations.framework.registry import operation
from symscout.operations.framework.text import (
    Line,
    count_of,
    excerpt,
    faint,
    place,
    site_text,
    strong,
)
from symscout.operations.rows.graph import (
    DEEPEST,
    ConfidenceFilter,
    WithConfidence,
    find_node,
    name_in,
)
from symscout.view.context import Context
from symscout.view.symbol_errors import AmbiguousNameError
from symscout.view.walk import Link


class Condition(Model):
    line: int
    text: str


class Hop(WithConfidence):
    caller: str
    callee: str
    edge: EdgeKind
    path: str
    line: int
    text: str
    # The branches around the call, outermost first.
    conditions: list[Condition]

    def lines(self) -> Iterator[Line]:
        verb = "passes on" if self.edge is EdgeKind.VALUE else "->"
        names = f" {name_in(self.caller)} {verb} {name_in(self.callee)}"
        yield ["  ", place(self.path, self.line), strong(names), faint(self.doubt())]
        for condition in self.conditions:
            yield [faint(f"    when {condition.line}:"), f" {condition.text}"]
        yield f"    {self.text}"


class Chain(Model):
    # The confidence of its weakest hop.
    confidence: float
    hops: list[Hop]


class FindCallPathResult(SearchPage):
    source: SymbolRow
    target: SymbolRow
    paths: list[Chain]

    def lines(self) -> Iterator[Line]:
        yield ["From ", *self.source.heading(), " to ", *self.target.heading()]
        for number, chain in enumerate(self.paths, self.offset + 1):
            yield f"Chain {number}: {count_of(len(chain.hops), 'hop')}"
            for hop in chain.hops:
                yield from hop.lines()
        yield from self.footer(len(self.paths), "call chains")


class FindCallPath(Request[FindCallPathResult], ConfidenceFilter, Paging):
    source: str = Field(min_length=1, description=f"Where chains start. {SYMBOL_HELP}")
    target: str = Field(min_length=1, description="Where they end. A type stands for its members.")
    max_hops: int = Field(default=12, ge=1, le=DEEPEST, description="Longest chain to look for.")
    limit: int = limit_field(3)


@operation("path", "graph", main="source", second="target", sees_repositories=True)
def find_call_path(context: Context, request: FindCallPath) -> FindCallPathResult:
    """Find the shortest chains of calls from one symbol to another, with their conditions."""
    source, target = _end(context, request.source), _end(context, request.target)
    walker = context.walker(request.min_confidence)
    starts, ends = (walker.with_parts(s) if s.kind in TYPES else [s] for s in (source, target))
    hops = request.max_hops
    chains = shortest_chains(walker, starts, ends, hops, callbacks=False)
    chains = chains or shortest_chains(walker, starts, ends, hops, callbacks=True)
    if len(chains) == MOST_CHAINS:
        context.warn(f"Only the first {MOST_CHAINS:,} of the shortest chains were ranked.")
    elif not chains and shortest_chains(walker, ends, starts, hops, callbacks=False):
        context.warn("There is a chain the other way round.")
    elif not chains:
        context.warn(
            f"None within {count_of(hops, 'hop')} at confidence {request.min_confidence:g}. "
            "Calls made by a framework, by reflection or through a stored function are not seen."
        )
    return FindCallPathResult(
        source=SymbolRow.of(source),
        target=SymbolRow.of(target),
        paths=[
            Chain(
                confidence=min(link.reason.confidence for link in chain),
                hops=[_hop(context, link) for link in chain],
            )
            for chain in request.page(chains)
        ],
        **request.page_facts(len(chains)),
    )


def _end(context: Context, argument: str) -> Symbol:
    """A name that this repository lacks may be that of a client's or a service's code."""
    try:
        return find_node(context, argument)
    except SymscoutError as error:
        if error.code is not ErrorCode.NOT_FOUND or not isinstance(context, ContextWithOthers):
            raise
        found = [find_node(context, each) for each in context.others.ids_named(argument)]
        if len(found) > 1:
            raise AmbiguousNameError(argument, found) from None
        if not found:
            raise
        return found[0]


def least_guarded(context: Context, link: Link) -> tuple[tuple[int, int], list[Guard]]:
    """The call site with the fewest conditions, so that none seems necessary when it is not."""
    lines = context.lines(link.source.path)
    guarded = [(site, guards_of(lines, link.source.name_line, *site)) for site in link.sites]
    return min(guarded, key=lambda pair: len(pair[1]))


def _hop(context: Context, link: Link) -> Hop:
    (line, column), guards = least_guarded(context, link)
    return Hop(
        caller=link.source.id,
        callee=link.target.id,
        edge=link.kind,
        path=link.source.path,
        line=line,
        text=site_text(context.lines(link.source.path)[line - 1], column),
        conditions=[Condition(line=n, text=excerpt(text)) for n, text in guards],
        confidence=link.reason.confidence,
        reason=link.reason.text,
    )
