"""A private folder for a publisher's work, which the next one clears away if it is killed."""

import shutil
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from filelock import FileLock, Timeout

from symscout.core.errors import unavailable
from symscout.core.settings import Settings
from symscout.system.paths import extended
from symscout.system.privacy import make_private


@contextmanager
def work_folder(settings: Settings) -> Iterator[Path]:
    """A lock tells one that is in use from what a killed publisher has left."""
    parent = settings.home / "publishing"
    try:
        make_private(parent)
        with FileLock(parent / "clearing.lock"):
            for other in parent.glob("*/"):
                with suppress(Timeout):
                    with FileLock(other / "lock", timeout=0):
                        pass
                    shutil.rmtree(extended(other), ignore_errors=True)
            folder = Path(tempfile.mkdtemp(dir=parent))
            (lock := FileLock(folder / "lock")).acquire()
        try:
            yield folder
        finally:
            lock.release()
            shutil.rmtree(extended(folder), ignore_errors=True)
    except OSError as error:
        hint = "Check the free space and permissions there, or set SYMSCOUT_HOME to another folder."
        raise unavailable(f"Cannot work in {parent}: {error}.", hint) from error
