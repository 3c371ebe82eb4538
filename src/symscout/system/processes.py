"""Start child processes: how many at once, which program, and where one may import from."""

import errno
import os
import sys
import threading
import time
from contextlib import suppress
from pathlib import Path

from symscout.system.desktop import which

_PARENT_POLL_SECONDS = 0.5


def find_program(name: str) -> str:
    """From the absolute folders of PATH. The system would also try the current, untrusted one."""
    folders = (folder for folder in os.get_exec_path() if os.path.isabs(folder.strip('"')))
    if found := which(name, os.pathsep.join(folders), or_script=False):
        return found
    raise FileNotFoundError(errno.ENOENT, os.strerror(errno.ENOENT), name)


def without_window() -> int:
    """The `creationflags` for a child. Windows opens a console for it if the parent has none."""
    if sys.platform == "win32":
        import ctypes
        import subprocess

        return 0 if ctypes.windll.kernel32.GetConsoleCP() else subprocess.CREATE_NO_WINDOW
    return 0


def wait_for_parent(parent: int) -> None:
    """Return once it has ended. On Windows it may be any process."""
    if sys.platform == "win32":
        import _winapi

        with suppress(OSError):
            process = _winapi.OpenProcess(_winapi.SYNCHRONIZE, False, parent)
            _winapi.WaitForSingleObject(process, _winapi.INFINITE)
    else:
        while os.getppid() == parent:
            time.sleep(_PARENT_POLL_SECONDS)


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
