"""The files and symbols that change most often."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from typing import TypedDict

from pydantic import Field

from symscout.core import hints
from symscout.core.files import Role
from symscout.core.symbols import Symbol
from symscout.history.log import Commit, log_since, read_commits, start_of
from symscout.history.process import HistoryError
from symscout.history.records import FileChange
from symscout.history.symbol_changes import follow_moves
from symscout.operations.framework.base import Model, Page, Paging, Request, SymbolRow, limit_field
from symscout.operations.framework.registry import operation
from symscout.operations.framework.text import Line, Span, count_of, faint, place, strong
from symscout.operations.rows.history import SHALLOW, HistoryFiltering, is_code
from symscout.view.context import Context
from symscout.view.revisions import Revisions

# A file's changes, newest first.
Edits = list[tuple[Commit, FileChange]]

MOST_REVISIONS = 150


class Activity(Model):
    commits: int
    authors: int
    last_date: str

    def text(self, subject: Sequence[str | Span]) -> Line:
        notes = f"  {count_of(self.authors, 'author')}, last {self.last_date}"
        return [f"{self.commits:>5} ", *subject, faint(notes)]


class ChurningFile(Activity):
    path: str


class ChurningSymbol(SymbolRow, Activity):
    pass


class GetChurnResult(Page):
    days: int
    # The commits to any of the files, without merges.
    commits: int
    files: list[ChurningFile]
    # The busiest `symbol_limit`.
    symbols: list[ChurningSymbol]
    # Files of code that were not read, and may hold a busier symbol.
    unread_files: int

    def lines(self) -> Iterator[Line]:
        told = f" to {count_of(self.total, 'file')} in the last {count_of(self.days, 'day')}"
        yield [strong(count_of(self.commits, "commit")), told]
        yield from (file.text([place(file.path)]) for file in self.files)
        yield from self.footer_unless_empty(len(self.files), "files")
        if self.symbols:
            yield [strong("Busiest symbols")]
            yield from (symbol.text(symbol.heading()) for symbol in self.symbols)
        if self.unread_files:
            files = count_of(self.unread_files, "file")
            yield [
                faint(
                    f"Symbols were not counted in {files}; raise {hints.argument('revisions')}, "
                    "or give a path."
                )
            ]


class GetChurn(Request[GetChurnResult], HistoryFiltering, Paging):
    days: int = Field(default=90, ge=1, le=10_000, description="How far back to count.")
    limit: int = limit_field(20)
    symbol_limit: int = Field(default=10, ge=0, le=10_000, description="Most symbols to return.")
    revisions: int = Field(
        default=MOST_REVISIONS,
        ge=1,
        le=100_000,
        description="Most old versions to parse for symbols.",
    )


@operation("churn", "history", main="path")
def get_churn(context: Context, request: GetChurn) -> GetChurnResult:
    """List the files and symbols that the most commits changed lately."""
    revisions, start = Revisions(context), start_of(request.days)
    log = log_since(revisions.repository, start)
    if log.is_cut:
        context.warn(SHALLOW)
    recent = [(commit, changes) for commit, changes in log.entries if commit.time >= start]
    present = {path for _, changes in recent for path in changes if path in context.index.files}
    admitted = request.admitted(context, revisions, present)
    edits: defaultdict[str, Edits] = defaultdict(list)
    for commit, changes in recent:
        for path in changes.keys() & admitted:
            edits[path].append((commit, changes[path]))
    if not recent and not log.is_cut:
        for latest, _ in read_commits(revisions.repository, "--max-count=1"):
            context.warn(f"The latest commit is of {latest.date}; raise {hints.argument('days')}.")
    elif present and not admitted:
        context.warn(f"The filters hide {count_of(len(present), 'changed file')}.")
    paths = sorted(edits, key=lambda path: (-len(edits[path]), path))
    symbols, unread = _busiest_symbols(context, revisions, request, {p: edits[p] for p in paths})
    return GetChurnResult(
        days=request.days,
        commits=len({commit for each in edits.values() for commit, _ in each}),
        files=[
            ChurningFile(path=path, **_activity([commit for commit, _ in edits[path]]))
            for path in request.page(paths)
        ],
        symbols=[ChurningSymbol.of(symbol, **_activity(commits)) for symbol, commits in symbols],
        unread_files=unread,
        **request.page_facts(len(paths)),
    )


class _ActivityFacts(TypedDict):
    commits: int
    authors: int
    last_date: str


def _activity(commits: list[Commit]) -> _ActivityFacts:
    return _ActivityFacts(
        commits=len(commits),
        authors=len({commit.author for commit in commits}),
        last_date=max(commit.date for commit in commits),
    )


def _busiest_symbols(
    context: Context, revisions: Revisions, request: GetChurn, edits: dict[str, Edits]
) -> tuple[list[tuple[Symbol, list[Commit]]], int]:
    """The symbols with the most commits, and the number of files that `revisions` left unread."""
    files, most = context.index.files, request.symbol_limit
    paths = [
        path
        for path in edits
        if most and is_code(revisions, path) and not files[path].skipped
        if not files[path].role & (Role.GENERATED | Role.VENDORED)
    ]
    best: list[tuple[Symbol, list[Commit]]] = []
    revisions_left, unread = request.revisions, []

    def could_rank(path: str) -> bool:
        # No symbol has more commits than its file.
        return len(best) < most or len(edits[path]) > len(best[-1][1])

    for path in filter(could_rank, paths):
        if len(edits[path]) > revisions_left:
            unread.append(path)
            continue
        revisions_left -= len(edits[path])
        try:
            commits = commits_by_name(revisions, edits[path])
        except HistoryError as error:
            context.warn(f"Symbols are left out. {error}")
            return [], 0
        for symbol in sorted(context.index.symbols_in(path), key=lambda s: s.is_stub):
            if found := commits.pop(symbol.qualified_name, None):
                best.append((symbol, list(dict.fromkeys(found))))
        best = sorted(best, key=lambda pair: -len(pair[1]))[:most]
    return best, sum(map(could_rank, unread))


def commits_by_name(revisions: Revisions, edits: Edits) -> dict[str, list[Commit]]:
    """The commits to each symbol of a file. Overloads count as one, since their ids shift."""
    commits: defaultdict[str, list[Commit]] = defaultdict(list)
    present_names: dict[str, str] = {}
    comparisons = revisions.compare([change for _, change in edits])
    for (commit, _), comparison in zip(edits, comparisons, strict=True):
        former_names = {}
        for verb, part, before, *_ in follow_moves(comparison.symbols):
            if verb != "removed":
                name = part.definition.qualified_name
                commits[name := present_names.get(name, name)].append(commit)
                if before:
                    former_names[before.definition.qualified_name] = name
        present_names |= former_names
    return commits
