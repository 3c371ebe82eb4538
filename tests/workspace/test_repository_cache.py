"""Indexing in the background, and answers from a part of the index."""

import threading
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing

import pytest

from symscout import GetDefinition, GetIndexStats, RefreshIndex, SearchCode, SymscoutError
from symscout.core.deadline import Deadline
from symscout.core.preferences import Preferences
from symscout.indexer.progress import Progress
from symscout.multirepo.request_scope import RequestScope
from symscout.operations.framework.dispatch import dispatch
from symscout.storage.keywords import KeywordWriter
from symscout.workspace.repository_cache import RepositoryCache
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
def repository_cache():
    with closing(RepositoryCache(watch=True, in_background=True)) as repository_cache:
        yield repository_cache


@pytest.fixture
def ask(repository_cache, project):
    project.write(FILES)

    def ask(request, max_wait_seconds=None):
        scope = RequestScope(
            repository_cache, Preferences({"workers": 1}), max_wait_seconds=max_wait_seconds
        )
        return dispatch(scope, request, project.root)

    return ask


@pytest.fixture
def held_back(monkeypatch, repository_cache):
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


def test_a_request_with_a_short_wait_gets_what_is_ready_and_the_full_index_equals_a_rebuild(
    ask, held_back, repository_cache, project
):
    with pytest.raises(SymscoutError, match="still being indexed"):
        ask(RefreshIndex(), max_wait_seconds=0.01)
    job = repository_cache.get(project.root).job
    wait_until(lambda: job.progress.done == 5)
    job.progress.ask_for_checkpoint()
    wait_until(lambda: job.progress.done == 6)

    partial = ask(SearchCode(query="src", limit=50), max_wait_seconds=0.01)
    assert partial.envelope()["index"]["fresh"] is False
    assert "6 of 20 files are parsed. This lacks 15 of them" in partial.result.warnings[0]
    assert {hit.path[:4] for hit in partial.result.hits} == {"src/"}
    with pytest.raises(SymscoutError, match="Partial answer"):
        ask(GetDefinition(symbol="examples_9"), max_wait_seconds=0.01)

    held_back.set()
    whole = ask(GetIndexStats())
    assert (whole.is_fresh, whole.result.files, whole.result.warnings) == (True, 20, [])
    assert dump_once(project.root) == dump_rebuilt(project.root)


def test_waiting_asks_for_a_checkpoint_by_itself(ask, held_back, repository_cache):
    def answered():
        try:
            return ask(GetIndexStats(), max_wait_seconds=0.1)
        except SymscoutError:
            return None

    assert wait_until(answered).is_fresh is False


def test_when_only_vectors_are_lacking_no_file_is_said_to_be(ask, project, monkeypatch):
    project.write({"skipped.bin": "\0"})
    reached, released = threading.Event(), threading.Event()
    close = KeywordWriter.close
    monkeypatch.setattr(
        KeywordWriter, "close", lambda self: (reached.set(), released.wait(30), close(self))
    )
    with pytest.raises(SymscoutError, match="still being indexed"):
        ask(RefreshIndex(), max_wait_seconds=0)
    assert reached.wait(30)
    (warning,) = ask(SearchCode(query="src"), max_wait_seconds=0).result.warnings
    released.set()
    assert warning.startswith(f"Every file of {project.root} is indexed, but the vectors are not")


def test_removing_a_repository_ends_the_wait_for_its_index(
    ask, held_back, repository_cache, project
):
    with ThreadPoolExecutor() as threads:
        waiting = threads.submit(ask, GetIndexStats())
        open_repo = wait_until(lambda: repository_cache.get(project.root))
        wait_until(lambda: open_repo.users)
        threads.submit(repository_cache.release, project.root)
        wait_until(lambda: open_repo.job._deadline.is_cancelled)
        held_back.set()
        with pytest.raises(SymscoutError, match="was removed while"):
            waiting.result()


def test_a_folder_that_is_swapped_is_followed_and_one_that_is_gone_is_closed(
    repository_cache, tmp_path
):
    def files_after_writing(name):
        root.mkdir(parents=True)
        (root / name).write_text("text\n")
        for _ in range(2):
            files = scope.answer(root, lambda context: list(context.index.files))
        return files

    root = tmp_path / "current" / "app"
    scope = RequestScope(repository_cache, Preferences({"embeddings_backend": "none"}))
    for name in ("old.txt", "new.txt"):
        assert files_after_writing(name) == [name]
        root.parent.rename(tmp_path / name)
    repository_cache.maintain(60)
    assert repository_cache.roots == []


def test_an_update_that_fails_is_not_retried_at_every_maintenance_pass(
    repository_cache, project, monkeypatch, caplog
):
    monkeypatch.setattr(Workspace, "has_settled_changes", lambda _: True)
    with repository_cache.use(
        project.root, Preferences({"auto_index": False}).settings(None)
    ) as open_repo:
        pass
    for _ in range(3):
        repository_cache.maintain(60)
        open_repo.job.wait(30)
    assert caplog.text.count("has no index") == 1


@needs_events
def test_a_dirty_repository_left_idle_is_not_written_to(ask, repository_cache, project, tmp_path):
    def stamps():
        files = (tmp_path / "data").rglob("*")
        return {path: path.stat().st_mtime_ns for path in files if path.is_file()}

    ask(GetIndexStats())
    open_repo = repository_cache.get(project.root)
    first = open_repo.job
    project.write({"src/m0.py": "def changed(): ...\n"})
    wait_until(
        lambda: (
            repository_cache.maintain(60)
            or (open_repo.job is not first and not open_repo.running_job)
        )
    )
    before, last = stamps(), open_repo.job
    for _ in range(20):
        repository_cache.maintain(60)
    assert (stamps(), open_repo.job) == (before, last)
    assert ask(RefreshIndex()).result.parsed == 0


def test_maintenance_does_not_wait_for_background_work(ask, repository_cache, project):
    ask(GetIndexStats())
    open_repo = repository_cache.get(project.root)
    with ThreadPoolExecutor() as threads:

        def task(context):
            return threads.submit(open_repo.index_edits).result(30)

        assert open_repo.workspace.answer(task, Deadline()) is False
