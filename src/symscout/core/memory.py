"""Helpers for caching results, and for sparing the garbage collector."""

import gc
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import wraps
from typing import ParamSpec, TypeVar, cast
from weakref import WeakKeyDictionary, WeakMethod

P = ParamSpec("P")
K = TypeVar("K")
V = TypeVar("V")

_MANY_OBJECTS = 200_000


class Memo(dict[K, V]):
    """A cache of a function's results, twice as fast as `lru_cache`. It is emptied when full."""

    def __init__(self, compute: Callable[[K], V], most: int = 1 << 17) -> None:
        self._compute = compute
        self._most = most

    def __missing__(self, key: K) -> V:
        if len(self) >= self._most:
            self.clear()
        value = self[key] = self._compute(key)
        return value


def once_for_each(compute: Callable[[K], V]) -> Callable[[K], V]:
    """Cache a result for as long as its argument lives.

    The result may refer to the argument only through a weak proxy.
    """
    known: WeakKeyDictionary[K, V] = WeakKeyDictionary()

    @wraps(compute)
    def recall(owner: K) -> V:
        if owner not in known:
            known[owner] = compute(owner)
        return known[owner]

    return recall


def weakly(method: Callable[P, V]) -> Callable[P, V]:
    """A method that does not keep its object alive, so that the object's parts may hold it."""
    reference = WeakMethod(method)
    return lambda *args, **keywords: cast(Callable[P, V], reference())(*args, **keywords)


@contextmanager
def without_collection() -> Iterator[None]:
    """Pause the garbage collector, which doubles the time to make millions of small objects."""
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
