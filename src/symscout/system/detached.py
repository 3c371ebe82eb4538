"""Start a process that outlives its parent. The thin client imports this, so it stays light."""

import subprocess
import sys
import threading
from collections.abc import Mapping, Sequence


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

    def start(flags: int = 0) -> "subprocess.Popen[bytes]":
        return subprocess.Popen(
            command,
            stdin=stdin,
            stdout=stdout,
            stderr=stderr,
            cwd=cwd,
            env=env,
            # Windows ignores the first, and other systems have no flags.
            start_new_session=True,
            creationflags=flags,
        )

    if sys.platform == "win32":
        # A console that has no window. With none at all, each git that it ran would open one.
        flags = subprocess.CREATE_NO_WINDOW | subprocess.CREATE_NEW_PROCESS_GROUP
        try:
            process = start(flags | subprocess.CREATE_BREAKAWAY_FROM_JOB)
        except PermissionError:
            # The parent's job lets no process leave, so this one ends with that job.
            process = start(flags)
    else:
        process = start()
    # Unreaped, it would stay in the list of processes after it had ended.
    threading.Thread(target=process.wait, daemon=True).start()
    return process
