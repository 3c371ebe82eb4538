"""Short summaries of a file or a module."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from itertools import groupby
from typing import Any

from pydantic import Field

from symscout.analysis.imported import outside_modules
from symscout.analysis.structure.dependencies import dependencies, groups_of
from symscout.core import hints
from symscout.core.edges import CONFIDENT
from symscout.core.files import FileRecord, Role
from symscout.core.filters import Filter
from symscout.core.relations import grouped
from symscout.core.symbols import LABELS, TYPES, Kind, Symbol
from symscout.history.activity import commit_count, latest_commits
from symscout.operations.framework.base import (
    MOST_ROWS,
    Model,
    Page,
    Paging,
    Request,
    Result,
    SymbolRow,
    limit_field,
)
from symscout.operations.framework.registry import operation
from symscout.operations.framework.text import (
    Line,
    Span,
    clipped,
    count_of,
    faint,
    first_sentence,
    place,
    some_of,
    strong,
)
from symscout.operations.read.symbols import warn_of_missing_symbols
from symscout.view.context import Context
from symscout.view.path_filters import select_paths

_RECENT_DAYS = 90
_LONGEST = 160
_MOST_METHODS = 30
# A method is at the top level only if its type is defined elsewhere.
_NOT_EXPORTS = LABELS | {Kind.METHOD}


class Described(SymbolRow):
    # The first sentence of its doc.
    summary: str

    def text(self, depth: int = 1) -> Line:
        span = f"{self.start_line}" + f"-{self.end_line}" * (self.end_line > self.start_line)
        told = f"  # {clipped(self.summary, _LONGEST)}" * bool(self.summary)
        signature = clipped(self.signature or self.name, _LONGEST)
        return ["  " * depth, faint(span), f" {signature}", faint(told)]


class TopSymbol(Described):
    # Of a type: the names of its methods.
    methods: list[str]


class LinkedFile(Model):
    path: str
    references: int

    def text(self) -> str:
        return self.path + f" ({self.references:,})" * bool(self.references)


class RecentCommit(Model):
    hash: str
    date: str
    author: str
    subject: str


class SummarizeFileResult(Result):
    path: str
    language: str
    total_lines: int
    # Its top-level symbols, and the names of the exported ones.
    outline: list[TopSymbol]
    exports: list[str]
    # Files of the repository, the most used first; and modules from outside it.
    imports: list[LinkedFile]
    outside_imports: list[str]
    # The files that depend on it, with tests and examples last.
    consumers: list[LinkedFile]
    # By the name of each list, how many there are in all.
    totals: dict[str, int]
    truncated: bool
    # Null where history does not reach that far.
    commits_90d: int | None
    latest_commits: list[RecentCommit]

    def lines(self) -> Iterator[Line]:
        yield [place(self.path), f" {self.language}, {count_of(self.total_lines, 'line')}"]
        if self.outline:
            yield [self._title("Outline", "outline", len(self.outline))]
        for row in self.outline:
            yield row.text()
            if row.methods:
                yield "    " + some_of(row.methods, _MOST_METHODS)
        for title, name, items in (
            ("Exports", "exports", self.exports),
            ("Imports", "imports", [file.text() for file in self.imports]),
            ("From outside", "outside_imports", self.outside_imports),
            ("Used by", "consumers", [file.text() for file in self.consumers]),
        ):
            if items:
                yield [self._title(title, name, len(items)), ": ", ", ".join(items)]
        if self.latest_commits:
            count = self.commits_90d
            recent = (
                "" if count is None else f": {count_of(count, 'commit')} in {_RECENT_DAYS} days"
            )
            yield [strong("History"), recent]
        for commit in self.latest_commits:
            yield [faint(f"  {commit.hash} {commit.date}"), f" {commit.author}: {commit.subject}"]
        if self.truncated:
            yield [faint(f"Raise {hints.argument('limit')} to see the rest.")]

    def _title(self, title: str, name: str, shown: int) -> Span:
        total = self.totals[name]
        return strong(title + f" ({shown:,} of {total:,})" * (shown < total))


class SummarizeFile(Request[SummarizeFileResult]):
    path: str = Field(description="A file of the repository.")
    limit: int | None = Field(
        default=None,
        ge=1,
        le=MOST_ROWS,
        description="Most rows in each list; by default 50, and 10 in those of files.",
    )


@operation("summary", "read", main="path")
def summarize_file(context: Context, request: SummarizeFile) -> SummarizeFileResult:
    """Sum up a file: its outline, exports, imports, consumers and recent commits."""
    file, index, root = context.file(request.path), context.index, context.root
    warn_of_missing_symbols(context, file)
    symbols = _declared(index.symbols_in(file.path))
    methods = defaultdict[int | None, list[str]](list)
    for symbol in symbols:
        is_method = symbol.kind in (Kind.METHOD, Kind.CONSTRUCTOR)
        if is_method and symbol.name not in methods[symbol.parent]:
            methods[symbol.parent].append(symbol.name)
    outline = [
        TopSymbol.of(symbol, summary=first_sentence(symbol.doc), methods=methods[symbol.key])
        for symbol in _top_level(symbols)
    ]
    imports, consumers = _linked_files(context, file.path)
    exports = [
        row.qualified_name for row in outline if row.exported and row.kind not in _NOT_EXPORTS
    ]
    most, most_files = request.limit or 50, request.limit or 10
    lists: dict[str, tuple[Sequence[object], int]] = {
        "outline": (outline, most),
        "exports": (exports, most),
        "imports": (imports, most_files),
        "outside_imports": (outside_modules(index, file.path), most),
        "consumers": (consumers, most_files),
    }
    shown: dict[str, Any] = {name: rows[:limit] for name, (rows, limit) in lists.items()}
    return SummarizeFileResult(
        path=file.path,
        language=file.language,
        total_lines=file.lines,
        totals={name: len(rows) for name, (rows, _) in lists.items()},
        truncated=any(len(rows) > limit for rows, limit in lists.values()),
        commits_90d=commit_count(root, file.path, _RECENT_DAYS, context.deadline),
        latest_commits=[
            RecentCommit(hash=c.short_hash, date=c.date, author=c.author, subject=c.subject)
            for c in latest_commits(root, file.path, deadline=context.deadline)
        ],
        **shown,
    )


def _declared(symbols: list[Symbol]) -> list[Symbol]:
    """The symbols without the overload signatures and prototypes whose code is among them."""
    defined = {symbol.qualified_name for symbol in symbols if not symbol.is_stub}
    return [s for s in symbols if not (s.is_stub and s.qualified_name in defined)]


def _top_level(symbols: list[Symbol]) -> list[Symbol]:
    """The top-level symbols, looking inside any namespace that wraps the whole file."""
    open_to_view = {None, *(symbol.key for symbol in symbols if symbol.kind is Kind.MODULE)}
    return [symbol for symbol in symbols if symbol.parent in open_to_view]


def _linked_files(context: Context, path: str) -> tuple[list[LinkedFile], list[LinkedFile]]:
    """The files that it depends on, and those that depend on it, as `deps` counts them."""
    index = context.index
    groups = groups_of(index, index.indexed_files, "file")
    found = dependencies(index, groups, CONFIDENT, indirect=False).items()

    def others(end: int) -> list[LinkedFile]:
        rows = [
            LinkedFile(path=pair[1 - end], references=dependency.references)
            for pair, dependency in found
            if pair[end] == path
        ]
        return sorted(rows, key=lambda row: (bool(index.files[row.path].role), -row.references))

    return others(0), others(1)


class Export(Described):
    parent: str | None


class GetModuleSummaryResult(Page):
    path: str
    # How many files were looked at.
    files: int
    symbols: list[Export]

    def lines(self) -> Iterator[Line]:
        size = f"{count_of(self.total, 'exported symbol')} in {count_of(self.files, 'file')}"
        yield [place(self.path or "."), ": ", strong(size)]
        for path, rows in groupby(self.symbols, lambda row: row.path):
            if path != self.path:
                yield [place(path)]
            depths: dict[str | None, int] = {}
            for row in rows:
                depths[row.id] = depths.get(row.parent, 0) + 1
                yield row.text(depths[row.id])
        yield from self.footer_unless_empty(len(self.symbols), "symbols")


class GetModuleSummary(Request[GetModuleSummaryResult], Paging):
    path: str = Field(description="A file, a folder or a glob.")
    members: bool | None = Field(
        default=None, description="List the methods and fields of types; by default, for one file."
    )
    limit: int = limit_field(100)


@operation("module", "read", main="path")
def get_module_summary(context: Context, request: GetModuleSummary) -> GetModuleSummaryResult:
    """List what a file or folder exports, with signatures and the first sentence of each doc."""
    path, files = _module_files(context, request.path)
    with_members = len(files) == 1 if request.members is None else request.members
    exports: list[Symbol] = []
    for file in files:
        context.deadline.check()
        symbols = _declared(context.index.symbols_in(file.path))
        exports += _exports(symbols if with_members else _top_level(symbols))
    if len(files) == 1:
        warn_of_missing_symbols(context, files[0])
    ids: dict[int | None, str] = {symbol.key: symbol.id for symbol in exports}
    return GetModuleSummaryResult(
        path=path,
        files=len(files),
        symbols=[
            Export.of(symbol, summary=first_sentence(symbol.doc), parent=ids.get(symbol.parent))
            for symbol in request.page(exports)
        ],
        **request.page_facts(len(exports)),
    )


def _module_files(context: Context, argument: str) -> tuple[str, list[FileRecord]]:
    """A module's files, nearest first. Tests and the like count only if there is nothing else."""
    modules = [] if context.paths.find(argument) else context.paths.modules(argument)
    path = select_paths(context.paths, modules or argument)
    files = list(filter(Filter(path=path).admits_file, context.index.indexed_files))
    if not files and path:
        files = [context.file(argument)]
    code = [file for file in files if not file.role & (Role.PROSE | Role.DATA)]
    files = [file for file in code if not file.role] or code or files
    return str(path), sorted(files, key=lambda file: file.path.count("/"))


def _exports(symbols: list[Symbol]) -> Iterator[Symbol]:
    """The exported symbols, each type before its members.

    Public names inside a function or a private type are left out.
    """
    children = grouped((symbol.parent, symbol) for symbol in symbols)

    def below(parent: int | None) -> Iterator[Symbol]:
        for symbol in children.get(parent, ()):
            if symbol.exported and symbol.kind not in LABELS:
                yield symbol
            if symbol.kind is Kind.MODULE or (symbol.exported and symbol.kind in TYPES):
                yield from below(symbol.key)

    return below(None)
