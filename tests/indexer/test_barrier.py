"""Where events lag, an answer waits for them, or else checks every file."""

import random
import sys
import time
import unicodedata
from contextlib import closing
from types import SimpleNamespace

import pytest

from symscout import GetIndexStats
from symscout.core.files import FileRecord
from symscout.indexer import polled_files, update, watcher
from symscout.system.events import barrier
from tests.indexer.asking import found

if sys.platform != "linux":
    pytest.skip("The lagging source is built on inotify.", allow_module_level=True)
from tests.indexer.lagging_events import Clock, LaggingSource


@pytest.fixture
def system(monkeypatch):
    """Handles get lagging sources, which `prepare` is given. `source` is the newest."""
    system = SimpleNamespace(clock=Clock(), prepare=lambda source: None, source=None)

    def open_source(root):
        system.source = LaggingSource(root)
        system.prepare(system.source)
        return system.source

    for module in (barrier, polled_files):
        monkeypatch.setattr(module, "monotonic", system.clock)
    monkeypatch.setattr(barrier, "_COOKIE_SECONDS", 0.001)
    monkeypatch.setattr(
        watcher, "open_events", lambda *where: barrier.BarrierEvents(open_source, *where)
    )
    return system


@pytest.fixture
def watching(project, system):
    project.write({"a.txt": "", "src/b.txt": "", "src/Café.txt": "", "node_modules/c.js": ""})
    with closing(watcher.Watcher(project.root)) as watching:
        assert [watching.changes(), watching.changes()] == [None, set()]
        yield watching


@pytest.mark.parametrize("lag", [0, 1])
def test_an_event_is_waited_for_even_if_a_cookie_passes_it(project, system, watching, lag):
    system.source.lag = lambda: lag
    project.write({"src/b.txt": "heron", "node_modules/c.js": "heron"})
    assert [watching.changes(), watching.changes()] == [{"src/b.txt"}, set()]


def test_an_event_that_both_cookies_pass_is_taken_next_time(project, system, watching):
    system.source.lag = lambda: 2
    project.write({"a.txt": "heron"})
    assert [watching.changes(), watching.changes()] == [set(), {"a.txt"}]


def test_after_a_late_cookie_every_file_is_checked_with_no_more_waiting(system, watching):
    source = system.source
    source.loses_cookie = lambda: True
    assert watching.changes() is None
    source.loses_cookie, cookies = lambda: False, source.cookies
    assert (watching.changes(), source.cookies) == (None, cookies)
    system.clock.now += 3
    assert (watching.changes(), system.source) == (set(), source)


def test_during_a_burst_every_file_is_checked(project, system, watching):
    project.write({f"node_modules/{n}.js": "" for n in range(100)})
    assert [watching.changes(), watching.changes()] == [None, None]
    system.clock.now += 3
    assert watching.changes() == set()


def test_dropped_events_start_the_watch_again(project, system, watching):
    source, system.source.alter = system.source, lambda path: None
    project.write({"new/a.txt": ""})
    assert (watching.changes(), source.stopped.is_set()) == (None, True)
    project.write({"new/a.txt": "heron"})
    assert watching.changes() == {"new/a.txt"}


def held_open(project, system, files):
    """A handle that has seen the files, oldest first, and from now on gets no events."""
    for path, content in files.items():
        project.write({path: content})
        # Until then a file is too new to have a stamp.
        time.sleep(0.021)
    repo = project.open(embeddings_backend="none")
    assert [found(repo, "heron") for _ in range(2)] == [set(), set()]
    system.source.alter = lambda path: ""
    return repo


def test_a_write_that_has_no_event_is_in_the_next_answer(project, system, monkeypatch):
    repo = held_open(project, system, {"a.txt": "egret\n", "empty.txt": "", "b.txt": b"\0"})
    monkeypatch.delattr(update, "list_files")
    for count, path in enumerate(["a.txt", "empty.txt", "b.txt"], 1):
        project.write({path: "heron\n"})
        assert len(found(repo, "heron")) == count


