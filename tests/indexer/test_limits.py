"""Each limit has a setting, and says so when it is reached."""

import signal

import pytest

import symscout
from symscout import ErrorCode, GetIndexStats, RefreshIndex, SymscoutError
from tests.indexer.asking import found, function, indexed, outline, skipped
from tests.support import ON_WINDOWS


def test_a_file_is_skipped_while_it_is_too_large(project):
    repo = project.write({"a.txt": "x" * 100, "b.txt": "x" * 101}).open(max_file_bytes=100)
    assert skipped(repo) == {"b.txt": "larger than 100 bytes (max_file_bytes)"}
    project.write({"a.txt": "x" * 101, "b.txt": "x" * 100})
    assert skipped(repo).keys() == {"a.txt"}


@pytest.fixture
def _alarms_blocked():
    """As a program that uses the Python API may have them. Windows has none."""
    if ON_WINDOWS:
        yield
        return
    handler = signal.signal(signal.SIGPROF, signal.SIG_IGN)
    mask = signal.pthread_sigmask(signal.SIG_BLOCK, [signal.SIGPROF])
    yield
    signal.pthread_sigmask(signal.SIG_SETMASK, mask)
    signal.signal(signal.SIGPROF, handler)


@pytest.mark.usefixtures("_alarms_blocked")
def test_a_file_that_parses_too_slowly_is_indexed_as_text(project):
    project.write({"a.py": function("heron") + "x = [[1, 2], (3, 4)]\n" * 10_000})
    repo = project.open(parse_timeout_seconds=0.0001)
    (failure,) = repo.run(GetIndexStats()).parse_failures
    assert failure.reason == "parsing took over 0.0001 s; indexed as plain text"
    assert outline(repo, "a.py") == []
    assert found(repo, "heron") == {"a.py"}


def test_replies_warn_when_over_a_fifth_of_a_language_fails_to_parse(project):
    project.write({f"{n}.py": function("heron") for n in range(4)} | {"bad.py": "def (:\n"})
    assert project.run(RefreshIndex()).warnings == []
    (project.root / "0.py").unlink()
    assert "1 of 4 python files" in project.run(RefreshIndex()).warnings[0]


def test_too_many_files_are_refused_unless_some_are_excluded(project):
    project.write(dict.fromkeys(["a.txt", "b.txt", "c.log"], "x\n"))
    with pytest.raises(SymscoutError, match=r"more than 2 files.*max_files") as refusal:
        indexed(project, max_files=2)
    assert refusal.value.code is ErrorCode.WORKSPACE_UNAVAILABLE
    assert indexed(project, max_files=2, exclude_patterns=["*.log"]) == {"a.txt", "b.txt"}


def test_the_home_folder_is_refused_unless_forced(tmp_path):
    home = tmp_path / "user"
    for root in (home, tmp_path):
        with pytest.raises(SymscoutError, match="home folder"):
            symscout.open(root)
    (home / "a.txt").write_text("x\n")
    with symscout.open(home, allow_any_root=True) as repo:
        assert repo.run(RefreshIndex()).files == 1
