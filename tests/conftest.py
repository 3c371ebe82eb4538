"""Every test gets its own home, and none sees the user's settings or git configuration."""

import os

import pytest

from symscout.core.memory import without_collection
from tests.history.past import past
from tests.operations.shop import shop, shop_files
from tests.reuse import workers_reused
from tests.support import Project

__all__ = ["past", "shop", "shop_files"]

# Compiling every language's queries takes seconds, so the tests that need them share a process.
_EVERY_LANGUAGE = (
    "tests/editing/",
    "tests/fuzz/",
    "tests/analysis/",
    "tests/indexer/resolution/",
    "tests/languages/",
)


@pytest.hookimpl(wrapper=True)
def pytest_collection():
    with without_collection():
        return (yield)


@pytest.hookimpl(tryfirst=True)
def pytest_collection_modifyitems(items):
    for item in items:
        file = item.nodeid.partition("::")[0]
        item.add_marker(
            pytest.mark.xdist_group("all" if file.startswith(_EVERY_LANGUAGE) else file)
        )


@pytest.fixture(scope="session", autouse=True)
def _shared_workers():
    with workers_reused():
        yield


@pytest.fixture(autouse=True)
def _isolated(tmp_path, monkeypatch):
    foreign = ("SYMSCOUT_", "GIT_", "CLAUDE_CONFIG_DIR", "CODEX_HOME")
    for name in [name for name in os.environ if name.startswith(foreign)]:
        monkeypatch.delenv(name)
    (tmp_path / "user").mkdir()
    monkeypatch.setenv("HOME", str(tmp_path / "user"))
    monkeypatch.setenv("XDG_CONFIG_HOME", str(tmp_path / "user" / ".config"))
    monkeypatch.setenv("GIT_CONFIG_NOSYSTEM", "1")
    monkeypatch.setenv("SYMSCOUT_HOME", str(tmp_path / "data"))
    monkeypatch.setenv("SYMSCOUT_DAEMON", "0")


@pytest.fixture
def project(tmp_path):
    with Project(tmp_path / "project") as project:
        yield project
