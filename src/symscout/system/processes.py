"""What every kind of worker process is started with."""

import os
import sys
import threading
import time
from pathlib import Path

_PARENT_SECONDS = 0.5


def usable_cores() -> int:
    cores = len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count()
    return cores or 1


def import_path(root: Path) -> str:
    """Ours, less the repository's folders. Python itself finds an environment that lies there."""
    own = Path(__file__).resolve().parents[2]
    folders = (Path(entry).resolve() for entry in sys.path if entry)
    return os.pathsep.join(str(f) for f in folders if f == own or not f.is_relative_to(root))


def end_with_parent() -> None:
    """A closed pipe tells a worker the same, but only once its task is done."""
    parent = os.getppid()

    def watch() -> None:
        while os.getppid() == parent:
            time.sleep(_PARENT_SECONDS)
        os._exit(0)

    threading.Thread(target=watch, daemon=True).start()
