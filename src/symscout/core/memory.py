"""Two ways to spend less time on memory when working in bulk."""

import gc
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import TypeVar

K = TypeVar("K")
V = TypeVar("V")


class Memo(dict[K, V]):
    """A function's results. A hit costs half of one in `lru_cache`; when full, it starts again."""

    def __init__(self, compute: Callable[[K], V], most: int = 1 << 17) -> None:
        self._compute = compute
        self._most = most

    def __missing__(self, key: K) -> V:
        if len(self) >= self._most:
            self.clear()
        value = self[key] = self._compute(key)
        return value


@contextmanager
def without_collection() -> Iterator[None]:
    """Where millions of small objects are made, tracing them again and again doubles the time."""
    was_enabled = gc.isenabled()
    gc.disable()
    try:
        yield
    finally:
        if was_enabled:
            gc.enable()
