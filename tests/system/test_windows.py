"""What Windows does otherwise: times, open files, the forms of a path, and line ends.

A test runs on every system unless only Windows can show its case.
"""

import os
import shutil
import stat
import subprocess
import sys
import threading
from contextlib import closing
from functools import partial
from pathlib import Path
from types import SimpleNamespace

import pytest

from symscout import BatchEdit, DiffSymbols, GetBlame, GetFileSymbols, GetIndexStats, SymscoutError
from symscout.core.deadline import Deadline
from symscout.core.memory import without_collection
from symscout.storage import verified
from symscout.storage.keywords import KeywordIndex, KeywordWriter
from symscout.storage.store import Store
from symscout.system import busy_files
from symscout.system.files import open_plain_file, status_of
from symscout.system.git import git
from symscout.system.paths import extended, is_on_other_host
from symscout.system.time_limit import TIMED_OUT
from symscout.system.worker_process import WorkerDiedError, WorkerProcess
from tests.indexer.asking import found, function, indexed, outline, skipped
from tests.support import only_on_windows

EDITS = [{"op": "edit", "symbol": name, "find": "1", "replace": "2"} for name in "AB"]


@pytest.fixture(autouse=True)
def _no_vectors(monkeypatch):
    monkeypatch.setenv("SYMSCOUT_EMBEDDINGS_BACKEND", "none")


def test_an_edit_that_keeps_the_size_and_the_time_is_noticed(project):
    repo = project.write({"a.py": function("heron")}).open(watch_mode="poll")
    before = (file := project.root / "a.py").stat()
    # The second look finds the file old enough for its times to be trusted.
    assert [found(repo, "heron") for _ in range(2)] == [{"a.py"}] * 2
    project.write({"a.py": function("egret")})
    os.utime(file, ns=(before.st_atime_ns, before.st_mtime_ns))
    assert (status_of(file).st_size, status_of(file).st_mtime_ns // 100) == (
        before.st_size,
        before.st_mtime_ns // 100,
    )
    assert found(repo, "egret") == {"a.py"}


def test_a_file_may_be_deleted_while_it_is_read(tmp_path):
    (file := tmp_path / "a.py").write_bytes(b"a\r\n\x1ab")
    with open_plain_file(str(file)) as opened:
        file.unlink()
        assert opened.read() == b"a\r\n\x1ab"


def test_a_file_is_replaced_once_a_scanner_lets_go_of_it(tmp_path):
    (old := tmp_path / "old").write_text("old")
    (new := tmp_path / "new").write_text("new")
    (scanner := threading.Timer(0.02, old.open().close)).start()
    busy_files.replace(new, old)
    scanner.join()
    assert old.read_text() == "new"


@only_on_windows
def test_an_edit_of_a_file_that_is_held_open_changes_nothing(project):
    project.write(files := {"a.py": b"A = 1\n", "b.py": b"B = 1\n"})
    with (project.root / "b.py").open(), pytest.raises(SymscoutError, match=r"b\.py is held open"):
        project.run(BatchEdit(edits=EDITS))
    assert {file.name: file.read_bytes() for file in project.root.iterdir()} == files


@only_on_windows
def test_an_update_outlasts_a_reader_of_the_keyword_index(project, monkeypatch):
    location = project.write({"a.py": function("heron")}).run(GetIndexStats()).location
    with Path(location, "unit-words/meta.json").open() as reader:
        monkeypatch.setattr(busy_files, "time", SimpleNamespace(sleep=lambda _: reader.close()))
        assert found(project.write({"b.py": function("heron")}).repo, "heron") == {"a.py", "b.py"}
        assert reader.closed


def test_an_update_is_tried_again_when_tantivys_thread_dies(project, monkeypatch):
    folder = Path(project.write({"a.py": function("heron")}).run(GetIndexStats()).location)
    managed, add, failures = folder / "unit-words/.managed.json", KeywordWriter.add, []

    def add_while_blocked(writer, *arguments):
        """A folder in the file's place stops the thread on any system, as a reader does there."""
        monkeypatch.setattr(KeywordWriter, "add", add)
        aside = managed.rename(folder / "aside")
        managed.mkdir()
        try:
            while True:
                add(writer, *arguments)
        except OSError as error:
            failures.append(str(error))
            raise
        finally:
            managed.rmdir()
            aside.rename(managed)

    monkeypatch.setattr(KeywordWriter, "add", add_while_blocked)
    monkeypatch.setattr(busy_files, "_WAITS_SECONDS", (0, 0.1, 1))
    assert found(project.write({"b.py": function("heron")}).repo, "heron") == {"a.py", "b.py"}
    assert ["worker thread" in failure for failure in failures] == [True]


def test_a_reader_touches_no_keyword_file_while_a_first_index_is_written(tmp_path, monkeypatch):
    folder = tmp_path / "data" / "index"
    with (
        closing(Store(folder)) as writer,
        writer.writing(Deadline()),
        monkeypatch.context() as patch,
    ):
        patch.delattr(KeywordIndex, "reader")
        patch.delattr(verified, "checked_files")
        with closing(Store(folder)) as reader, reader.reading() as index:
            assert index is None


