"""Damage, which is repaired, is told apart from a fault of the disk, which the user must fix."""

import sqlite3
from contextlib import closing

import pytest

from symscout import SymscoutError
from symscout.core.errors import DamagedIndexError
from symscout.storage import database, user_database
from symscout.storage.derived_cache import DerivedCache
from symscout.storage.file_checksums import verify_files, writing_files
from symscout.storage.served import Served, ServedCounter
from symscout.storage.store import Store
from symscout.storage.user_database import UserDatabase


@pytest.fixture
def index(tmp_path):
    database.create(tmp_path / "index.sqlite")
    with closing(database.connect(tmp_path / "index.sqlite")) as connection:
        yield connection


def test_a_changed_table_is_damage(index, tmp_path):
    Store(tmp_path).verify()
    index.execute("DROP INDEX symbols_by_name")
    with pytest.raises(DamagedIndexError, match="tables were not as expected"):
        Store(tmp_path).verify()


def test_an_impossible_format_is_damage_and_gives_no_totals(index, tmp_path):
    index.execute("UPDATE state SET generation = 1")
    assert Store(tmp_path).totals().files == 0
    index.execute("PRAGMA user_version = 12345")
    with pytest.raises(DamagedIndexError, match="header"):
        Store(tmp_path).verify()
    assert Store(tmp_path).totals() is None


def test_a_mistake_in_a_statement_is_damage_only_where_none_is_possible(index, tmp_path):
    with (
        pytest.raises(sqlite3.OperationalError, match="no such table"),
        database.translated_errors(tmp_path),
    ):
        index.execute("SELECT * FROM absent")
    with pytest.raises(DamagedIndexError), database.faults_as_damage():
        index.execute("SELECT * FROM absent")


def test_a_read_only_database_is_not_taken_for_damage(index, tmp_path):
    index.execute("PRAGMA query_only = ON")
    with (
        pytest.raises(SymscoutError, match="readonly"),
        database.translated_errors(tmp_path),
        database.faults_as_damage(),
    ):
        index.execute("DELETE FROM state")


def test_a_missing_file_is_damage_unless_a_writer_was_at_work(tmp_path):
    def killed_while_deleting(name):
        with writing_files(tmp_path):
            (tmp_path / name).unlink()
            raise InterruptedError

    with writing_files(tmp_path):
        (tmp_path / "one").write_text("1")
        (tmp_path / "two").write_text("2")
    (tmp_path / "one").unlink()
    with pytest.raises(DamagedIndexError, match="one was missing"):
        verify_files(tmp_path)
    with pytest.raises(InterruptedError):
        killed_while_deleting("two")
    verify_files(tmp_path)


def test_a_busy_user_database_says_to_try_again(tmp_path, monkeypatch):
    monkeypatch.setattr(user_database, "_BUSY_TIMEOUT_SECONDS", 0)
    shared = UserDatabase(tmp_path / "folder")
    with shared.writing(), pytest.raises(SymscoutError, match="locked") as error, shared.writing():
        pass
    assert "try again" in error.value.hint


def test_a_user_database_that_cannot_be_made_points_to_the_disk(tmp_path):
    (tmp_path / "folder").write_text("a file")
    with pytest.raises(SymscoutError) as error, UserDatabase(tmp_path / "folder").writing():
        pass
    assert "free space and permissions" in error.value.hint


def test_a_count_that_cannot_be_saved_leaves_the_stored_one(tmp_path):
    counter = ServedCounter(tmp_path)
    counter.add(1, 10)
    counter.save()
    (tmp_path / "served.new").mkdir()
    counter.add(2, 20)
    counter.save()
    assert ServedCounter(tmp_path).total() == Served(1, 1, 10)


def test_a_derived_result_is_computed_again_when_outdated_or_damaged(tmp_path):
    cache = DerivedCache(tmp_path)
    assert cache.get_or_compute("groups", "first", lambda: (1,)) == [1]
    assert cache.get_or_compute("groups", "first", lambda: 2) == [1]
    assert cache.get_or_compute("groups", "second", lambda: 3) == 3
    (tmp_path / "index.groups").write_text("damaged")
    assert cache.get_or_compute("groups", "second", lambda: 4) == 4
    assert DerivedCache(tmp_path / "gone").get_or_compute("groups", "second", lambda: 5) == 5
