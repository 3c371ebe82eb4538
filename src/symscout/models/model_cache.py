"""The models that a process has loaded. Repositories share them, one call at a time."""

import logging
import threading
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager, nullcontext
from typing import Any, Generic, TypeVar

from symscout.core.deadline import Deadline
from symscout.core.errors import SymscoutError
from symscout.models.default_model import NotDownloadedError
from symscout.models.interface import ModelChoice, model_unavailable

M = TypeVar("M")

_log = logging.getLogger(__name__)
# The user may have mended the cause by then.
_RETRY_SECONDS = 30


class ModelLease(Generic[M]):
    """A model that is loading, has loaded or has failed to. Loading has a thread of its own."""

    def __init__(self, load: Callable[[ModelChoice], M], choice: ModelChoice) -> None:
        self.choice = choice
        self._started_at = time.monotonic()
        self.model: M | None = None
        self.failure: SymscoutError | None = None
        self._failed_at = 0.0
        self._turn = threading.Lock()
        self._in_line = threading.Lock()
        self._loading = threading.Thread(target=self._load, args=(load, choice), daemon=True)
        self._loading.start()

    def _load(self, load: Callable[[ModelChoice], M], choice: ModelChoice) -> None:
        try:
            self.model = load(choice)
        except Exception as error:
            self._failed_at, self.failure = time.monotonic(), _as_failure(error, choice.model)
            _log.info("A model did not load: %s", self.failure)

    @property
    def is_loading(self) -> bool:
        return self._loading.is_alive()

    @property
    def is_retry_due(self) -> bool:
        if isinstance(self.failure, NotDownloadedError):
            # `default_model` keeps the time itself, for the next try may be another process's.
            return True
        return self.failure is not None and time.monotonic() - self._failed_at > _RETRY_SECONDS

    @property
    def age(self) -> float:
        return time.monotonic() - self._started_at

    def join(self, seconds: float) -> None:
        self._loading.join(seconds)

    def wait(self, deadline: Deadline) -> M:
        while self.is_loading:
            deadline.check()
            self.join(0.05)
        if self.model is None:
            assert self.failure
            raise self.failure
        return self.model

    @contextmanager
    def use(self, deadline: Deadline) -> Iterator[M]:
        model = self.wait(deadline)
        is_shared = getattr(model, "is_thread_safe", False)
        try:
            with nullcontext() if is_shared else self._taking_turns():
                yield model
        except (RuntimeError, ValueError, MemoryError) as error:
            raise _as_failure(error, getattr(model, "name", "")) from error

    @contextmanager
    def _taking_turns(self) -> Iterator[None]:
        # Two locks make it fair: background work cannot take turn after turn while a query waits.
        with self._in_line:
            self._turn.acquire()
        try:
            yield
        finally:
            self._turn.release()


def _as_failure(error: Exception, name: str) -> SymscoutError:
    if isinstance(error, SymscoutError):
        return error
    return model_unavailable(
        f"The model {name} failed: {error}.", "`symscout models` lists others."
    )


_leases: dict[tuple[object, ModelChoice], ModelLease[Any]] = {}
_leases_lock = threading.Lock()


def lease_model(load: Callable[[ModelChoice], M], choice: ModelChoice) -> ModelLease[M]:
    """Returns at once."""
    with _leases_lock:
        if (lease := _leases.get((load, choice))) is None or lease.is_retry_due:
            lease = _leases[load, choice] = ModelLease(load, choice)
        return lease
