"""What the daemon tells of a request, in its log and in its list of clients."""

import time
from dataclasses import dataclass, field
from pathlib import Path

from symscout.core.errors import ErrorCode, SymscoutError


@dataclass
class RequestSummary:
    """It is filled in as the request goes, and holds no argument, which may quote a user's code."""

    repo: Path | None = None
    outcome: str = "ok"
    started: float = field(default_factory=time.perf_counter)

    def note_failure(self, failure: SymscoutError) -> None:
        self.outcome = _WORDS.get(failure.code, failure.code.replace("_", " "))


_WORDS = {ErrorCode.INTERNAL: "internal error", ErrorCode.TIMEOUT: "timed out"}
