"""A child process for work that may hang or crash, such as a parser or llama.cpp.

`multiprocessing` would import the user's script again in each worker, and cannot say which task
killed one.
"""

import os
import pickle
import subprocess
import sys
import tempfile
import weakref
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import ExitStack, contextmanager, suppress
from pathlib import Path
from typing import TypeVar

from symscout.system.processes import import_path, without_window
from symscout.system.time_limit import enforcing_limits

T = TypeVar("T")

_PIPE_BYTES = 1 << 20


class WorkerDiedError(Exception):
    """The process did not start, or ended before it replied. The message says how."""

    def __init__(self, message: str, status: int | None = None) -> None:
        super().__init__(message)
        self.status = status


def _enlarge(pipe: int) -> None:
    """So that a worker seldom waits for its result to be read. Only Linux can, and may refuse."""
    if sys.platform == "linux":
        import fcntl

        with suppress(OSError):
            fcntl.fcntl(pipe, fcntl.F_SETPIPE_SZ, _PIPE_BYTES)


class WorkerProcess:
    """Runs picklable functions in turn. It ends when stopped or dropped, or with its parent."""

    def __init__(
        self, root: Path, environment: Mapping[str, str], *, captures_output: bool = False
    ) -> None:
        """Return once the process is ready. It imports nothing from the repository at `root`.

        Output that is captured appears only in a `WorkerDiedError`. Otherwise it goes to stderr.
        """
        variables = {"PYTHONPATH": import_path(root), "OPENBLAS_NUM_THREADS": "1", **environment}
        with ExitStack() as stack:
            try:
                self._output = (
                    stack.enter_context(tempfile.TemporaryFile()) if captures_output else None
                )
                self._process = subprocess.Popen(
                    # -P: the current folder may be the repository, whose code must never run.
                    [sys.executable, "-P", "-m", "symscout.system.worker_main", str(os.getpid())],
                    stdin=subprocess.PIPE,
                    stdout=subprocess.PIPE,
                    stderr=self._output,
                    env=os.environ | variables,
                    creationflags=without_window(),
                )
            except OSError as error:
                raise WorkerDiedError(str(error)) from None
            # Closing the pipe of a dead process fails if bytes were left unsent.
            stack.enter_context(suppress(OSError))
            stack.enter_context(self._process)
            stack.callback(self._process.kill)
            self._end = weakref.finalize(self, stack.pop_all().close)
        # Not at exit: a thread that is still at work would blame its task for the death.
        self._end.atexit = False
        assert self._process.stdin
        assert self._process.stdout
        self._requests, self._replies = self._process.stdin, self._process.stdout
        _enlarge(self._replies.fileno())
        with self._reporting_death():
            # Of its process and its thread. On Windows, `_process` may be only a launcher.
            self._ids: tuple[int, int] = pickle.load(self._replies)

    @property
    def is_running(self) -> bool:
        return self._process.poll() is None

    def run(self, tasks: Sequence[Callable[[], T]]) -> Iterator[T]:
        """Each task's result, in order. A caller that does not take them all must `stop`."""
        # One write: after each, this thread must wait for the interpreter while others compute.
        request = pickle.dumps(tasks, pickle.HIGHEST_PROTOCOL)
        with self._reporting_death(), enforcing_limits(*self._ids):
            self._requests.write(request)
            self._requests.flush()
            for _ in tasks:
                yield pickle.load(self._replies)

    def call(self, task: Callable[[], T]) -> T:
        (result,) = self.run([task])
        return result

    def stop(self) -> None:
        """Any thread may call this, and more than once."""
        self._end()

    @contextmanager
    def _reporting_death(self) -> Iterator[None]:
        try:
            yield
        # Using a pipe that `stop` has closed is a ValueError.
        except (EOFError, OSError, ValueError, pickle.UnpicklingError):
            with suppress(subprocess.TimeoutExpired):
                self._process.wait(1)
            detail = f" ({line})" if (line := self._last_line()) else ""
            self.stop()
            status = self._process.wait()
            raise WorkerDiedError(f"it ended with status {status}{detail}", status) from None

    def _last_line(self) -> str:
        if self._output is None or self._output.closed:
            return ""
        self._output.seek(0)
        lines = self._output.read().decode(errors="replace").strip().splitlines()
        return lines[-1][-300:] if lines else ""