def test_in_a_large_repository_only_old_files_wait_for_their_turn(project, system, monkeypatch):
    monkeypatch.setattr(polled_files, "_NEWEST_FILES", 1)
    monkeypatch.setattr(polled_files, "_FILES_PER_SECOND", 1)
    repo = held_open(project, system, {"old.txt": "egret\n", "log.txt": "egret\n"})
    project.write({"old.txt": "heron\n"})
    assert found(repo, "heron") == set()
    system.clock.now += 2
    assert found(repo, "heron") == {"old.txt"}
    # It is now the newest.
    project.write({"old.txt": "puffin\n"})
    assert found(repo, "puffin") == {"old.txt"}


def test_events_alone_are_not_trusted_for_long(system, watching):
    system.clock.now += 31
    assert [watching.changes(), watching.changes()] == [None, set()]


def test_an_event_may_spell_a_name_in_another_way(project, system, watching):
    watching.include([FileRecord("src/Café.txt", skipped="too large")])
    system.source.alter = lambda path: unicodedata.normalize("NFD", path).upper()
    (project.root / "src/Café.txt").unlink()
    assert "src/Café.txt" in watching.changes()


def test_events_settle_without_a_cookie(project, system, watching):
    cookies = system.source.cookies
    assert not watching.has_settled()
    system.source.report(str(project.root / "a.txt"))
    assert [watching.has_settled() for _ in range(2)] == [False, True]
    assert system.source.cookies == cookies


def test_a_source_that_ends_is_replaced(system, watching):
    source = system.source
    source.stopped.set()
    source.loses_cookie = lambda: True
    while system.source is source:
        assert watching.changes() is None
    assert watching.changes() == set()


def refuse(*_):
    raise PermissionError


@pytest.mark.parametrize(
    "fault",
    [
        {"loses_cookie": lambda: True},
        {"write_cookie": refuse},
        {"run": lambda report: 1 / 0, "write_cookie": lambda name: None},
    ],
)
def test_with_a_broken_source_it_polls(project, system, fault):
    system.prepare = lambda source: vars(source).update(fault)
    stats = project.write({"a.txt": "heron\n"}).run(GetIndexStats())
    assert (stats.watcher, stats.warnings, system.source.stopped.is_set()) == ("polling", [], True)
    assert found(project.write({"a.txt": "puffin\n"}).repo, "puffin") == {"a.txt"}


@pytest.mark.parametrize("seed", range(3))
def test_no_answer_is_stale(project, system, monkeypatch, seed):
    draw, listings, list_files = random.Random(seed), [], update.list_files

    def prepare(source):
        source.lag = lambda: draw.randrange(2)
        source.alter = lambda path: None if draw.random() < 0.05 else path
        source.loses_cookie = lambda: draw.random() < 0.05

    system.prepare = prepare
    monkeypatch.setattr(update, "list_files", lambda *a: listings.append(1) or list_files(*a))
    files = {f"{folder}/{name}.txt": "egret\n" for folder in "ab" for name in "xyz"}
    project.write(files)
    by_events = 0
    for turn in range(30):
        path, action = draw.choice(sorted(files)), draw.random()
        if action < 0.2:
            moved = f"{draw.choice('abcd')}/{turn}.txt"
            files[moved] = files.pop(path)
            (project.root / moved).parent.mkdir(exist_ok=True)
            (project.root / path).rename(project.root / moved)
        else:
            files[path] = "heron\n" if files[path] == "egret\n" else "egret\n"
            project.write({path: files[path]})
        # A file that is too new to have a stamp would be read again whatever the events say.
        time.sleep(0.021)
        system.clock.now += 1.5
        listings.clear()
        assert found(project.repo, "heron") == {p for p, text in files.items() if "heron" in text}
        by_events += not listings
    assert by_events >= 5
