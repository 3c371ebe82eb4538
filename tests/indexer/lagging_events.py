"""A source of file events that delays, reorders and drops the real ones, as a seed decides."""

import os
import threading

from symscout.system.events.inotify import InotifyEvents


class Clock:
    now = 1000.0

    def __call__(self):
        return self.now


class LaggingSource:
    """Nothing is delivered until a cookie is written, so a test takes the same course each time."""

    first_cookies = 30

    def __init__(self, root):
        self._events = InotifyEvents([top for top, _, _ in os.walk(root) if ".git" not in top])
        self._started, self.stopped = threading.Event(), threading.Event()
        self._queue = []
        self.cookies = 0
        # How many cookies pass an event.
        self.lag = lambda: 0
        # What is reported for a path: None says that it was dropped, and "" says nothing.
        self.alter = lambda path: path
        self.loses_cookie = lambda: False

    def run(self, report):
        self.report = report
        self._started.set()
        self.stopped.wait()

    def write_cookie(self, name):
        self._started.wait()
        self.cookies += 1
        self._queue += [(self.cookies + self.lag(), path) for path in sorted(self._events.take())]
        if self.loses_cookie():
            return
        due = [path for turn, path in self._queue if turn <= self.cookies]
        self._queue = [(turn, path) for turn, path in self._queue if turn > self.cookies]
        for path in map(self.alter, reversed(due)):
            if path != "":
                self.report(path)
        self.report(f"/cookies/{name}")

    def stop(self):
        self.stopped.set()
        self._events.close()
