"""The files that a change is likely to need, by the graph and by past commits."""

from collections.abc import Iterator

from pydantic import Field

from symscout.analysis.impact.reach import Reach, spread
from symscout.core.edges import TRUSTED
from symscout.core.symbols import Symbol
from symscout.history.cochange import CoChange, co_changes
from symscout.history.log import latest_log
from symscout.history.process import HistoryError
from symscout.history.repository import Repository
from symscout.history.spans import Span
from symscout.operations.framework.base import (
    FileFiltering,
    Model,
    Page,
    Paging,
    Request,
    limit_field,
)
from symscout.operations.framework.registry import operation
from symscout.operations.framework.text import Line, count_of, faint, place, strong
from symscout.operations.history.change_impact import starting_points
from symscout.operations.rows.graph import ConfidenceFilter, depth_field, name_in
from symscout.operations.rows.history import SHALLOW, symbols_changed
from symscout.operations.rows.subjects import SUBJECT_HELP, find_changed
from symscout.view.context import Context
from symscout.view.revisions import Revisions
from symscout.view.walk import Walker

# The weight of one sure, direct use. Most changes leave their callers as they are.
_USE = 0.25


class Prediction(Model):
    path: str
    # From 0 to 1. It orders the rows, and is not a probability.
    score: float
    # It changed in `shared_commits` of the `source_commits` to the file `source`.
    source: str | None = None
    shared_commits: int = 0
    source_commits: int = 0
    # Its nearest symbol that depends on the change; null if the graph shows none.
    symbol: str | None = None
    distance: int | None = None
    confidence: float | None = None
    reasons: list[str] = Field(default=[])


class PredictImpactResult(Page):
    # A symbol's id or a path; null for the uncommitted change.
    subject: str | None
    files: list[Prediction]
    commits_read: int

    def lines(self) -> Iterator[Line]:
        told = f" may change with {self.subject or 'the uncommitted change'}"
        read = faint(f" ({count_of(self.commits_read, 'commit')} read)")
        yield [strong(count_of(self.total, "file")), told, read]
        for row in self.files:
            yield [f"  {row.score:.2f} ", place(row.path), faint(f"  {'; '.join(row.reasons)}")]
        yield from self.footer_unless_empty(len(self.files), "files")


class PredictImpact(Request[PredictImpactResult], ConfidenceFilter, FileFiltering, Paging):
    symbol: str = Field(
        default="", description=f"{SUBJECT_HELP} By default, the uncommitted change."
    )
    commits: int = Field(
        default=2000, ge=1, le=100_000, description="How many of the latest commits to learn from."
    )
    depth: int = depth_field(2)
    limit: int = limit_field(15)


@operation("predict", "history", main="symbol")
def predict_impact(context: Context, request: PredictImpact) -> PredictImpactResult:
    """Rank the files likely to change with a symbol or file, by past commits and by the graph."""
    walker = context.walker(request.min_confidence)
    suspects: list[Reach] = []
    if request.symbol:
        subject, changed = find_changed(context, walker, request.symbol)
        sources, name = {subject.path}, subject.id if subject.key else request.symbol
    else:
        (sources, changed, suspects), name = _uncommitted(context, walker), None
    together, commits_read = _history(context, sources, request.commits)
    nearest: dict[str, Reach] = {}
    for reach in spread(walker, context.lines, changed, request.depth, 0, suspects)[0]:
        known = nearest.get(reach.symbol.path)
        if reach.distance and (not known or _weight(reach) > _weight(known)):
            nearest[reach.symbol.path] = reach
    only, files = request.checked_filter(context), context.index.files
    rows = [
        _prediction(path, together.get(path), nearest.get(path), name_source=len(sources) > 1)
        for path in (together.keys() | nearest.keys()) - sources
        if path in files and only.admits_file(files[path])
    ]
    rows.sort(key=lambda row: (-row.score, files[row.path].role, row.path))
    return PredictImpactResult(
        subject=name,
        files=list(request.page(rows)),
        commits_read=commits_read,
        **request.page_facts(len(rows)),
    )


def _uncommitted(context: Context, walker: Walker) -> tuple[set[str], list[Symbol], list[Reach]]:
    revisions = Revisions(context)
    files = revisions.changed_files(Span(revisions.repository.head, None))
    if not files:
        context.warn("Nothing is uncommitted. Name a symbol or a file.")
    changes, _ = symbols_changed(context, revisions, files)
    paths = {path for file in files for path in (file.path, file.old_path)}
    return paths, *starting_points(context, walker, files, changes)


def _history(context: Context, sources: set[str], count: int) -> tuple[dict[str, CoChange], int]:
    try:
        log = latest_log(Repository(context.root, context.deadline), count)
    except HistoryError as error:
        context.warn(f"{error.message} The scores come from the graph alone.")
        return {}, 0
    if log.is_cut:
        context.warn(SHALLOW)
    return co_changes(log, sources), len(log.entries)


def _weight(reach: Reach) -> float:
    return _USE * reach.confidence / reach.distance**2


def _prediction(
    path: str, co_change: CoChange | None, reach: Reach | None, *, name_source: bool
) -> Prediction:
    # Either cause is enough, and they are taken as independent.
    neither = (1 - (co_change.chance if co_change else 0)) * (1 - (_weight(reach) if reach else 0))
    row = Prediction(path=path, score=round(1 - neither, 3))
    if co_change:
        row.source, row.shared_commits, row.source_commits = co_change
        source = f" to {co_change.source}" * name_source
        row.reasons.append(f"in {co_change.shared} of {co_change.commits} commits{source}")
    if reach:
        row.symbol, row.distance, row.confidence = reach.symbol.id, reach.distance, reach.confidence
        doubt = f" ({reach.confidence:g}: {reach.reason})" * (reach.confidence < TRUSTED)
        row.reasons.append(f"{name_in(reach.symbol.id)} {reach.in_words()}{doubt}")
    return row
