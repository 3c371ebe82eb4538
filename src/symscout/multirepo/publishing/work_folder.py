"""A private folder for a publisher's work, which the next one clears away if it is killed."""

import shutil
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from filelock import FileLock, Timeout

from symscout.core.errors import unusable_folder
from symscout.core.settings import Settings
from symscout.system.paths import extended
from symscout.system.privacy import make_private

_PARENT, _CLEARING_LOCK = "publishing", "clearing.lock"


@contextmanager
def work_folder(settings: Settings) -> Iterator[Path]:
    parent = settings.home / _PARENT
    try:
        make_private(parent)
        with FileLock(parent / _CLEARING_LOCK):
            _clear(parent)
            folder = Path(tempfile.mkdtemp(dir=parent))
            (lock := FileLock(folder / "lock")).acquire()
        try:
            yield folder
        finally:
            lock.release()
            shutil.rmtree(extended(folder), ignore_errors=True)
    except OSError as error:
        raise unusable_folder(f"Cannot work in {parent}: {error}.") from error


def clear_abandoned_work(settings: Settings) -> None:
    if (parent := settings.home / _PARENT).is_dir():
        with suppress(OSError), FileLock(parent / _CLEARING_LOCK):
            _clear(parent)


def _clear(parent: Path) -> None:
    """A lock tells a folder that is in use from what a killed publisher has left."""
    for folder in parent.glob("*/"):
        with suppress(Timeout):
            with FileLock(folder / "lock", timeout=0):
                pass
            shutil.rmtree(extended(folder), ignore_errors=True)
