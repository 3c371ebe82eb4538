"""Searching installed libraries. Python stands for every ecosystem."""

import os
import shutil
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing, suppress
from pathlib import Path

import pytest

from symscout import (
    AskCode,
    GetFileContent,
    ListLibraries,
    ListRepos,
    SearchCode,
    SearchSymbols,
    SearchText,
    SymscoutError,
)
from symscout.core.deadline import Deadline
from symscout.core.preferences import Preferences
from symscout.multirepo.request_scope import RequestScope
from symscout.operations.framework.dispatch import dispatch
from symscout.operations.framework.registry import find_operation
from symscout.storage.library_cache import IN_USE_SECONDS
from symscout.system.paths import extended
from symscout.workspace import library_workspace
from symscout.workspace.repository_cache import RepositoryCache
from tests.multirepo.libraries.installing import SITE, install
from tests.support import Project

WEB = '''
    #- web/__init__.py
    def retry_request(request):
        """Send a failed request again."""
        return backoff(request)

    def backoff(request): ...
'''
APP = """
    #- app.py
    import web

    def retry_upload():
        web.retry_request(1)
    #- requirements.txt
    web-kit
"""
IN_WEB, IN_WIRE = "web-kit@1.0/web/__init__.py", "wire@2.1/wire.py"


@pytest.fixture
def app(project):
    install(project, "web_kit", "1.0", WEB)
    install(project, "wire", "2.1", {"wire.py": "def retry_packet(): ...\n"})
    return project.write(APP)


def found(project, **choice):
    """The files in which each kind of search finds "retry". They must agree."""
    hits = project.run(SearchCode(query="retry", mode="keyword", limit=20, **choice)).hits
    symbols = project.run(SearchSymbols(query="retry_", **choice)).symbols
    matches = project.run(SearchText(query=["def retry"], **choice)).matches
    by_rank, by_name, by_text = (
        {spelt(row.path) for row in rows} for rows in (hits, symbols, matches)
    )
    assert by_rank == by_name == by_text
    return by_rank


def spelt(path):
    return path.replace("web_kit", "web-kit")


def copies(tmp_path):
    return sorted(path.parent for path in (tmp_path / "data/libraries").glob("*/*/left-out"))


def states(project):
    return [row.indexed for row in project.run(ListLibraries()).libraries]


def test_each_flag_says_where_to_look(app, tmp_path):
    assert found(app) == {"app.py"}
    assert not (tmp_path / "data/libraries").exists()
    assert found(app, libraries=True) == {"app.py", IN_WEB}
    assert found(app, library=["wire"]) == {IN_WIRE}
    assert found(app, library=["wire", "web"]) == {IN_WEB, IN_WIRE}
    assert found(app, libraries=True, library=["wire"]) == {"app.py", IN_WEB, IN_WIRE}
    assert found(app, path="wire@2.1/") == {IN_WIRE}
    assert len(app.run(ListRepos()).repos) <= 1


@pytest.mark.parametrize("name", ["Web.Kit", "web", "web_kit@1.0", "webkit==v1.0"])
def test_a_name_may_be_spelt_in_several_ways(app, name):
    (match,) = app.run(SearchText(query=["def retry"], library=[name])).matches
    assert spelt(match.enclosing) == f"{IN_WEB}::retry_request"


@pytest.mark.parametrize(
    ("name", "message"),
    [
        ("wyre", "No installed library.*'wire'"),
        ("wire@3", "not installed.*wire@2.1"),
        ("..", "No inst"),
    ],
)
def test_an_unknown_name_gets_the_near_ones(app, name, message):
    with pytest.raises(SymscoutError, match=message):
        app.run(SearchCode(query="retry", library=[name]))


def test_coordinates_name_a_library_by_their_last_part(app):
    assert app.run(SearchText(query=["def retry"], library=["org.example:wire"])).total == 1


def test_a_hit_can_be_read(app):
    (hit,) = app.run(SearchCode(query="retry_packet", library=["wire"], context="full")).hits
    assert app.run(GetFileContent(path=hit.id)).source == hit.source == "def retry_packet(): ..."


