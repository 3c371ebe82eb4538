"""Symbols without documentation, and generated descriptions whose code has since changed."""

from collections.abc import Iterator

from symscout.operations.framework.base import Page, Paging, Request, SymbolFiltering, SymbolRow
from symscout.operations.framework.registry import operation
from symscout.operations.framework.text import Line, faint
from symscout.view.context import Context


class UndocumentedSymbol(SymbolRow):
    # Its PageRank, where the average symbol that is used or uses another has 1.
    importance: float


class FindUndocumentedSymbolsResult(Page):
    symbols: list[UndocumentedSymbol]

    def lines(self) -> Iterator[Line]:
        yield from ([faint(f"{row.importance:6.1f} "), *row.heading()] for row in self.symbols)
        yield from self.footer(len(self.symbols), "undocumented symbols")


class FindUndocumentedSymbols(Request[FindUndocumentedSymbolsResult], SymbolFiltering, Paging):
    pass


@operation("undocumented", "repositories", main="path")
def find_undocumented_symbols(
    context: Context, request: FindUndocumentedSymbols
) -> FindUndocumentedSymbolsResult:
    """List the functions and types that have no doc or description, the most important first."""
    index, catalog = context.index, context.index.catalog
    rows = context.services.describer.undescribed(index)
    only = request.checked_filter(context, request.kind)
    if (admitted := catalog.admitted(only)) is not None:
        rows = rows[admitted[rows]]
    page = request.page(rows.tolist())
    symbols = [
        UndocumentedSymbol.of(symbol, importance=round(float(catalog.centrality[row]), 2))
        for row, symbol in zip(page, index.symbols_of_units(page), strict=True)
    ]
    return FindUndocumentedSymbolsResult(symbols=symbols, **request.page_facts(len(rows)))


class StaleDescription(SymbolRow):
    description: str
    model: str


class FindStaleDescriptionsResult(Page):
    symbols: list[StaleDescription]

    def lines(self) -> Iterator[Line]:
        for row in self.symbols:
            yield row.heading()
            yield [faint("  was: "), row.description]
        yield from self.footer(len(self.symbols), "stale descriptions")


class FindStaleDescriptions(Request[FindStaleDescriptionsResult], Paging):
    pass


@operation("stale-descriptions", "repositories")
def find_stale_descriptions(
    context: Context, request: FindStaleDescriptions
) -> FindStaleDescriptionsResult:
    """List the generated descriptions whose code has changed since. No reply uses those."""
    stale = context.services.describer.stale(context.index)
    symbols = [
        StaleDescription.of(symbol, description=earlier.text, model=earlier.model)
        for symbol, earlier in request.page(stale)
    ]
    return FindStaleDescriptionsResult(symbols=symbols, **request.page_facts(len(stale)))
