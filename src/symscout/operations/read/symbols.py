"""Read symbols: one, several, or the outline of a file."""

from collections.abc import Callable, Iterator
from functools import partial

from pydantic import Field

from symscout.core import hints
from symscout.core.edges import EdgeKind
from symscout.core.errors import ErrorCode, SymscoutError, invalid_argument
from symscout.core.files import FileRecord
from symscout.core.symbols import Symbol
from symscout.core.validation import Texts
from symscout.operations.framework.base import (
    MOST_ROWS,
    SYMBOL_HELP,
    ByteBudget,
    Model,
    Page,
    Paging,
    Request,
    Result,
    SymbolRow,
    limit_field,
)
from symscout.operations.framework.registry import operation
from symscout.operations.framework.text import Line, count_of, faint, listing, place
from symscout.view.context import Context
from symscout.view.lookup import find_symbol, or_overloads
from symscout.view.symbol_lists import split_symbols
from symscout.view.use_sites import find_referents


class OverloadOptions(Model):
    overloads: bool = Field(default=False, description="Show a few short overloads together.")


class SymbolSource(SymbolRow):
    doc: str
    # The lines from `start_line` to `end_line`, less any last ones beyond `max_context_bytes`.
    source: str
    omitted_lines: int = Field(default=0)
    # The lines just above and below: its doc comment, and any context that was asked for.
    before: list[str]
    after: list[str]

    @classmethod
    def read(cls, context: Context, symbol: Symbol, around: int = 0) -> "SymbolSource":
        lines, start, end = context.lines(symbol.path), symbol.start_line, symbol.end_line
        top = max(min(symbol.comment_line, start - around), 1)
        return cls.of(
            symbol,
            doc=symbol.doc,
            source=context.source(symbol.path, start, end),
            before=lines[top - 1 : start - 1],
            after=lines[end : end + around],
        )

    def whole_text(self) -> str:
        return "\n".join([*self.before, self.source, *self.after])

    def cut(self, byte_budget: ByteBudget) -> None:
        self.before, self.after = [], []
        self.source, self.omitted_lines = byte_budget.take(self.source)

    def lines(self) -> Iterator[Line]:
        yield self.heading()
        if self.source or not self.omitted_lines:
            yield from listing(self.whole_text(), self.start_line - len(self.before))
        if self.omitted_lines:
            rest = place(self.path, self.end_line + 1 - self.omitted_lines, self.end_line)
            more = count_of(self.omitted_lines, "more line")
            yield [faint(f"… {more}; {hints.call('get_file_content')} has "), rest]


class Resolution(Model):
    id: str
    kind: EdgeKind
    confidence: float
    reason: str


class GetDefinitionResult(Result):
    symbol: SymbolSource
    # From a use site: why the reference is taken to mean `symbol`, and what else it reaches.
    reference: Resolution | None = Field(default=None)
    alternatives: list[Resolution] = Field(default=[])
    # If asked for: the other overloads that the name may mean.
    overloads: list[SymbolSource] = Field(default=[])

    def quotations(self) -> Iterator[tuple[str, str]]:
        return ((each.path, each.whole_text()) for each in (self.symbol, *self.overloads))

    def cut_source(self, byte_budget: ByteBudget) -> None:
        for each in (self.symbol, *self.overloads):
            each.cut(byte_budget)

    def lines(self) -> Iterator[Line]:
        if used := self.reference:
            yield [faint(f"{used.kind} reference ({used.confidence:g}: {used.reason}) to")]
        yield from self.symbol.lines()
        for overload in self.overloads:
            yield ""
            yield from overload.lines()
        for other in self.alternatives:
            yield ["also ", other.id, faint(f" ({other.confidence:g}: {other.reason})")]


class GetDefinition(Request[GetDefinitionResult], OverloadOptions):
    symbol: str = Field(min_length=1, description=SYMBOL_HELP)
    name: str = Field(default="", description="With path:line: go to what this name there means.")
    column: int = Field(
        default=0, ge=0, description="With path:line: go to what the name at this column means."
    )
    context_lines: int = Field(
        default=0, ge=0, le=1000, description="Lines to add above and below."
    )


@operation(
    "definition", "read", main="symbol", text_defaults={"overloads": True}, sees_libraries=True
)
def get_definition(context: Context, request: GetDefinition) -> GetDefinitionResult:
    """Show a symbol's source; or, from a use site, the source of what it refers to."""
    referents = find_referents(context, request.symbol, request.name, request.column)
    symbol, *others = or_overloads(
        lambda: referents[0].symbol if referents else find_symbol(context, request.symbol),
        is_allowed=request.overloads,
    )
    resolutions = [
        Resolution(id=found.id, kind=edge.kind, confidence=edge.confidence, reason=edge.reason.text)
        for found, edge in referents
        if edge
    ]
    return GetDefinitionResult(
        symbol=SymbolSource.read(context, symbol, request.context_lines),
        reference=next(iter(resolutions), None),
        alternatives=resolutions[1:],
        overloads=[SymbolSource.read(context, each, request.context_lines) for each in others],
    )


