"""Ways to keep results in memory, and to spend less time collecting it."""

import gc
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import wraps
from typing import TypeVar
from weakref import WeakKeyDictionary

K = TypeVar("K")
V = TypeVar("V")

_MANY_OBJECTS = 200_000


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


def once_for_each(compute: Callable[[K], V]) -> Callable[[K], V]:
    """Keep a result for as long as its argument lives. It may hold that only through a proxy."""
    known: WeakKeyDictionary[K, V] = WeakKeyDictionary()

    @wraps(compute)
    def recall(owner: K) -> V:
        if owner not in known:
            known[owner] = compute(owner)
        return known[owner]

    return recall


@contextmanager
def without_collection() -> Iterator[None]:
    """Where millions of small objects are made, tracing them again and again doubles the time."""
    was_enabled = gc.isenabled()
    gc.disable()
    try:
        yield
    finally:
        if was_enabled:
            if gc.get_count()[0] > _MANY_OBJECTS and not gc.get_freeze_count():
                # This puts them in the oldest generation, which saves tracing them on the way.
                gc.freeze()
                gc.unfreeze()
            gc.enable()
