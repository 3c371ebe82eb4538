"""How Python's environments are found, and what may be read from them."""

import base64
import hashlib
import json
import os
from types import SimpleNamespace

import pytest

from symscout import GetDefinition, ListLibraries, SymscoutError
from symscout.system import desktop
from tests.multirepo.libraries.installing import SITE, install
from tests.support import Project

WEB = {"web.py": "def get(): ...\n"}
APP = {"app.py": "import web\nweb.get()\n"}
PACKAGES = "lib/python3.12/site-packages"
PYENV = desktop.for_system(".pyenv", on_windows=".pyenv/pyenv-win")


@pytest.fixture
def user(tmp_path):
    return Project(tmp_path / "user")


def environment(user, folder, version, *, is_virtual=True):
    record = {f"web-{version}.dist-info/RECORD": "web.py,,\n"}
    user.write({f"{folder}/{PACKAGES}/{path}": text for path, text in (WEB | record).items()})
    user.write({f"{folder}/{'pyvenv.cfg' if is_virtual else 'lib/python3.12/os.py'}": ""})
    return user.root / folder


def target(project, site="app.py:2", name="get"):
    return project.run(GetDefinition(symbol=site, name=name)).symbol.id


def refusal(project):
    with pytest.raises(SymscoutError) as raised:
        target(project)
    return raised.value.hint


def labels(project):
    return [f"{row.name}@{row.version}" for row in project.run(ListLibraries()).libraries]


def hashed(path, algorithm="sha256"):
    digest = hashlib.new(algorithm, os.fsencode(path)).digest()
    return base64.urlsafe_b64encode(digest).decode()[:8]


def editable(site, pointer):
    files = {
        "web-1.0.dist-info/RECORD": "".join(f"{name},,\n" for name in pointer),
        "web-1.0.dist-info/direct_url.json": json.dumps({"dir_info": {"editable": True}}),
    }
    return {f"{site}/{path}": text for path, text in (files | pointer).items()}


def test_each_project_of_a_monorepo_has_its_own(project):
    project.write({".gitignore": "*venv/\n"})
    for name, version in (("api/.venv", "1.0"), ("jobs/venv", "2.0")):
        folder = name.partition("/")[0]
        environment(project, name, version)
        project.write({f"{folder}/pyproject.toml": "", f"{folder}/src/app.py": APP["app.py"]})
    assert target(project, "api/src/app.py:2") == "web@1.0/web.py::get"
    assert target(project, "jobs/src/app.py:2") == "web@2.0/web.py::get"


@pytest.mark.parametrize(
    "place",
    [
        lambda root: f".cache/pypoetry/virtualenvs/shop-{hashed(os.path.normcase(root))}-py3.12",
        lambda root: f".local/share/virtualenvs/project-{hashed(root / 'Pipfile')}",
        lambda root: f".local/share/pdm/venvs/project-{hashed(root.as_posix(), 'md5')}-3.12",
        lambda root: f".local/share/hatch/env/virtual/shop/{hashed(root)}/shop",
    ],
    ids=["poetry", "pipenv", "pdm", "hatch"],
)
def test_a_tool_keeps_one_for_the_project(project, user, monkeypatch, place):
    monkeypatch.setattr(desktop, "sys", SimpleNamespace(platform="linux"))
    monkeypatch.setenv("VIRTUAL_ENV", str(environment(user, "active", "3.0")))
    environment(user, place(project.root / "other"), "2.0")
    environment(user, place(project.root), "1.0")
    assert labels(project.write(APP)) == ["web@1.0"]


@pytest.mark.parametrize("variable", ["VIRTUAL_ENV", "CONDA_PREFIX", "UV_PROJECT_ENVIRONMENT"])
def test_a_variable_names_one(project, user, monkeypatch, variable):
    folder = environment(user, "active", "1.0", is_virtual=variable != "CONDA_PREFIX")
    monkeypatch.setenv(variable, str(folder))
    assert target(project.write(APP | {"uv.lock": ""})) == "web@1.0/web.py::get"


@pytest.mark.parametrize(
    ("folder", "file", "text"),
    [
        ("miniconda3/envs/shop", "environment.yml", "name: shop\n"),
        (f"{PYENV}/versions/3.12.4", ".python-version", "3.12\n"),
    ],
)
def test_a_name_chooses_one_but_cannot_climb(project, user, folder, file, text):
    environment(user, folder, "1.0", is_virtual=False)
    environment(user, "private", "2.0")
    assert labels(project.write(APP | {file: text})) == ["python@3.12", "web@1.0"]
    assert labels(project.write({file: text.replace(text.split()[-1], "../../private")})) == []


def test_a_link_leads_only_to_where_tools_keep_environments(project, user):
    link = project.write(APP).root / ".venv"
    link.symlink_to(environment(user, "private", "2.0"))
    assert "No Python environment was found" in refusal(project)
    link.unlink()
    link.symlink_to(environment(user, ".virtualenvs/shop", "1.0"))
    assert labels(project) == ["web@1.0"]


def test_only_a_known_python_lends_its_libraries(project, user):
    project.write(APP | {".gitignore": ".venv/\n"})
    for folder, expected in (("private", []), (".local/share/uv/python/3", ["python", "web"])):
        home = environment(user, folder, "1.0", is_virtual=False) / "bin"
        config = f"home = {home}\nversion_info = 3.12.4\ninclude-system-site-packages = true\n"
        project.write({".venv/pyvenv.cfg": config})
        assert [label.partition("@")[0] for label in labels(project)] == expected
    project.write({".venv/pyvenv.cfg": config.replace("true", "false")})
    assert labels(project) == ["python@3.12.4"]