def test_a_question_is_answered_from_the_best_place(app):
    answer = app.run(AskCode(question="what does retry_request call", libraries=True))
    assert {spelt(item.path) for item in answer.evidence} == {IN_WEB}
    assert "alone" in answer.warnings[0]
    uses = app.run(AskCode(question="who calls web.retry_request", libraries=True))
    assert "app.py" in {item.path for item in uses.evidence}


def test_what_an_answer_suggests_can_be_run_from_the_repository(project):
    callers = "".join(f"def caller_{n}():\n    target()\n" for n in range(40))
    install(project, "big", "1", {"big.py": f"def target(): ...\n{callers}"}).write(APP)
    answer = project.run(AskCode(question="who calls target", library=["big"], budget=200))
    (follow_up,) = answer.follow_up
    assert (
        project.run(find_operation(follow_up.operation).request(**follow_up.arguments)).total == 41
    )


def test_grep_builds_no_index_and_a_search_does(app):
    app.run(SearchText(query=["def retry"], libraries=True, output="count"))
    assert states(app) == ["no", "no"]
    app.run(SearchText(query=["def retry"], libraries=True))
    assert states(app) == ["in part", "no"]
    app.run(SearchSymbols(query="retry", libraries=True))
    assert states(app) == ["whole", "no"]


def test_repositories_share_a_copy_until_one_is_patched(app, tmp_path):
    def names(project):
        return [
            row.name for row in project.run(SearchSymbols(query="retry", library=["wire"])).symbols
        ]

    with Project(tmp_path / "other") as other:
        install(other, "wire", "2.1", {"wire.py": "def retry_packet(): ...\n"}).write(APP)
        with ThreadPoolExecutor() as threads:
            assert list(threads.map(names, [app, other])) == [["retry_packet"]] * 2
        assert len(copies(tmp_path)) == 1
        other.write({f"{SITE}/wire.py": "def retry_socket(): ...\n"})
        assert (names(other), names(app)) == (["retry_socket"], ["retry_packet"])


@pytest.mark.parametrize("damage", [Path.unlink, lambda file: file.write_text("\0\0")])
def test_a_damaged_copy_is_made_again(app, tmp_path, damage):
    assert found(app, library=["wire"]) == {IN_WIRE}
    damage(next(copies(tmp_path)[0].rglob("wire.py")))
    assert found(app, library=["wire"]) == {IN_WIRE}


def test_damage_that_keeps_a_files_size_and_time_is_never_quoted(app, tmp_path):
    search = SearchCode(query="retry", mode="keyword", library=["wire"])
    before = app.run(search).hits
    status = (file := next(copies(tmp_path)[0].rglob("wire.py"))).stat()
    file.write_text(file.read_text().replace("packet", "pocket"))
    os.utime(file, ns=(status.st_atime_ns, status.st_mtime_ns))
    with suppress(SymscoutError):
        assert "pocket" not in app.run(search).model_dump_json()
    assert app.run(search).hits == before


def test_secrets_are_neither_copied_nor_shown(project, tmp_path):
    token = "ghp_" + "a1B2c3D4e5F6g7H8i9J0k1L2m3N4o5P6q7R8"
    install(project, "leaky", "1", {"leaky.py": f'def log_in():\n    return "{token}"\n'}).write(
        APP
    )
    (hit,) = project.run(SearchCode(query="log_in", library=["leaky"], context="full")).hits
    assert token not in hit.source
    assert not project.run(SearchText(query=[token], library=["leaky"])).matches
    stored = (path for path in (tmp_path / "data").rglob("*") if path.is_file())
    assert not any(token.encode() in path.read_bytes() for path in stored)


def test_settings_for_repositories_hide_nothing_and_a_large_file_is_named(app):
    install(app, "wire", "2.1", {"wire.py": "def retry_packet(): ...\n", "huge.py": "a = 1\n" * 99})
    repo = app.open(exclude_patterns=["wire*"], max_file_bytes=300)
    for request in (
        SearchSymbols(query="retry", library="wire"),
        SearchText(query="retry", library="wire"),
    ):
        result = repo.run(request)
        assert (result.total, "wire@2.1/huge.py" in result.warnings[0]) == (1, True)


