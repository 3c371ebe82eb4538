"""Wait for a lock, but no longer than a deadline allows."""

import threading
from collections.abc import Iterator
from contextlib import contextmanager, suppress

from filelock import BaseFileLock, Timeout

from symscout.core.deadline import Deadline


@contextmanager
def holding(lock: BaseFileLock, deadline: Deadline) -> Iterator[None]:
    """A lock between processes, which the system releases when its holder dies."""
    while not lock.is_locked:
        deadline.check()
        with suppress(Timeout):
            lock.acquire(timeout=0.1, poll_interval=0.02)
    try:
        yield
    finally:
        lock.release()


@contextmanager
def holding_mutex(mutex: threading.Lock, deadline: Deadline) -> Iterator[None]:
    while not mutex.acquire(timeout=0.05):
        deadline.check()
    try:
        yield
    finally:
        mutex.release()
