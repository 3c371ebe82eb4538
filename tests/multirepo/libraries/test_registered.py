"""Following code into a registered repository that is the dependency."""

import shutil
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack

import pytest

import symscout
from symscout import (
    FindReferences,
    GetCallHierarchy,
    GetDefinition,
    GetFileContent,
    GetFileSymbols,
    GetTypeGraph,
    HydrateSymbols,
    SymscoutError,
)
from symscout.core.preferences import Preferences
from symscout.multirepo.dependencies.versions import satisfies
from symscout.multirepo.request_scope import RequestScope
from symscout.operations.framework.dispatch import dispatch
from symscout.workspace.repository_cache import RepositoryCache
from tests.multirepo.libraries.installing import install
from tests.operations.repositories.test_cross_dependencies import APPLICATION, FRAMEWORK, LIBRARY
from tests.support import Project

WIRE = {
    "pyproject.toml": '[project]\nname = "wire"\nversion = "2.1"\n',
    "wire.py": "def close():\n    flush()\ndef flush(): ...\n",
}
APP = {"requirements.txt": "wire>=2\n", "app.py": "import wire\ndef stop():\n    wire.close()\n"}
CLOSE = GetDefinition(symbol="app.py:3", name="close")


def register(stack, folder, **fixtures):
    """Opens the first."""
    roots = [Project(folder / name).write(files).root for name, files in fixtures.items()]
    return stack.enter_context(symscout.open(roots[0], home=folder / "home", repo_roots=roots))


@pytest.fixture(scope="module")
def frame(tmp_path_factory):
    with ExitStack() as stack:
        yield register(stack, tmp_path_factory.mktemp("pair"), frame=FRAMEWORK, kit=LIBRARY)


@pytest.fixture
def open_all(tmp_path):
    with ExitStack() as stack:
        yield lambda **fixtures: register(stack, tmp_path, **fixtures)


@pytest.mark.parametrize(
    ("site", "name", "expected"),
    [
        ("web/__init__.py:5", "send_off", "src/wire/replies.py::Reply.send_off"),
        ("main.go:5", "Flush", "wire.go::Conn.Flush"),
        ("start.ts:2", "connect", "js/src/open.ts::open"),
        ("src/main.rs:1", "frame", "crate/src/lib.rs::frame"),
        ("Main.java:2", "encode", "jvm/src/main/java/org/kit/Codec.java::Codec.encode"),
        ("web.rb:2", "drain", "gem/lib/wire/pipe.rb::Pipe.drain"),
        ("web.php:3", "bind", "php/src/Socket.php::Socket.bind"),
        ("web.dart:2", "listen", "pub/lib/wire.dart::listen"),
        ("Web.cs:2", "Shut", "net/Port.cs::Port.Shut"),
        ("lib/web.ex:3", "halt", "ex/lib/wire.ex::Wire.halt"),
    ],
)
def test_a_definition_is_found_in_every_ecosystem(frame, site, name, expected):
    result = frame.run(GetDefinition(symbol=site, name=name))
    assert result.symbol.id == f"kit@repo/{expected}"
    assert all("registered checkout" in warning for warning in result.warnings)


def test_its_citations_can_be_read_outlined_and_hydrated(frame):
    path = "kit@repo/src/wire/replies.py"
    assert "def send_off" in frame.run(GetFileContent(path=path)).model_dump_json()
    assert f"{path}::Reply" in frame.run(GetFileSymbols(path=path)).model_dump_json()
    assert "def close" in frame.run(HydrateSymbols(ids=[f"{path}::close"])).model_dump_json()
    uses = frame.run(FindReferences(symbol=f"{path}::Reply.send_off")).references
    assert [(use.path, use.line) for use in uses] == [("web/__init__.py", 5)]


def test_a_base_is_followed_through_a_repository_that_passes_it_on(open_all):
    app = open_all(app=APPLICATION, frame=FRAMEWORK, kit=LIBRARY)
    (base,) = app.run(GetTypeGraph(symbol="Page")).relatives
    assert base.id == "kit@repo/src/wire/replies.py::Reply"


def test_callees_lead_in_and_go_on_from_there(open_all):
    app = open_all(app=APP, kit=WIRE)

    def callees(symbol):
        return [c.id for c in app.run(GetCallHierarchy(symbol=symbol, direction="callees")).calls]

    assert callees("stop") == ["kit@repo/wire.py::close"]
    assert callees("kit@repo/wire.py::close") == ["kit@repo/wire.py::flush"]


def test_an_edit_shows_at_once_and_so_does_a_version_that_no_longer_fits(open_all, tmp_path):
    app = open_all(app=APP, kit=WIRE)
    assert (app.run(CLOSE).symbol.start_line, app.run(CLOSE).warnings) == (1, [])
    older = WIRE["pyproject.toml"].replace("2.1", "1.9")
    Project(tmp_path / "kit").write({"pyproject.toml": older, "wire.py": "\n\ndef close(): ..."})
    result = app.run(CLOSE)
    assert result.symbol.start_line == 3
    assert result.warnings == [
        f"wire is read from the registered checkout {tmp_path / 'kit'}, which is version 1.9; "
        "requirements.txt requires >=2."
    ]


def test_of_two_checkouts_the_one_of_the_required_version_is_read(open_all):
    old = WIRE | {"pyproject.toml": WIRE["pyproject.toml"].replace("2.1", "1.0")}
    assert open_all(app=APP, early=old, late=WIRE).run(CLOSE).symbol.path == "late@repo/wire.py"


