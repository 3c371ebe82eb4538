"""What a real change puts at risk: its symbols, their users, and the tests to run."""

from collections.abc import Iterator, Sequence

from pydantic import Field

from symscout.analysis.impact.reach import Reach
from symscout.analysis.impact.stale_names import stale_names
from symscout.core import hints
from symscout.core.errors import ErrorCode, SymscoutError
from symscout.core.symbols import PASSAGES, Symbol
from symscout.history.records import FileChange
from symscout.history.symbol_changes import Part, SymbolChange
from symscout.operations.framework.base import Request, limit_field
from symscout.operations.framework.registry import operation
from symscout.operations.framework.text import Line, strong, titled
from symscout.operations.rows.graph import depth_field
from symscout.operations.rows.history import (
    SPAN_HELP,
    ChangedFile,
    ChangedSymbol,
    Compared,
    HistoryFiltering,
    files_changed,
    symbol_row,
    symbols_changed,
)
from symscout.operations.rows.impact import ImpactOptions, impact_page
from symscout.operations.rows.impact_rows import ImpactPage
from symscout.operations.rows.subjects import find_changed
from symscout.view.citations import read_place
from symscout.view.context import Context
from symscout.view.revisions import Revisions
from symscout.view.walk import Walker


class AnalyzeChangeImpactResult(ImpactPage, Compared):
    # The file or lines that were taken as changed. Git is not asked, so both commits are null.
    assumed: str | None = None
    # Each list has the first `limit` of its total.
    changed: list[ChangedSymbol]
    total_changed: int
    other_files: list[ChangedFile] = Field(default=[])
    total_other_files: int = 0

    def lines(self) -> Iterator[Line]:
        where = f" in {self.assumed}" if self.assumed else f" {self.span()}"
        yield titled("changed symbol", self.total_changed, len(self.changed), where)
        for symbol in self.changed:
            yield from symbol.text()
        if self.other_files:
            yield titled("other file", self.total_other_files, len(self.other_files))
            yield from (file.text() for file in self.other_files)
        if self.total_changed or self.assumed or self.total:
            yield [strong(self.size()), " at risk"]
            yield from self.details()


class AnalyzeChangeImpact(Request[AnalyzeChangeImpactResult], ImpactOptions, HistoryFiltering):
    target: str = Field(
        default="",
        max_length=1000,
        description=f"{SPAN_HELP} Or a file or path:10-20, which is taken as changed.",
    )
    depth: int = depth_field(2)
    limit: int = limit_field(30)


@operation("diff-impact", "history", main="target")
def analyze_change_impact(
    context: Context, request: AnalyzeChangeImpact
) -> AnalyzeChangeImpactResult:
    """Show a change's symbols, the callers that it puts at risk, and the tests to run."""
    walker = context.walker(request.min_confidence)
    if lines := _as_place(context, request.target):
        return _assumed(context, request, walker, lines)
    revisions = Revisions(context)
    try:
        span, files = files_changed(context, revisions, request.target, request)
    except SymscoutError as error:
        if error.code is ErrorCode.NOT_FOUND:
            path = hints.argument("path")
            error.hint += f" No indexed file has that path either; for a folder, use `{path}`."
        raise
    changes, others = symbols_changed(context, revisions, files)
    if span.head not in (None, revisions.repository.head):
        context.warn("Callers and tests are those of the work tree, not of that commit.")
    changed, suspects = starting_points(context, walker, files, changes)
    gone = [part.definition for part in _gone_parts(changes)]
    return AnalyzeChangeImpactResult(
        base=span.base,
        head=span.head,
        changed=[symbol_row(revisions, change) for change in changes[: request.limit]],
        total_changed=len(changes),
        other_files=others[: request.limit],
        total_other_files=len(others),
        **dict(impact_page(context, request, walker, changed, suspects, gone)),
    )


def _as_place(context: Context, target: str) -> str | None:
    """The target as a file or a range of lines, if it is one. No git ref ends in `:10`."""
    if found := read_place(target):
        return f"{found.path}:{found.start}-{found.end or found.start}"
    if target.startswith(("/", "./", "../")):
        return context.file(target).path
    # A branch is often named like a folder, or like the end of a path, but not like a file.
    is_file = target in context.index.files or ("." in target and context.paths.is_file(target))
    return context.file(target).path if is_file else None


def _assumed(
    context: Context, request: AnalyzeChangeImpact, walker: Walker, lines: str
) -> AnalyzeChangeImpactResult:
    _, changed = find_changed(context, walker, lines)
    written = [s for s in changed if s.kind not in PASSAGES and not s.is_implicit]
    if found := read_place(lines):
        # A class has not changed merely because it holds the lines.
        holders = {s.parent for s in written}
        around = {s.key for s in written if s.key in holders and s.start_line < found.start}
        changed, written = ([s for s in each if s.key not in around] for each in (changed, written))
    unknown = {"old_id": None, "old_signature": None, "lines_added": 0, "lines_removed": 0}
    return AnalyzeChangeImpactResult(
        base=None,
        head=None,
        assumed=request.target,
        changed=[
            ChangedSymbol.of(symbol, change="modified", **unknown)
            for symbol in written[: request.limit]
        ],
        total_changed=len(written),
        **dict(impact_page(context, request, walker, changed)),
    )


def _gone_parts(changes: Sequence[SymbolChange]) -> list[Part]:
    parts = [c.before or c.part for c in changes if c.verb in ("removed", "renamed", "moved")]
    return [part for part in parts if not part.is_local]


def starting_points(
    context: Context, walker: Walker, files: Sequence[FileChange], changes: Sequence[SymbolChange]
) -> tuple[list[Symbol], list[Reach]]:
    """The changed symbols that the index has, and the code that still names what is gone."""
    index = context.index
    indexed = {file.path for file in index.indexed_files}
    ids = {change.part.id for change in changes if change.verb != "removed"}
    changed = []
    for path in sorted({change.part.path for change in changes} & indexed):
        symbols = [symbol for symbol in index.symbols_in(path) if symbol.id in ids]
        # Top-level lines beside a changed symbol are mostly its imports, which cannot break
        # importers.
        changed += symbols or walker.nodes([index.file_key(path)] if path in ids else [])
    gone = [(part.path, part.definition) for part in _gone_parts(changes)]
    gone += [
        (file.old_path, definition)
        for file in files
        if file.status == "renamed" and file.path in indexed
        for definition in index.definitions_in(file.path)
        if definition.parent is None
    ]
    return changed, list(stale_names(context, walker, gone))
