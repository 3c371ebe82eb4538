"""Report what was useful, so that later searches rank it higher; and forget it again."""

from collections.abc import Iterator
from typing import Literal

from pydantic import Field

from symscout.core import hints
from symscout.core.errors import invalid_argument
from symscout.operations.framework.base import SYMBOL_HELP, Request, Result
from symscout.operations.framework.registry import operation
from symscout.operations.framework.text import Line, count_of
from symscout.search.learning import rankable
from symscout.search.query import analyse_query
from symscout.view.context import Context
from symscout.view.lookup import find_symbol

_OFF = (
    "Nothing was recorded: learning is off. To turn it on, set SYMSCOUT_LEARNING_ENABLED=1, "
    "or put `learning_enabled = true` in your config.toml."
)


class FeedbackResult(Result):
    recorded: bool
    message: str

    def lines(self) -> Iterator[Line]:
        yield self.message


class ReportSelectionResult(FeedbackResult):
    id: str


class ReportSelection(Request[ReportSelectionResult]):
    query: str = Field(description="The query, as it was searched for.")
    symbol: str = Field(min_length=1, description=f"The useful hit. {SYMBOL_HELP}")


@operation("picked", "repositories", main="query", second="symbol", writes=True)
def report_selection(context: Context, request: ReportSelection) -> ReportSelectionResult:
    """Report that a hit was useful. With learning on, similar queries then rank it higher."""
    words = analyse_query(request.query).words
    if not words:
        raise invalid_argument("The query has no words.", "Give the query that found the symbol.")
    symbol = rankable(context.index, find_symbol(context, request.symbol))
    if not context.settings.learning_enabled:
        return ReportSelectionResult(recorded=False, message=_OFF, id=symbol.id)
    context.services.feedback.add_pick(words, symbol.path, symbol.id)
    message = f"Recorded: {symbol.id} was useful for this query."
    return ReportSelectionResult(recorded=True, message=message, id=symbol.id)


class ReportFileAccessResult(FeedbackResult):
    path: str


class ReportFileAccess(Request[ReportFileAccessResult]):
    path: str = Field(min_length=1, description="The file.")
    action: Literal["view", "edit"] = Field(
        default="view", description="What was done; an edit counts twice as much."
    )


@operation("touched", "repositories", main="path", writes=True)
def report_file_access(context: Context, request: ReportFileAccess) -> ReportFileAccessResult:
    """Report that a file was viewed or edited. With learning on, its hits rank a little higher."""
    path = context.file(request.path).path
    if not context.settings.learning_enabled:
        return ReportFileAccessResult(recorded=False, message=_OFF, path=path)
    context.services.feedback.add_access(path, edited=request.action == "edit")
    message = f"Recorded: {path} was {request.action}ed."
    return ReportFileAccessResult(recorded=True, message=message, path=path)


class ForgetFeedbackResult(Result):
    picks: int
    files: int

    def lines(self) -> Iterator[Line]:
        if self.picks or self.files:
            yield f"Forgot {count_of(self.picks, 'pick')} and {count_of(self.files, 'file')}."
        else:
            yield "There was nothing to forget."


class ForgetFeedback(Request[ForgetFeedbackResult]):
    # An empty path is usually an unset shell variable, which must not come to mean everything.
    path: str | None = Field(default=None, min_length=1, description="Only this file or folder.")
    all_repos: bool = Field(default=False, description="In every repository, not only this one.")


@operation("forget", "repositories", main="path", writes=True)
def forget_feedback(context: Context, request: ForgetFeedback) -> ForgetFeedbackResult:
    """Delete what `picked` and `touched` have recorded, whether learning is on or off."""
    if request.path and request.all_repos:
        raise invalid_argument(
            "A path belongs to one repository.", f"Give path or {hints.argument('all_repos')}."
        )
    path = context.paths.resolve(request.path or "")
    forgotten = context.services.feedback.forget(path, everywhere=request.all_repos)
    return ForgetFeedbackResult(picks=forgotten.picks, files=forgotten.files)
