"""How workers run: how many at once, at what priority, with no window, importing from where."""

import os
import sys
import threading
from contextlib import suppress
from pathlib import Path


def without_window() -> int:
    """The `creationflags` for a child. Windows opens a console for it if the parent has none."""
    if sys.platform == "win32":
        import ctypes
        import subprocess

        return 0 if ctypes.windll.kernel32.GetConsoleCP() else subprocess.CREATE_NO_WINDOW
    return 0


def usable_cores() -> int:
    cores = len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count()
    return cores or 1


def import_path(root: Path) -> str:
    """`sys.path` without the repository's folders. Python still finds an environment in them."""
    own = Path(__file__).resolve().parents[2]
    folders = (Path(entry).resolve() for entry in sys.path if entry)
    return os.pathsep.join(str(f) for f in folders if f == own or not f.is_relative_to(root))


def lower_thread_priority() -> None:
    """Only Linux gives a thread a priority of its own. Elsewhere this would slow the process."""
    if sys.platform == "linux":
        # Not the lowest: a thread that is kept waiting may be holding the interpreter's lock.
        with suppress(OSError):
            os.setpriority(os.PRIO_PROCESS, threading.get_native_id(), 10)
