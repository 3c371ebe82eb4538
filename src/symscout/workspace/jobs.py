"""Indexing that goes on in a thread of its own, whoever is waiting for it."""

import logging
import secrets
import threading
import time
from copy import copy
from enum import StrEnum

from symscout.core.deadline import Deadline
from symscout.core.errors import SymscoutError
from symscout.core.settings import Settings
from symscout.indexer.update import Changes, UpdateScope
from symscout.view.context import Context
from symscout.workspace.workspace import Workspace

_log = logging.getLogger(__name__)


class JobState(StrEnum):
    RUNNING = "running"
    DONE = "done"
    FAILED = "failed"
    CANCELLED = "cancelled"


class Job:
    def __init__(
        self, workspace: Workspace, settings: Settings, requested_scope: UpdateScope | None
    ) -> None:
        self.id = secrets.token_hex(6)
        self.repository, self.root = workspace.id, workspace.root
        self.title = workspace.title
        self.is_rebuild = bool(requested_scope and requested_scope.rebuild)
        self.state = JobState.RUNNING
        self.error = ""
        self.started_at = time.time()
        self.ended_at: float | None = None
        self.progress = workspace.progress
        self._deadline = Deadline()
        self._thread = threading.Thread(
            target=self._run,
            args=(workspace, settings, requested_scope),
            name=f"job-{self.id}",
            daemon=True,
        )
        self._thread.start()

    @property
    def is_running(self) -> bool:
        return self.ended_at is None

    def wait(self, seconds: float) -> None:
        self._thread.join(seconds)

    def ask_to_stop(self) -> None:
        self._deadline.cancel()

    def cancel(self) -> None:
        self.ask_to_stop()
        self._thread.join()

    def _conclude(self, context: Context) -> Changes:
        # Do this while the job holds the workspace, whose next user starts the count again.
        self.progress = copy(self.progress)
        return context.changes

    def _run(
        self, workspace: Workspace, settings: Settings, requested_scope: UpdateScope | None
    ) -> None:
        try:
            changes = workspace.answer(
                self._conclude, self._deadline, requested_scope, settings, is_background=True
            )
            self.state = JobState.DONE
            if changes.parsed or changes.removed:
                seconds = time.time() - self.started_at
                done = f"{changes.parsed} parsed, {changes.removed} removed"
                _log.info("Indexed %s in %.2f s: %s", self.root, seconds, done)
        except Exception as error:
            self.state = JobState.CANCELLED if self._deadline.is_cancelled else JobState.FAILED
            if self.state is JobState.FAILED:
                self.error = str(error)
                is_bug = not isinstance(error, SymscoutError)
                _log.warning("Could not index %s: %s", self.root, error, exc_info=is_bug)
        finally:
            self.progress = copy(self.progress)
            self.ended_at = time.time()
