"""Keep the source that a reply quotes within `max_context_bytes`."""

from collections.abc import Callable

from symscout.operations.framework.base import ByteBudget, Paging, Request, Result
from symscout.operations.framework.budget import most_that_fit


def quoted_bytes(result: Result) -> int:
    return sum(len(text.encode()) for _, text in result.quotations())


def cut_notice(most: int) -> str:
    return f"Source is cut at {most:,} bytes (max_context_bytes)."


def within_byte_limit(
    run: Callable[[Request[Result]], Result],
    request: Request[Result],
    most: int,
    warn: Callable[[str], None],
) -> Result:
    """Shorten a reply to the limit.

    A page first ends early, so that its next offset leads to the rest. A symbol is cut only if that
    is not enough.
    """
    result = run(request)
    if not most or quoted_bytes(result) <= most:
        return result
    warn(cut_notice(most))
    if isinstance(request, Paging):

        def page(rows: int) -> Result:
            return run(request.model_copy(update={"limit": rows}))

        rows = most_that_fit(lambda rows: quoted_bytes(page(rows)) <= most, request.limit)
        result = page(max(rows, 1))
    result.cut_source(ByteBudget(most))
    return result
