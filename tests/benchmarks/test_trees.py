"""Exporting and moving trees, from a small real repository."""

import os
import shutil
import subprocess

import pytest

from benchmarks.suites import Corpus, in_commit_order
from benchmarks.trees import Tree, TreeCache


@pytest.fixture
def cache(tmp_path):
    return TreeCache(tmp_path / "clones", tmp_path / "work")


@pytest.fixture
def clone(cache):
    folder = cache.clones / "acme__shop"
    folder.mkdir(parents=True)
    git(folder, "init")
    return folder


def git(clone, *arguments, year=2020):
    env = os.environ | {
        "GIT_CONFIG_GLOBAL": os.devnull,
        "GIT_COMMITTER_DATE": f"{year}-01-01T00:00",
    }
    command = ["git", "-c", "user.name=test", "-c", "user.email=test@example.com", *arguments]
    return subprocess.check_output(command, cwd=clone, env=env, text=True).strip()


def commit(clone, files, year=2020):
    """Commit exactly these files, and return the moving tree at that commit."""
    git(clone, "rm", "-rq", "--ignore-unmatch", ".")
    for name, content in files.items():
        (clone / name).parent.mkdir(parents=True, exist_ok=True)
        (clone / name).write_bytes(content)
    git(clone, "add", ".")
    git(clone, "commit", "-m", "change", year=year)
    return Tree("acme/shop", git(clone, "rev-parse", "HEAD"), moving=True)


def contents(folder):
    files = (file for file in folder.rglob("*") if file.is_file())
    return {file.relative_to(folder).as_posix(): file.read_bytes() for file in files}


def test_export_is_exact_and_leaves_the_clone_alone(cache, clone):
    files = {".gitattributes": b"docs export-ignore\n", "docs/é b": b"a\r\n\0", "empty": b""}
    tree = commit(clone, files)
    before = contents(clone)
    with cache.checkout(tree) as folder:
        assert contents(folder) == files
    assert contents(clone) == before


def test_a_bare_clone_is_exported_and_the_root_is_yielded(cache, clone):
    tree = commit(clone, {"src/a": b"a", "b": b"b"})
    shutil.move(clone / ".git", cache.clones / "acme__bare")
    with cache.checkout(Tree("acme/bare", tree.commit, root="src")) as folder:
        assert contents(folder) == {"a": b"a"}


def test_a_move_touches_only_the_files_that_differ(cache, clone):
    old = commit(clone, {"same": b"1", "edited": b"1", "x/y/gone": b"1", "z": b"file"})
    files = {"same": b"1", "edited": b"2", "x": b"now a file", "z/now": b"a folder"}
    new = commit(clone, files)
    with cache.checkout(old) as folder:
        os.utime(folder / "same", (1, 1))
    with cache.checkout(new):
        assert contents(folder) == files
        assert (folder / "same").stat().st_mtime == 1


def test_an_interrupted_export_starts_again(cache, clone):
    tree = commit(clone, {"a": b"a"})
    folder = cache.work / "trees" / tree.folder_name
    folder.mkdir(parents=True)
    (folder / "leftover").touch()
    with cache.checkout(tree):
        assert contents(folder) == {"a": b"a"}


def test_a_blob_the_clone_lacks_is_left_out_with_a_warning(cache, clone, caplog):
    tree = commit(clone, {"large": b"large", "small": b"small"})
    blob = git(clone, "rev-parse", "HEAD:large")
    # Git's objects are read-only, and Windows deletes no such file.
    (stored := clone / ".git" / "objects" / blob[:2] / blob[2:]).chmod(0o600)
    stored.unlink()
    with cache.checkout(tree) as folder:
        assert contents(folder) == {"small": b"small"}
    assert "no content for large" in caplog.text


def test_commits_are_visited_by_date(cache, clone):
    trees = [commit(clone, {str(year): b""}, year) for year in (2021, 2019, 2020)]
    corpora = [Corpus("issues", "shop", "python", tree, ()) for tree in trees]
    assert in_commit_order(corpora, cache) == [corpora[1], corpora[2], corpora[0]]
