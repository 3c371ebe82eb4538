"""Read a ref, a range of refs or a time as the two trees to compare."""

import re
import time
from datetime import datetime
from typing import NamedTuple

from symscout.core.errors import ErrorCode, SymscoutError, invalid_argument, nearest
from symscout.history.log import DAY
from symscout.history.process import HistoryError
from symscout.history.repository import Repository

_UNITS = {"minute": 60, "hour": 3600, "day": DAY, "week": 7 * DAY, "month": 30 * DAY}
_UNITS |= {"year": 365 * DAY, "h": 3600, "d": DAY, "w": 7 * DAY, "y": 365 * DAY}
_AGO = re.compile(rf"(\d{{1,4}})[ .]?({'|'.join(_UNITS)})s?(?:[ .]ago)?")
_DATE = re.compile(r"\d{4}-\d\d-\d\d(?:[T ]\d\d:\d\d\S*)?")
_RANGE = re.compile(r"(.*?)(\.\.\.?)(.*)")
_FORMS = "Give a ref, A..B, A...B, COMMIT^!, or a time such as 3d, '2 weeks ago' or 2025-01-31."


class Span(NamedTuple):
    # None before the first commit.
    base: str | None
    # None for the work tree.
    head: str | None
    # Whether a shallow clone ends after the time that was asked for.
    is_cut: bool = False


def read_span(repository: Repository, text: str) -> Span:
    """Where no end is given, the span ends at the work tree."""
    if not text:
        return Span(repository.head, None)
    if (moment := _read_time(text)) is not None:
        return _since(repository, moment)
    if text.endswith("^!"):
        return _one_commit(repository, _resolve(repository, text.removesuffix("^!")))
    if not (parts := _RANGE.fullmatch(text)):
        return Span(_resolve(repository, text), None)
    base = _resolve(repository, parts[1] or "HEAD")
    head = _resolve(repository, parts[3]) if parts[3] else None
    if parts[2] == "...":
        try:
            base = repository.text("merge-base", base, head or repository.head).strip()
        except HistoryError:
            message = f"The two ends of {text!r:.200} share no commit."
            raise _not_found(repository, message, "Compare them with two dots.") from None
    return Span(base, head)


def _read_time(text: str) -> int | None:
    if ago := _AGO.fullmatch("1d" if text == "yesterday" else text):
        return int(time.time()) - int(ago[1]) * _UNITS[ago[2]]
    if text == "today":
        return int(datetime.now().replace(hour=0, minute=0, second=0).timestamp())
    try:
        return int(datetime.fromisoformat(text).timestamp()) if _DATE.fullmatch(text) else None
    except (ValueError, OverflowError) as error:
        raise invalid_argument(f"{text!r:.80} is not a date: {error}.") from None


def _since(repository: Repository, moment: int) -> Span:
    flags = "--first-parent", "--max-count=1"
    before = repository.text("rev-list", *flags, f"--min-age={max(moment, 0)}", repository.head)
    if before or not repository.cut:
        return Span(before.strip() or None, None)
    oldest = repository.text("rev-list", *flags, "--max-parents=0", repository.head).strip()
    return Span(oldest, None, is_cut=True) if oldest in repository.cut else Span(None, None)


def _one_commit(repository: Repository, commit: str) -> Span:
    if commit in repository.cut:
        raise _not_found(repository, f"The parent of {commit[:10]} is missing.", "")
    parents = repository.text("rev-parse", f"{commit}^@").split()
    return Span(parents[0] if parents else None, commit)


def _resolve(repository: Repository, ref: str) -> str:
    if ref.startswith("-") or not ref.isprintable():
        raise invalid_argument(
            f"The ref {ref!r:.200} starts with '-' or holds a control character.", _FORMS
        )
    try:
        found = repository.text("rev-parse", "--verify", "--end-of-options", f"{ref}^{{commit}}")
    except HistoryError:
        found = ""
    # For `^main`, git prints a caret too.
    if found.strip().isalnum():
        return found.strip()
    near = nearest(ref, repository.text("for-each-ref", "--format=%(refname:short)").split())
    hint = f"Did you mean {near!r}?" if near else _FORMS
    raise _not_found(repository, f"No commit is named {ref!r:.200}.", hint)


def _not_found(repository: Repository, message: str, hint: str) -> SymscoutError:
    if repository.cut:
        hint += " This clone is shallow: `git fetch --unshallow` gets the rest."
    return SymscoutError(ErrorCode.NOT_FOUND, message, hint.strip())
