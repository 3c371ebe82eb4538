"""Notice that the process which started this one has ended."""

import os
import sys
import time
from collections.abc import Callable
from contextlib import suppress

_POLL_SECONDS = 0.5


def watch_parent() -> Callable[[], bool]:
    """Call it early. It gives a function that says whether the parent is still alive."""
    if sys.platform == "win32":
        from symscout.system.windows.parent import watch_real_parent

        return watch_real_parent()
    parent = os.getppid()
    return lambda: os.getppid() == parent


def wait_for_parent(parent: int) -> None:
    """Return once it has ended. On Windows it may be any process."""
    if sys.platform == "win32":
        import _winapi

        with suppress(OSError):
            process = _winapi.OpenProcess(_winapi.SYNCHRONIZE, False, parent)
            _winapi.WaitForSingleObject(process, _winapi.INFINITE)
    else:
        while os.getppid() == parent:
            time.sleep(_POLL_SECONDS)
