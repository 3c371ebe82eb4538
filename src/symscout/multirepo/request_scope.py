"""How one request reaches the repositories: whose settings apply, and how long it will wait."""

import time
from collections.abc import Callable
from contextlib import ExitStack, suppress
from dataclasses import dataclass, field
from pathlib import Path
from typing import TypeVar

from symscout.core.deadline import Deadline
from symscout.core.errors import SymscoutError, unavailable
from symscout.core.preferences import Preferences
from symscout.indexer.progress import Listener
from symscout.indexer.update_scope import UpdateScope
from symscout.multirepo.repository_registry import RepositoryRegistry
from symscout.multirepo.request_summary import RequestSummary
from symscout.storage.registrations import Registration
from symscout.view.context import Context
from symscout.workspace.jobs import Job
from symscout.workspace.location import check_root
from symscout.workspace.repository_cache import OpenRepository, RepositoryCache
from symscout.workspace.workspace import NothingToReadError

T = TypeVar("T")

_POLL_SECONDS = 0.1
# Shares of `max_wait_seconds`: when a request asks for a checkpoint, which takes the remaining time
# to write, and how long it waits for the whole index if there is a checkpoint already.
_BEFORE_CHECKPOINT, _WITH_CHECKPOINT = 0.55, 0.1


@dataclass
class RequestScope:
    repository_cache: RepositoryCache
    preferences: Preferences
    deadline: Deadline = field(default_factory=Deadline)
    listener: Listener | None = None
    # How long it waits for a job before it makes do with what is indexed; None is for ever.
    max_wait_seconds: float | None = None
    # The repository that a request about several is made from. It counts as registered.
    current: Path | None = None
    # The current folder of a command line, which its paths may be relative to.
    folder: Path | None = None
    summary: RequestSummary = field(default_factory=RequestSummary)
    warnings: list[str] = field(default_factory=list)
    # False once any answer has come from an index that lacks files.
    is_fresh: bool = True
    # What is undone when the request ends.
    cleanup: ExitStack = field(default_factory=ExitStack)
    _started: float = field(default_factory=time.monotonic)

    @property
    def registered(self) -> RepositoryRegistry:
        return RepositoryRegistry(self.preferences, self.repository_cache, self.current)

    def register(self, root: Path) -> None:
        """Register a folder that is about to be used. A failure to record it is only a warning."""
        check_root(root, settings := self.preferences.settings(None))
        if settings.is_published_copy(root):
            return
        try:
            self.registered.add(root)
        except SymscoutError as error:
            self.warn(f"The folder was not registered. {error}")

    def warn(self, message: str) -> None:
        if message not in self.warnings:
            self.warnings.append(message)

    def visit(self, repo: Registration, handler: Callable[[Context], T]) -> T | None:
        """Like `answer`, for one repository of several: a failure gives a warning and None."""
        if not repo.root.is_dir():
            self.leave_out(repo, f"{repo.root} is gone; `symscout repos prune` forgets it.")
            return None
        try:
            return self.answer(repo.root, handler)
        except (SymscoutError, OSError) as error:
            # Running out of time is the request's failure, not the repository's.
            self.deadline.check()
            self.leave_out(repo, str(error))
            return None

    def leave_out(self, repo: Registration, why: str) -> None:
        self.warn(f"Left out {repo.name}: {why}")

    def answer(
        self,
        root: Path,
        handler: Callable[[Context], T],
        requested_scope: UpdateScope | None = None,
        *,
        needs_all: bool = False,
    ) -> T:
        """Run a handler in a repository. With `needs_all` it never sees a part of the index."""

        def from_folder(context: Context) -> T:
            context.paths.folder = self.folder
            return handler(context)

        settings = self.preferences.settings(root)
        with self.repository_cache.use(root, settings) as open_repo:
            while job := open_repo.running_job:
                self.deadline.check()
                if self.listener and job.progress.total:
                    self.listener(job.progress.done, job.progress.total)
                if self.has_waited(
                    _WITH_CHECKPOINT if job.progress.committed else _BEFORE_CHECKPOINT
                ):
                    if not needs_all:
                        job.progress.ask_for_checkpoint()
                        with suppress(NothingToReadError):
                            return self._from_last_commit(open_repo, job, from_folder)
                    if self.has_waited(1):
                        raise unavailable(_state_of(job), "Ask again shortly.")
                job.wait(_POLL_SECONDS)
            if open_repo.is_released:
                raise unavailable(f"{root} was removed while this request waited for its index.")
            workspace = open_repo.workspace
            answer = workspace.answer(
                from_folder, self.deadline, requested_scope, settings, self.listener
            )
            if requested_scope and requested_scope.waits:
                self.warnings += workspace.background_tasks.finish(
                    settings, self.deadline, self.listener
                )
            else:
                workspace.start_background_tasks(settings, retry=True)
            return answer

    def has_waited(self, share: float) -> bool:
        """Whether this share of `max_wait_seconds` has passed."""
        waited = time.monotonic() - self._started
        return self.max_wait_seconds is not None and waited >= share * self.max_wait_seconds

    def _from_last_commit(
        self, open_repo: OpenRepository, job: Job, handler: Callable[[Context], T]
    ) -> T:
        # Worded before the index is opened, so that it never claims more than the index holds.
        notice = _what_is_lacking(job)

        def partial(context: Context) -> T:
            context.warn(notice)
            try:
                return handler(context)
            except SymscoutError as error:
                # The symbol may be in a file that is not indexed yet.
                raise error.with_hint(notice) from None

        answer = open_repo.read_only.answer_without_refresh(partial, self.deadline)
        self.is_fresh = False
        return answer


def _state_of(job: Job) -> str:
    done, total = job.progress.done, job.progress.total
    stage = f"{done:,} of {total:,} files are parsed" if total else "its files are being listed"
    return f"{job.title} is still being indexed: {stage}."


def _what_is_lacking(job: Job) -> str:
    if job.progress.is_all_committed:
        return (
            f"Every file of {job.title} is indexed, but the vectors are not ready, so searches go "
            "by keyword only; ask again shortly to search by meaning."
        )
    waiting = job.progress.total - job.progress.committed
    lack = f"This lacks {waiting:,} of them" if waiting else "This may be out of date"
    return (
        f"Partial answer. {_state_of(job)} {lack}, and searches go by keyword only; "
        "ask again shortly for the whole."
    )
