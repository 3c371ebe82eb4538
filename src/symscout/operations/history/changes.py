"""The files and symbols that changed."""

from collections import Counter
from collections.abc import Iterator

from pydantic import Field

from symscout.history.symbol_changes import Verb
from symscout.operations.framework.base import MOST_ROWS, Page, Paging, Request, limit_field
from symscout.operations.framework.registry import operation
from symscout.operations.framework.text import Line, count_of, faint, strong, titled
from symscout.operations.history.patches import Patch, Patches
from symscout.operations.rows.history import (
    SPAN_HELP,
    ChangedFile,
    ChangedSymbol,
    Compared,
    HistoryFiltering,
    files_changed,
    line_counts,
    symbol_row,
    symbols_changed,
)
from symscout.view.context import Context
from symscout.view.revisions import Revisions


class WhatChangedResult(Page, Compared):
    files: list[ChangedFile]
    # In all files, on any page.
    lines_added: int
    lines_removed: int

    def lines(self) -> Iterator[Line]:
        counts = faint(line_counts(self.lines_added, self.lines_removed))
        yield [strong(count_of(self.total, "file")), f" changed {self.span()}", counts]
        yield from (file.text() for file in self.files)
        yield from self.footer_unless_empty(len(self.files), "files")


class WhatChanged(Request[WhatChangedResult], HistoryFiltering, Paging):
    since: str = Field(default="", max_length=1000, description=SPAN_HELP)
    limit: int = limit_field(100)


@operation("changed", "history", main="since")
def what_changed(context: Context, request: WhatChanged) -> WhatChangedResult:
    """List the files that changed since a ref or a time, or that are not committed."""
    span, files = files_changed(context, Revisions(context), request.since, request)
    return WhatChangedResult(
        base=span.base,
        head=span.head,
        files=[ChangedFile.of(file) for file in request.page(files)],
        lines_added=sum(file.lines_added or 0 for file in files),
        lines_removed=sum(file.lines_removed or 0 for file in files),
        **request.page_facts(len(files)),
    )


class DiffSymbolsResult(Page, Compared):
    symbols: list[ChangedSymbol]
    # On any page.
    counts: dict[Verb, int]
    # The first `limit` of the files that were renamed, or in which no symbol is seen to differ.
    other_files: list[ChangedFile]
    total_other_files: int
    # If asked for: the changed lines of each of `symbols`, and then of each of `other_files`.
    patches: list[Patch] = Field(default=[])

    def quotations(self) -> Iterator[tuple[str, str]]:
        for patch in self.patches:
            yield patch.path, "\n".join(line.text for hunk in patch.hunks for line in hunk)

    def lines(self) -> Iterator[Line]:
        counts = ", ".join(f"{count:,} {verb}" for verb, count in self.counts.items())
        told = f" changed {self.span()}" + f": {counts}" * bool(counts)
        yield [strong(count_of(self.total, "symbol")), told]
        patches = iter(self.patches)
        for symbol in self.symbols:
            # The hunks show a changed signature.
            yield from symbol.text()[: 1 if self.patches else None]
            yield from next(patches).text() if self.patches else ()
        yield from self.footer_unless_empty(len(self.symbols), "symbols")
        if self.other_files:
            yield titled("other file", self.total_other_files, len(self.other_files))
            for file in self.other_files:
                yield file.text()
                yield from next(patches).text() if self.patches else ()


class DiffSymbols(Request[DiffSymbolsResult], HistoryFiltering, Paging):
    ref: str = Field(default="", max_length=1000, description=SPAN_HELP)
    head: str = Field(
        default="", max_length=1000, description="Compare `ref` with this, not the work tree."
    )
    hunks: bool = Field(default=False, description="Show the changed lines under each symbol.")
    hunk_lines: int = Field(
        default=30, ge=1, le=MOST_ROWS, description="Most lines of hunks for one symbol or file."
    )


@operation("diff", "history", main="ref", second="head")
def diff_symbols(context: Context, request: DiffSymbols) -> DiffSymbolsResult:
    """List the symbols added, removed, modified, renamed and moved between two versions."""
    revisions = Revisions(context)
    text = f"{request.ref}..{request.head}" if request.head else request.ref
    span, files = files_changed(context, revisions, text, request)
    symbols, others = symbols_changed(context, revisions, files)
    shown, others_shown = request.page(symbols), others[: request.limit]
    patches: list[Patch] = []
    if request.hunks:
        paths = {part.path for each in shown for part in (each.part, each.before) if part}
        paths |= {file.path for file in others_shown if not file.note}
        wanted = [file for file in files if paths & {file.path, file.old_path}]
        reader = Patches(revisions, wanted, request.hunk_lines)
        patches += map(reader.of_symbol, shown)
        patches += (reader.of_file(file.path) for file in others_shown)
    return DiffSymbolsResult(
        base=span.base,
        head=span.head,
        symbols=[symbol_row(revisions, symbol) for symbol in shown],
        counts=dict(sorted(Counter(symbol.verb for symbol in symbols).items())),
        other_files=others_shown,
        patches=patches,
        total_other_files=len(others),
        **request.page_facts(len(symbols)),
    )
