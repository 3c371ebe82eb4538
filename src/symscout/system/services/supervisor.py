"""What Windows runs at login: it starts a program without a window, and again after a crash.

Its argument is the service's file. Beside that it keeps a lock, the program's id and its output.
"""

import json
import os
import signal
import subprocess
import sys
import time
from collections import deque
from contextlib import suppress
from pathlib import Path

from filelock import FileLock, Timeout

from symscout.core.errors import ErrorCode
from symscout.system.liveness import holds_lock
from symscout.system.processes import without_window

_MOST_STARTS, _WITHIN_SECONDS, _PAUSE_SECONDS, _HANDOVER_SECONDS = 5, 120, 2, 10
# It was stopped or killed on purpose, or has a mistake in its settings, which will not mend itself.
_FINAL = (0, signal.SIGTERM, ErrorCode.INVALID_ARGUMENT.exit_status)


def supervised_pid(file: Path) -> int | None:
    with suppress(OSError, ValueError):
        pid = int(file.with_suffix(".pid").read_bytes())
        return pid if holds_lock(pid, str(file.with_suffix(".lock"))) else None
    return None


def supervise(file: Path) -> None:
    starts: deque[float] = deque(maxlen=_MOST_STARTS)
    with suppress(Timeout), FileLock(file.with_suffix(".lock"), timeout=_HANDOVER_SECONDS):
        # The file goes when the service is uninstalled.
        while file.exists():
            if len(starts) == _MOST_STARTS and time.monotonic() - starts[0] < _WITHIN_SECONDS:
                return
            starts.append(time.monotonic())
            if _run(file) in _FINAL:
                return
            time.sleep(_PAUSE_SECONDS)


def _run(file: Path) -> int:
    service = json.loads(file.read_bytes())
    python, *arguments = service["command"]
    # In a virtual environment python.exe only starts the real one, which has another process id.
    # `multiprocessing` goes round it in this way too.
    real_python = Path(sys.base_exec_prefix, Path(python).name)
    environment = os.environ | service["environment"] | {"__PYVENV_LAUNCHER__": python}
    pid_file = file.with_suffix(".pid")
    with open(file.with_suffix(".log"), "wb") as log:
        process = subprocess.Popen(
            [real_python, *arguments],
            stdin=subprocess.DEVNULL,
            stdout=log,
            stderr=log,
            cwd=file.anchor,
            env=environment,
            creationflags=without_window(),
        )
    pid_file.write_bytes(b"%d" % process.pid)
    status = process.wait()
    # Emptied, since a file that somebody is reading cannot be removed.
    pid_file.write_bytes(b"")
    return status


if __name__ == "__main__":
    supervise(Path(sys.argv[1]))
