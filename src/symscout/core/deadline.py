"""A time limit that long loops check, so that work stops between steps and never inside one."""

import math
import time

from symscout.core.errors import ErrorCode, SymscoutError


class Deadline:
    def __init__(self, seconds: float | None = None) -> None:
        self._seconds = seconds
        self._end = math.inf if seconds is None else time.monotonic() + seconds

    def check(self) -> None:
        if time.monotonic() >= self._end:
            raise SymscoutError(
                ErrorCode.TIMEOUT,
                f"No answer within {self._seconds:g} seconds.",
                "Allow a longer timeout, or run `symscout index` first.",
            )
