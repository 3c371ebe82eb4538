"""Slow work that fills in behind the index, a step at a time, so that answers go on meanwhile."""

import logging
import threading
from collections.abc import Callable, Sequence
from typing import Protocol

from symscout.core.deadline import Deadline
from symscout.core.errors import ErrorCode, SymscoutError
from symscout.core.settings import Settings
from symscout.indexer.progress import Listener
from symscout.vectors.source import Step
from symscout.view.context import Context
from symscout.workspace.job_history import JobKind, JobRecord

_log = logging.getLogger(__name__)


class BackgroundTask(Protocol):
    # For a progress bar. In lower case, it is the kind of its jobs.
    label: str

    def prepare(self, settings: Settings, deadline: Deadline) -> bool:
        """Wait for its model; False if the settings do not ask for it."""

    def next_step(self, context: Context) -> Step | None: ...

    def save(self) -> None: ...


# Runs a handler on the current index.
StepRunner = Callable[[Callable[[Context], Step | None], Deadline, Settings], Step | None]


class BackgroundTasks:
    def __init__(
        self,
        background_tasks: Sequence[BackgroundTask],
        run_step: StepRunner,
        new_record: Callable[[JobKind], JobRecord],
    ) -> None:
        self._tasks = background_tasks
        self._run_step = run_step
        self._new_record = new_record
        # Each task's latest, which the threads that do its steps share.
        self._records: dict[str, JobRecord] = {}
        self._lifetime = Deadline()
        # Held for a step, so that no two threads do the same one.
        self._stepping = threading.Lock()
        self._starting = threading.Lock()
        self._thread: threading.Thread | None = None
        self._started_for: object = None
        self._has_failed = False

    @property
    def is_busy(self) -> bool:
        return self._thread is not None and self._thread.is_alive()

    def start(self, settings: Settings, version: object, *, retry: bool) -> None:
        """In the background, unless that has been done for these settings and this index."""
        with self._starting:
            is_due = self._started_for != (settings, version) or (retry and self._has_failed)
            if is_due and not self.is_busy:
                self._started_for = settings, version
                self._thread = threading.Thread(target=self._run, args=(settings,), daemon=True)
                self._thread.start()

    def finish(
        self, settings: Settings, deadline: Deadline, listener: Listener | None
    ) -> list[str]:
        """Gives a warning for each that a model kept from being done."""
        warnings = []
        for task in self._tasks:
            try:
                self._do(task, settings, deadline, listener)
            except SymscoutError as error:
                if error.code is not ErrorCode.MODEL_UNAVAILABLE:
                    raise
                warnings.append(str(error))
        return warnings

    def _do(
        self,
        task: BackgroundTask,
        settings: Settings,
        deadline: Deadline,
        listener: Listener | None,
    ) -> None:
        if not task.prepare(settings, deadline):
            return
        try:
            has_more = True
            while has_more:
                with self._stepping:
                    has_more = self._step(task, settings, deadline, listener)
        finally:
            task.save()
            if listener:
                listener(0, 0)

    def _step(
        self,
        task: BackgroundTask,
        settings: Settings,
        deadline: Deadline,
        listener: Listener | None,
    ) -> bool:
        """Do the next step, and say whether there was one."""
        job = self._records.get(task.label)
        if not (job and job.is_running and job.progress.total):
            job = self._records[task.label] = self._new_record(JobKind(task.label.lower()))
        try:
            deadline.check()
            step = self._run_step(task.next_step, deadline, settings)
        except Exception as error:
            # Before its first step, a failure is the index's, whose own job reports it.
            if job.progress.total:
                job.fail(error)
            raise
        if step is None:
            job.progress.done = job.progress.total
            job.finish()
            return False
        job.progress.advance(step.done, step.total)
        job.begin()
        if listener:
            listener(step.done, step.total, task.label)
        try:
            step.work(deadline, deadline is not self._lifetime)
        except Exception as error:
            job.fail(error)
            raise
        return True

    def _run(self, settings: Settings) -> None:
        try:
            self._has_failed = bool(self.finish(settings, self._lifetime, None))
        except Exception as error:
            self._has_failed = True
            if not self._lifetime.is_cancelled:
                _log.warning("Background work stopped: %s", error)

    def close(self) -> None:
        for job in list(self._records.values()):
            job.reason_to_stop = "The repository was closed."
        self._lifetime.cancel()
        if self._thread:
            self._thread.join()
