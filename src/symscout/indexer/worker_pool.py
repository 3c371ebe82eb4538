"""The interface through which resolution uses idle parser processes."""

from collections.abc import Callable
from concurrent.futures import Future, wait
from typing import Protocol, TypeVar

from symscout.core.deadline import Deadline

T = TypeVar("T")


class WorkerPool(Protocol):
    @property
    def count(self) -> int: ...

    def submit(self, task: Callable[[], T]) -> Future[T | None]:
        """Tasks are pickled, and start in turn. The result is None if its process dies."""


def result_of(future: Future[T], deadline: Deadline) -> T:
    while wait([future], timeout=0.05).not_done:
        deadline.check()
    return future.result()