def test_an_installed_copy_comes_first(open_all, tmp_path):
    app = open_all(app=APP, kit=WIRE)
    install(Project(tmp_path / "app"), "wire", "2.0", {"wire.py": "def close(): ..."})
    assert app.run(CLOSE).symbol.path == "wire@2.0/wire.py"


def test_an_editable_install_says_which_checkout_runs(open_all, tmp_path):
    app = open_all(app=APP, early=WIRE, late=WIRE)
    files = {"wire.pth": f"{tmp_path / 'late'}\n"}
    files["wire-2.1.dist-info/direct_url.json"] = '{"dir_info": {"editable": true}}'
    install(Project(tmp_path / "app"), "wire", "2.1", files)
    result = app.run(CLOSE)
    assert (result.symbol.path, result.warnings) == ("late@repo/wire.py", [])


def test_a_link_in_node_modules_says_which_checkout_runs(open_all, tmp_path):
    kit = {
        "package.json": '{"name": "wire", "version": "1.0.0"}',
        "index.js": "export function up() {}",
    }
    files = {"package.json": '{"dependencies": {"wire": "^2"}}', ".gitignore": "node_modules"}
    files["a.js"] = 'import { up } from "wire";\nup();'
    app = open_all(app=files, early=kit, late=kit)
    (tmp_path / "app/node_modules").mkdir()
    (tmp_path / "app/node_modules/wire").symlink_to(tmp_path / "late")
    result = app.run(GetDefinition(symbol="a.js:2", name="up"))
    assert (result.symbol.path, result.warnings) == ("late@repo/index.js", [])


def test_a_repository_that_is_no_dependency_is_not_indexed(open_all, tmp_path):
    other = {"pyproject.toml": '[project]\nname = "other"\n', "wire.py": "def close(): ..."}
    assert open_all(app=APP, idle=other, kit=WIRE).run(CLOSE).symbol.path == "kit@repo/wire.py"
    indexed = sorted(each.name.partition("-")[0] for each in tmp_path.glob("home/indexes/*-*"))
    assert indexed == ["app", "kit"]


@pytest.mark.parametrize(
    "path",
    ["kit@repo/local.py", "kit@repo/../stranger/a.py", "stranger@repo/a.py", "kit@repo/k.pem"],
)
def test_only_what_a_registered_repository_indexes_can_be_read(open_all, tmp_path, path):
    secret = "-----BEGIN RSA PRIVATE KEY-----\nMIIEowIBAAKCAQEA\n-----END RSA PRIVATE KEY-----\n"
    Project(tmp_path / "stranger").write({"a.py": "x = 1"})
    app = open_all(app=APP, kit=WIRE | {".gitignore": "local.py", "local.py": "x", "k.pem": secret})
    with pytest.raises(SymscoutError):
        app.run(GetFileContent(path=path))


def test_a_checkout_that_is_gone_leaves_the_rest_of_the_answer(open_all, tmp_path):
    app = open_all(app=APP, kit=WIRE)
    app.run(CLOSE)
    shutil.rmtree(tmp_path / "kit")
    assert app.run(GetCallHierarchy(symbol="stop")).unresolved == ["close"]


def test_repositories_that_depend_on_each_other_can_be_asked_at_once(tmp_path):
    def member(own, other):
        return {
            "pyproject.toml": f'[project]\nname = "{own}"\ndependencies = ["{other}"]\n',
            f"{own}.py": f"import {other}\ndef run():\n    {other}.run()\n",
        }

    pairs = [("ping", "pong"), ("pong", "ping")]
    roots = [Project(tmp_path / own).write(member(own, other)).root for own, other in pairs]
    cache = RepositoryCache(watch=False)
    preferences = Preferences(overrides={"home": tmp_path / "home", "repo_roots": roots})

    def ask(root):
        request = GetDefinition(symbol=f"{root.name}.py:3", name="run")
        return dispatch(RequestScope(cache, preferences), request, root).result.symbol.path

    with ExitStack() as stack:
        stack.callback(cache.close)
        found = list(stack.enter_context(ThreadPoolExecutor(4)).map(ask, roots * 6))
    assert found == ["pong@repo/pong.py", "ping@repo/ping.py"] * 6


@pytest.mark.parametrize(
    ("version", "requirement", "ecosystem", "expected"),
    [
        ("3.1.3", ">=3.1,<4", "python", True),
        ("3.2.0.dev", "~=3.1.0", "python", False),
        ("2.0.1", "==2.0.*", "python", True),
        ("2.0", "!=2.0; python_version < '3.9'", "python", False),
        ("0.4.0", "^0.3.1", "npm", False),
        ("4.2.0", "^3 || ^4", "npm", True),
        ("1.3.0", "~1.2.0", "npm", False),
        ("1.9.0", "1.2", "cargo", True),
        ("1.9.0", "1.2", "maven", False),
        ("1.9.0", "[1.2,2.0)", "maven", True),
        ("8.0.0", "7", "nuget", True),
        ("1.9", "~> 1.2", "rubygems", True),
        ("1.0.0", "file:../kit2", "npm", None),
        ("", ">=1", "python", None),
    ],
)
def test_a_version_is_held_to_a_requirement(version, requirement, ecosystem, expected):
    assert satisfies(version, requirement, ecosystem) is expected
