"""Decide which unchanged files to try again, because the cause of their failure may have passed."""

import time
from collections.abc import Iterable, Mapping
from contextlib import suppress
from pathlib import Path

from symscout.core.files import FileRecord
from symscout.core.settings import Settings
from symscout.indexer.reading import SkippedFileError, read_bytes
from symscout.storage.file_table import ParseFailure
from symscout.system.files import status_of

CHANGING = "unreadable, for it keeps changing"
CRASHED = "parsing failed; indexed as plain text"

_TIMED_OUT = "parsing took over"
_READ_FAILURES = ("unreadable: ", "changed while")
# A file that has been left alone for this long is no longer being written.
_QUIET_SECONDS, _POLL_SECONDS = 0.2, 0.005
# The waits after a file has crashed its parser once, twice, and so on.
_BACKOFF_SECONDS = (0, 10, 60, 600, 3600, 86_400)


def timed_out(seconds: float) -> str:
    return f"{_TIMED_OUT} {seconds:g} s; indexed as plain text"


def is_parse_failure(file: FileRecord) -> bool:
    """Whether its parser crashed or ran out of time, which another machine's may not."""
    return file.parse_problem == CRASHED or file.parse_problem.startswith(_TIMED_OUT)


def unread_files(files: Iterable[FileRecord]) -> list[FileRecord]:
    reasons = (CHANGING, *_READ_FAILURES)
    return [file for file in files if file.skipped and file.skipped.startswith(reasons)]


def due_for_retry(
    root: Path, settings: Settings, unread: list[FileRecord], failures: Mapping[str, ParseFailure]
) -> set[str]:
    due = {path for path, failure in failures.items() if _may_parse_now(failure, settings)}
    due |= {
        f.path for f in unread if f.skipped != CHANGING and _reads_differently(root, f, settings)
    }
    return due | _no_longer_changing(
        root, [file.path for file in unread if file.skipped == CHANGING]
    )


def _may_parse_now(failure: ParseFailure, settings: Settings) -> bool:
    if failure.timeout is not None:
        return settings.parse_timeout_seconds > failure.timeout
    wait = _BACKOFF_SECONDS[min(failure.attempts, len(_BACKOFF_SECONDS)) - 1]
    # The clock may have been set back.
    return abs(time.time() - failure.failed_at) >= wait


def _reads_differently(root: Path, file: FileRecord, settings: Settings) -> bool:
    try:
        read_bytes(root, file.path, settings.max_file_bytes)
    except SkippedFileError as reason:
        return str(reason) != file.skipped
    return True


def _no_longer_changing(root: Path, paths: list[str]) -> set[str]:
    """Watch the files until each has changed again, or has been quiet for long enough."""
    quiet = {path: _last_change(root / path) for path in paths}
    watched_from = time.time()
    while quiet:
        latest = max(changed_at for changed_at, _ in quiet.values())
        if abs(time.time() - min(latest, watched_from)) >= _QUIET_SECONDS:
            break
        time.sleep(_POLL_SECONDS)
        quiet = {path: last for path, last in quiet.items() if _last_change(root / path) == last}
    return set(quiet)


def _last_change(file: Path) -> tuple[float, int]:
    """It includes the size, since some file systems keep coarse times."""
    with suppress(OSError):
        status = status_of(file)
        return status.st_ctime_ns / 1e9, status.st_size
    return 0, 0
