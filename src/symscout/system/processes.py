"""How many processes can run at once, and where a child process may import from."""

import os
import sys
from pathlib import Path


def usable_cores() -> int:
    cores = len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count()
    return cores or 1


def import_path(root: Path) -> str:
    """`sys.path` without the repository's folders. Python still finds an environment in them."""
    own = Path(__file__).resolve().parents[2]
    folders = (Path(entry).resolve() for entry in sys.path if entry)
    return os.pathsep.join(str(f) for f in folders if f == own or not f.is_relative_to(root))
