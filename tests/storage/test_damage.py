"""Damage to any byte of any store costs one warning at most, and never changes an answer."""

import os
import shutil
import sqlite3
from contextlib import closing
from pathlib import Path

import pytest

from symscout import GetIndexStats, RefreshIndex, SearchCode
from symscout.core.deadline import Deadline
from symscout.core.errors import DamagedIndexError
from symscout.storage import store
from symscout.storage.verified import VerifiedState
from tests.indexer.asking import function
from tests.indexer.dump import open_workspace
from tests.support import not_on_windows

FILES = {f"{name}.py": function(name) + f"{name}()  # TODO\n" for name in ("send_email", "heron")}
SEARCH = SearchCode(query="deliver an email message")
KEYWORDS = SearchCode(query="send email", mode="keyword")


def overwrite(path, offset, data):
    with path.open("r+b") as file:
        file.seek(offset)
        file.write(data)


def zeroed(path):
    size = path.stat().st_size
    overwrite(path, size // 4, bytes(size // 2))


def flipped(path):
    data = path.read_bytes()
    # In the database, inside a name: there SQLite finds nothing wrong.
    offset = data.rfind(b"def send_email") if path.suffix == ".sqlite" else len(data) // 2
    overwrite(path, offset, bytes([data[offset] ^ 1]))


def truncated(path):
    os.truncate(path, path.stat().st_size // 2)


def indexed(project, **settings):
    with project.write(FILES).open(**settings) as repo:
        repo.run(RefreshIndex(wait=True))
        return Path(repo.run(GetIndexStats()).location)


def check_repair(repo, request, expected, case):
    found = repo.run(request)
    assert found.hits == expected.hits, case
    assert len(found.warnings) == 1, (case, found.warnings)
    assert repo.run(request) == expected, case


@pytest.mark.parametrize("damage", [zeroed, flipped, truncated])
def test_each_store_is_repaired_with_one_warning(project, damage, capfd):
    folder = indexed(project)
    with project.open() as repo:
        expected = repo.run(SEARCH)
    for pattern in [
        "index.sqlite",
        *(f"unit-words/{name}" for name in ("*.idx", "*.term", "meta.json", ".checksums")),
        "file-words/*.fast",
        "vectors/*.npy",
    ]:
        damage(max(folder.glob(pattern), key=os.path.getsize))
        with pytest.raises(DamagedIndexError):
            store.Store(folder).verify()
        with project.open(watch_mode="poll") as repo:
            check_repair(repo, SEARCH, expected, pattern)
    assert capfd.readouterr().err == ""


@not_on_windows("A mapped file cannot be cut short there.")
def test_an_open_handle_notices_damage_before_it_reads(project):
    folder = indexed(project, embeddings_backend="none")
    expected = project.run(KEYWORDS)
    truncated(next(folder.glob("unit-words/*.idx")))
    check_repair(project.repo, KEYWORDS, expected, "a mapped file")
    # That repair is still in SQLite's log.
    zeroed(folder / "index.sqlite-wal")
    assert project.run(KEYWORDS).hits == expected.hits


def test_a_change_to_any_column_is_found(project, tmp_path):
    folder = indexed(project, embeddings_backend="none")
    with closing(sqlite3.connect(folder / "index.sqlite")) as connection:
        tables = connection.execute(
            "SELECT name FROM sqlite_master WHERE type = 'table'"
        ).fetchall()
        columns = [
            (table, column[1])
            for (table,) in tables
            for column in connection.execute(f"PRAGMA table_info({table})").fetchall()
            if connection.execute(f"SELECT 1 FROM {table}").fetchall()
        ]
    assert len(columns) > 60
    (copy := tmp_path / "copy").mkdir()
    for table, column in columns:
        shutil.copy(folder / "index.sqlite", copy)
        with closing(sqlite3.connect(copy / "index.sqlite", isolation_level=None)) as connection:
            connection.execute("PRAGMA synchronous = OFF")
            connection.execute(
                f"UPDATE OR IGNORE {table} SET {column} = coalesce({column}, 0) + 1000"
            )
        with pytest.raises(DamagedIndexError):
            store.Store(copy).verify()


def test_damage_that_leaves_the_times_alone_is_found_when_it_causes_a_failure(project, monkeypatch):
    folder = indexed(project, embeddings_backend="none")
    with closing(sqlite3.connect(folder / "index.sqlite", isolation_level=None)) as connection:
        connection.execute("UPDATE symbols SET kind = 'funcuion'")
    monkeypatch.setattr(VerifiedState, "holds", lambda _: True)
    found = project.run(KEYWORDS)
    assert found.hits[0].name == "send_email"
    assert found.warnings == ["The index was rebuilt: some of its rows were damaged."]


def test_a_repair_in_the_background_is_told_in_the_next_reply(project):
    flipped(indexed(project, embeddings_backend="none") / "index.sqlite")
    with open_workspace(project.root, embeddings_backend="none") as workspace:
        workspace.answer(lambda _: None, Deadline(), is_background=True)
        warnings = [workspace.answer(lambda c: c.warnings, Deadline()) for _ in range(2)]
    assert list(map(len, warnings)) == [1, 0]


def test_ordinary_use_reads_no_checksums_and_keeps_them_true(project, monkeypatch):
    folder = indexed(project, embeddings_backend="none")
    with monkeypatch.context() as patch:
        patch.setattr(store, "verify_checksums", lambda *_: pytest.fail("checked in full"))
        for files in ({"a.py": "from b import lynx\nlynx()\n"}, {"b.py": function("lynx")}, FILES):
            with project.write(files).open(embeddings_backend="none") as repo:
                assert repo.run(KEYWORDS).warnings == []
                store.Store(folder).shrink_log()
        (project.root / "b.py").unlink()
        assert project.run(KEYWORDS).warnings == []
    store.Store(folder).verify()
