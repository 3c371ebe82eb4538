"""Locks between processes, which the system releases when their holder dies."""

from collections.abc import Iterator
from contextlib import contextmanager, suppress

from filelock import BaseFileLock, Timeout

from symscout.core.deadline import Deadline


@contextmanager
def holding(lock: BaseFileLock, deadline: Deadline) -> Iterator[None]:
    while not lock.is_locked:
        deadline.check()
        with suppress(Timeout):
            lock.acquire(timeout=0.1, poll_interval=0.02)
    try:
        yield
    finally:
        lock.release()
