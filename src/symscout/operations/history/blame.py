"""Who last changed the lines of a symbol, and in which commits."""

from collections import defaultdict
from collections.abc import Iterator

from pydantic import Field

from symscout.core.edges import CONFIDENT
from symscout.core.errors import unavailable
from symscout.core.relations import consecutive_runs
from symscout.history.blame import blame
from symscout.history.filters import filtered
from symscout.history.log import Commit
from symscout.history.repository import Repository, locate
from symscout.operations.framework.base import Model, Page, Paging, Request, SymbolRow, limit_field
from symscout.operations.framework.registry import operation
from symscout.operations.framework.text import Line, count_of, faint, strong, titled
from symscout.operations.rows.history import SHALLOW, CommitRow
from symscout.operations.rows.subjects import SUBJECT_HELP, find_changed
from symscout.view.context import Context
from symscout.view.notebooks import has_lines_of_file
from symscout.view.walk import Walker

_RANGES_SHOWN = 6


class Owner(Model):
    author: str
    lines: int
    share: float
    commits: int
    last_date: str


class BlamedCommit(CommitRow):
    lines: int
    # The first and last line of each run.
    ranges: list[list[int]]

    def where(self) -> str:
        runs = [f"{a}-{b}" if a < b else str(a) for a, b in self.ranges[:_RANGES_SHOWN]]
        rest = len(self.ranges) - len(runs)
        return f"line{'s' * (self.lines > 1)} {', '.join(runs)}" + f" and {rest} more" * bool(rest)


class GetBlameResult(Page):
    symbol: SymbolRow
    # The first `limit` of `total_owners`, by lines.
    owners: list[Owner]
    total_owners: int
    # Newest first.
    commits: list[BlamedCommit]
    uncommitted_lines: int
    # Those that date from the oldest commit of a shallow clone, or from before it.
    untraced_lines: int

    def lines(self) -> Iterator[Line]:
        yield self.symbol.heading()
        if self.uncommitted_lines:
            yield f"{count_of(self.uncommitted_lines, 'line')} not committed"
        if self.untraced_lines:
            yield f"{count_of(self.untraced_lines, 'line')} older than this clone's history"
        if not self.total:
            return
        yield titled("owner", self.total_owners, len(self.owners))
        for owner in self.owners:
            work = f"{count_of(owner.lines, 'line')}, {count_of(owner.commits, 'commit')}"
            yield [f"  {owner.share:4.0%} {owner.author}", faint(f"  {work}, {owner.last_date}")]
        yield [strong(count_of(self.total, "commit"))]
        for row in self.commits:
            yield [f"  {row.text()}", faint(f"  ({row.where()})")]
        yield from self.footer(len(self.commits), "commits")


class GetBlame(Request[GetBlameResult], Paging):
    symbol: str = Field(min_length=1, description=SUBJECT_HELP)
    limit: int = limit_field(10)


@operation("blame", "history", main="symbol")
def get_blame(context: Context, request: GetBlame) -> GetBlameResult:
    """Show who last changed the lines of a symbol or file, and in which commits."""
    walker = Walker(context.graph, CONFIDENT, context.deadline)
    symbol, _ = find_changed(context, walker, request.symbol)
    if not has_lines_of_file(context, symbol.path):
        raise unavailable(
            f"Git cannot blame the lines of {symbol.path}: its JSON holds several of them on one.",
            "Jupyter saves a notebook with each line on its own.",
        )
    root, path = locate(context.root, symbol.path)
    repository = Repository(root, context.deadline)
    blamed = blame(repository, path, context.index.files[symbol.path].digest)
    # The lines are the index's, so the file that git read must still be the indexed one.
    context.text(symbol.path)
    numbers = range(symbol.start_line, symbol.end_line + 1)
    lines: defaultdict[Commit, list[int]] = defaultdict(list)
    for number in filter(blamed.__contains__, numbers):
        lines[blamed[number]].append(number)
    committed = sum(map(len, lines.values()))
    if untraced := sum(len(lines.pop(c)) for c in list(lines) if c.hash in repository.cut):
        context.warn(SHALLOW)
    if committed < len(numbers) and filtered(repository, [path]):
        context.warn("Git stores this file through a filter, so its lines may not be traced.")
    commits = sorted(lines, key=lambda commit: (commit.date, commit.time), reverse=True)
    owners = _owners(lines, len(numbers))
    return GetBlameResult(
        symbol=SymbolRow.of(symbol),
        owners=owners[: request.limit],
        total_owners=len(owners),
        commits=[
            BlamedCommit.of(commit, lines=len(lines[commit]), ranges=_ranges(lines[commit]))
            for commit in request.page(commits)
        ],
        uncommitted_lines=len(numbers) - committed,
        untraced_lines=untraced,
        **request.page_facts(len(commits)),
    )


def _owners(lines: dict[Commit, list[int]], total: int) -> list[Owner]:
    by_author = defaultdict(list)
    for commit in lines:
        by_author[commit.author].append(commit)
    owners = [
        Owner(
            author=author,
            lines=(count := sum(len(lines[commit]) for commit in commits)),
            share=round(count / total, 3),
            commits=len(commits),
            last_date=max(commit.date for commit in commits),
        )
        for author, commits in by_author.items()
    ]
    return sorted(owners, key=lambda owner: (-owner.lines, owner.author))


def _ranges(numbers: list[int]) -> list[list[int]]:
    return [[run[0], run[-1]] for run in consecutive_runs(numbers)]
