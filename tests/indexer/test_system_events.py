"""This system's real events, through the watcher. None may stand for any change at any time."""

import ctypes
import os
import sys
import time
from contextlib import closing

import pytest

from symscout.indexer.watcher import Watcher

pytestmark = pytest.mark.skipif(
    sys.platform == "win32" and hasattr(ctypes.windll.ntdll, "wine_get_version"),
    reason="Wine reports nothing from subfolders that were there before the watch.",
)


@pytest.fixture
def watching(project):
    project.write({"a.txt": "heron", "src/é.txt": "heron"}).commit()
    with closing(Watcher(project.root)) as watching:
        yield watching


def reported(watching, change):
    """What is reported for the change, once a busy system lets events be trusted."""
    for turn in range(100):
        time.sleep(0.05)
        if watching.changes() == set():
            change(turn)
            if (paths := watching.changes()) is not None:
                return paths
        assert not watching.failure
    pytest.fail("Events were never trusted.")


def test_a_write_is_reported_at_once(project, watching):
    paths = reported(watching, lambda turn: project.write({"src/é.txt": "egret" * turn}))
    assert "src/é.txt" in paths


def test_a_file_saved_by_renaming_is_reported_at_once(project, watching):
    def save(turn):
        project.write({"src/draft": "egret" * turn})
        os.replace(project.root / "src/draft", project.root / "a.txt")

    assert "a.txt" in reported(watching, save)


def test_a_new_folder_is_watched(project, watching):
    reported(watching, lambda turn: None)
    project.write({"new/deep/b.txt": ""})
    assert watching.changes() is None
    paths = reported(watching, lambda turn: project.write({"new/deep/b.txt": "egret" * turn}))
    assert "new/deep/b.txt" in paths


def test_watching_leaves_nothing_and_holds_nothing(project, watching):
    before = set(project.root.rglob("*"))
    reported(watching, lambda turn: None)
    assert set(project.root.rglob("*")) == before
    watching.close()
    assert project.root.rename(project.root.with_name("moved")).is_dir()
