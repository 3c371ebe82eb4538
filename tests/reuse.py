"""Let repositories share a parser process, as starting one would take most of each test.

A worker keeps nothing of the files that it has parsed. One that was started with another import
path, as the tests that sabotage workers arrange, is never handed to an ordinary test.
"""

import sys
import threading
from contextlib import contextmanager

import pytest

from symscout.indexer import pool
from symscout.system.processes import import_path

_MOST_IDLE = 3


@contextmanager
def workers_reused():
    idle, lock = [], threading.Lock()
    start, shrink, call = pool._Parser.started, pool.ParserPool.shrink, pool.ParserPool.call

    def started(worker, root):
        if not worker.is_running:
            worker.recipe = sys.executable, import_path(root)
            with lock:
                if spare := next((each for each in idle if each.recipe == worker.recipe), None):
                    idle.remove(spare)
                    worker._process = spare._process
        return start(worker, root)

    def rested(workers):
        shrink(workers)
        with lock:
            if workers._workers[0].is_running:
                idle.insert(0, workers._workers[0])
                workers._workers[0] = pool._Parser()
            if len(idle) > _MOST_IDLE:
                idle.pop().stop()

    def called(workers, task, root):
        try:
            return call(workers, task, root)
        finally:
            rested(workers)

    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(pool._Parser, "started", started)
        patch.setattr(pool.ParserPool, "shrink", rested)
        patch.setattr(pool.ParserPool, "call", called)
        # A test that wants more workers sets `workers`.
        patch.setattr(pool, "usable_cores", lambda: 1)
        yield
    for worker in idle:
        worker.stop()