def test_os_path_is_the_module_of_this_system(project, user, monkeypatch):
    monkeypatch.setenv("CONDA_PREFIX", str(environment(user, "conda", "1.0", is_virtual=False)))
    user.write({f"conda/lib/python3.12/{n}path.py": "def join(): ...\n" for n in ("nt", "posix")})
    project.write({"app.py": "from os.path import join\njoin()\n"})
    assert target(project, name="join").endswith("path.py::join")


def test_metadata_gives_the_name_and_an_egg_has_its_top_level_modules(project):
    install(project, "py_yaml", "6.0", {"yaml.py": "def load(): ...\n"}).write(APP)
    project.write(f"""
        #- {SITE}/py_yaml-6.0.dist-info/METADATA
        Name: Py-YAML
        Version: 6.0
        #- {SITE}/Old_Web-0.9-py3.11.egg-info/top_level.txt
        web
        #- {SITE}/web/__init__.py
        def get(): ...
    """)
    assert labels(project) == ["Old_Web@0.9", "Py-YAML@6.0"]
    assert target(project) == "Old_Web@0.9/web/__init__.py::get"


def test_distributions_share_a_namespace(project):
    install(project, "cloud_auth", "1.0", {"cloud/auth.py": "def login(): ...\n"})
    install(project, "cloud_web", "2.0", {"cloud/web/__init__.py": "def get(): ...\n"})
    project.write({"app.py": "from cloud import web\nweb.get()\n"})
    assert target(project) == "cloud_web@2.0/cloud/web/__init__.py::get"


def test_a_compiled_module_needs_stubs(project):
    install(project, "web", "1.0", {"web.cpython-311-x86_64-linux-gnu.so": ""}).write(APP)
    assert "web@1.0 has no Python source for web." in refusal(project)
    stubs = {"web-stubs/__init__.pyi": "from .api import get\n", "web-stubs/api.pyi": WEB["web.py"]}
    install(project, "types_web", "2.0", stubs)
    assert target(project) == "types_web@2.0/web-stubs/api.pyi::get"
    install(project, "web", "1.1", {"web.pyi": WEB["web.py"]})
    assert target(project) == "web@1.1/web.pyi::get"


@pytest.mark.parametrize(
    ("files", "home"),
    [
        ({"web/__init__.py": "def __getattr__(name):\n    from ._api import get\n"}, "_api.py"),
        (
            {"web/__init__.py": 'LAZY = {"get": "web._api"}\ndef __getattr__(name): ...\n'},
            "_api.py",
        ),
        (
            {"web/__init__.py": "attach()\n", "web/__init__.pyi": "from ._api import get\n"},
            "_api.py",
        ),
        ({"web/__init__.py": "attach()\n", "web/__init__.pyi": WEB["web.py"]}, "__init__.pyi"),
    ],
    ids=["import", "table", "imported by a stub", "declared by a stub"],
)
def test_a_package_supplies_a_name_lazily(project, files, home):
    install(project, "web", "1.0", files | {"web/_api.py": WEB["web.py"]}).write(APP)
    assert target(project) == f"web@1.0/web/{home}::get"


def test_a_stub_is_read_when_another_repository_is_registered(project, tmp_path):
    install(project, "web", "1.0", {"web.py": "attach()\n", "web.pyi": WEB["web.py"]}).write(APP)
    (other := tmp_path / "other").mkdir()
    assert target(project.open(repo_roots=[project.root, other])) == "web@1.0/web.pyi::get"


def test_a_requirement_that_is_not_installed_is_named(project):
    install(project, "other", "1.0", {"other.py": ""}).write(APP | {"requirements.txt": "web\n"})
    assert "web is not installed in" in refusal(project)


@pytest.mark.parametrize(
    "pointer",
    [
        lambda folder: {"web.pth": f"import os\n{folder}\n"},
        lambda folder: {"__editable___web_finder.py": f"MAPPING = {{'web': '{folder}/web'}}\n"},
    ],
    ids=["path", "finder"],
)
def test_only_the_users_own_environment_leads_to_a_checkout(project, user, monkeypatch, pointer):
    pointing = pointer(user.write({"code/web.py": WEB["web.py"]}).root / "code")
    project.write(APP | {".gitignore": ".venv/\n", ".venv/pyvenv.cfg": ""})
    project.write(editable(SITE, pointing))
    monkeypatch.setenv("VIRTUAL_ENV", str(project.root / ".venv"))
    assert "register that folder" in refusal(project)
    assert labels(project) == ["web@1.0"]
    with pytest.raises(SymscoutError):
        project.run(GetDefinition(symbol="web@1.0/web.py::get"))

    (project.root / ".venv/pyvenv.cfg").unlink()
    user.write({"env/pyvenv.cfg": ""} | editable(f"env/{PACKAGES}", pointing))
    monkeypatch.setenv("VIRTUAL_ENV", str(user.root / "env"))
    assert target(project) == "web@1.0/web.py::get"


def test_an_editable_install_of_the_repository_is_its_own_code(project):
    project.write(
        APP | {".gitignore": ".venv/\n", ".venv/pyvenv.cfg": "", "src/web.py": WEB["web.py"]}
    )
    project.write(editable(SITE, {"web.pth": str(project.root / "src")}))
    assert (labels(project), target(project)) == ([], "src/web.py::get")
