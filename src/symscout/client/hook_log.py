"""How the latest hooks ended. An entry holds nothing of the input: no prompt, path or code."""

import os
import time
from contextlib import suppress
from enum import StrEnum

from symscout.client.record import daemon_file
from symscout.system.privacy import make_private

_LATEST, _EARLIER = "hooks.log", "hooks.log.1"
_FILE_BYTES = 32_000


class Verdict(StrEnum):
    ANSWERED = "answered"
    QUIET = "quiet"
    # In the rest, it gave up.
    STARTING = "starting"
    INDEXING = "indexing"
    LATE = "late"
    NO_DAEMON = "no-daemon"
    BAD_INPUT = "bad-input"
    UNKNOWN_EVENT = "unknown-event"
    BAD_SETTINGS = "bad-settings"
    NO_REPOSITORY = "no-repository"
    ERROR = "error"


class Run:
    def __init__(self, verdict: Verdict, milliseconds: int) -> None:
        self.verdict = verdict
        self.milliseconds = milliseconds


def add(event: str, verdict: Verdict, seconds: float) -> None:
    file = daemon_file(_LATEST)
    make_private(os.path.dirname(file))
    # One short write in append mode, so hooks that run at once need no lock.
    with open(file, "a", encoding="ascii") as log:
        log.write(f"{time.time():.0f} {event or '-'} {verdict} {seconds * 1000:.0f}\n")
    if os.path.getsize(file) > _FILE_BYTES:
        # On Windows this fails while another hook has it open, and is left to a later one.
        with suppress(PermissionError):
            os.replace(file, daemon_file(_EARLIER))


def runs_since(moment: float) -> list[Run]:
    found = []
    for name in (_EARLIER, _LATEST):
        with suppress(OSError), open(daemon_file(name), "rb") as log:
            for line in log:
                with suppress(ValueError):
                    when, _, verdict, milliseconds = line.decode().split()
                    found += [Run(Verdict(verdict), int(milliseconds))] * (int(when) >= moment)
    return found
