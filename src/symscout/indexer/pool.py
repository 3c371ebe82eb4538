"""Worker processes, so that parsing uses every core and no file can hang or crash the caller.

`multiprocessing` would import the user's script again in each worker, and cannot say which job
killed one.
"""

import math
import os
import pickle
import queue
import subprocess
import sys
import threading
from collections import deque
from collections.abc import Callable, Generator, Sequence
from concurrent.futures import Future
from contextlib import suppress
from dataclasses import replace
from pathlib import Path
from typing import IO, TypeVar

from symscout.core.deadline import Deadline
from symscout.core.errors import ErrorCode, SymscoutError
from symscout.indexer.analysis import TIMED_OUT, Analysis, Job, analyse, embed

T = TypeVar("T")

_BATCH = 8
# Fewer files than this do not repay the start of another worker.
_JOBS_PER_WORKER = 24
_TEXTS_PER_WORKER = 4000
_MOST_WORKERS = 16
_MOST_WAITING = 64
_LOST = (EOFError, OSError, pickle.UnpicklingError)


class _Worker:
    def __init__(self) -> None:
        self._process: subprocess.Popen[bytes] | None = None
        self._vectors: Future[bytes] | None = None

    @property
    def is_embedding(self) -> bool:
        return self._vectors is not None and not self._vectors.done()

    def run(self, jobs: list[Job]) -> Generator[Analysis, None, None]:
        waiting = deque(jobs)
        retried = set()
        while waiting:
            try:
                replies = self._ask(jobs[0].root, analyse, list(waiting))
                while waiting:
                    analysis = pickle.load(replies)
                    waiting.popleft()
                    yield analysis
            except _LOST:
                status = self.stop()
                # A worker may be killed from outside, so one death does not convict the file.
                if status == TIMED_OUT or waiting[0].path in retried:
                    waiting[0] = _as_plain_text(waiting[0], status)
                retried.add(waiting[0].path)

    def embed(self, root: Path, texts: list[str]) -> "Future[bytes]":
        """Returns once the worker has the texts. If it dies, the result is empty."""
        vectors = self._vectors = Future[bytes]()

        def receive(replies: IO[bytes]) -> None:
            try:
                vectors.set_result(pickle.load(replies))
            except (*_LOST, ValueError):
                vectors.set_result(b"")

        try:
            replies = self._ask(root, embed, [texts])
        except _LOST:
            vectors.set_result(b"")
        else:
            threading.Thread(target=receive, args=(replies,), daemon=True).start()
        return vectors

    def _ask(self, root: Path, task: Callable[[T], object], items: list[T]) -> IO[bytes]:
        """Send work, and give the stream on which its results will come."""
        process = self._started(root)
        assert process.stdin
        assert process.stdout
        pickle.dump((task, items), process.stdin)
        process.stdin.flush()
        return process.stdout

    def _started(self, root: Path) -> "subprocess.Popen[bytes]":
        if self._process is None or self._process.poll() is not None:
            self.stop()
            environment = os.environ | {
                "PYTHONPATH": _import_path(root),
                "OPENBLAS_NUM_THREADS": "1",
                "TOKENIZERS_PARALLELISM": "false",
            }
            try:
                # -P: the current folder may be the repository, whose code must never be imported.
                self._process = process = subprocess.Popen(
                    [sys.executable, "-P", "-m", "symscout.indexer.worker"],
                    stdin=subprocess.PIPE,
                    stdout=subprocess.PIPE,
                    env=environment,
                )
                assert process.stdout
                pickle.load(process.stdout)
            except _LOST as error:
                self.stop()
                message = f"A parser process did not start: {error}."
                raise SymscoutError(ErrorCode.INTERNAL, message) from None
        return self._process

    def stop(self) -> int:
        """End the process, and give its exit status."""
        process, self._process = self._process, None
        if process is None:
            return 0
        with suppress(OSError), process:
            process.kill()
        return process.wait()


def _import_path(root: Path) -> str:
    """Ours, less the repository's folders. Python itself finds an environment that lies there."""
    own = Path(__file__).resolve().parents[2]
    folders = (Path(entry).resolve() for entry in sys.path if entry)
    return os.pathsep.join(str(f) for f in folders if f == own or not f.is_relative_to(root))


def _as_plain_text(job: Job, status: int) -> Job:
    if job.unparsable:
        message = f"A worker process keeps failing on {job.path} (status {status})."
        raise SymscoutError(ErrorCode.INTERNAL, message, "Add the file to exclude_patterns.")
    cause = f"took over {job.parse_seconds:g} s" if status == TIMED_OUT else "failed"
    return replace(job, unparsable=f"parsing {cause}; indexed as plain text")


class Pool:
    """Keeps one worker while at rest, so that the next edit is taken in at once."""

    def __init__(self, size: int) -> None:
        cores = len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count()
        self._workers = [_Worker() for _ in range(size or min(cores or 1, _MOST_WORKERS))]

    def run(self, jobs: Sequence[Job], deadline: Deadline) -> Generator[Analysis, None, None]:
        """Analyses in the order in which they finish. Close the generator to abandon the rest."""
        if not jobs:
            return
        batches = deque(list(jobs[i : i + _BATCH]) for i in range(0, len(jobs), _BATCH))
        results: queue.Queue[Analysis | Exception] = queue.Queue(_MOST_WAITING)
        abandoned = threading.Event()
        threads = [
            threading.Thread(target=_feed, args=(worker, batches, results, abandoned), daemon=True)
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

    def embed(self, root: Path, texts: list[str]) -> list["Future[bytes]"]:
        """Start on consecutive shares of the texts, leaving one core for the caller's own work."""
        spare = self._workers[:-1] or self._workers
        size = max(math.ceil(len(texts) / len(spare)), _TEXTS_PER_WORKER)
        shares = [texts[i : i + size] for i in range(0, len(texts), size)]
        return [worker.embed(root, share) for worker, share in zip(spare, shares, strict=False)]

    def rest(self) -> None:
        """Abandon any embedding, and keep only the first worker."""
        first, *others = self._workers
        for worker in self._workers if first.is_embedding else others:
            worker.stop()

    def close(self) -> None:
        for worker in self._workers:
            worker.stop()


def _feed(
    worker: _Worker,
    batches: deque[list[Job]],
    results: "queue.Queue[Analysis | Exception]",
    abandoned: threading.Event,
) -> None:
    try:
        while not abandoned.is_set():
            try:
                batch = batches.popleft()
            except IndexError:
                return
            for analysis in worker.run(batch):
                if abandoned.is_set():
                    worker.stop()
                    return
                results.put(analysis)
    except Exception as error:
        worker.stop()
        results.put(error)


def _next_result(results: "queue.Queue[Analysis | Exception]", deadline: Deadline) -> Analysis:
    while True:
        deadline.check()
        with suppress(queue.Empty):
            result = results.get(timeout=0.05)
            if isinstance(result, Exception):
                raise result
            return result
