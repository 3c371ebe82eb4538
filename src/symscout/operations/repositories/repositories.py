"""List the registered repositories."""

from collections.abc import Iterator
from datetime import UTC, datetime
from typing import Literal

from symscout.multirepo.request_scope import RequestScope
from symscout.operations.framework.base import Model, Page, Paging, Request
from symscout.operations.framework.registry import operation
from symscout.operations.framework.text import Line, columns, count_of
from symscout.storage.registrations import Registration

State = Literal["missing", "not indexed", "indexing", "indexed"]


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


class ListReposResult(Page):
    repos: list[RepositoryRow]

    def lines(self) -> Iterator[Line]:
        yield from columns([row.cells() for row in self.repos])
        yield from self.footer(len(self.repos), "registered repositories")


class ListRepos(Request[ListReposResult], Paging):
    pass


@operation("repos", "repositories")
def list_repos(scope: RequestScope, request: ListRepos) -> ListReposResult:
    """List the registered repositories, which are the ones that a `repo` argument may name."""
    known = scope.registered.all()
    rows = [describe(scope, registration) for registration in request.page(known)]
    return ListReposResult(repos=rows, **request.page_facts(len(known)))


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
        updated_at=datetime.fromtimestamp(int(totals.updated_at), UTC) if totals else None,
        error=next((job.error for job in jobs.failures() if job.root == registration.root), ""),
    )