class MissingSymbol(Model):
    id: str
    code: ErrorCode
    reason: str
    candidates: list[str]


class HydrateSymbolsResult(Result):
    symbols: list[SymbolSource]
    missing: list[MissingSymbol]

    def quotations(self) -> Iterator[tuple[str, str]]:
        return ((symbol.path, symbol.whole_text()) for symbol in self.symbols)

    def cut_source(self, byte_budget: ByteBudget) -> None:
        for symbol in self.symbols:
            symbol.cut(byte_budget)

    def lines(self) -> Iterator[Line]:
        for position, symbol in enumerate(self.symbols):
            if position:
                yield ""
            yield from symbol.lines()


class HydrateSymbols(Request[HydrateSymbolsResult], OverloadOptions):
    ids: Texts = Field(
        min_length=1, max_length=MOST_ROWS, description="Symbol ids or names; commas separate them."
    )


@operation("hydrate", "read", main="ids", text_defaults={"overloads": True}, sees_libraries=True)
def hydrate_symbols(context: Context, request: HydrateSymbols) -> HydrateSymbolsResult:
    """Show the source and doc of several symbols at once."""
    symbols, missing = find_each(context, request.ids, find_symbol, overloads=request.overloads)
    return HydrateSymbolsResult(
        symbols=[SymbolSource.read(context, symbol) for symbol in symbols], missing=missing
    )


def find_each(
    context: Context,
    arguments: list[str],
    find: Callable[[Context, str], Symbol],
    *,
    overloads: bool = False,
) -> tuple[list[Symbol], list[MissingSymbol]]:
    """Find several symbols. A missing one gives a warning, and all missing give an error."""
    found: dict[str, Symbol] = {}
    failures: dict[str, SymscoutError] = {}
    for wanted in split_symbols(context, arguments):
        context.deadline.check()
        try:
            symbols = or_overloads(partial(find, context, wanted), is_allowed=overloads)
            found |= {symbol.id: symbol for symbol in symbols}
        except SymscoutError as error:
            failures[wanted] = error
            context.warn(f"Left out: {error}" + _choices(error))
    if not found:
        raise next(iter(failures.values()), invalid_argument("No symbol is named."))
    return list(found.values()), [
        MissingSymbol(id=i, code=e.code, reason=e.message, candidates=e.candidates)
        for i, e in failures.items()
    ]


def _choices(error: SymscoutError) -> str:
    return f" They are: {'; '.join(error.choices)}" if error.choices else ""


class OutlineRow(SymbolRow):
    parent: str | None


class GetFileSymbolsResult(Page):
    path: str
    symbols: list[OutlineRow]

    def lines(self) -> Iterator[Line]:
        yield [place(self.path)]
        around: list[OutlineRow] = []
        for row in self.symbols:
            while around and not (
                around[-1].id == row.parent and row.end_line <= around[-1].end_line
            ):
                around.pop()
            # A method written outside its type must say whose it is.
            is_apart = not around and row.qualified_name != row.name
            owner = f"  ({row.qualified_name})" if is_apart else ""
            span = f"{row.start_line}" + f"-{row.end_line}" * (row.end_line > row.start_line)
            yield [
                "  " * (len(around) + 1),
                faint(span),
                f" {row.signature or row.name}",
                faint(owner),
            ]
            around.append(row)
        yield from self.footer(len(self.symbols), "symbols")


class GetFileSymbols(Request[GetFileSymbolsResult], Paging):
    path: str = Field(description="A file of the repository.")
    limit: int = limit_field(1000)


@operation("outline", "read", main="path", sees_libraries=True)
def get_file_symbols(context: Context, request: GetFileSymbols) -> GetFileSymbolsResult:
    """List a file's symbols in line order, each with its parent."""
    file = context.file(request.path)
    warn_of_missing_symbols(context, file)
    symbols = context.index.symbols_in(file.path)
    ids: dict[int | None, str] = {symbol.key: symbol.id for symbol in symbols}
    rows = [
        OutlineRow.of(symbol, parent=ids.get(symbol.parent)) for symbol in request.page(symbols)
    ]
    return GetFileSymbolsResult(path=file.path, symbols=rows, **request.page_facts(len(symbols)))


def warn_of_missing_symbols(context: Context, file: FileRecord) -> None:
    if file.parse_problem:
        context.warn(f"{file.path}: {file.parse_problem}. Symbols may be missing.")
    if file.omission:
        context.warn(
            f"{file.path}: {file.omission}. {hints.call('search_code')} and "
            f"{hints.call('search_text')} cover the whole file."
        )
