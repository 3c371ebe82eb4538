"""A cache for recursive computations whose keys may form cycles."""

from collections.abc import Callable, Hashable
from itertools import islice
from typing import Any, Final, TypeVar

T = TypeVar("T")

_NO_CYCLE: Final = 1 << 30
# Compiled code has no limit of its own but the stack's end. Uncompiled, this many levels stay
# within Python's limit, so both forms give up at the same point.
_MOST_DEPTH: Final = 120


class CycleSafeMemo:
    """Computes each key once, and gives a fallback value where a key depends on itself.

    A result that used a fallback is provisional: it is kept only until the outer computation ends.
    Without that, modules that include one another would take factorial time.
    """

    def __init__(self) -> None:
        self._final: dict[Hashable, Any] = {}
        # The computations in progress, each with its depth.
        self._in_progress: dict[Hashable, int] = {}
        # Each result, with the depth of the outermost computation that it depends on.
        self._provisional: dict[Hashable, tuple[Any, int]] = {}
        self._cycle_depth = _NO_CYCLE
        self._depth = 0

    def clear(self) -> None:
        self._final = {}

    def descend(self) -> None:
        """Count a level of recursion, until `ascend`. Every path that can recur passes here."""
        if self._depth >= _MOST_DEPTH:
            raise RecursionError("a look-up went too deep")
        self._depth += 1

    def ascend(self) -> None:
        self._depth -= 1

    @property
    def is_provisional(self) -> bool:
        """Whether the current computation has met a cycle, so that its result is provisional."""
        return self._cycle_depth != _NO_CYCLE

    def known(self, key: Hashable) -> Any:
        """A final result, or None. Asking this first spares making a function for `answer`."""
        return self._final.get(key)

    def answer(self, key: Hashable, compute: Callable[[], T], on_cycle: T) -> T:
        """The result for a key. If its computation asks for the same key, it gets `on_cycle`."""
        known: T
        if key in self._final:
            known = self._final[key]
        elif key in self._in_progress:
            known, self._cycle_depth = on_cycle, min(self._cycle_depth, self._in_progress[key])
        elif key in self._provisional:
            known, cycle_depth = self._provisional[key]
            self._cycle_depth = min(self._cycle_depth, cycle_depth)
        else:
            known = self._compute(key, compute)
        return known

    def _compute(self, key: Hashable, compute: Callable[[], T]) -> T:
        self.descend()
        depth = self._in_progress[key] = len(self._in_progress)
        outer_depth, self._cycle_depth = self._cycle_depth, _NO_CYCLE
        before = len(self._provisional)
        try:
            answer = compute()
        finally:
            self.ascend()
            del self._in_progress[key]
            cycle_depth = self._cycle_depth if self._cycle_depth < depth else _NO_CYCLE
            self._cycle_depth = min(outer_depth, cycle_depth)
            self._revise(len(self._provisional) - before, cycle_depth)
        if cycle_depth == _NO_CYCLE:
            self._final[key] = answer
        else:
            self._provisional[key] = answer, cycle_depth
        return answer

    def _revise(self, count: int, cycle_depth: int) -> None:
        """Drop the results that depended on a finished computation, or give them its dependency."""
        for key in list(islice(reversed(self._provisional), count)) if count else ():
            if cycle_depth == _NO_CYCLE:
                del self._provisional[key]
            else:
                self._provisional[key] = self._provisional[key][0], cycle_depth
