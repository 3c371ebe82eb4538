"""Start a process that outlives its parent. The thin client imports this, so it stays light."""

import subprocess
import sys
from collections.abc import Mapping, Sequence
from functools import partial


def start_detached(
    command: Sequence[str],
    *,
    stdin: int = subprocess.DEVNULL,
    stdout: int = subprocess.DEVNULL,
    stderr: int = subprocess.DEVNULL,
    cwd: str | None = None,
    env: Mapping[str, str] | None = None,
) -> "subprocess.Popen[bytes]":
    """Closing the parent's terminal does not end it, nor does Ctrl-C there."""
    start = partial(
        subprocess.Popen, command, stdin=stdin, stdout=stdout, stderr=stderr, cwd=cwd, env=env
    )
    if sys.platform == "win32":
        # A console that has no window. With none at all, each git that it ran would open one.
        flags = subprocess.CREATE_NO_WINDOW | subprocess.CREATE_NEW_PROCESS_GROUP
        try:
            return start(creationflags=flags | subprocess.CREATE_BREAKAWAY_FROM_JOB)
        except PermissionError:
            # The parent's job lets no process leave, so this one ends with that job.
            return start(creationflags=flags)
    else:
        return start(start_new_session=True)
