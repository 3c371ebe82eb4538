"""Answer each question once, though questions may lead back to one another."""

from collections.abc import Callable, Hashable
from itertools import islice
from typing import Any, TypeVar

T = TypeVar("T")

_NO_CYCLE = 1 << 30


class CycleSafeMemo:
    """What is learnt while an outer question is cut short holds only until that one is answered.

    It is kept that long, or a web of modules that include one another would take factorial time.
    """

    def __init__(self) -> None:
        self._settled: dict[Hashable, Any] = {}
        # Each with its depth.
        self._open: dict[Hashable, int] = {}
        # Each with the depth of the outermost open question that it rests on.
        self._provisional: dict[Hashable, tuple[Any, int]] = {}
        self._cut = _NO_CYCLE

    @property
    def is_cut_short(self) -> bool:
        """Whether the question in hand has run into an open one."""
        return self._cut != _NO_CYCLE

    def answer(self, key: Hashable, compute: Callable[[], T], on_cycle: T) -> T:
        """A question that leads back to itself gets `meanwhile` there."""
        known: T
        if key in self._settled:
            known = self._settled[key]
        elif key in self._open:
            known, self._cut = on_cycle, min(self._cut, self._open[key])
        elif key in self._provisional:
            known, cut = self._provisional[key]
            self._cut = min(self._cut, cut)
        else:
            known = self._work_out(key, compute)
        return known

    def _work_out(self, key: Hashable, compute: Callable[[], T]) -> T:
        depth = self._open[key] = len(self._open)
        outer_cut, self._cut, before = self._cut, _NO_CYCLE, len(self._provisional)
        try:
            answer = compute()
        finally:
            del self._open[key]
            cut = self._cut if self._cut < depth else _NO_CYCLE
            self._cut = min(outer_cut, cut)
            self._revise(len(self._provisional) - before, cut)
        if cut == _NO_CYCLE:
            self._settled[key] = answer
        else:
            self._provisional[key] = answer, cut
        return answer

    def _revise(self, count: int, cut: int) -> None:
        """The latest answers rested on a question that has ended, and now on what it rests on."""
        for key in list(islice(reversed(self._provisional), count)) if count else ():
            if cut == _NO_CYCLE:
                del self._provisional[key]
            else:
                self._provisional[key] = self._provisional[key][0], cut
