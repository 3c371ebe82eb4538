"""A change is reported by the very next poll, or that poll says that it may have missed some."""

import mmap
import os
import sys
from contextlib import closing, nullcontext
from pathlib import Path

import pytest

from symscout.system.events.interface import UnwatchableError

if sys.platform != "linux":
    pytest.skip("Only Linux has inotify.", allow_module_level=True)
from symscout.system.events import inotify


@pytest.fixture
def folder(tmp_path):
    (folder := tmp_path / "watched").mkdir()
    (folder / "a").write_text("heron")
    return folder


@pytest.fixture
def events(folder):
    with closing(inotify.InotifyEvents([str(folder)])) as events:
        yield events


def write_through_a_map(file):
    with file.open("r+b") as stream, mmap.mmap(stream.fileno(), 0) as view:
        view[:5] = b"egret"


@pytest.mark.parametrize(
    ("change", "names"),
    [
        (Path.read_text, []),
        (lambda file: file.write_text("egret"), ["a"]),
        (write_through_a_map, ["a"]),
        (lambda file: file.chmod(0), ["a"]),
        (Path.unlink, ["a"]),
        (lambda file: file.rename(file.with_name(os.fsdecode(b"\xff"))), ["a", "\udcff"]),
        (lambda file: file.parent.rename(file.parent.with_name("moved")), [""]),
    ],
)
def test_a_change_is_known_at_once_and_survives_polling(events, folder, change, names):
    change(folder / "a")
    assert [events.have_settled() for _ in range(2)] == [False, bool(names)]
    assert events.take() == {str(folder / name) for name in names}
    assert (events.have_settled(), events.take()) == (False, set())


def test_an_overflow_of_the_queue_is_reported(events, folder):
    room = int(Path("/proc/sys/fs/inotify/max_queued_events").read_text())
    (folder / "b").touch()
    # The kernel merges an event with an equal one just before it.
    for turn in range(room):
        os.utime(folder / "ab"[turn % 2])
    assert [events.have_settled() for _ in range(2)] == [False, True]
    assert events.take() is None


def test_an_interrupted_read_of_events_is_reported(events, folder, monkeypatch):
    def interrupted(_):
        raise KeyboardInterrupt

    (folder / "a").unlink()
    with monkeypatch.context() as patch:
        patch.setattr("inotify_simple.parse_events", interrupted)
        with pytest.raises(KeyboardInterrupt):
            events.have_settled()
    assert events.take() is None


@pytest.mark.parametrize(
    ("mount", "is_shared"),
    [
        ("nfs4 server:/home rw", True),
        ("fuse.sshfs me@server: rw", True),
        ("9p C:\\134 rw,aname=drvfs;path=C:", True),
        ("9p none rw,trans=fd,aname=/", False),
        ("ext4 /dev/nfs rw", False),
    ],
)
def test_a_network_volume_is_not_watched(folder, tmp_path, monkeypatch, mount, is_shared):
    device = folder.stat().st_dev
    line = f"36 25 {os.major(device)}:{os.minor(device)} / /home rw shared:1 - {mount}\n"
    (tmp_path / "mounts").write_text(f"35 25 0:9999 / /mnt rw - cifs //server/share rw\n{line}")
    monkeypatch.setattr(inotify, "_MOUNTS", tmp_path / "mounts")
    with pytest.raises(UnwatchableError) if is_shared else nullcontext():
        inotify.InotifyEvents([str(folder)]).close()
