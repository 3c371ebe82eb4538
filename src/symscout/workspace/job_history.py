"""The record of a process's work on its indexes, whichever thread does it."""

import logging
import secrets
import threading
import time
from copy import copy
from enum import StrEnum
from pathlib import Path

from symscout.core.errors import ErrorCode, SymscoutError
from symscout.indexer.changes import Changes
from symscout.indexer.progress import Progress

_log = logging.getLogger(__name__)
_MOST_KEPT = 100


class JobKind(StrEnum):
    FIRST_INDEX = "first index"
    UPDATE = "update"
    REBUILD = "rebuild"
    EMBEDDING = "embedding"
    DESCRIBING = "describing"

    @property
    def is_indexing(self) -> bool:
        """The others are a model's work, during which the index answers as usual."""
        return self not in (JobKind.EMBEDDING, JobKind.DESCRIBING)


class JobState(StrEnum):
    RUNNING = "running"
    DONE = "done"
    FAILED = "failed"
    CANCELLED = "cancelled"


class JobRecord:
    """Most checks of an index find nothing to do, so a job is listed only once it begins."""

    def __init__(
        self, history: "JobHistory", kind: JobKind, root: Path, title: str, progress: Progress
    ) -> None:
        self._history = history
        self.id = secrets.token_hex(6)
        self.kind, self.root, self.title = kind, root, title
        self.progress = self._live_progress = progress
        self.changes = Changes()
        self.state = JobState.RUNNING
        # Why it failed or was cancelled.
        self.error = ""
        # Set by whoever cancels it.
        self.reason_to_stop = ""
        self.started_at = time.time()
        self.ended_at: float | None = None
        self.is_requested = self._has_begun = False

    @property
    def is_running(self) -> bool:
        return self.state is JobState.RUNNING

    @property
    def seconds(self) -> float:
        return (self.ended_at or time.time()) - self.started_at

    def request(self) -> None:
        """Somebody has asked for it, so it is listed even if it finds nothing to do."""
        self.is_requested = True
        self._history.add(self)

    def begin(self) -> None:
        """It may begin again, if a file changes under the request that it serves."""
        self._has_begun = True
        self.state, self.ended_at, self.progress = JobState.RUNNING, None, self._live_progress
        self._history.add(self)

    def finish(self) -> None:
        if self.is_running:
            self._end(JobState.DONE)
            has_worked = self.changes != Changes() if self.kind.is_indexing else self.progress.total
            self._history.note_end(self, is_news=bool(has_worked))

    def fail(self, error: Exception) -> None:
        if not self.is_running:
            return
        is_known = isinstance(error, SymscoutError)
        if isinstance(error, SymscoutError) and error.code is ErrorCode.TIMEOUT:
            self.error = self.reason_to_stop or error.message
            self._end(JobState.CANCELLED)
        else:
            self.error = str(error) if is_known else f"{type(error).__name__}: {error}"
            self._end(JobState.FAILED)
        is_news = self._has_begun or self.state is JobState.FAILED
        self._history.note_end(self, is_news=is_news, bug=None if is_known else error)

    def _end(self, state: JobState) -> None:
        # The workspace's next user starts the count again.
        self.progress = copy(self.progress)
        self.ended_at, self.state = time.time(), state

    def describe(self) -> str:
        """How it ended, for the log."""
        work = f"{self.kind.capitalize()} of {self.title}"
        if self.state is JobState.FAILED:
            return f"{work} failed: {self.error}"
        if self.state is JobState.CANCELLED:
            return f"{work} was cancelled: {self.error}"
        changes = f": {self.changes.describe()}" * self.kind.is_indexing
        return f"{work} took {self.seconds:.2f} s{changes}"

    def does_the_work_of(self, other: "JobRecord") -> bool:
        both_index = self.kind.is_indexing and other.kind.is_indexing
        return self.root == other.root and (both_index or self.kind is other.kind)


class JobHistory:
    def __init__(self, *, is_logged: bool = False) -> None:
        """Only the daemon logs its jobs. Elsewhere the caller sees each failure itself."""
        self._is_logged = is_logged
        self._lock = threading.Lock()
        self._jobs: list[JobRecord] = []
        # Each is kept until the same work succeeds.
        self._failures: list[JobRecord] = []

    def recent(self) -> list[JobRecord]:
        """Newest first."""
        with self._lock:
            return self._jobs[::-1]

    def running(self) -> list[JobRecord]:
        return [job for job in self.recent() if job.is_running]

    def failures(self) -> list[JobRecord]:
        """The failed jobs whose work has not been done since, newest first."""
        with self._lock:
            return self._failures[::-1]

    def forget_failures(self, root: Path) -> None:
        with self._lock:
            self._failures = [job for job in self._failures if job.root != root]

    def add(self, job: JobRecord) -> None:
        with self._lock:
            self._add(job)

    def _add(self, job: JobRecord) -> None:
        if job not in self._jobs:
            self._jobs.append(job)
            # A long job stays in view, however many short ones follow it.
            ended = [each for each in self._jobs if not each.is_running]
            if len(self._jobs) > _MOST_KEPT and ended:
                self._jobs.remove(ended[0])

    def note_end(self, job: JobRecord, *, is_news: bool, bug: Exception | None = None) -> None:
        """`is_news` is false for a job that had nothing to do."""
        has_failed = job.state is JobState.FAILED
        with self._lock:
            earlier = next(filter(job.does_the_work_of, self._failures), None)
            if has_failed and earlier and earlier.error == job.error:
                # Every request tries again, and those tries would crowd out all else.
                is_news = False
            elif job.state is not JobState.CANCELLED:
                self._failures = [each for each in self._failures if each is not earlier]
                self._failures += [job] * has_failed
            if not (is_news or job.is_requested):
                self._jobs = [each for each in self._jobs if each is not job]
                return
            self._add(job)
        if self._is_logged:
            level = logging.WARNING if has_failed else logging.INFO
            _log.log(level, "%s", job.describe(), exc_info=bug)
