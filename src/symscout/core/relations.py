"""Group pairs by their first item, and follow a relation as far as it goes."""

from collections.abc import Callable, Iterable
from typing import TypeVar

K = TypeVar("K")
V = TypeVar("V")


def grouped(pairs: Iterable[tuple[K, V]]) -> dict[K, list[V]]:
    """The values of each key. Keys and values keep their order."""
    groups: dict[K, list[V]] = {}
    for key, value in pairs:
        groups.setdefault(key, []).append(value)
    return groups


def breadth_first(start: K, step: Callable[[K], Iterable[K]]) -> list[K]:
    """The start itself, then all that any number of steps lead to, nearest first."""
    found, seen = [start], {start}
    for each in found:
        fresh = [other for other in dict.fromkeys(step(each)) if other not in seen]
        found += fresh
        seen.update(fresh)
    return found


def consecutive_runs(numbers: Iterable[int]) -> list[list[int]]:
    """Sorted numbers, split at each gap."""
    runs: list[list[int]] = []
    for number in numbers:
        if not runs or number != runs[-1][-1] + 1:
            runs.append([])
        runs[-1].append(number)
    return runs
