"""Replace and remove files. Windows does neither while a program has one open.

A virus scanner or a reader soon lets go, so each of these waits a little for that.
"""

import os
import sys
import time
from collections.abc import Callable
from contextlib import suppress
from typing import TypeVar

from symscout.system.paths import AnyPath

if sys.platform == "win32":
    from symscout.system.windows import files as windows_files

T = TypeVar("T")

_WAITS_SECONDS = (0.01, 0.04, 0.15, 0.3, 0.5, 1.0) if sys.platform == "win32" else ()


def replace(source: AnyPath, target: AnyPath) -> None:
    retried(lambda: os.replace(source, target))


def remove(path: AnyPath) -> None:
    """It need not exist."""
    with suppress(FileNotFoundError):
        retried(lambda: os.unlink(path))


def stays_open(path: AnyPath) -> bool:
    """Whether a program holds the file so that it cannot be replaced, and does not let go."""
    if sys.platform == "win32":
        for seconds in (0, *_WAITS_SECONDS):
            time.sleep(seconds)
            if not windows_files.is_held_open(path):
                return False
        return True
    return False


def retried(action: Callable[[], T]) -> T:
    """On Windows, do it again for as long as a `PermissionError` is, or causes, its failure."""
    for seconds in _WAITS_SECONDS:
        try:
            return action()
        except Exception as error:
            if not any(isinstance(each, PermissionError) for each in (error, error.__cause__)):
                raise
        time.sleep(seconds)
    return action()
