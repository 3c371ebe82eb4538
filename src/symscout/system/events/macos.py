"""macOS's FSEvents, through PyObjC. Its cookies go in a temporary folder, in the same stream."""

import os
from collections.abc import Sequence
from pathlib import Path
from tempfile import TemporaryDirectory, gettempdir
from typing import Any

from symscout.system.events.barrier import Report
from symscout.system.events.interface import UnwatchableError, folded

# MustScanSubDirs, UserDropped, KernelDropped, EventIdsWrapped, RootChanged, Mount and Unmount.
_LOST = 0x01 | 0x02 | 0x04 | 0x08 | 0x20 | 0x40 | 0x80
# NoDefer, WatchRoot and FileEvents.
_OPTIONS = 0x02 | 0x04 | 0x10
# A run loop misses a call to stop that comes just before it starts, so it looks again this often.
_TURN_SECONDS = 60.0
_ON_STARTUP_VOLUME = "/private/var"


class EventStream:
    # Enough for PyObjC to be imported meanwhile.
    first_cookies = 30

    def __init__(self, root: Path) -> None:
        # A cookie says nothing of another volume, and a network volume hides others' changes.
        if len({os.stat(each).st_dev for each in (root, gettempdir(), _ON_STARTUP_VOLUME)}) > 1:
            raise UnwatchableError("it is not on the startup volume")
        self._scratch = TemporaryDirectory(prefix="symscout-", ignore_cleanup_errors=True)
        self._cookies = Path(self._scratch.name).resolve()
        self._trees = [str(root), str(self._cookies)]
        self._is_stopped = False
        self._loop: Any = None

    def run(self, report: Report) -> None:
        # Here, so that a failure to load it is one more way for the events to stop.
        import FSEvents

        trees = tuple(folded(os.path.join(tree, "")) for tree in self._trees)

        def receive(
            _stream: Any, _info: Any, _count: int, paths: Sequence[bytes], flags: Any, _ids: Any
        ) -> None:
            # An exception that reached the run loop would end the process.
            try:
                for path, flag in zip(map(os.fsdecode, paths), flags, strict=True):
                    is_placed = folded(os.path.join(path, "")).startswith(trees)
                    report(path if is_placed and not flag & _LOST else None)
            except Exception:
                report(None)

        now, mode = FSEvents.kFSEventStreamEventIdSinceNow, FSEvents.kCFRunLoopDefaultMode
        stream = FSEvents.FSEventStreamCreate(None, receive, None, self._trees, now, 0.0, _OPTIONS)
        if stream is None:
            raise OSError("FSEvents made no stream")
        self._loop = FSEvents.CFRunLoopGetCurrent()
        FSEvents.FSEventStreamScheduleWithRunLoop(stream, self._loop, mode)
        if FSEvents.FSEventStreamStart(stream):
            while not self._is_stopped:
                outcome = FSEvents.CFRunLoopRunInMode(mode, _TURN_SECONDS, False)
                if outcome == FSEvents.kCFRunLoopRunFinished:
                    break
            FSEvents.FSEventStreamStop(stream)
        FSEvents.FSEventStreamInvalidate(stream)
        FSEvents.FSEventStreamRelease(stream)

    def write_cookie(self, name: str) -> None:
        (self._cookies / name).touch()
        (self._cookies / name).unlink()

    def stop(self) -> None:
        self._is_stopped = True
        if self._loop is not None:
            import FSEvents

            FSEvents.CFRunLoopStop(self._loop)
        self._scratch.cleanup()
