"""The repositories that a process has open. In the daemon, they are tended between requests."""

import logging
import os
import threading
import time
from collections import deque
from collections.abc import Iterator
from contextlib import contextmanager
from functools import cached_property
from pathlib import Path

from symscout.core.settings import Settings
from symscout.indexer.update import Scope
from symscout.workspace.jobs import Job, JobState
from symscout.workspace.workspace import Workspace

_log = logging.getLogger(__name__)
_MOST_JOBS_KEPT = 100
# Vectors are written once requests have paused this long, for the first write is slow.
_QUIET_SECONDS = 5


class Resident:
    def __init__(self, root: Path, settings: Settings, *, watch: bool) -> None:
        self.workspace = Workspace(root, settings, watch=watch)
        self.job: Job | None = None
        self.users = 0
        self.used_at = time.monotonic()
        self.is_released = False
        self._tended_at = 0.0

    @property
    def running_job(self) -> Job | None:
        return self.job if self.job and self.job.is_running else None

    def take_in_edits(self) -> bool:
        """Start a job if one is due. After one has failed, none is until the next request."""
        has_failed = self.job is not None and self.job.state is JobState.FAILED
        if has_failed and self._tended_at > self.used_at:
            return False
        if is_due := self.workspace.has_settled_changes():
            self._tended_at = time.monotonic()
            self.job = Job(self.workspace, self.workspace.settings, None)
        return is_due

    @cached_property
    def onlooker(self) -> Workspace:
        """Reads the last commit while a job holds the workspace. It has no vectors to read."""
        settings = self.workspace.settings.model_copy(update={"embeddings_backend": "none"})
        return Workspace(self.workspace.root, settings, watch=False)

    def close(self) -> None:
        if self.job:
            self.job.cancel()
        if "onlooker" in vars(self):
            self.onlooker.close()
        self.workspace.close()


class Residents:
    def __init__(self, *, watch: bool, in_background: bool = False) -> None:
        """`in_background` gives each first index to a job, which outlasts its request."""
        self._watch = watch
        self._in_background = in_background
        self._open: dict[Path, Resident] = {}
        self._changed = threading.Condition()
        self.jobs: deque[Job] = deque(maxlen=_MOST_JOBS_KEPT)

    @property
    def roots(self) -> list[Path]:
        return list(self._open)

    def get(self, root: Path) -> Resident | None:
        return self._open.get(root)

    @contextmanager
    def use(self, root: Path, settings: Settings) -> Iterator[Resident]:
        """It stays open at least until the block ends."""
        with self._changed:
            if (resident := self._open.get(root)) is None:
                self._open[root] = resident = Resident(root, settings, watch=self._watch)
                resident.workspace.waits_for_models = not self._in_background
                if self._in_background and settings.auto_index:
                    self.start_job(resident, settings, None)
            resident.users += 1
        try:
            yield resident
        finally:
            with self._changed:
                resident.users -= 1
                resident.used_at = time.monotonic()
                self._changed.notify_all()

    def start_job(self, resident: Resident, settings: Settings, demand: Scope | None) -> Job:
        """A job that is running already stands for the new one, unless it would do less."""
        with self._changed:
            running = resident.running_job
            if running and running.is_rebuild >= bool(demand and demand.rebuild):
                job = running
            else:
                if running:
                    # The new job waits for it, so that this lock, which is everyone's, need not.
                    running.ask_to_stop()
                job = resident.job = Job(resident.workspace, settings, demand)
            if job not in self.jobs:
                self.jobs.append(job)
            return job

    def tend(self, ttl_seconds: float) -> None:
        """Take in edits that have settled, store new vectors, and close what is idle or gone."""
        for root, resident in list(self._open.items()):
            with self._changed:
                if resident.users or resident.running_job or self._open.get(root) is not resident:
                    continue
                idle_seconds = time.monotonic() - resident.used_at
                is_idle = idle_seconds >= ttl_seconds and not resident.workspace.chores.is_busy
                if is_expired := is_idle or not os.path.isdir(root):
                    del self._open[root]
                elif resident.take_in_edits():
                    continue
            if is_expired:
                _log.info("Closed %s after %.0f idle seconds", root, idle_seconds)
                resident.close()
            elif idle_seconds >= _QUIET_SECONDS:
                resident.workspace.served.save()
                resident.workspace.store.shrink_log()
                resident.workspace.save_vectors()
                resident.workspace.embeddings.build_index()
                resident.workspace.start_chores(resident.workspace.settings, retry=False)

    def release(self, root: Path) -> None:
        """Close a repository, once the requests that are using it have ended."""
        with self._changed:
            resident = self._open.pop(root, None)
        if resident:
            # Or those who wait for its job would each do the work instead.
            resident.is_released = True
            if resident.job:
                resident.job.cancel()
            with self._changed:
                self._changed.wait_for(lambda: not resident.users)
            resident.close()

    def close(self) -> None:
        for root in list(self._open):
            self.release(root)
