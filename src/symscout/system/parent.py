"""Notice that the process which started this one has ended."""

import os
import sys
from collections.abc import Callable


def watch_parent() -> Callable[[], bool]:
    """Call it early. It gives a function that says whether the parent is still alive."""
    if sys.platform == "win32":
        from symscout.system.windows_parent import watch_real_parent

        return watch_real_parent()
    parent = os.getppid()
    return lambda: os.getppid() == parent
