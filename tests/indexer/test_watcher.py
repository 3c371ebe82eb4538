"""An open handle sees every change, and watches no more than it must."""

import errno
import os
import time

import pytest

from symscout import EditWithinSymbol, GetIndexStats, SearchCode
from symscout.indexer import update, watcher
from symscout.operations.framework import dispatch
from tests.indexer.asking import found
from tests.support import Project, needs_events

pytestmark = needs_events


def settle(project):
    """Ask until the handle relies on events alone: very new files make it check everything."""
    for _ in range(3):
        stats = project.run(GetIndexStats())
        time.sleep(0.025)
    assert stats.watcher == "events"


def assert_is_watched(project, path):
    settle(project)
    project.write({path: "puffin\n"})
    assert path in found(project.repo, "puffin")


def test_an_edit_is_indexed_without_listing_the_tree(project, monkeypatch):
    settle(project.write({"src/a.txt": "heron\n"}))
    monkeypatch.delattr(update, "list_files")
    assert_is_watched(project, "src/a.txt")


def test_an_edit_command_lists_no_tree_and_misses_no_other_change(project, monkeypatch):
    settle(project.write({"a.py": "def f():\n    return 1\n", "b.txt": "heron\n"}))
    monkeypatch.delattr(update, "list_files")
    count_served = dispatch._count_served

    def save_another(*arguments):
        project.write({"b.txt": "puffin\n"})
        count_served(*arguments)

    with monkeypatch.context() as during:
        during.setattr(dispatch, "_count_served", save_another)
        project.run(EditWithinSymbol(symbol="f", find="1", replace="2"))
    assert project.run(SearchCode(query="puffin", mode="keyword")).hits[0].path == "b.txt"


def test_new_and_renamed_folders_are_watched(project):
    assert_is_watched(project, "a/b/one.txt")
    assert_is_watched(project, "a/b/two.txt")
    (project.root / "a").rename(project.root / "z")
    assert_is_watched(project, "z/b/three.txt")
    assert found(project.repo, "puffin") == {"z/b/one.txt", "z/b/two.txt", "z/b/three.txt"}


@pytest.mark.parametrize("root", ["", "src"])
def test_ignored_folders_are_not_watched(project, monkeypatch, root):
    watched, real = set(), watcher.open_events
    monkeypatch.setattr(
        watcher, "open_events", lambda top, folders: watched.update(folders) or real(top, folders)
    )
    project.write({f"src/node_modules/{n}/a.js": "" for n in range(50)})
    project.write({".gitignore": "node_modules/\n", "src/a.txt": ""}).commit()
    settle(project.enter_context(Project(project.root / root)))
    assert watched == {str(project.root / root), str(project.root / "src")}


@pytest.mark.parametrize("rules", [".gitignore", ".git/info/exclude", "../user/.config/git/ignore"])
def test_a_change_of_ignore_rules_is_followed(project, rules):
    settle(project.commit().write({rules: "out/\n", "out/a.txt": "heron\n"}))
    assert found(project.repo, "heron") == set()
    assert found(project.write({rules: ""}).repo, "heron") == {"out/a.txt"}
    assert_is_watched(project, "out/b.txt")
    assert found(project.write({rules: "out/\n"}).repo, "heron") == set()


@pytest.mark.parametrize(
    "config", [".git/config", "../user/.gitconfig", "../user/.config/git/config", "../included"]
)
def test_a_change_of_the_excludes_file_is_followed(project, monkeypatch, config):
    monkeypatch.delenv("GIT_CONFIG_GLOBAL", raising=False)
    project.commit().git("config", "include.path", "../../included")
    project.write({"../first": "out/\n", "../second": "*.log\n", "../user/.config/git/ignore": ""})
    settle(project.write({"out/a.txt": "heron\n", "b.log": "heron\n"}))
    project.git("config", "--file", config, "core.excludesFile", project.root.parent / "first")
    assert found(project.repo, "heron") == {"b.log"}
    settle(project)
    project.git("config", "--file", config, "core.excludesFile", "../second")
    assert found(project.repo, "heron") == {"out/a.txt"}
    assert_is_watched(project, "out/b.txt")
    assert found(project.write({"../second": ""}).repo, "heron") == {"out/a.txt", "b.log"}


def test_a_submodules_own_excludes_file_is_followed(project, tmp_path):
    library = Project(tmp_path / "library").commit()
    project.commit().git("submodule", "add", library.root, "lib")
    project.write({"../rules": "", "lib/a.log": "heron\n"})
    project.git("-C", "lib", "config", "core.excludesFile", project.root.parent / "rules")
    settle(project)
    assert found(project.write({"../rules": "*.log\n"}).repo, "heron") == set()


def test_the_rules_above_the_root_are_followed(project):
    project.commit().write({"app/a.txt": "heron\n", "app/b.log": "heron\n"})
    with Project(project.root / "app") as app:
        settle(app)
        project.write({".gitignore": "*.log\n"})
        assert found(app.repo, "heron") == {"a.txt"}


def test_a_tracked_file_in_an_ignored_folder_stays_watched(project):
    settle(project.write({".gitignore": "out/\n", "out/a/b/c.txt": "heron\n"}))
    settle(project.commit())
    project.git("add", "-f", "out/a/b/c.txt")
    assert found(project.repo, "heron") == {"out/a/b/c.txt"}
    (project.root / "new").mkdir()
    assert_is_watched(project, "out/a/b/c.txt")
    (project.root / "out/a").rename(project.root / "out/z")
    assert found(project.repo, "puffin") == set()


def test_a_submodule_is_watched_under_its_own_rules(project, tmp_path):
    library = Project(tmp_path / "library").commit()
    project.write({".gitignore": "out/\n"}).commit().git("submodule", "add", library.root, "lib")
    (project.root / "lib/out").mkdir()
    assert_is_watched(project, "lib/out/a.txt")


def test_with_no_watches_left_it_polls_and_says_so(project, monkeypatch):
    def exhausted(*_):
        raise OSError(errno.ENOSPC, os.strerror(errno.ENOSPC))

    monkeypatch.setattr("inotify_simple.INotify.add_watch", exhausted)
    stats = project.write({"a.txt": "heron\n"}).run(GetIndexStats())
    assert stats.watcher == "polling"
    assert "watch limit is reached" in stats.warnings[0]
    assert found(project.write({"b/c.txt": "puffin\n"}).repo, "puffin") == {"b/c.txt"}


def test_a_change_is_not_lost_with_an_interrupted_request(project, monkeypatch):
    def interrupted(*_):
        raise KeyboardInterrupt

    settle(project.write({"a.txt": "heron\n"}))
    project.write({"b.txt": "puffin\n"})
    with monkeypatch.context() as patch:
        patch.setattr(watcher.Watcher, "_reshapes_tree", interrupted)
        with pytest.raises(KeyboardInterrupt):
            project.run(GetIndexStats())
    assert found(project.repo, "puffin") == {"b.txt"}


def test_a_closed_handle_gives_up_its_watches(project):
    def queues():
        links = (os.path.realpath(f"/proc/self/fd/{fd}") for fd in os.listdir("/proc/self/fd"))
        return sum(link.endswith("anon_inode:inotify") for link in links)

    assert_is_watched(project, "a/b.txt")
    before = queues()
    project.repo.close()
    assert queues() == before - 1
