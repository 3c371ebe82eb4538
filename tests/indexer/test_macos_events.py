"""Our side of FSEvents, against a stand-in for PyObjC. It shows nothing about macOS itself."""

import os
import queue
import sys
import tempfile
from contextlib import closing

import pytest

from symscout.system.events import barrier, macos
from symscout.system.events.interface import UnwatchableError


class StandIn:
    """Its run loop delivers what is put in `events`."""

    def __init__(self):
        self.events, self.calls = queue.SimpleQueue(), []

    def __getattr__(self, name):
        return name if name.startswith("k") else lambda *_: self.calls.append(name) or True

    def FSEventStreamCreate(self, _allocator, callback, *_):  # noqa: N802
        self._callback = callback
        return "stream"

    def CFRunLoopRunInMode(self, *_):  # noqa: N802
        while event := self.events.get():
            self._callback("stream", None, 1, [os.fsencode(event[0])], [event[1]], [1])

    def CFRunLoopStop(self, _loop):  # noqa: N802
        self.events.put(None)


@pytest.fixture
def system(monkeypatch, tmp_path):
    system, write_cookie = StandIn(), macos.EventStream.write_cookie

    def write_and_report(stream, name):
        write_cookie(stream, name)
        system.events.put((stream._cookies / name, 0))

    (tmp_path / "temporary").mkdir()
    monkeypatch.setitem(sys.modules, "FSEvents", system)
    monkeypatch.setattr(tempfile, "tempdir", str(tmp_path / "temporary"))
    monkeypatch.setattr(macos, "_ON_STARTUP_VOLUME", tmp_path)
    monkeypatch.setattr(macos.EventStream, "write_cookie", write_and_report)
    return system


def open_events(project):
    return closing(barrier.BarrierEvents(macos.EventStream, project.root, [str(project.root)]))


@pytest.mark.parametrize(
    ("name", "flags", "is_lost"),
    [("a.txt", 0x11000, False), ("src", 0x01, True), ("", 0x20, True), ("/elsewhere", 0, True)],
)
def test_an_event_is_a_path_or_a_loss(project, system, monkeypatch, tmp_path, name, flags, is_lost):
    monkeypatch.setattr(barrier, "_COOKIE_SECONDS", 30)
    with open_events(project) as events:
        system.events.put((project.root / name, flags))
        assert events.take() == (None if is_lost else {str(project.root / name)})
    assert system.calls[-3:] == [f"FSEventStream{end}" for end in ("Stop", "Invalidate", "Release")]
    assert list((tmp_path / "temporary").iterdir()) == []


def test_without_the_library_there_are_no_events(project, system, monkeypatch):
    monkeypatch.setitem(sys.modules, "FSEvents", None)
    with pytest.raises(UnwatchableError):
        open_events(project)
