"""The routes about the daemon itself: its state, repositories, jobs, clients and log."""

import asyncio
import json
import time
from collections.abc import AsyncIterator, Callable
from dataclasses import asdict, dataclass
from datetime import UTC, datetime

from pydantic import BaseModel
from starlette.requests import Request
from starlette.responses import Response, StreamingResponse

from symscout.client.record import LOG, Record, daemon_file
from symscout.core.errors import ErrorCode, SymscoutError, unknown_name
from symscout.indexer.update_scope import UpdateScope
from symscout.multirepo.request_scope import RequestScope
from symscout.operations.repositories.index import RefreshIndex
from symscout.operations.repositories.repositories import RepositoryRow, describe
from symscout.server.claim import LOOPBACK
from symscout.server.clients import Client
from symscout.server.daemon import Daemon
from symscout.server.guard import is_still_admitted
from symscout.server.logs import Recent
from symscout.server.queries import read_object
from symscout.storage.registrations import Registration
from symscout.workspace.job_history import JobKind, JobRecord, JobState
from symscout.workspace.location import repository_id

_FOLLOW_SECONDS = 0.2


class Version(BaseModel):
    version: str


class JobRow(BaseModel):
    id: str
    repo: str
    path: str
    # A library's name and version; for a repository, its path.
    title: str
    kind: JobKind
    full: bool
    state: JobState
    files_done: int
    files_total: int
    # Of a model's work: how many of the repository's units it has reached.
    units_done: int
    units_total: int
    added: int
    modified: int
    removed: int
    parsed: int
    started_at: datetime
    seconds: float
    # Why it failed or was cancelled.
    error: str


class Status(Version):
    pid: int
    port: int
    url: str
    uptime_seconds: float
    log: str
    open_repos: list[str]
    running_jobs: int
    # Those that are running, then those that failed and whose work has not been done since.
    jobs: list[JobRow]


class Jobs(BaseModel):
    jobs: list[JobRow]


class Started(BaseModel):
    job_id: str


class Repos(BaseModel):
    repos: list[RepositoryRow]


class RecentClients(BaseModel):
    clients: list[Client]


@dataclass
class Admin:
    """Each method is a route. Its docstring and result type go into the OpenAPI document."""

    daemon: Daemon
    record: Record
    log: Recent
    stop: Callable[[], None]
    is_stopping: Callable[[], bool]

    async def version(self, request: Request) -> Version:
        """The daemon's version."""
        return Version(version=self.record.version)

    async def status(self, request: Request) -> Status:
        """Its process, its port, the repositories that it has in memory and its current jobs."""
        repository_cache = self.daemon.repository_cache
        running = repository_cache.jobs.running()
        return Status(
            version=self.record.version,
            pid=self.record.pid,
            port=self.record.port,
            url=f"http://{LOOPBACK}:{self.record.port}",
            uptime_seconds=round(time.time() - self.daemon.started_at, 1),
            log=daemon_file(LOG),
            open_repos=sorted(map(str, repository_cache.roots)),
            running_jobs=len(running),
            jobs=list(map(_job_row, [*running, *repository_cache.jobs.failures()])),
        )

    async def shutdown(self, request: Request) -> Status:
        """Stop the daemon."""
        self.stop()
        return await self.status(request)

    async def repos(self, request: Request) -> Repos:
        """Every registered repository."""
        rows = await self.daemon.call(lambda c: [describe(c, each) for each in c.registered.all()])
        return Repos(repos=rows)

    async def repo(self, request: Request) -> RepositoryRow:
        """One registered repository."""
        return await self.daemon.call(
            lambda request_scope: describe(request_scope, _named(request_scope, request))
        )

    async def remove(self, request: Request) -> RepositoryRow:
        """Unregister a repository and delete its index. Its own files are not touched."""

        def remove(request_scope: RequestScope) -> RepositoryRow:
            request_scope.registered.remove(
                registration := _named(request_scope, request), request_scope.deadline
            )
            return describe(request_scope, registration)

        return await self.daemon.call(remove)

    async def reindex(self, request: Request) -> Started:
        """Start a job that updates the index; with `{"full": true}`, one that parses every file."""
        arguments = await read_object(request)
        for name in arguments.keys() - {"full"}:
            raise unknown_name("argument", name, ["full"])
        scope = UpdateScope(rebuild=RefreshIndex(**arguments).full)

        def start(request_scope: RequestScope) -> Started:
            root = _named(request_scope, request).root
            settings = request_scope.preferences.settings(root)
            job = request_scope.repository_cache.reindex(root, settings, scope)
            return Started(job_id=job.record.id)

        return await self.daemon.call(start)

    async def jobs(self, request: Request) -> Jobs:
        """The latest jobs, newest first."""
        return Jobs(jobs=list(map(_job_row, self.daemon.repository_cache.jobs.recent())))

    async def job(self, request: Request) -> JobRow:
        """One job."""
        for job in self.daemon.repository_cache.jobs.recent():
            if job.id == request.path_params["id"]:
                return _job_row(job)
        raise SymscoutError(ErrorCode.NOT_FOUND, "No such job.", "Only the latest are kept.")

    async def clients(self, request: Request) -> RecentClients:
        """Who has called lately, newest first."""
        return RecentClients(clients=self.daemon.clients.recent())

    async def logs(self, request: Request) -> Response:
        """The latest log entries and then each new one, as server-sent events."""

        async def events() -> AsyncIterator[str]:
            last_id = 0
            while not self.is_stopping() and is_still_admitted(request.scope):
                for entry in self.log.after(last_id):
                    last_id = entry["id"]
                    yield f"id: {last_id}\ndata: {json.dumps(entry)}\n\n"
                await asyncio.sleep(_FOLLOW_SECONDS)

        headers = {"Cache-Control": "no-store"}
        return StreamingResponse(events(), headers=headers, media_type="text/event-stream")


def _named(request_scope: RequestScope, request: Request) -> Registration:
    try:
        return request_scope.registered.find(request.path_params["id"])
    except SymscoutError as error:
        if error.code is ErrorCode.AMBIGUOUS:
            raise
        raise SymscoutError(ErrorCode.NOT_FOUND, error.message, error.hint) from None


def _job_row(job: JobRecord) -> JobRow:
    counts = job.progress.done, job.progress.total
    files, units = (counts, (0, 0)) if job.kind.is_indexing else ((0, 0), counts)
    return JobRow(
        id=job.id,
        repo=repository_id(job.root),
        path=str(job.root),
        title=job.title,
        kind=job.kind,
        full=job.kind is JobKind.REBUILD,
        state=job.state,
        files_done=files[0],
        files_total=files[1],
        units_done=units[0],
        units_total=units[1],
        **asdict(job.changes),
        started_at=datetime.fromtimestamp(job.started_at, UTC),
        seconds=round(job.seconds, 2),
        error=job.error,
    )


ROUTES = (
    ("GET", "/api/version", Admin.version),
    ("GET", "/api/status", Admin.status),
    ("POST", "/api/shutdown", Admin.shutdown),
    ("GET", "/api/repos", Admin.repos),
    ("GET", "/api/repos/{id}", Admin.repo),
    ("DELETE", "/api/repos/{id}", Admin.remove),
    ("POST", "/api/repos/{id}/reindex", Admin.reindex),
    ("GET", "/api/jobs", Admin.jobs),
    ("GET", "/api/jobs/{id}", Admin.job),
    ("GET", "/api/clients", Admin.clients),
    ("GET", "/api/logs/stream", Admin.logs),
)
