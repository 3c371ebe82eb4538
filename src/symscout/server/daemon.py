"""What the daemon's routes share: its open repositories, and the way to run a request in one."""

import asyncio
import logging
import time
from collections.abc import Awaitable, Callable, Mapping
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass, field
from pathlib import Path
from typing import TypeVar

from symscout.core.deadline import Deadline
from symscout.core.errors import SymscoutError
from symscout.core.preferences import Preferences
from symscout.core.settings import Settings
from symscout.indexer.progress import Listener
from symscout.multirepo.request_scope import RequestScope
from symscout.multirepo.request_summary import RequestSummary
from symscout.operations.framework.published_dispatch import is_published_name, published_root
from symscout.server.clients import Clients
from symscout.workspace.location import absolute_path, find_root
from symscout.workspace.repository_cache import RepositoryCache

T = TypeVar("T")
AsyncListener = Callable[[int, int, str], Awaitable[None]]

_log = logging.getLogger(__name__)
# Most only wait for an index, so there may be many.
_MOST_REQUESTS = 256
_PROGRESS_SECONDS = 0.25


@dataclass
class Daemon:
    preferences: Preferences
    repository_cache: RepositoryCache = field(
        default_factory=lambda: RepositoryCache(watch=True, in_background=True)
    )
    clients: Clients = field(default_factory=Clients)
    started_at: float = field(default_factory=time.time)
    _threads: ThreadPoolExecutor = field(default_factory=lambda: ThreadPoolExecutor(_MOST_REQUESTS))
    _lifetime: Deadline = field(default_factory=Deadline)
    _settings: Settings = field(default_factory=Settings)
    _settings_error: str = ""

    def __post_init__(self) -> None:
        self.settings()

    def settings(self) -> Settings:
        """The last settings that could be read, for maintenance.

        Requests report mistakes themselves.
        """
        try:
            self._settings, self._settings_error = self.preferences.settings(None), ""
        except SymscoutError as error:
            if self._settings_error != str(error):
                _log.warning("%s", error)
            self._settings_error = str(error)
        return self._settings

    async def in_thread(
        self, work: Callable[[Deadline, Listener], T], on_progress: AsyncListener | None = None
    ) -> T:
        """Run blocking work. If the waiter is cancelled, so is the deadline that it was given."""
        deadline = Deadline(within=self._lifetime)
        progress = reported = 0, 0, ""

        def listen(done: int, total: int, label: str = "Indexing") -> None:
            nonlocal progress
            progress = done, total, label

        future = asyncio.wrap_future(self._threads.submit(work, deadline, listen))
        try:
            while not (await asyncio.wait([future], timeout=_PROGRESS_SECONDS))[0]:
                if on_progress and progress != reported:
                    await on_progress(*(reported := progress))
            return future.result()
        finally:
            deadline.cancel()
            future.cancel()

    async def call(
        self,
        work: Callable[[RequestScope], T],
        *,
        environment: Mapping[str, str] | None = None,
        timeout: float | None = None,
        on_progress: AsyncListener | None = None,
        summary: RequestSummary | None = None,
    ) -> T:
        """Run work for a client that cannot wait long. `environment` replaces the daemon's own."""

        def run(within: Deadline, listener: Listener) -> T:
            preferences = self.preferences if environment is None else Preferences({}, environment)
            max_wait_seconds = preferences.settings(None).index_wait_seconds
            deadline = Deadline(timeout, within)
            return work(
                RequestScope(
                    self.repository_cache,
                    preferences,
                    deadline,
                    listener,
                    max_wait_seconds,
                    summary=summary or RequestSummary(),
                )
            )

        return await self.in_thread(run, on_progress)

    def report(self, way: str, client: str, operation: str, summary: RequestSummary) -> None:
        """Put a request that has ended in the log and in the list of clients."""
        self.clients.note(way, client, operation, summary.repo)
        milliseconds = 1000 * (time.perf_counter() - summary.started)
        where = f", for {summary.repo}" if summary.repo else ""
        _log.info("%s %s: %s in %.0f ms%s", way, operation, summary.outcome, milliseconds, where)

    def maintain(self) -> None:
        try:
            self.repository_cache.maintain(self.settings().warm_ttl_seconds)
        except Exception as error:
            _log.warning("Could not maintain the open repositories: %s", error)

    def cancel_requests(self) -> None:
        self._lifetime.cancel()

    def close(self) -> None:
        self.cancel_requests()
        self.repository_cache.close()
        self._threads.shutdown()


def locate(scope: RequestScope, argument: object, folder: str | None) -> Path | None:
    """A request's repository: the known one that it names, else the client's own folder.

    An argument may come from a model, so it registers nothing. None leaves the only registered one.
    """
    if argument not in (None, ""):
        if is_published_name(scope, str(argument)):
            return published_root(scope, str(argument))
        return scope.registered.find(str(argument)).root
    if not folder:
        return None
    if absolute_path(folder) is None:
        return scope.registered.find(folder).root
    scope.register(root := find_root(folder))
    return root
