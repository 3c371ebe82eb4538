"""Whatever happens to the stores, the next answer is right, and nothing else is touched."""

import gc
import json
import os
import shutil
import sqlite3
import subprocess
import sys
import weakref
from contextlib import closing
from pathlib import Path

import pytest

from symscout import ErrorCode, GetIndexStats, RefreshIndex, SearchCode, SymscoutError
from symscout.core.deadline import Deadline
from symscout.core.errors import DamagedIndexError
from symscout.storage.database import FORMAT
from symscout.storage.keywords import KeywordIndex, KeywordWriter
from symscout.storage.store import Store
from symscout.system.privacy import admits_others
from tests.indexer.asking import found, function
from tests.indexer.dump import dump, dump_once, dump_rebuilt, open_workspace
from tests.support import KILLED, not_on_windows

WORDS = ["heron", "otter", "puffin"]
FILES = {f"{name}.py": function(name) for name in ["heron", "otter", *(f"f{n}" for n in range(40))]}
# Forking spares each of the processes the second that imports take.
EIGHT_RUNS = """
import os, sys
import symscout.cli.commands, symscout.operations.repositories.index
from symscout.cli.main import main

for run in range(8):
    if os.fork() == 0:
        sys.stdout = open(f"{sys.argv[1]}/{run}.json", "w")
        sys.exit(main(["index", "--json"]))
for run in range(8):
    os.wait()
"""
# Kills its own process just before a given call of a given method.
KILLED_INDEXER = """
import itertools, os, sys
import symscout
from symscout.storage.keywords import KeywordWriter
from symscout.storage.transaction import Transaction

kind, method, fatal = sys.argv[1].split()
real, calls = getattr(globals()[kind], method), itertools.count(1)

def sabotaged(*arguments):
    if next(calls) == int(fatal):
        os.kill(os.getpid(), 9)
    return real(*arguments)

setattr(globals()[kind], method, sabotaged)
symscout.open(".", watch_mode="poll").run(symscout.RefreshIndex())
"""


@pytest.fixture(autouse=True)
def _without_vectors(_isolated, monkeypatch):
    monkeypatch.setenv("SYMSCOUT_EMBEDDINGS_BACKEND", "none")


@pytest.fixture
def folder(project):
    """Where the project's index is, once built."""
    with project.write(FILES).open(workers=1) as repo:
        return Path(repo.run(GetIndexStats()).location)


def set_format(folder, number):
    with closing(sqlite3.connect(folder / "index.sqlite")) as connection:
        connection.execute(f"PRAGMA user_version = {number}")


def contents(folder):
    return {path: path.read_bytes() for path in folder.rglob("*") if path.is_file()}


def test_an_older_format_is_rebuilt(project, folder):
    set_format(folder, FORMAT - 1)
    result = project.run(RefreshIndex())
    assert result.parsed == len(FILES)
    assert "older format" in result.warnings[0]


def test_a_newer_format_is_left_alone(project, folder):
    set_format(folder, FORMAT + 1)
    before = contents(folder)
    with pytest.raises(SymscoutError, match="Upgrade symscout"):
        project.run(RefreshIndex(full=True))
    assert contents(folder) == before


def test_keywords_with_other_fields_are_rebuilt(project, folder):
    with closing(KeywordIndex(folder / "unit-words", ["other"]).writer(from_nothing=True)) as old:
        old.commit((1, 1))
    assert found(project.repo, "heron") == {"heron.py"}


