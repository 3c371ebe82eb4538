"""Tell whether a process is alive, without harming it. The thin client imports this."""

import os
import sys

if sys.platform == "win32":
    import msvcrt
else:
    import fcntl


def holds_lock(pid: int, lock_file: str) -> bool:
    """Whether a process that took this `FileLock` for its whole life is still running.

    Its id would not show that, for ids are used again, and on Windows within minutes.
    """
    try:
        if sys.platform != "win32":
            # Not on Windows, where this would interrupt or end it.
            os.kill(pid, 0)
        descriptor = os.open(lock_file, os.O_RDONLY)
    except OSError:
        return False
    try:
        if sys.platform == "win32":
            msvcrt.locking(descriptor, msvcrt.LK_NBLCK, 1)
            msvcrt.locking(descriptor, msvcrt.LK_UNLCK, 1)
        else:
            fcntl.flock(descriptor, fcntl.LOCK_SH | fcntl.LOCK_NB)
    except OSError:
        return True
    finally:
        os.close(descriptor)
    return False
