"""A pool of parser processes, so that parsing uses every core and no file can crash the caller."""

import queue
import threading
from collections import deque
from collections.abc import Callable, Generator, Iterator, Sequence
from concurrent.futures import Future, ThreadPoolExecutor
from contextlib import contextmanager, suppress
from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import TypeVar

from symscout.core.deadline import Deadline
from symscout.core.errors import ErrorCode, SymscoutError
from symscout.indexer.analysis import Job
from symscout.indexer.retries import CRASHED, timed_out
from symscout.indexer.worker_pool import WorkerPool
from symscout.system.heap import release_freed_memory
from symscout.system.processes import usable_cores
from symscout.system.time_limit import TIMED_OUT
from symscout.system.worker_process import WorkerDiedError, WorkerProcess

T = TypeVar("T")

_BATCH = 8
# Fewer files than this do not repay the start of another worker.
_JOBS_PER_WORKER = 24
_MOST_WORKERS = 16
_MOST_WAITING = 32
_ENVIRONMENT = {"TOKENIZERS_PARALLELISM": "false"}


class _Parser:
    """One place in the pool. Its process starts when needed, and is replaced if it dies."""

    def __init__(self) -> None:
        self._process: WorkerProcess | None = None
        self._starting: threading.Thread | None = None
        self.is_cold = True

    def start_ahead(self, task: Callable[[], object], root: Path) -> None:
        def start() -> None:
            # Whoever needs the process will start another, and report any failure.
            with suppress(WorkerDiedError):
                process = WorkerProcess(root, _ENVIRONMENT)
                process.call(task)
                self._process = process

        self._starting, self.is_cold = threading.Thread(target=start, daemon=True), False
        self._starting.start()

    def _await_start(self) -> None:
        if self._starting:
            self._starting.join()

    @property
    def is_running(self) -> bool:
        return self._process is not None

    def run(self, task: Callable[[Job], T], jobs: list[Job]) -> Generator[T, None, None]:
        waiting = deque(jobs)
        retried = set()
        while waiting:
            process = self.started(jobs[0].root)
            try:
                for result in process.run([partial(task, job) for job in waiting]):
                    waiting.popleft()
                    yield result
            except WorkerDiedError as death:
                # If embedding was at fault, that must not cost a file its symbols.
                waiting = deque(replace(job, embeds=False) for job in waiting)
                # A worker may be killed from outside, so one death is not blamed on the file.
                if death.status == TIMED_OUT or waiting[0].path in retried:
                    waiting[0] = _as_plain_text(waiting[0], death.status)
                retried.add(waiting[0].path)

    def call(self, task: Callable[[], T]) -> T | None:
        """None if the process has died, or is stopped meanwhile."""
        if process := self._process:
            with suppress(WorkerDiedError):
                return process.call(task)
            self.stop()
        return None

    def started(self, root: Path) -> WorkerProcess:
        self._await_start()
        self.is_cold = False
        if self._process is None or not self._process.is_running:
            self.stop()
            try:
                self._process = WorkerProcess(root, _ENVIRONMENT)
            except WorkerDiedError as error:
                message = f"A parser process did not start: {error}."
                raise SymscoutError(ErrorCode.INTERNAL, message) from None
        return self._process

    def stop(self) -> None:
        self._await_start()
        process, self._process = self._process, None
        if process:
            process.stop()


def _as_plain_text(job: Job, status: int | None) -> Job:
    if job.unparsable:
        message = f"A worker process keeps failing on {job.path} (status {status})."
        raise SymscoutError(ErrorCode.INTERNAL, message, "Add the file to exclude_patterns.")
    problem = timed_out(job.parse_seconds) if status == TIMED_OUT else CRASHED
    return replace(job, unparsable=problem)


class _IdleWorkers(WorkerPool):
    def __init__(self, workers: list[_Parser], threads: ThreadPoolExecutor) -> None:
        self._workers = workers
        self._threads = threads
        self._idle = deque(workers)

    @property
    def count(self) -> int:
        return len(self._workers)

    def submit(self, task: Callable[[], T]) -> Future[T | None]:
        return self._threads.submit(self._call, task)

    def _call(self, task: Callable[[], T]) -> T | None:
        # There are as many threads as workers, so one is idle unless there are none.
        if not self._workers:
            return None
        worker = self._idle.pop()
        try:
            return worker.call(task)
        finally:
            self._idle.append(worker)


class ParserPool:
    """Keeps one worker between updates, so that the next edit is taken in at once."""

    def __init__(self, size: int) -> None:
        self._workers = [_Parser() for _ in range(size or min(usable_cores(), _MOST_WORKERS))]

    def run(
        self, task: Callable[[Job], T], jobs: Sequence[Job], deadline: Deadline
    ) -> Generator[T, None, None]:
        """Results in the order in which they finish. Close the generator to abandon the rest."""
        if not jobs:
            return
        batches = deque(list(jobs[i : i + _BATCH]) for i in range(0, len(jobs), _BATCH))
        results: queue.Queue[T | Exception] = queue.Queue(_MOST_WAITING)
        abandoned = threading.Event()
        threads = [
            threading.Thread(
                target=_feed, args=(worker, task, batches, results, abandoned), daemon=True
            )
            for worker in self._workers[: 1 + len(jobs) // _JOBS_PER_WORKER]
        ]
        for thread in threads:
            thread.start()
        try:
            for _ in jobs:
                yield _next_result(results, deadline)
        finally:
            abandoned.set()
            for thread in threads:
                while thread.is_alive():
                    with suppress(queue.Empty):
                        results.get_nowait()
                    thread.join(0.005)

    @property
    def is_cold(self) -> bool:
        """Whether no worker has been started yet."""
        return self._workers[0].is_cold

    def start_ahead(self, task: Callable[[], object], root: Path) -> None:
        """Start a worker and run a task in it, without waiting for either."""
        self._workers[0].start_ahead(task, root)

    def call(self, task: Callable[[], T], root: Path) -> T | None:
        """None if it killed the worker."""
        self._workers[0].started(root)
        return self._workers[0].call(task)

    @contextmanager
    def idle_workers(self) -> Iterator[WorkerPool]:
        """The running workers, less one core for the caller. It must wait for what it submits."""
        if len(self._workers) > 1:
            # It would hold its memory, and do nothing more in this update.
            self._workers[-1].stop()
        idle = [worker for worker in self._workers if worker.is_running]
        with ThreadPoolExecutor(len(idle) or 1) as threads:
            try:
                yield _IdleWorkers(idle, threads)
            except BaseException:
                for worker in idle:
                    worker.stop()
                raise

    def release_memory(self) -> None:
        """A worker would otherwise stay as large as its largest task made it."""
        for worker in self._workers:
            worker.call(release_freed_memory)

    def shrink(self) -> None:
        for worker in self._workers[1:]:
            worker.stop()

    def close(self) -> None:
        for worker in self._workers:
            worker.stop()


def _feed(
    worker: _Parser,
    task: Callable[[Job], T],
    batches: deque[list[Job]],
    results: "queue.Queue[T | Exception]",
    abandoned: threading.Event,
) -> None:
    try:
        while not abandoned.is_set():
            try:
                batch = batches.popleft()
            except IndexError:
                return
            for result in worker.run(task, batch):
                if abandoned.is_set():
                    worker.stop()
                    return
                results.put(result)
    except Exception as error:
        worker.stop()
        results.put(error)


def _next_result(results: "queue.Queue[T | Exception]", deadline: Deadline) -> T:
    while True:
        deadline.check()
        with suppress(queue.Empty):
            result = results.get(timeout=0.05)
            if isinstance(result, Exception):
                raise result
            return result
