"""Read Linux's queue of file events. A call that changes a file has queued one when it returns."""

import errno
import os
import sys
import weakref
from collections.abc import Iterable

# Only with inotify can we know that no event is still on its way.
# macOS's FSEvents may delay, merge and reorder them, so there the tree is checked instead.
CAN_WATCH = sys.platform == "linux"

if CAN_WATCH:
    from inotify_simple import INotify, flags

    _CHANGES = (
        flags.CREATE
        | flags.MODIFY
        | flags.ATTRIB
        # The only sign of a write through a memory map.
        | flags.CLOSE_WRITE
        | flags.MOVED_FROM
        | flags.MOVED_TO
        | flags.DELETE
        | flags.MOVE_SELF
        | flags.DELETE_SELF
    )
# Beyond so many paths, none is kept and the whole tree is checked.
_MOST_PATHS = 5000


class Events:
    """The events of some folders, though not of the folders below them."""

    def __init__(self, folders: Iterable[str]) -> None:
        self._waiting: set[str] | None = set()
        self._queue = INotify()
        self._release = weakref.finalize(self, self._queue.close)
        try:
            self._folders = {self._queue.add_watch(folder, _CHANGES): folder for folder in folders}
        except OSError as error:
            self.close()
            if error.errno == errno.ENOSPC:
                raise OSError("the system's watch limit is reached") from None
            raise

    def take(self) -> set[str] | None:
        """The paths touched since the last call, or None if some may have been missed."""
        self._gather()
        paths, self._waiting = self._waiting, set()
        return paths

    def have_settled(self) -> bool:
        """Whether events are waiting, and none has come since the last look."""
        return not self._gather() and self._waiting != set()

    def _gather(self) -> bool:
        """Read the queued events, and say whether there were any."""
        # Should this be interrupted, what it had read counts as missed.
        waiting, self._waiting = self._waiting, None
        events = self._queue.read(timeout=0)
        if waiting is not None and not any(event.mask & flags.Q_OVERFLOW for event in events):
            for event in events:
                folder = self._folders[event.wd]
                waiting.add(os.path.join(folder, event.name) if event.name else folder)
            if len(waiting) < _MOST_PATHS:
                self._waiting = waiting
        return bool(events)

    def close(self) -> None:
        self._release()