def test_a_closed_repository_holds_none_of_its_files(project, tmp_path):
    with without_collection(), project.open() as repo:
        for name in ("heron", "egret"):
            project.write({"a.py": function(name)})
            assert found(repo, name) == {"a.py"}
        repo.close()
        shutil.rmtree(tmp_path / "data")


@only_on_windows
def test_a_folder_that_is_marked_read_only_can_be_edited(project):
    project.write({"src/a.py": "A = 1\nB = 1\n"})
    (project.root / "src").chmod(stat.S_IREAD)
    project.run(BatchEdit(edits=EDITS))
    assert (project.root / "src/a.py").read_bytes() == b"A = 2\nB = 2\n"


def test_long_paths_and_reserved_names_are_indexed_and_edited(project):
    long = "/".join(["folder" * 9] * 5) + "/a.py"
    files = {
        Path(extended(project.root / path)): name for path, name in [(long, "A"), ("aux.py", "B")]
    }
    for file, name in files.items():
        file.parent.mkdir(parents=True, exist_ok=True)
        file.write_bytes(f"{name} = 1\n".encode())
    assert indexed(project) == {long, "aux.py"}
    project.run(BatchEdit(edits=EDITS))
    assert [file.read_bytes() for file in files] == [b"A = 2\n", b"B = 2\n"]


@only_on_windows
def test_a_junction_is_not_followed(project, tmp_path):
    import _winapi

    project.write({"a.py": function("heron"), "../outside/b.py": function("heron")})
    try:
        _winapi.CreateJunction(str(tmp_path / "outside"), str(project.root / "joined"))
    except OSError:
        pytest.skip("No junction can be made here.")
    assert found(project.repo, "heron") == {"a.py"}
    assert skipped(project.repo) == {"joined": "symbolic link"}


@only_on_windows
def test_a_path_is_found_in_each_of_its_forms(project):
    file = project.write({"src/App.py": function("heron")}).root / "src/App.py"
    forms = [str(file), str(file).lower(), file.as_posix(), file.as_uri(), extended(file)]
    forms += [f"/{file.drive[0].lower()}{file.as_posix()[2:]}", r"SRC\app.py", r"src\..\src\App.py"]
    assert {form: project.run(GetFileSymbols(path=form)).path for form in forms} == dict.fromkeys(
        forms, "src/App.py"
    )
    for form in (str(file.parents[2] / "App.py"), r"..\App.py", r"Q:\App.py"):
        with pytest.raises(SymscoutError, match="outside the repository"):
            outline(project.repo, form)
    for form in ("nul", "src/App.py:stream"):
        with pytest.raises(SymscoutError, match="No file"):
            outline(project.repo, form)


@only_on_windows
def test_only_the_repositorys_own_share_may_be_looked_at():
    paths = [r"\\files\code\a.py", "//FILES/code/a.py", r"C:\a.py", "/a.py"]
    assert not any(is_on_other_host(path, r"\\files\code\app") for path in paths)
    others = [r"\\other\code\a.py", "//other/code", r"\\?\UNC\other\code", r"\\.\pipe\a"]
    assert all(is_on_other_host(path, r"\\files\code\app") for path in others)
    assert extended(paths[0]) == r"\\?\UNC\files\code\a.py"


def test_line_ends_that_git_converts_are_no_change(project):
    text = function("heron") + function("egret")
    project.write({"a.py": text, "b.py": function("lynx")}).commit()
    project.git("config", "core.autocrlf", "true")
    changed = text.replace("egret", "otter")
    files = {"a.py": changed, "b.py": function("lynx")}
    project.write({path: each.replace("\n", "\r\n") for path, each in files.items()})
    names = {symbol.name for symbol in project.run(DiffSymbols(ref="HEAD")).symbols}
    assert names - {"egret"} == {"otter"}
    assert project.run(GetBlame(symbol="heron")).uncommitted_lines == 0


def test_a_worker_that_never_leaves_c_is_ended_when_its_time_is_up(tmp_path):
    task = "import re\nfrom symscout.system.time_limit import cpu_time_limit\n"
    task += "with cpu_time_limit(0.05): re.match('(a+)+b', 'a' * 99)"
    with pytest.raises(WorkerDiedError) as death:
        WorkerProcess(tmp_path, {}).call(partial(exec, task, {}))
    assert death.value.status == TIMED_OUT


def test_git_may_print_what_is_not_utf_8(project):
    project.write({"a.txt": b"caf\xe9"}).commit()
    assert git(project.root, "cat-file", "blob", "HEAD:a.txt") == "caf\udce9"


def test_output_is_utf_8_with_line_feeds_and_ends_quietly_without_a_reader(project):
    project.write({"żółw.py": "def żółw(): ...\r\n"})
    done = project.cli("grep", "żółw", encoding=None)
    assert "def żółw(): ...\n".encode() in done.stdout
    assert b"\r" not in done.stdout

    reader, writer = os.pipe()
    os.close(reader)
    with open(writer, "wb") as pipe:
        command = [sys.executable, "-P", "-m", "symscout", "help"]
        done = subprocess.run(command, stdout=pipe, stderr=subprocess.PIPE, timeout=120)
    assert (done.returncode, done.stderr) == (141, b"")
