"""Share one request's work among the cores. It pays where native code releases the GIL."""

from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from functools import cache
from typing import TypeVar

from symscout.system.processes import usable_cores

T = TypeVar("T")

_pool = ThreadPoolExecutor(usable_cores(), "overlap")


def overlapped(work: Callable[[], T]) -> Callable[[], T]:
    """Start the work on another thread, and give a function that waits for its result.

    Work that no thread has taken up is done by the one that waits, so a busy pool delays nobody.
    """
    future = _pool.submit(work)
    return cache(lambda: work() if future.cancel() else future.result())
