"""The repositories that a process has open. The daemon maintains them between requests."""

import logging
import os
import threading
import time
from collections.abc import Iterator
from contextlib import contextmanager
from functools import cached_property
from pathlib import Path

from symscout.core.settings import Settings
from symscout.indexer.update_scope import UpdateScope
from symscout.workspace.job_history import JobHistory, JobState
from symscout.workspace.jobs import Job
from symscout.workspace.library_workspace import LibraryWorkspace
from symscout.workspace.published_workspace import MOST_OPEN, PublishedWorkspace
from symscout.workspace.workspace import Workspace

_log = logging.getLogger(__name__)
# Vectors are written once requests have paused this long, for the first write is slow.
_QUIET_SECONDS = 5


class OpenRepository:
    def __init__(
        self,
        root: Path,
        settings: Settings,
        *,
        watch: bool,
        waits_for_models: bool,
        jobs: JobHistory,
    ) -> None:
        self.is_published = settings.is_published_copy(root)
        of_copy = PublishedWorkspace if self.is_published else LibraryWorkspace
        self.workspace = (
            of_copy(root, settings, waits_for_models=waits_for_models, jobs=jobs)
            if settings.is_copy(root)
            else Workspace(
                root, settings, watch=watch, waits_for_models=waits_for_models, jobs=jobs
            )
        )
        self.job: Job | None = None
        self.users = 0
        self.used_at = time.monotonic()
        self.is_released = False
        self._maintained_at = 0.0

    @property
    def running_job(self) -> Job | None:
        return self.job if self.job and self.job.is_running else None

    def index_edits(self) -> bool:
        """Start a job if one is due. After one has failed, none is until the next request."""
        has_failed = self.job is not None and self.job.record.state is JobState.FAILED
        if has_failed and self._maintained_at > self.used_at:
            return False
        if is_due := self.workspace.has_settled_changes():
            self._maintained_at = time.monotonic()
            self.job = Job(self.workspace, self.workspace.settings, None)
        return is_due

    @cached_property
    def read_only(self) -> Workspace:
        """Reads the last commit while a job holds the workspace. It has no vectors to read."""
        settings = self.workspace.settings.model_copy(update={"embeddings_backend": "none"})
        return Workspace(self.workspace.root, settings, watch=False)

    def close(self) -> None:
        if self.job:
            self.job.cancel()
        if "read_only" in vars(self):
            self.read_only.close()
        self.workspace.close()


class RepositoryCache:
    def __init__(self, *, watch: bool, in_background: bool = False) -> None:
        """`in_background` gives each first index to a job, which outlasts its request."""
        self._watch = watch
        self._in_background = in_background
        self._open: dict[Path, OpenRepository] = {}
        self._changed = threading.Condition()
        self.jobs = JobHistory(is_logged=in_background)

    @property
    def roots(self) -> list[Path]:
        return list(self._open)

    def get(self, root: Path) -> OpenRepository | None:
        return self._open.get(root)

    @contextmanager
    def use(self, root: Path, settings: Settings) -> Iterator[OpenRepository]:
        """Open a repository, and keep it open at least until the block ends."""
        with self._changed:
            if (open_repo := self._open.get(root)) is None:
                open_repo = self._add(root, settings)
                is_slow = settings.auto_index and open_repo.workspace.may_open_slowly
                if self._in_background and is_slow:
                    self.start_job(open_repo, settings, None)
            open_repo.users += 1
            surplus = self._take_surplus() if open_repo.is_published else []
        try:
            for each in surplus:
                each.close()
            yield open_repo
        finally:
            with self._changed:
                open_repo.users -= 1
                open_repo.used_at = time.monotonic()
                self._changed.notify_all()

    def _add(self, root: Path, settings: Settings) -> OpenRepository:
        waits = not self._in_background
        self._open[root] = OpenRepository(
            root, settings, watch=self._watch, waits_for_models=waits, jobs=self.jobs
        )
        return self._open[root]

    def reindex(self, root: Path, settings: Settings, requested_scope: UpdateScope) -> Job:
        """Start a job, which also does the work of opening the repository if it is closed."""
        with self._changed:
            open_repo = self._open.get(root) or self._add(root, settings)
            open_repo.used_at = time.monotonic()
            return self.start_job(open_repo, settings, requested_scope)

    def _take_surplus(self) -> list[OpenRepository]:
        """A store may have thousands, so the copies that were used longest ago make room."""
        copies = {root: each for root, each in self._open.items() if each.is_published}
        idle = sorted((each.used_at, root) for root, each in copies.items() if not each.users)
        return [self._open.pop(root) for _, root in idle[: max(len(copies) - MOST_OPEN, 0)]]

    def start_job(
        self, open_repo: OpenRepository, settings: Settings, requested_scope: UpdateScope | None
    ) -> Job:
        """Start an indexing job, or return the running one unless that would do less."""
        with self._changed:
            running = open_repo.running_job
            if running and running.is_rebuild >= bool(requested_scope and requested_scope.rebuild):
                if requested_scope:
                    running.record.request()
                return running
            if running:
                # The new job does the waiting, so that this shared lock is not held meanwhile.
                running.ask_to_stop("A rebuild took its place.")
            open_repo.job = Job(open_repo.workspace, settings, requested_scope)
            return open_repo.job

    def maintain(self, ttl_seconds: float) -> None:
        """Take in edits that have settled, store new vectors, and close what is idle or gone."""
        for root, open_repo in list(self._open.items()):
            with self._changed:
                if (
                    open_repo.users
                    or open_repo.running_job
                    or self._open.get(root) is not open_repo
                ):
                    continue
                idle_seconds = time.monotonic() - open_repo.used_at
                is_idle = (
                    idle_seconds >= ttl_seconds and not open_repo.workspace.background_tasks.is_busy
                )
                if is_expired := is_idle or not os.path.isdir(root):
                    del self._open[root]
                elif open_repo.index_edits():
                    continue
            if is_expired:
                _log.info("Closed %s after %.0f idle seconds", root, idle_seconds)
                open_repo.close()
            elif idle_seconds >= _QUIET_SECONDS:
                open_repo.workspace.services.served.save()
                open_repo.workspace.store.shrink_log()
                open_repo.workspace.save_vectors()
                open_repo.workspace.embeddings.build_index()
                open_repo.workspace.start_background_tasks(
                    open_repo.workspace.settings, retry=False
                )

    def release(self, root: Path) -> None:
        """Close a repository, once the requests that are using it have ended."""
        with self._changed:
            open_repo = self._open.pop(root, None)
        if open_repo:
            # Otherwise each request that waits for its job would do the indexing itself.
            open_repo.is_released = True
            if open_repo.job:
                open_repo.job.cancel()
            with self._changed:
                self._changed.wait_for(lambda: not open_repo.users)
            open_repo.close()

    def close(self) -> None:
        for root in list(self._open):
            self.release(root)
