"""A model in a process of its own, since llama.cpp meets many faults by aborting."""

import os
import pickle
import subprocess
import sys
import tempfile
import weakref
from collections.abc import Callable
from contextlib import ExitStack, suppress
from pathlib import Path
from typing import Any

from symscout.core.errors import SymscoutError
from symscout.models.llama.runtime import Source
from symscout.system.processes import import_path

Load = Callable[[], Callable[..., object]]


class _Worker:
    def __init__(self) -> None:
        environment = os.environ | {
            "PYTHONPATH": import_path(Path.cwd()),
            "OPENBLAS_NUM_THREADS": "1",
            # Else an abort starts a debugger.
            "GGML_NO_BACKTRACE": "1",
        }
        with ExitStack() as stack:
            self._printed = stack.enter_context(tempfile.TemporaryFile())
            # -P: the current folder may be the repository, whose code must never be imported.
            self._process = subprocess.Popen(
                [sys.executable, "-P", "-m", "symscout.models.llama.worker"],
                stdin=subprocess.PIPE,
                stdout=subprocess.PIPE,
                stderr=self._printed,
                env=environment,
            )
            # Closing the pipe of a dead process fails if bytes were left unsent.
            stack.enter_context(suppress(OSError))
            stack.enter_context(self._process)
            stack.callback(self._process.kill)
            self.stop = weakref.finalize(self, stack.pop_all().close)

    @property
    def is_running(self) -> bool:
        return self._process.poll() is None

    def send(self, message: object) -> None:
        assert self._process.stdin
        self._process.stdin.write(pickle.dumps(message))
        self._process.stdin.flush()

    def receive(self) -> Any:
        assert self._process.stdout
        return pickle.load(self._process.stdout)

    def last_output(self) -> str:
        with suppress(subprocess.TimeoutExpired):
            self._process.wait(1)
        self._printed.seek(0)
        lines = self._printed.read().decode(errors="replace").strip().splitlines()
        said = f" ({lines[-1][-300:]})" if lines else ""
        return f"it ended with status {self._process.returncode}{said}"


class Remote:
    """Calls what `load` makes, one call at a time. After a crash, the next call starts afresh."""

    def __init__(self, source: Source, load: Load) -> None:
        self._source, self._load = source, load
        self._worker: _Worker | None = None

    def __call__(self, *arguments: object) -> Any:
        worker, self._worker = self._worker, None
        is_new = worker is None or not worker.is_running
        if worker is None or is_new:
            worker = _Worker()
        try:
            if is_new:
                worker.send(self._load)
            worker.send(arguments)
            reply = worker.receive()
            failed = isinstance(reply, SymscoutError)
            # An interrupted worker is not kept, for it would give this reply to the next call.
            self._worker = None if failed else worker
        except (EOFError, OSError, pickle.UnpicklingError):
            raise self._source.unusable(worker.last_output()) from None
        finally:
            if self._worker is None:
                worker.stop()
        if failed:
            raise reply
        return reply
