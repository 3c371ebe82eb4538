"""Who refers to a symbol."""

from collections.abc import Iterable, Iterator
from itertools import groupby
from typing import Annotated, NamedTuple

from pydantic import BeforeValidator, Field

from symscout.core.edges import CONFIDENT, Edge, EdgeKind
from symscout.core.symbols import Symbol
from symscout.core.validation import split_names
from symscout.operations.framework.base import (
    FileFiltering,
    Model,
    Page,
    Paging,
    Request,
    SymbolRow,
    warn_if_no_file_passes,
)
from symscout.operations.framework.registry import operation
from symscout.operations.framework.text import Line, count_of, faint, place, site_text, strong
from symscout.operations.read.symbols import SYMBOL_HELP
from symscout.operations.rows.graph import (
    WithConfidence,
    admitted_uses,
    inside_note,
    possible_lines,
)
from symscout.operations.rows.unanalysed import Unanalysed, unanalysed_uses
from symscout.view.context import Context
from symscout.view.lookup import find_implementation


class ConfidenceFilter(Model):
    min_confidence: float = Field(
        default=CONFIDENT, ge=0, le=1, description="Leave out edges that are less sure than this."
    )


class Site(NamedTuple):
    """One place where an edge is written."""

    path: str
    line: int
    column: int
    edge: Edge


def sites_of(edges: Iterable[Edge]) -> list[Site]:
    """In order of place. Of the edges of one kind on one line, the surest stands for all."""
    best: dict[tuple[str, int, EdgeKind], Site] = {}
    for edge in sorted(edges, key=lambda edge: edge.reason):
        for line, column in edge.sites:
            best.setdefault((edge.path, line, edge.kind), Site(edge.path, line, column, edge))
    return sorted(best.values(), key=lambda site: site[:3])


class Reference(WithConfidence):
    path: str
    line: int
    kind: EdgeKind
    # The id of the symbol that it stands in; null at a file's top level.
    enclosing: str | None
    text: str


def reference_rows(context: Context, sites: Iterable[Site]) -> list[Reference]:
    sites = list(sites)
    sources = context.index.symbols_by_key({site.edge.source for site in sites})
    return [
        Reference(
            path=path,
            line=line,
            kind=edge.kind,
            confidence=edge.confidence,
            reason=edge.reason.text,
            enclosing=sources[edge.source].id if edge.source in sources else None,
            text=site_text(context.lines(path)[line - 1], column),
        )
        for path, line, column, edge in sites
    ]


def reference_lines(references: Iterable[Reference]) -> Iterator[Line]:
    for path, rows in groupby(references, lambda row: row.path):
        yield [place(path)]
        for row in rows:
            inside = inside_note(path, row.enclosing)
            yield [faint(f"  {row.line} {row.kind}{inside}:"), f" {row.text}", faint(row.doubt())]


class FindReferencesResult(Page):
    symbol: SymbolRow
    references: list[Reference]
    # How many more there may be, below `min_confidence`.
    possible: int
    unanalysed: Unanalysed

    def quotations(self) -> Iterator[tuple[str, str]]:
        return ((row.path, row.text) for row in self.references)

    def lines(self) -> Iterator[Line]:
        yield [strong(count_of(self.total, "reference")), " to ", *self.symbol.heading()]
        yield from reference_lines(self.references)
        if self.total:
            yield from self.footer(len(self.references), "references")
        yield from possible_lines(self.possible)
        yield from self.unanalysed.lines()


class FindReferences(Request[FindReferencesResult], ConfidenceFilter, FileFiltering, Paging):
    symbol: str = Field(min_length=1, description=SYMBOL_HELP)
    kinds: Annotated[list[EdgeKind], BeforeValidator(split_names)] = Field(
        default=[], description="Only these kinds of reference; by default all but override."
    )


@operation("references", "graph", main="symbol")
def find_references(context: Context, request: FindReferences) -> FindReferencesResult:
    """List the places that call, import, extend, read or otherwise refer to a symbol."""
    symbol, only = find_implementation(context, request.symbol), request.filter()
    warn_if_no_file_passes(context, only)
    files = context.index.files
    sites = sites_of(admitted_uses(context, only, _edges_to(context, symbol, request.kinds)))
    sure = [site for site in sites if site.edge.confidence >= request.min_confidence]
    # Source before tests, so that a first page shows what matters most.
    sure.sort(key=lambda site: bool(files[site.path].role))
    return FindReferencesResult(
        symbol=SymbolRow.of(symbol),
        references=reference_rows(context, request.page(sure)),
        possible=len(sites) - len(sure),
        unanalysed=unanalysed_uses(context, [symbol], only, request.limit),
        **request.page_facts(len(sure)),
    )


def _edges_to(context: Context, symbol: Symbol, kinds: list[EdgeKind]) -> list[Edge]:
    edges = context.graph.references_to(symbol)
    if EdgeKind.OVERRIDE in kinds:
        edges += [e for e in context.index.graph.into([symbol.key]) if e.kind is EdgeKind.OVERRIDE]
    return [edge for edge in edges if not kinds or edge.kind in kinds]