def test_a_library_that_is_still_being_indexed_is_named_and_none_keeps_a_worker(app):
    def ask(seconds):
        scope = RequestScope(cache, Preferences({}), Deadline(), None, seconds)
        return dispatch(scope, SearchSymbols(query="retry_", libraries=True), app.root)

    with closing(RepositoryCache(watch=True, in_background=True)) as cache:
        dispatch(RequestScope(cache, Preferences({})), SearchSymbols(query="a"), app.root)
        with library_workspace._first_index:
            partial = ask(0.5)
        assert (partial.result.total, partial.is_fresh) == (1, False)
        assert "not yet indexed: web" in partial.result.warnings[0]
        whole = ask(None)
        assert (whole.result.total, whole.is_fresh, whole.result.warnings) == (2, True, [])
        (library,) = (cache.get(root).workspace for root in cache.roots if root != app.root)
        assert library.services.watcher_state() == "off"
        assert not any(worker.is_running for worker in library.services.indexer._pool._workers)


def test_the_least_recently_used_go_first_with_all_that_is_outdated(app, tmp_path):
    def age(path, hours):
        os.utime(path, (time.time() - hours * IN_USE_SECONDS,) * 2)

    folder = tmp_path / "data/libraries"
    app.run(SearchSymbols(query="retry", library=["web", "wire"]))
    web, wire = copies(tmp_path)
    outdated = [wire.with_name("0123-facts"), wire.with_name(".killed.symscout-tmp")]
    for path in outdated:
        path.mkdir()
    for path, hours in [(web, 3), (wire, 2), (folder / "cleared", 1), *((p, 2) for p in outdated)]:
        age(path, hours)
    room = sum(path.stat().st_size for path in folder.rglob("*") if path.is_file())
    install(app, "third", "1", {"third.py": "def retry_third(): ...\n"})
    app.open(max_library_bytes=room - 1000).run(SearchSymbols(query="retry", library=["third"]))
    assert [path.exists() for path in (web, wire, *outdated)] == [False, True, False, False]
    # A process that had it open makes it again.
    assert app.run(SearchSymbols(query="retry_request", library=["web"])).total == 1


def test_what_is_in_use_is_never_cleared(app, tmp_path):
    result = app.open(max_library_bytes=0).run(
        SearchSymbols(query="retry_", library=["web", "wire"])
    )
    assert (result.total, len(copies(tmp_path))) == (2, 2)


def test_a_real_file_or_folder_as_a_filter_asks_for_its_library(app):
    assert found(app, path=f"{SITE}/web") == {IN_WEB}
    assert found(app, path=[str(app.root / SITE / "wire.py"), "app.py"]) == {IN_WIRE, "app.py"}


def test_a_module_of_the_standard_library_is_searched_alone(app, tmp_path, monkeypatch):
    modules = ["os.py", "csv.py", "json/__init__.py", "json/decoder.py"]
    files = {f"lib/python3.11/{path}": "def retry_it(): ...\n" for path in modules}
    config = f"home = {tmp_path / 'python/bin'}\nversion = 3.11.2\n"
    Project(tmp_path / "python").write(files | {"env/pyvenv.cfg": config})
    shutil.rmtree(app.root / ".venv")
    monkeypatch.setenv("VIRTUAL_ENV", str(tmp_path / "python/env"))
    cited = [f"python@3.11.2/{path}" for path in modules]
    assert found(app, library=["json", "csv"]) == {*cited[1:]}
    assert found(app, library=["json", "stdlib"]) == {*cited}


def test_listing_a_library_does_not_walk_through_its_neighbours(app, monkeypatch):
    listed, scandir = [], os.scandir
    monkeypatch.setattr(os, "scandir", lambda path: listed.append(extended(path)) or scandir(path))
    assert app.run(SearchText(query=["retry"], library=["wire"], output="files")).total == 1
    assert extended(app.root / SITE) in listed
    assert extended(app.root / SITE / "web") not in listed


def test_a_direct_dependency_that_is_not_installed_is_named(app):
    app.write({"requirements.txt": "web-kit\nAbsent_One\n"})
    warnings = app.run(SearchText(query=["def retry"], libraries=True)).warnings
    assert warnings == ["Not installed, so not searched: Absent_One."]
