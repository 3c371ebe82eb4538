"""What each operation shows of an installed library. Python stands for every ecosystem."""

import pytest

from symscout import (
    FindReferences,
    GetCallHierarchy,
    GetDefinition,
    GetFileContent,
    GetFileSymbols,
    GetSymbolContext,
    GetTypeGraph,
    HydrateSymbols,
    ListLibraries,
    SymscoutError,
)
from tests.multirepo.libraries.installing import SITE, install
from tests.support import Project

WEB = """
    #- web/__init__.py
    from ._client import Client, Response
    #- web/_client.py
    from wire import Pool

    class Response:
        def json(self): ...

    class Base:
        def close(self): ...

    class Client(Base):
        def stream(self, url) -> Response:
            return Pool().send(url)
    #- web/unused.py
    def never(): ...
"""
APP = """
    #- app.py
    import web
    from web import Client as Http

    class Api(web.Client):
        def close(self): ...

    def load(other):
        client = Http()
        other.stream("x")
        return client.stream("/a").json()

    def json(): ...
    #- requirements.txt
    web
"""
CLIENT = "web@1.0/web/_client.py"


@pytest.fixture
def app(project):
    install(project, "web", "1.0", WEB)
    install(project, "wire", "2.1", {"wire.py": "class Pool:\n    def send(self, url): ...\n"})
    return project.write(APP)


def definition(project, place, name):
    return project.run(GetDefinition(symbol=place, name=name)).symbol


def indexed(project):
    return {row.name: row.indexed_files for row in project.run(ListLibraries()).libraries}


def test_a_use_site_leads_through_exports_and_results(app):
    found = definition(app, "app.py:10", "json")
    assert (found.id, found.source) == (f"{CLIENT}::Response.json", "    def json(self): ...")


def test_a_use_site_in_a_library_leads_into_the_next(app):
    assert definition(app, f"{CLIENT}:11", "send").id == "wire@2.1/wire.py::Pool.send"


def test_callees_go_one_step_into_libraries(app):
    result = app.run(GetCallHierarchy(symbol="load", direction="callees", depth=3))
    names = [call.id.removeprefix(f"{CLIENT}::") for call in result.calls]
    assert names == ["Client", "Client.stream", "Response.json"]
    assert result.unresolved == ["stream"]


def test_context_shows_what_is_called_in_libraries(app):
    result = app.run(GetSymbolContext(symbol="load"))
    assert [row.qualified_name for row in result.callees] == ["Client.stream", "Response.json"]


def test_a_hierarchy_crosses_the_boundary_both_ways(app):
    def relatives(symbol):
        return [row.id for row in app.run(GetTypeGraph(symbol=symbol)).relatives]

    assert relatives("Api") == [f"{CLIENT}::Client", f"{CLIENT}::Base"]
    assert relatives("Api.close") == [f"{CLIENT}::Base.close"]
    assert relatives(f"{CLIENT}::Base") == [f"{CLIENT}::Client", "app.py::Api"]
    assert app.run(GetTypeGraph(symbol="Api")).external_bases == []


@pytest.mark.parametrize("name", ["web.Client.stream", "Client.stream", f"{CLIENT}::Client.stream"])
def test_references_are_our_uses_and_unknown_receivers_are_possible(app, name):
    result = app.run(FindReferences(symbol=name))
    assert [(row.path, row.line) for row in result.references] == [("app.py", 10)]
    assert result.possible == 1


def test_references_follow_an_import_that_renames(app):
    lines = [row.line for row in app.run(FindReferences(symbol="web.Client")).references]
    assert lines == [2, 4, 8]


def test_citations_can_be_read_outlined_and_hydrated(app):
    assert app.run(GetFileContent(path=f"{CLIENT}:3-3")).source == "class Response:"
    assert app.run(GetFileSymbols(path=CLIENT)).total == 6
    both = app.run(HydrateSymbols(ids=["load", f"{CLIENT}::Base"])).symbols
    assert [row.path for row in both] == ["app.py", CLIENT]


def test_only_the_files_that_are_reached_are_indexed_and_all_repositories_share_them(app, tmp_path):
    assert indexed(app) == {"web": 0, "wire": 0}
    definition(app, "app.py:10", "stream")
    assert indexed(app) == {"web": 2, "wire": 0}
    with Project(tmp_path / "other") as other:
        assert indexed(install(other, "web", "1.0", WEB).write(APP)) == {"web": 2}


def test_a_patch_and_an_upgrade_are_noticed(app):
    assert definition(app, "app.py:10", "stream").start_line == 10
    file = app.root / SITE / "web/_client.py"
    file.write_text("\n" + file.read_text())
    assert definition(app, "app.py:10", "stream").start_line == 11
    install(app, "web", "2.0", WEB)
    assert definition(app, "app.py:10", "stream").path == "web@2.0/web/_client.py"


def test_a_damaged_cache_is_made_again(app, tmp_path):
    before = definition(app, "app.py:10", "stream")
    for entry in (tmp_path / "data/libraries").glob("*/*/*.facts"):
        entry.write_bytes(entry.read_bytes()[:-5])
    assert definition(app, "app.py:10", "stream") == before


@pytest.mark.parametrize(
    "path",
    ["web@1.0/../../../../app.py", "web@1.0/wire.py", "web@1.0//etc/passwd", "web@1.0/web/link.py"],
)
def test_a_citation_reaches_only_the_files_of_its_library(app, tmp_path, path):
    install(app, "web", "1.0", {"web/link.py": ""})
    (tmp_path / "private.py").write_text("secret = 1\n")
    (app.root / SITE / "web/link.py").unlink()
    (app.root / SITE / "web/link.py").symlink_to(tmp_path / "private.py")
    with pytest.raises(SymscoutError, match=r"No file|outside"):
        app.run(GetFileContent(path=path))


def test_a_missing_environment_is_named_beside_the_rest_of_the_answer(project):
    project.write(APP + "    #- b.py\n    import web\n    def f():\n        web.get(); f()\n")
    result = project.run(GetCallHierarchy(symbol="f", direction="callees"))
    assert [call.id for call in result.calls] == ["b.py::f"]
    assert "No Python environment" in result.warnings[0]
    with pytest.raises(SymscoutError, match="No Python environment"):
        definition(project, "b.py:3", "get")


def test_the_setting_turns_it_off(app):
    request = GetCallHierarchy(symbol="load", direction="callees")
    assert not any("@" in call.id for call in app.open(follow_libraries=False).run(request).calls)
