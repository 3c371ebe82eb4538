"""A time limit that long loops check, so that work stops between steps and never inside one."""

import math
import time
from contextlib import suppress

from symscout.core.errors import ErrorCode, SymscoutError, invalid_argument


class Deadline:
    def __init__(self, seconds: float | None = None, within: "Deadline | None" = None) -> None:
        """Cancelling the outer deadline, `within`, cancels this one too."""
        self._within = within
        self._seconds = seconds
        self._end = math.inf if seconds is None else time.monotonic() + seconds
        self._is_cancelled = False

    @property
    def is_cancelled(self) -> bool:
        return self._is_cancelled or (self._within is not None and self._within.is_cancelled)

    def cancel(self) -> None:
        """Stop the work at its next check. Any thread may call this."""
        self._is_cancelled = True

    def check(self) -> None:
        if self.is_cancelled:
            raise SymscoutError(ErrorCode.TIMEOUT, "The request was cancelled.")
        if time.monotonic() >= self._end:
            raise SymscoutError(
                ErrorCode.TIMEOUT,
                f"No answer within {self._seconds:g} seconds.",
                "Allow a longer timeout, or run `symscout index` first.",
            )


def read_seconds(text: str | None, name: str) -> float | None:
    if text is None:
        return None
    with suppress(ValueError):
        if 0 < (seconds := float(text)) < math.inf:
            return seconds
    raise invalid_argument(f"Bad value {text!r:.80} for {name}.", "Give seconds, above zero.")
