"""Who refers to a symbol."""

from collections.abc import Iterator
from typing import Annotated

from pydantic import BeforeValidator, Field

from symscout.analysis.impact.likely_tests import nearest_test
from symscout.core.edges import Edge, EdgeKind, Reason
from symscout.core.symbols import CALLABLES, Symbol
from symscout.core.validation import split_names
from symscout.operations.framework.base import (
    SYMBOL_HELP,
    Page,
    Request,
    SymbolRow,
)
from symscout.operations.framework.registry import operation
from symscout.operations.framework.text import Line, count_of, faint, strong
from symscout.operations.rows.completeness import Completeness, NoteOptions, completeness
from symscout.operations.rows.graph import ConfidenceFilter, admitted_uses, possible_lines
from symscout.operations.rows.impact import TEST_DEPTH, reaching_test
from symscout.operations.rows.impact_rows import ReachingTest
from symscout.operations.rows.references import Reference, reference_lines, reference_rows, sites_of
from symscout.operations.rows.unanalysed import Unanalysed, unanalysed_uses
from symscout.view.context import Context
from symscout.view.lookup import find_implementation
from symscout.view.remote import is_inline_handler

_FEW_POSSIBLE = 3


class FindReferencesResult(Page):
    symbol: SymbolRow
    references: list[Reference]
    # How many more there may be, below `min_confidence`.
    possible: int
    unanalysed: Unanalysed
    # With `notes`: null unless nothing is left out, and unless no test is among the references.
    completeness: Completeness | None = Field(default=None)
    nearest_test: ReachingTest | None = Field(default=None)
    # For the text form, since so few cost less to show than to ask for.
    few_possible: list[Reference] = Field(default=[], exclude=True)

    def quotations(self) -> Iterator[tuple[str, str]]:
        return ((row.path, row.text) for row in self.references)

    def lines(self) -> Iterator[Line]:
        yield [strong(count_of(self.total, "reference")), " to ", *self.symbol.heading()]
        yield from reference_lines(self.references)
        yield from self.footer_unless_empty(len(self.references), "references")
        if self.few_possible:
            yield [strong("Possible, but not resolved")]
            yield from reference_lines(self.few_possible)
        else:
            yield from possible_lines(self.possible)
        yield from self.unanalysed.lines()
        if test := self.nearest_test:
            yield [
                "Nearest test: ",
                *test.text(test.route(self.symbol.id))[1:],
                faint(test.doubt()),
            ]
        if self.completeness:
            yield self.completeness.line()


class FindReferences(Request[FindReferencesResult], ConfidenceFilter, NoteOptions):
    symbol: str = Field(min_length=1, description=SYMBOL_HELP)
    kinds: Annotated[list[EdgeKind], BeforeValidator(split_names)] = Field(
        default=[], description="Only these kinds of reference; by default all but override."
    )


@operation("references", "graph", main="symbol", text_defaults={"notes": True}, sees_libraries=True)
def find_references(context: Context, request: FindReferences) -> FindReferencesResult:
    """List the places that call, import, extend, read or otherwise refer to a symbol."""
    symbol, only = find_implementation(context, request.symbol), request.checked_filter(context)
    files = context.index.files
    sites = sites_of(admitted_uses(context, only, _edges_to(context, symbol, request.kinds)))
    sure = [site for site in sites if site.edge.confidence >= request.min_confidence]
    # Source before tests, so that a first page shows what matters most.
    sure.sort(key=lambda site: bool(files[site.path].role))
    result = FindReferencesResult(
        symbol=SymbolRow.of(symbol),
        references=reference_rows(context, request.page(sure)),
        possible=len(sites) - len(sure),
        unanalysed=unanalysed_uses(context, [symbol], only, request.limit),
        **request.page_facts(len(sure)),
    )
    if request.notes and result.possible <= _FEW_POSSIBLE and not result.truncated:
        unsure = [site for site in sites if site.edge.confidence < request.min_confidence]
        result.few_possible = reference_rows(context, unsure)
    if request.notes and not request.kinds and request.shows_all(len(sure)):
        if not (result.possible or result.unanalysed.total):
            result.completeness = completeness(context, symbol, {site[:2] for site in sure})
        users = context.index.symbols_by_key({site.edge.source for site in sure}).values()
        if symbol.kind in CALLABLES and not any(user.is_test for user in (symbol, *users)):
            walker = context.walker(request.min_confidence)
            test = nearest_test(walker, context.lines, [symbol], TEST_DEPTH)
            result.nearest_test = reaching_test(context, test) if test else None
    return result


def _edges_to(context: Context, symbol: Symbol, kinds: list[EdgeKind]) -> list[Edge]:
    edges = [] if is_inline_handler(symbol) else context.graph.references_to(symbol)
    if not kinds or {EdgeKind.REQUEST, EdgeKind.OVERRIDE} & set(kinds):
        requests = (edge for calls in context.remote for edge in calls.edges_into([symbol]))
        edges += [edge for edge in requests if edge.reason is not Reason.HTTP_INLINE]
    if EdgeKind.OVERRIDE in kinds:
        edges += [e for e in context.index.graph.into([symbol.key]) if e.kind is EdgeKind.OVERRIDE]
    return [edge for edge in edges if not kinds or edge.kind in kinds]
