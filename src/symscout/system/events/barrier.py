"""Catch up with events that can lag, by making a cookie file and waiting to hear of it.

A cookie proves less than it seems to: Watchman found that FSEvents can deliver one ahead of earlier
events when it is busy. So each sign of doubt makes the caller check every file, which is slower
and always right.
"""

import logging
import os
import threading
import uuid
import weakref
from collections.abc import Callable, Collection
from pathlib import Path
from time import monotonic
from typing import Protocol

from symscout.system.events.interface import MOST_PATHS, UnwatchableError, folded
from symscout.system.files import is_link

_log = logging.getLogger(__name__)

_COOKIE_PREFIX = "tmp_symscout_cookie_"
# A cookie that takes longer shows a busy system, whose order of events is not to be trusted.
_COOKIE_SECONDS = 0.1
# So many events, with no pause between them, are a burst.
_BURST_EVENTS = 100
_PAUSE_SECONDS = 1.0
# For so long after a burst or a late cookie, every file is checked and no cookie is waited for.
_BUSY_SECONDS = 2.0
# Events alone are never trusted for longer. This is in case a system drops one without saying so.
_TRUSTED_SECONDS = 30.0

# Given a path that changed, or None if events were dropped or merged into their folder's.
Report = Callable[[str | None], None]


class Source(Protocol):
    """The events of a whole tree and of a folder for cookies, in one queue."""

    # How many cookies it is given in which to show that it has started.
    first_cookies: int

    def run(self, report: Report) -> None:
        """Report events until `stop` is called. It is given a thread of its own."""

    def write_cookie(self, name: str) -> None:
        """Make a file of this name and remove it."""

    def stop(self) -> None: ...


class BarrierEvents:
    folds_names = True
    reports_open_files = False

    def __init__(
        self, open_source: Callable[[Path], Source], root: Path, folders: Collection[str]
    ) -> None:
        _check_one_tree(root, folders)
        self.is_current = False
        self._queue = _EventQueue(folders)
        self._source = open_source(root)
        thread = threading.Thread(
            target=_run, args=(self._source, self._queue), name="file-events", daemon=True
        )
        thread.start()
        self._release = weakref.finalize(self, _stop, self._source, thread)
        tries = range(self._source.first_cookies)
        if not any(self._cookie_returns() for _ in tries if thread.is_alive()):
            self.close()
            raise UnwatchableError("the system did not report a change that was made to try it")
        # The caller checks every file once the events have started.
        self._checked_at = monotonic()

    def take(self) -> set[str] | None:
        self.is_current = self._catch_up() and monotonic() - self._checked_at < _TRUSTED_SECONDS
        if not self.is_current:
            self._checked_at = monotonic()
        return self._queue.take()

    def have_settled(self) -> bool:
        return self._queue.has_settled()

    def close(self) -> None:
        self._release()

    def _catch_up(self) -> bool:
        if self._queue.is_busy():
            return False
        # The second is made once the first is back, and so follows any event that the first passed.
        if not (self._cookie_returns() and self._cookie_returns()):
            self._queue.note_busy()
        return not self._queue.is_busy()

    def _cookie_returns(self) -> bool:
        name = f"{_COOKIE_PREFIX}{uuid.uuid4().hex}"
        arrival = self._queue.expect(name)
        try:
            self._source.write_cookie(name)
        except OSError as error:
            _log.info("Cannot write a cookie: %s", error)
            self._queue.report(None)
            return False
        return arrival.wait(_COOKIE_SECONDS)


class _EventQueue:
    """What the source's thread has reported, until it is taken."""

    def __init__(self, folders: Collection[str]) -> None:
        self._folders: dict[str, list[str]] = {}
        for folder in folders:
            self._folders.setdefault(folded(folder), []).append(folder)
        self._lock = threading.Lock()
        self._waiting: set[str] | None = set()
        self._has_new = False
        self._cookie = "", threading.Event()
        self._burst, self._last_event_at, self._busy_until = 0, 0.0, 0.0

    def expect(self, cookie: str) -> threading.Event:
        self._cookie = cookie, threading.Event()
        return self._cookie[1]

    def report(self, path: str | None) -> None:
        parent, name = os.path.split(path or "")
        if name.startswith(_COOKIE_PREFIX):
            expected, arrival = self._cookie
            if name == expected:
                arrival.set()
            return
        with self._lock:
            self._count_event()
            if path is None:
                self._waiting, self._has_new = None, True
                return
            paths = [os.path.join(each, name) for each in self._folders.get(folded(parent), ())]
            paths += self._folders.get(folded(path), ())
            self._has_new |= bool(paths)
            if self._waiting is not None:
                self._waiting.update(paths)
                if len(self._waiting) >= MOST_PATHS:
                    self._waiting = None

    def _count_event(self) -> None:
        """Events in ignored folders count too, for they load the same queue."""
        now = monotonic()
        self._burst = self._burst + 1 if now - self._last_event_at < _PAUSE_SECONDS else 1
        self._last_event_at = now
        if self._burst >= _BURST_EVENTS:
            self.note_busy()

    def note_busy(self) -> None:
        self._busy_until = monotonic() + _BUSY_SECONDS

    def is_busy(self) -> bool:
        return monotonic() < self._busy_until

    def take(self) -> set[str] | None:
        with self._lock:
            paths, self._waiting, self._has_new = self._waiting, set(), False
            return paths

    def has_settled(self) -> bool:
        with self._lock:
            had_new, self._has_new = self._has_new, False
            return not had_new and self._waiting != set()


def _run(source: Source, queue: _EventQueue) -> None:
    try:
        source.run(queue.report)
    except Exception as error:
        _log.info("File events have stopped: %r", error)
    finally:
        queue.report(None)


def _stop(source: Source, thread: threading.Thread) -> None:
    source.stop()
    # The collector may call this on any thread.
    if thread is not threading.current_thread():
        thread.join(_BUSY_SECONDS)


def _check_one_tree(root: Path, folders: Collection[str]) -> None:
    """A tree's events do not reach through a mount point or a junction."""
    device = root.stat().st_dev
    for folder in folders:
        if is_link(folder) or os.lstat(folder).st_dev != device:
            raise UnwatchableError(f"{folder} leads to another volume or folder")
