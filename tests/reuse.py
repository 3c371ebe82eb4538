"""Hand a closed repository's parser process on to the next, as starting one takes most of a test.

A worker keeps nothing of the files that it has parsed. One that was started with another import
path, as the tests that sabotage workers arrange, is never handed on to an ordinary test.
"""

import sys
from contextlib import contextmanager

import pytest

from symscout.core.processes import import_path
from symscout.indexer import pool

_MOST_IDLE = 2


@contextmanager
def workers_reused():
    idle = []
    start, close = pool._Worker.started, pool.Pool.close

    def started(worker, root):
        if not worker.is_running:
            worker.recipe = sys.executable, import_path(root)
            if spare := next((each for each in idle if each.recipe == worker.recipe), None):
                idle.remove(spare)
                worker._process = spare._process
        return start(worker, root)

    def handed_on(workers):
        if workers._workers[0].is_running:
            idle.append(workers._workers[0])
            workers._workers[0] = pool._Worker()
        while len(idle) > _MOST_IDLE:
            idle.pop(0).stop()
        close(workers)

    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(pool._Worker, "started", started)
        patch.setattr(pool.Pool, "close", handed_on)
        yield
    for worker in idle:
        worker.stop()
