"""List the registered repositories, or the published ones."""

from collections.abc import Iterator
from datetime import UTC, datetime
from typing import Literal

from pydantic import Field

from symscout.multirepo.request_scope import RequestScope
from symscout.operations.framework.base import Model, Page, Paging, Request
from symscout.operations.framework.registry import operation
from symscout.operations.framework.text import Line, columns, count_of
from symscout.storage.registrations import Registration

State = Literal["missing", "not indexed", "indexing", "indexed"]
# A commit can claim any time, and Windows has no date after the year 3000.
_LAST_TIME = 32_503_680_000


class RepositoryRow(Model):
    id: str
    name: str
    path: str
    # `missing` is a folder that has gone.
    state: State
    files: int
    symbols: int
    size_bytes: int
    updated_at: datetime | None
    # Why the daemon's last job on it failed, until the same work succeeds.
    error: str = ""

    def cells(self) -> list[str]:
        size = f"{count_of(self.files, 'file')}, {count_of(self.symbols, 'symbol')}"
        notes = [size if self.updated_at else "", self.error and f"failed: {self.error}"]
        return [self.name, self.path, self.state, "; ".join(filter(None, notes))]


class PublishedRow(Model):
    # `NAME@COMMIT`, which is fit for a `repo` argument.
    repo: str
    id: str
    name: str
    commit: str
    committed_at: datetime
    # Whether this machine has fetched it.
    is_cached: bool
    # The registered clone that is searched in its place.
    clone: str | None

    def cells(self) -> list[str]:
        state = f"registered as {self.clone}" if self.clone else "cached" * self.is_cached
        return [self.repo, f"{self.committed_at:%Y-%m-%d}", state]


class ListReposResult(Page):
    repos: list[RepositoryRow]
    # If they were asked for, these are the rows.
    published: list[PublishedRow] | None = None

    def lines(self) -> Iterator[Line]:
        rows = self.repos if self.published is None else self.published
        yield from columns([row.cells() for row in rows])
        which = "registered" if self.published is None else "published"
        yield from self.footer(len(rows), f"{which} repositories")


class ListRepos(Request[ListReposResult], Paging):
    published: bool = Field(default=False, description="List those in shared_index instead.")


@operation("repos", "repositories")
def list_repos(scope: RequestScope, request: ListRepos) -> ListReposResult:
    """List the registered repositories, which are the ones that a `repo` argument may name."""
    if request.published:
        return _list_published(scope, request)
    known = scope.registered.all()
    rows = [describe(scope, registration) for registration in request.page(known)]
    return ListReposResult(repos=rows, **request.page_facts(len(known)))


def _list_published(scope: RequestScope, request: ListRepos) -> ListReposResult:
    # Imported here, so that it costs nothing to those who use no store.
    from symscout.multirepo.published.shared_repositories import SharedRepositories

    shared = SharedRepositories(scope)
    if not request.offset:
        shared.refresh()
    if problem := shared.directory.problem:
        scope.warn(f"{problem} This is what it had when it last answered.")
    every = shared.directory.repositories
    rows = [
        PublishedRow(
            repo=str(shared.label_of(each)),
            id=each.id,
            name=each.name,
            commit=each.commit,
            committed_at=datetime.fromtimestamp(
                min(each.publication.committed_at, _LAST_TIME), UTC
            ),
            is_cached=shared.is_cached(each),
            clone=str(clone.root) if (clone := shared.clones.get(each.id)) else None,
        )
        for each in request.page(every)
    ]
    return ListReposResult(repos=[], published=rows, **request.page_facts(len(every)))


def describe(scope: RequestScope, registration: Registration) -> RepositoryRow:
    """Describe a repository as of its last update. Listing opens and refreshes nothing."""
    store = scope.registered.store_of(registration)
    open_repo = scope.repository_cache.get(registration.root)
    jobs = scope.repository_cache.jobs
    # Asked before the totals are read, so that `indexed` never goes with those from before a job.
    is_indexing = bool(open_repo and open_repo.running_job) or any(
        job.root == registration.root and job.kind.is_indexing for job in jobs.running()
    )
    totals = store.totals()
    state: State = "not indexed"
    if not registration.root.is_dir():
        state = "missing"
    elif is_indexing:
        state = "indexing"
    elif totals:
        state = "indexed"
    return RepositoryRow(
        id=registration.id,
        name=registration.name,
        path=str(registration.root),
        state=state,
        files=totals.files if totals else 0,
        symbols=totals.symbols if totals else 0,
        size_bytes=store.size_in_bytes(),
        updated_at=datetime.fromtimestamp(totals.updated_at, UTC) if totals else None,
        error=next((job.error for job in jobs.failures() if job.root == registration.root), ""),
    )
