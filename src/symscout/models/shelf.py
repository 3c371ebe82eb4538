"""The models that a process has loaded. Repositories share them, one call at a time."""

import logging
import threading
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import Any, Generic, TypeVar

from symscout.core.deadline import Deadline
from symscout.core.errors import SymscoutError
from symscout.models.interface import Choice, model_unavailable

M = TypeVar("M")

_log = logging.getLogger(__name__)
# The user may have mended the cause by then.
_RETRY_SECONDS = 30


class Loan(Generic[M]):
    """A model that is loading, has loaded or has failed to. Loading has a thread of its own."""

    def __init__(self, load: Callable[[Choice], M], choice: Choice) -> None:
        self.model: M | None = None
        self.failure: SymscoutError | None = None
        self._failed_at = 0.0
        self._turn = threading.Lock()
        self._in_line = threading.Lock()
        self._loading = threading.Thread(target=self._load, args=(load, choice), daemon=True)
        self._loading.start()

    def _load(self, load: Callable[[Choice], M], choice: Choice) -> None:
        try:
            self.model = load(choice)
        except Exception as error:
            self._failed_at, self.failure = time.monotonic(), _as_failure(error, choice.model)
            _log.info("A model did not load: %s", self.failure)

    @property
    def is_loading(self) -> bool:
        return self._loading.is_alive()

    @property
    def has_lapsed(self) -> bool:
        return self.failure is not None and time.monotonic() - self._failed_at > _RETRY_SECONDS

    def wait(self, deadline: Deadline) -> M:
        while self.is_loading:
            deadline.check()
            self._loading.join(0.05)
        if self.model is None:
            assert self.failure
            raise self.failure
        return self.model

    @contextmanager
    def use(self, deadline: Deadline) -> Iterator[M]:
        model = self.wait(deadline)
        # Two locks make it fair: background work cannot take turn after turn while a query waits.
        with self._in_line:
            self._turn.acquire()
        try:
            yield model
        except (RuntimeError, ValueError, MemoryError) as error:
            raise _as_failure(error, getattr(model, "name", "")) from error
        finally:
            self._turn.release()


def _as_failure(error: Exception, name: str) -> SymscoutError:
    if isinstance(error, SymscoutError):
        return error
    return model_unavailable(
        f"The model {name} failed: {error}.", "`symscout models` lists others."
    )


_loans: dict[tuple[object, Choice], Loan[Any]] = {}
_loans_lock = threading.Lock()


def borrow(load: Callable[[Choice], M], choice: Choice) -> Loan[M]:
    """Returns at once."""
    with _loans_lock:
        if (loan := _loans.get((load, choice))) is None or loan.has_lapsed:
            loan = _loans[load, choice] = Loan(load, choice)
        return loan
