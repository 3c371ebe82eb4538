"""`impact` and `tests` in the registered repositories that depend on the changed one."""

import shlex
from contextlib import ExitStack

import pytest

from symscout import FindAffectedCode, FindTestsForSymbol
from tests.multirepo.libraries.test_registered import register
from tests.support import Project

KIT = """
    #- pyproject.toml
    [project]
    name = "wire"
    #- wire.py
    def _flush(): ...
    def close():
        _flush()
    def idle(): ...
    #- tests/test_wire.py
    from wire import close
    def test_close():
        close()
    def test_again():
        close()
"""
FRAME = """
    #- pyproject.toml
    [project]
    name = "web"
    dependencies = ["wire"]
    #- web.py
    import wire
    def stop():
        wire.close()
    def shut_down():
        stop()
    #- tests/test_web.py
    import web
    def test_stop():
        web.stop()
"""
APP = """
    #- requirements.txt
    web
    #- app.py
    from web import stop
    def leave():
        stop()
"""
STRANGER = {"a.py": "def close(): ...\nclose()\n"}


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    return tmp_path_factory.mktemp("dependents")


@pytest.fixture(scope="module")
def kit(folder):
    with ExitStack() as stack:
        yield register(stack, folder, kit=KIT, frame=FRAME, app=APP, stranger=STRANGER)


def test_by_default_they_are_only_named(kit):
    result = kit.run(FindAffectedCode(symbol="_flush"))
    assert [row.id for row in result.affected] == ["wire.py::close"]
    assert result.unsearched_dependents == ["app", "frame"]


def test_a_change_is_followed_through_dependents_at_any_remove(kit, folder):
    result = kit.run(FindAffectedCode(symbol="_flush", dependents=True))
    assert [(row.repo, row.id, row.distance) for row in result.affected] == [
        (None, "wire.py::close", 1),
        ("frame", "frame@repo/web.py::stop", 2),
        ("app", "app@repo/app.py::leave", 3),
        ("frame", "frame@repo/web.py::shut_down", 3),
    ]
    assert [(r.repo, r.symbols, r.tests) for r in result.repositories] == [
        ("app", 1, 0),
        ("frame", 2, 1),
    ]
    assert not list(folder.glob("home/indexes/stranger-*"))


def test_a_first_page_has_each_repository_s_tests_and_commands(kit, folder):
    result = kit.run(FindTestsForSymbol(symbol="close", dependents=True, limit=2))
    assert [row.repo for row in result.tests] == [None, "frame"]
    frame = shlex.quote(str(folder / "frame"))
    assert result.commands[1] == f"(cd {frame} && pytest tests/test_web.py::test_stop)"


def test_a_new_use_in_a_dependent_shows_at_once(kit, folder):
    request = FindAffectedCode(symbol="idle", dependents=True)
    assert kit.run(request).affected == []
    Project(folder / "frame").write({"new.py": "import wire\ndef rest():\n    wire.idle()\n"})
    assert [row.id for row in kit.run(request).affected] == ["frame@repo/new.py::rest"]
