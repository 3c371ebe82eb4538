"""The user's database, and the feedback in it."""

import sqlite3
import subprocess
import sys
import time
from contextlib import closing

import pytest

from symscout import SymscoutError
from symscout.storage import feedback as feedback_module
from symscout.storage import user_database
from symscout.storage.feedback import Feedback
from symscout.storage.user_database import MIGRATIONS, UserDatabase
from symscout.system.privacy import admits_others

WORDS = frozenset({"retri", "upload"})


@pytest.fixture
def database(tmp_path):
    return UserDatabase(tmp_path / "data" / "user")


@pytest.fixture
def feedback(database):
    return Feedback(database, "shop")


@pytest.fixture
def pass_days(monkeypatch):
    now = [time.time()]
    monkeypatch.setattr(time, "time", lambda: now[0])
    return lambda days: now.insert(0, now[0] + days * 86_400)


def sql(database, statement):
    with closing(sqlite3.connect(database.path)) as connection:
        return connection.execute(statement).fetchall()


def strengths(feedback):
    picks, files = feedback.lookup(WORDS)
    return pytest.approx([*(pick.relevance for pick in picks), *files.values()])


def test_reports_add_up_towards_one_and_fade(feedback, pass_days):
    for _ in range(2):
        feedback.add_pick(WORDS, "a.py", "a.py::send")
    feedback.add_access("a.py", edited=True)
    assert strengths(feedback) == [0.75, 0.4]
    pass_days(-7)
    assert strengths(feedback) == [0.75, 0.4]
    pass_days(14)
    feedback.add_access("a.py", edited=False)
    assert strengths(feedback) == [0.75 * 0.5 ** (7 / 30), 0.2 + 0.2 * 0.8]
    pass_days(53)
    assert strengths(feedback) == [0.75 / 4]


def test_the_oldest_go_when_there_are_too_many(database, feedback, pass_days, monkeypatch):
    monkeypatch.setattr(feedback_module, "MOST_KEPT", 2)
    other = Feedback(database, "bank")
    other.add_access("b", edited=False)
    feedback.add_pick(WORDS, "b", "b::send")
    for path in "abac":
        pass_days(1)
        feedback.add_access(path, edited=False)
    picks, files = feedback.lookup(WORDS)
    assert (len(picks), set(files), set(other.lookup(WORDS)[1])) == (1, {"a", "c"}, {"b"})
    pass_days(42)
    feedback.add_access("d", edited=False)
    assert sql(database, "SELECT path FROM feedback WHERE kind = 'file'") == [("d",)]


def test_a_huge_query_makes_a_small_row_that_it_still_matches(database, feedback):
    words = frozenset(f"{number}{'x' * 500}" for number in range(500))
    feedback.add_pick(words, "a.py", "a.py::send")
    assert sql(database, "SELECT length(words) < 4000 FROM feedback") == [(1,)]
    assert feedback.lookup(words)[0][0].relevance == pytest.approx(0.5)


def test_forgetting_is_by_whole_path_and_leaves_no_trace(database, feedback):
    other = Feedback(database, "bank")
    for path in ("s_c/a.py", "s_c2/a.py", "src/a.py", "lib/s_c/a.py"):
        feedback.add_access(path, edited=False)
    other.add_pick(WORDS, "s_c/a.py", "s_c/a.py::send")
    assert feedback.forget("s_c") == (0, 1)
    assert feedback.forget("src/a.py") == (0, 1)
    assert feedback.forget() == (0, 2)
    assert b"upload" in database.path.read_bytes()
    assert feedback.forget(everywhere=True) == (1, 0)
    assert b"upload" not in database.path.read_bytes()


def test_only_a_report_makes_the_folder_which_is_private(database, feedback):
    assert (feedback.lookup(WORDS), feedback.forget()) == (([], {}), (0, 0))
    assert not database.path.parent.exists()
    feedback.add_access("a.py", edited=False)
    assert not admits_others(database.path.parent)


def test_a_migration_keeps_the_data_and_is_all_or_nothing(database, feedback, monkeypatch):
    feedback.add_access("a.py", edited=True)
    step = ("CREATE TABLE later (id)", "ALTER TABLE feedback ADD COLUMN note")
    monkeypatch.setattr(user_database, "MIGRATIONS", (*MIGRATIONS, step, ("not SQL",)))
    with pytest.raises(SymscoutError):
        feedback.lookup(WORDS)
    assert sql(database, "PRAGMA user_version") == [(len(MIGRATIONS),)]
    monkeypatch.setattr(user_database, "MIGRATIONS", (*MIGRATIONS, step))
    feedback.add_access("b.py", edited=False)
    assert strengths(feedback) == [0.4, 0.2]
    assert sql(database, "PRAGMA user_version") == [(len(MIGRATIONS) + 1,)]
    assert sql(database, "SELECT * FROM later") == []


def test_a_newer_format_is_left_alone(database, feedback):
    feedback.add_access("a.py", edited=True)
    sql(database, "PRAGMA user_version = 99")
    before = database.path.read_bytes()
    for use in (feedback.forget, lambda: feedback.add_access("a.py", edited=True)):
        with pytest.raises(SymscoutError, match=r"format 99.*Upgrade symscout"):
            use()
    assert database.path.read_bytes() == before


def test_processes_that_start_at_once_lose_no_report(database, feedback):
    script = """if True:
        import pathlib, sys
        from symscout.storage.feedback import Feedback, UserDatabase
        feedback = Feedback(UserDatabase(pathlib.Path(sys.argv[1])), "shop")
        print(flush=True)
        sys.stdin.read()
        for _ in range(5):
            feedback.add_access("a.py", edited=False)
    """
    command = [sys.executable, "-c", script, database.path.parent]
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE}
    writers = [subprocess.Popen(command, **pipes) for _ in range(4)]
    for writer in writers:
        with writer.stdout:
            writer.stdout.readline()
    for writer in writers:
        writer.stdin.close()
    assert [writer.wait(60) for writer in writers] == [0] * 4
    assert feedback.lookup(WORDS)[1] == {"a.py": pytest.approx(1 - 0.8**20, abs=1e-4)}
