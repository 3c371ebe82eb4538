"""Indexing in the background, and answers from a part of the index."""

import threading
from contextlib import closing

import pytest

from symscout import GetDefinition, GetIndexStats, RefreshIndex, SearchCode, SymscoutError
from symscout.core.settings import Preferences
from symscout.indexer.progress import Progress
from symscout.operations.dispatch import dispatch
from symscout.workspace.caller import Caller
from symscout.workspace.residents import Residents
from tests.indexer.dump import dump_once, dump_rebuilt
from tests.server.daemons import wait_until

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
    assert "6 of 20 files are parsed. This comes from the 5 files" in partial.result.warnings[0]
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
