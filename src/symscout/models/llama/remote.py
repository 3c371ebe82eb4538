"""A model in a worker process of its own, since llama.cpp answers many faults by aborting."""

from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import Any

from symscout.core.errors import SymscoutError
from symscout.models.llama.runtime import Source
from symscout.system.worker_process import WorkerDiedError, WorkerProcess

Model = Callable[..., object]

# Without this, an abort starts a debugger.
_ENVIRONMENT = {"GGML_NO_BACKTRACE": "1"}
# In a worker process, the model that it has loaded.
_model: Model | None = None


class Remote:
    """Calls what `load` makes, one call at a time. After a crash, the next call starts afresh."""

    def __init__(self, source: Source, load: Callable[[], Model]) -> None:
        self._source, self._load = source, load
        self._worker: WorkerProcess | None = None

    def __call__(self, *arguments: object) -> Any:
        try:
            if self._worker is None or not self._worker.is_running:
                self._worker = WorkerProcess(Path.cwd(), _ENVIRONMENT, captures_output=True)
            reply = self._worker.call(partial(_call_model, self._load, arguments))
            if isinstance(reply, SymscoutError):
                raise reply
        except WorkerDiedError as error:
            raise self._source.unusable(str(error)) from None
        except BaseException:
            # An interrupted worker would give this reply to the next call.
            if self._worker:
                self._worker.stop()
            raise
        return reply


def _call_model(load: Callable[[], Model], arguments: tuple[object, ...]) -> object:
    global _model
    try:
        _model = _model or load()
        return _model(*arguments)
    except SymscoutError as error:
        return error
