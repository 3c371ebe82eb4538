"""Drive a run: for each repository, ask for its commit, and index it unless that is published."""

import secrets
import time
from collections import deque
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager, suppress
from typing import Any, Protocol

import ray

from symscout.core.deadline import Deadline
from symscout.core.errors import SymscoutError
from symscout.core.relations import grouped
from symscout.core.settings import Settings
from symscout.multirepo.fleet.cloning import remote_commit
from symscout.multirepo.fleet.embedding import count_of_resource
from symscout.multirepo.fleet.failures import RETRIES, cause_of
from symscout.multirepo.fleet.job import Job
from symscout.multirepo.fleet.nodes import check_nodes, on_node
from symscout.multirepo.fleet.outcomes import Outcome
from symscout.multirepo.fleet.progress import Progress, Stage
from symscout.multirepo.fleet.sources import Source
from symscout.multirepo.fleet.tasks import index_repository
from symscout.multirepo.publishing.publish import Published, already_published
from symscout.sharing.errors import StoreError
from symscout.sharing.object_store import ObjectStore
from symscout.sharing.publications import publications

_POLL_SECONDS = 0.5
_STATUS_SECONDS = 15

_remote_commit = ray.remote(num_cpus=1, max_retries=RETRIES)(remote_commit)
_index_repository = ray.remote(num_cpus=1, max_retries=RETRIES)(index_repository)
_Progress = ray.remote(num_cpus=0, max_restarts=-1)(Progress)


class Observer(Protocol):
    def finished(self, outcome: Outcome) -> None: ...

    def running(self, stages: Mapping[str, Stage], cores: int) -> None:
        """Called now and then, with how far each repository has come."""


def index_all(
    sources: Sequence[Source],
    store: ObjectStore,
    settings: Settings,
    observer: Observer,
    *,
    is_local: bool,
) -> list[Outcome]:
    """The outcomes are in the order of the sources. Ray must be connected."""
    with _marked(store) as marker:
        job = Job.of(store, marker, settings, is_local=is_local)
        check_nodes(job, store.deadline)
        outcomes = {}
        for outcome in _Run(job, store, settings, observer).outcomes(sources):
            outcomes[outcome.repository] = outcome
            observer.finished(outcome)
    return [outcomes[source.label] for source in sources]


@contextmanager
def _marked(store: ObjectStore) -> Iterator[str]:
    marker = f"runs/{secrets.token_hex(8)}"
    store.write(marker, b"\n")
    try:
        yield marker
    finally:
        # The run's own time may be up.
        store.deadline = Deadline()
        with suppress(SymscoutError):
            store.delete([marker])


class _Run:
    def __init__(
        self, job: Job, store: ObjectStore, settings: Settings, observer: Observer
    ) -> None:
        self._job, self._store, self._settings, self._observer = job, store, settings, observer
        whole = (each for each in publications(store) if each.is_of_folder(""))
        self._by_commit = grouped((each.commit, each) for each in whole)
        here = on_node(ray.get_runtime_context().get_node_id())
        self._progress = _Progress.options(scheduling_strategy=here).remote()
        self._running: dict[Any, Source] = {}
        self._shown_at = time.monotonic()

    def outcomes(self, sources: Sequence[Source]) -> Iterator[Outcome]:
        remaining = deque(sources)
        while remaining or self._running:
            self._store.deadline.check()
            # A task that waits for its vectors gives up its core, but not its memory and disk. So
            # Ray gets only as many as it has cores, and one more for an autoscaler to see.
            cores = count_of_resource("CPU")
            while remaining and len(self._running) <= cores:
                source = remaining.popleft()
                self._running[_remote_commit.remote(source)] = source
            for task in ray.wait(list(self._running), timeout=_POLL_SECONDS)[0]:
                if outcome := self._next_step(self._running.pop(task), task):
                    yield outcome
            self._show_status(cores)

    def _next_step(self, source: Source, task: Any) -> Outcome | None:
        try:
            result: Published | str = ray.get(task)
        except ray.exceptions.RayError as error:
            return Outcome.failure(source, source.without_secrets(cause_of(error)))
        if isinstance(result, Published):
            return Outcome.of(source, result)
        # If the store fails here, the task asks it again, and reports that.
        with suppress(StoreError):
            same = self._by_commit.get(result, [])
            if published := already_published(self._store, same, result, self._settings):
                return Outcome.of(source, published)
        self._running[_index_repository.remote(self._job, source, self._progress)] = source
        return None

    def _show_status(self, cores: int) -> None:
        if self._running and time.monotonic() - self._shown_at > _STATUS_SECONDS:
            self._shown_at = time.monotonic()
            names = [source.name for source in self._running.values()]
            with suppress(ray.exceptions.RayError):
                stages = ray.get(self._progress.stages.remote(names), timeout=_POLL_SECONDS * 4)
                self._observer.running(stages, cores)
