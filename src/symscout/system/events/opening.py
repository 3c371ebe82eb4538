"""Start this system's file events."""

import sys
from collections.abc import Collection
from pathlib import Path

from symscout.system.events.barrier import BarrierEvents
from symscout.system.events.interface import Events, UnwatchableError


def open_events(root: Path, folders: Collection[str]) -> Events:
    """Watch these folders, which are the root and some below it."""
    if sys.platform == "linux":
        from symscout.system.events.inotify import InotifyEvents

        return InotifyEvents(folders)
    elif sys.platform == "win32":  # noqa: RET505 (mypy needs the branches)
        from symscout.system.events.windows import DirectoryChanges

        return BarrierEvents(DirectoryChanges, root, folders)
    elif sys.platform == "darwin":
        from symscout.system.events.macos import EventStream

        return BarrierEvents(EventStream, root, folders)
    else:
        raise UnwatchableError("this system's file events are not supported")
