"""Indexing in the background, and answers from a part of the index."""

import threading
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing

import pytest

from symscout import GetDefinition, GetIndexStats, RefreshIndex, SearchCode, SymscoutError
from symscout.core.deadline import Deadline
from symscout.core.settings import Preferences
from symscout.indexer.embedding import Embeddings
from symscout.indexer.progress import Progress
from symscout.operations.dispatch import dispatch
from symscout.workspace.caller import Caller
from symscout.workspace.residents import Residents
from symscout.workspace.workspace import Workspace
from tests.indexer.dump import dump_once, dump_rebuilt
from tests.server.daemons import wait_until
from tests.support import needs_events

FILES = {
    f"{folder}/m{n}.py": f"from src.m{9 - n} import *\ndef {folder}_{n}(): src_{9 - n}()\n"
    for folder in ("examples", "src")
    for n in range(10)
}


@pytest.fixture
def residents():
    with closing(Residents(watch=True, in_background=True)) as residents:
        yield residents


@pytest.fixture
def ask(residents, project):
    project.write(FILES)

    def ask(request, patience=None):
        caller = Caller(residents, Preferences({"workers": 1}), patience=patience)
        return dispatch(caller, request, project.root)

    return ask


@pytest.fixture
def held_back(monkeypatch, residents):
    """Indexing stalls at file five until a checkpoint is wanted, and at six until this is set."""
    released, advance = threading.Event(), Progress.advance

    def stalling(progress, done, total):
        advance(progress, done, total)
        if progress.done == 5 and not progress.committed:
            wait_until(lambda: progress.is_checkpoint_wanted or released.is_set())
        if progress.done == 6:
            released.wait(30)

    monkeypatch.setattr(Progress, "advance", stalling)
    yield released
    released.set()


def test_an_impatient_caller_gets_what_is_ready_and_the_whole_equals_a_rebuild(
    ask, held_back, residents, project
):
    with pytest.raises(SymscoutError, match="still being indexed"):
        ask(RefreshIndex(), patience=0.01)
    (job,) = residents.jobs
    wait_until(lambda: job.progress.done == 5)
    job.progress.ask_for_checkpoint()
    wait_until(lambda: job.progress.done == 6)

    partial = ask(SearchCode(query="src", limit=50), patience=0.01)
    assert partial.envelope()["index"]["fresh"] is False
    assert "6 of 20 files are parsed. This lacks 15 of them" in partial.result.warnings[0]
    assert {hit.path[:4] for hit in partial.result.hits} == {"src/"}
    with pytest.raises(SymscoutError, match="Partial answer"):
        ask(GetDefinition(symbol="examples_9"), patience=0.01)

    held_back.set()
    whole = ask(GetIndexStats())
    assert (whole.is_fresh, whole.result.files, whole.result.warnings) == (True, 20, [])
    assert dump_once(project.root) == dump_rebuilt(project.root)


def test_waiting_asks_for_a_checkpoint_by_itself(ask, held_back, residents):
    def answered():
        try:
            return ask(GetIndexStats(), patience=0.1)
        except SymscoutError:
            return None

    assert wait_until(answered).is_fresh is False


def test_when_only_vectors_are_lacking_no_file_is_said_to_be(ask, project, monkeypatch):
    project.write({"skipped.bin": "\0"})
    reached, released = threading.Event(), threading.Event()
    monkeypatch.setattr(Embeddings, "take", lambda *_: reached.set() or released.wait(30))
    with pytest.raises(SymscoutError, match="still being indexed"):
        ask(RefreshIndex(), patience=0)
    assert reached.wait(30)
    (warning,) = ask(SearchCode(query="src"), patience=0).result.warnings
    released.set()
    assert warning.startswith(f"Every file of {project.root} is indexed, but the vectors are not")


def test_removing_a_repository_ends_the_wait_for_its_index(ask, held_back, residents, project):
    with ThreadPoolExecutor() as threads:
        waiting = threads.submit(ask, GetIndexStats())
        resident = wait_until(lambda: residents.get(project.root))
        wait_until(lambda: resident.users)
        threads.submit(residents.release, project.root)
        wait_until(lambda: resident.job._deadline.is_cancelled)
        held_back.set()
        with pytest.raises(SymscoutError, match="was removed while"):
            waiting.result()


def test_a_folder_that_is_swapped_is_followed_and_one_that_is_gone_is_closed(residents, tmp_path):
    def files_after_writing(name):
        root.mkdir(parents=True)
        (root / name).write_text("text\n")
        for _ in range(2):
            files = caller.answer(root, lambda context: list(context.index.files))
        return files

    root = tmp_path / "current" / "app"
    caller = Caller(residents, Preferences({"embeddings_backend": "none"}))
    for name in ("old.txt", "new.txt"):
        assert files_after_writing(name) == [name]
        root.parent.rename(tmp_path / name)
    residents.tend(60)
    assert residents.roots == []


def test_an_update_that_fails_is_not_tried_at_every_turn(residents, project, monkeypatch, caplog):
    monkeypatch.setattr(Workspace, "has_settled_changes", lambda _: True)
    with residents.use(project.root, Preferences({"auto_index": False}).settings(None)) as resident:
        pass
    for _ in range(3):
        residents.tend(60)
        resident.job.wait(30)
    assert caplog.text.count("Could not index") == 1


@needs_events
def test_a_dirty_repository_left_idle_is_not_written_to(ask, residents, project, tmp_path):
    def stamps():
        files = (tmp_path / "data").rglob("*")
        return {path: path.stat().st_mtime_ns for path in files if path.is_file()}

    ask(GetIndexStats())
    resident = residents.get(project.root)
    first = resident.job
    project.write({"src/m0.py": "def changed(): ...\n"})
    wait_until(
        lambda: residents.tend(60) or (resident.job is not first and not resident.running_job)
    )
    before, last = stamps(), resident.job
    for _ in range(20):
        residents.tend(60)
    assert (stamps(), resident.job) == (before, last)
    assert ask(RefreshIndex()).result.parsed == 0


def test_tending_does_not_wait_for_background_work(ask, residents, project):
    ask(GetIndexStats())
    resident = residents.get(project.root)
    with ThreadPoolExecutor() as threads:

        def chore(context):
            return threads.submit(resident.take_in_edits).result(30)

        assert resident.workspace.answer(chore, Deadline()) is False
