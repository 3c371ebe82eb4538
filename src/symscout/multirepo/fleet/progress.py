"""How far each running task has come, which it tells an actor that the driver reads."""

import time
from typing import Any, NamedTuple

_REPORT_SECONDS = 2


class Stage(NamedTuple):
    label: str
    done: int = 0
    total: int = 0


class Progress:
    def __init__(self) -> None:
        self._stages: dict[str, Stage] = {}

    def report(self, name: str, stage: Stage) -> None:
        self._stages[name] = stage

    def stages(self, names: list[str]) -> dict[str, Stage]:
        return {name: self._stages[name] for name in names if name in self._stages}


class Reporter:
    """A task's listener. It never waits for the actor, whose loss therefore costs no work."""

    def __init__(self, progress: Any, name: str) -> None:
        self._progress, self._name = progress, name
        self._label, self._reported_at = "", 0.0

    def __call__(self, done: int, total: int, label: str = "Indexing") -> None:
        is_due = time.monotonic() - self._reported_at > _REPORT_SECONDS
        if is_due or label != self._label or done == total:
            self._label, self._reported_at = label, time.monotonic()
            self._progress.report.remote(self._name, Stage(label, done, total))
