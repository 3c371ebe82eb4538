"""Keep a reply's text, with its warnings, within a number of tokens."""

import textwrap
from collections.abc import Callable

from symscout.core import hints
from symscout.operations.framework.text import CHARS_PER_TOKEN, to_text
from symscout.view.context import Context

_PREFIX = "warning: "


def allowed_budget(context: Context, budget: int, *, is_chosen: bool) -> int:
    """The budget to use. `max_context_tokens` replaces a default, and caps an explicit budget."""
    most = context.settings.max_context_tokens
    if not most or (is_chosen and budget <= most):
        return budget
    if is_chosen:
        context.warn(f"The budget is cut to {most:,} (max_context_tokens).")
    return most


def room_beside_warnings(context: Context, budget: int) -> int:
    """The characters left for the result. Warnings that would take over half are cut short."""
    most = budget * CHARS_PER_TOKEN

    def taken() -> int:
        return sum(len(to_text([_PREFIX + warning])) + 1 for warning in context.warnings)

    if taken() > most // 2:
        width = most // 2 - len(_PREFIX) - 1
        joined = to_text([" ".join(context.warnings)])
        context.warnings[:] = [
            textwrap.shorten(joined, width, placeholder=f"… (raise {hints.argument('budget')})")
        ]
    # The last line has an end too.
    return most - taken() - 1


def most_that_fit(fits: Callable[[int], bool], limit: int) -> int:
    """The greatest count up to `limit` that fits, or 0. Small counts are tried first."""
    good, bad = 0, 1
    while bad <= limit and fits(bad):
        good, bad = bad, bad * 2
    bad = min(bad, limit + 1)
    while bad - good > 1:
        middle = (good + bad) // 2
        good, bad = (middle, bad) if fits(middle) else (good, middle)
    return good
