"""Let repositories share a parser process, as starting one would take most of each test.

A worker keeps nothing of the files that it has parsed. One that was started with another import
path, as the tests that break workers arrange, is never handed to an ordinary test.
"""

import sys
import threading
import time
from contextlib import contextmanager
from functools import partial
from pathlib import Path

import pytest

from symscout.indexer import pool
from symscout.system.processes import import_path
from tests.support import MEASURES_COVERAGE

_MOST_IDLE = 4


@contextmanager
def workers_reused():
    idle, lock = [], threading.Lock()
    start, shrink, call = pool._Parser.started, pool.ParserPool.shrink, pool.ParserPool.call

    def started(worker, root):
        worker._await_start()
        if not worker.is_running:
            worker.command, worker.started_at = (sys.executable, import_path(root)), time.time()
            with lock:
                if fitting := [each for each in idle if each.command == worker.command]:
                    # The oldest has compiled the most queries.
                    oldest = min(fitting, key=lambda each: each.started_at)
                    idle.remove(oldest)
                    worker._process, worker.started_at = oldest._process, oldest.started_at
        return start(worker, root)

    def release(workers):
        shrink(workers)
        with lock:
            # One that was started ahead has no command, and stays with its pool.
            if workers._workers[0].is_running and hasattr(workers._workers[0], "command"):
                idle.insert(0, workers._workers[0])
                workers._workers[0] = pool._Parser()
            if len(idle) > _MOST_IDLE:
                _stop(idle.pop())

    def called(workers, task, root):
        try:
            return call(workers, task, root)
        finally:
            release(workers)

    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(pool._Parser, "started", started)
        patch.setattr(pool.ParserPool, "shrink", release)
        patch.setattr(pool.ParserPool, "call", called)
        # A test that wants more workers sets `workers`.
        patch.setattr(pool, "usable_cores", lambda: 1)
        yield
    for worker in idle:
        _stop(worker)


def in_parser(function, *arguments):
    """Call a function of `languages` in the shared process, which has compiled its queries."""
    return pool.ParserPool(1).call(partial(function, *arguments), Path("/no-repository"))


def _stop(worker):
    if MEASURES_COVERAGE:
        worker.call(partial(exec, "import coverage; coverage.Coverage.current().save()", {}))
    worker.stop()