DAMAGE = {
    "deleted": Path.unlink,
    "emptied": lambda path: os.truncate(path, 0),
    "halved": lambda path: os.truncate(path, path.stat().st_size // 2),
}


@pytest.mark.parametrize("damage", DAMAGE)
def test_a_damaged_store_is_rebuilt(project, folder, damage):
    expected = dump_once(project.root, WORDS)
    parts = ["meta.json", ".managed.json", "*.idx", "*.term", "*.store"]
    for pattern in ["index.sqlite", "file-words/*", *(f"unit-words/{part}" for part in parts)]:
        paths = list(folder.glob(pattern))
        assert paths, pattern
        for path in paths:
            DAMAGE[damage](path)
        assert dump_once(project.root, WORDS, workers=1) == expected, pattern


def test_an_index_that_another_process_has_repaired_is_not_discarded_again(project, folder):
    sound = (folder / "index.sqlite").read_bytes()
    os.truncate(folder / "index.sqlite", 0)
    with open_workspace(project.root) as late:
        with pytest.raises(DamagedIndexError), late.store.reading():
            pass
        # In place, as when the file system gives the new database the inode of the old.
        (folder / "index.sqlite").write_bytes(sound)
        assert not late.store.repair(Deadline())
    assert project.run(RefreshIndex()).parsed == 0


@not_on_windows("An open file cannot be deleted there.")
def test_the_data_folder_may_be_deleted_under_an_open_handle(project, tmp_path):
    project.write(FILES).run(RefreshIndex())
    shutil.rmtree(tmp_path / "data")
    assert found(project.repo, "heron") == {"heron.py"}


@pytest.mark.parametrize(
    ("step", "lost"),
    [("Transaction commit 1", 2), ("KeywordWriter commit 1", 0), ("KeywordWriter commit 2", 0)],
)
@pytest.mark.slow
def test_a_killed_indexer_loses_only_what_it_had_not_committed(project, folder, step, lost):
    (project.root / "otter.py").unlink()
    project.write({"heron.py": function("puffin"), "new.py": function("otter")})
    command = [sys.executable, "-P", "-c", KILLED_INDEXER, step]
    assert subprocess.run(command, cwd=project.root, timeout=120).returncode == KILLED
    assert project.run(RefreshIndex()).parsed == lost
    assert dump_once(project.root, WORDS) == dump_rebuilt(project.root, WORDS)


def test_a_full_disk_is_named_and_survived(project, folder, monkeypatch):
    def fail(*_):
        raise OSError("No space left on device")

    project.write({"heron.py": function("puffin")})
    for step in ("add", "commit"):
        with monkeypatch.context() as patch:
            patch.setattr(KeywordWriter, step, fail)
            with pytest.raises(SymscoutError, match="No space left"):
                project.run(RefreshIndex())
    assert found(project.repo, "puffin") == {"heron.py"}


@pytest.mark.parametrize("is_first", [True, False])
def test_a_write_that_the_system_cuts_short_anywhere_is_survived(project, is_first):
    """A limit on the size of files fails writes as a full disk does. Each try gets further."""
    resource = pytest.importorskip("resource", reason="Windows has no such limit.")
    repo = project.write(FILES).open(workers=1, watch_mode="poll")
    if not is_first:
        repo.run(RefreshIndex())
    project.write({"heron.py": function("puffin")})
    usual, errors = resource.getrlimit(resource.RLIMIT_FSIZE), []
    for size in (0, 5_000, 40_000):
        resource.setrlimit(resource.RLIMIT_FSIZE, (size, usual[1]))
        try:
            repo.run(RefreshIndex())
        except SymscoutError as error:
            errors.append(error)
        finally:
            resource.setrlimit(resource.RLIMIT_FSIZE, usual)
    assert errors
    assert all("free space" in error.hint for error in errors), errors
    assert dump_once(project.root, WORDS) == dump_rebuilt(project.root, WORDS)


def test_many_edits_grow_neither_the_index_nor_the_heap(project, folder):
    """benchmarks/soak.py makes a thousand, in a daemon."""

    def size():
        return sum(map(len, contents(folder).values()))

    def objects_after(edits):
        for edit in edits:
            project.write({"heron.py": function(f"edit{edit}")})
            assert found(project.repo, f"edit{edit}") == {"heron.py"}
        gc.collect()
        # A connection keeps weak references to up to 200 dead cursors.
        return sum(type(each) is not weakref.ref for each in gc.get_objects())

    fresh, warm = size(), objects_after(range(3))
    assert objects_after(range(3, 11)) < warm + 100
    Store(folder).shrink_log()
    assert size() < 2 * fresh


@pytest.mark.slow
@not_on_windows("The runs are forked.")
def test_of_eight_runs_at_once_one_does_the_work(project, tmp_path):
    project.write(FILES)
    command = [sys.executable, "-P", "-c", EIGHT_RUNS, tmp_path]
    subprocess.run(command, cwd=project.root, timeout=120, check=True)
    replies = [json.loads((tmp_path / f"{run}.json").read_text()) for run in range(8)]
    assert [reply.get("error") for reply in replies] == [None] * 8
    assert sorted(reply["result"]["parsed"] for reply in replies) == [0] * 7 + [len(FILES)]
    assert list((tmp_path / "data").rglob("*.new")) == []


def test_a_reader_does_not_wait_for_a_writer_but_another_writer_does(project, folder):
    with open_workspace(project.root) as other, other.store.writing(Deadline()) as transaction:
        transaction.remove("heron.py")
        assert found(project.repo, "heron") == {"heron.py"}
        with pytest.raises(SymscoutError) as waited:
            project.repo.run(RefreshIndex(full=True), timeout=0.1)
        assert waited.value.code is ErrorCode.TIMEOUT


def test_a_reader_keeps_its_snapshot_through_a_commit(project, folder):
    with open_workspace(project.root) as reader:
        with reader.store.reading() as index:
            project.write({"heron.py": function("puffin")}).run(RefreshIndex())
            assert [symbol.name for symbol in index.symbols_in("heron.py")] == ["heron"]
            assert index.unit_words.document_frequencies(["puffin"]) == {"puffin": 0}
        assert dump(reader)["symbols"]["heron.py"][0].name == "puffin"


def test_keywords_are_rebuilt_as_soon_as_a_tenth_are_deleted(project, folder, tmp_path):
    def deleted():
        segments = json.loads((folder / "unit-words/meta.json").read_bytes())["segments"]
        return sum(s["deletes"]["num_deleted_docs"] for s in segments if s["deletes"])

    (project.root / "f0.py").unlink()
    project.run(RefreshIndex())
    assert deleted() > 0
    for number in range(1, 6):
        (project.root / f"f{number}.py").unlink()
    assert project.write({"f6.py": function("puffin")}).run(RefreshIndex()).parsed == 1
    assert deleted() == 0
    request = SearchCode(query="return heron or puffin", limit=2)
    assert project.run(request) == project.open(home=tmp_path / "fresh").run(request)


def test_asking_about_an_unchanged_tree_writes_nothing(project, folder):
    # The first check may renew the stamps of files that were too new to trust.
    dump_once(project.root)
    before = contents(folder)
    dump_once(project.root)
    assert contents(folder) == before


def test_the_data_folder_is_private(folder):
    assert not any(map(admits_others, (folder, *folder.parents[:2])))


@pytest.mark.parametrize("home", ["../data", ".data"])
def test_git_status_stays_clean(project, home):
    repo = project.write({"a.py": function("heron")}).commit().open(home=project.root / home)
    assert [repo.run(RefreshIndex()).files for _ in range(2)] == [1, 1]
    assert project.git("status", "--porcelain") == b""
