"""Paths and globs, as people and agents type them."""

import os
import shutil
import subprocess
import unicodedata

import pytest

import symscout as s
from symscout.core.globs import GlobList
from symscout.core.preferences import Preferences
from symscout.multirepo.request_scope import RequestScope
from symscout.operations.framework.dispatch import dispatch
from symscout.workspace.repository_cache import RepositoryCache
from tests.support import Project

PATHS = [
    "util.py",
    "src/util.py",
    "src/billing/invoice.py",
    "src/billing/notes.md",
    "src/café.py",
    "src/my file.py",
    "lib/src/seed.py",
    "lib/billing/tax.go",
    "lib/billing/tax_test.go",
    "lib/chart.py/1.md",
    "app/[id]/page.py",
    "app/i/page.py",
    "app/{{name}}/a,b.py",
]


@pytest.fixture(scope="module")
def tree(tmp_path_factory):
    folder = tmp_path_factory.mktemp("paths")
    project = Project(folder / "tree").write(dict.fromkeys(PATHS, "def mark(): ...\n"))
    project.write({path: "package mark\n" for path in PATHS if path.endswith(".go")})
    project.write({"src/seed.py": "def ignored(): ...\n", "gone/old.py": "def mark(): ...\n"})
    cache = RepositoryCache(watch=False)
    settings = {"home": folder / "data", "embeddings_backend": "none"}
    preferences = Preferences(settings | {"exclude_patterns": ["/src/seed.py"]})
    project.commit()
    shutil.rmtree(project.root / "gone")

    def ask(request, inside=None):
        scope = RequestScope(cache, preferences, folder=inside and project.root / inside)
        return dispatch(scope, request, project.root).result

    project.ask = ask
    yield project
    cache.close()


def refusal(tree, request, inside=None):
    with pytest.raises(s.SymscoutError) as caught:
        tree.ask(request, inside)
    return caught.value


def grep(tree, inside=None, **arguments):
    return [m.path for m in tree.ask(s.SearchText(query=["mark"], **arguments), inside).matches]


@pytest.mark.parametrize(
    "spelling",
    [
        "{root}/src/billing/invoice.py",
        "{uri}/src/billing/invoice%2Epy",
        "~/tree/src/billing/invoice.py",
        "../tree/src/billing/invoice.py",
        "./lib/../src//billing/invoice.py",
        "/src/billing/invoice.py",
        "src\\billing\\invoice.py",
        ".\\src\\billing\\invoice.py",
        "invoice.py",
        "billing/invoice.py",
        "b/src/billing/invoice.py",
        "@src/billing/invoice.py",
        " `src/billing/invoice.py` ",
        '"invoice.py"',
        "invoice.py:1",
        "src/billing/invoice.py:1:5:",
        "src/billing/invoice.py#L1-L1",
        "src/billing/invoice.py(1,5)",
        'File "{root}/src/billing/invoice.py", line 1, in mark',
        "src/billing/invoice.py::mark",
    ],
)
def test_every_spelling_of_a_file_is_that_file(tree, spelling, monkeypatch):
    for name in ("HOME", "USERPROFILE"):
        monkeypatch.setenv(name, str(tree.root.parent))
    path = spelling.format(root=tree.root, uri=tree.root.as_uri())
    wanted = "src/billing/invoice.py"
    assert tree.ask(s.GetFileSymbols(path=path)).path == wanted
    assert tree.ask(s.GetFileContent(path=path)).path == wanted
    assert grep(tree, path=path) == [wanted]


def test_a_path_through_a_link_to_the_root_is_followed(tree, tmp_path):
    (tmp_path / "link").symlink_to(tree.root)
    path = f"{tmp_path}/link/src/util.py"
    assert tree.ask(s.GetFileSymbols(path=path)).path == "src/util.py"
    assert grep(tree, path=path) == ["src/util.py"]


@pytest.mark.parametrize(
    ("path", "wanted"),
    [
        (unicodedata.normalize("NFD", "src/café.py"), "src/café.py"),
        ("src/my\\ file.py", "src/my file.py"),
        ("app/[id]/page.py", "app/[id]/page.py"),
        ("[id]/page.py", "app/[id]/page.py"),
        ("app/\\[id\\]/page.py", "app/[id]/page.py"),
        ("app/{{name}}/a,b.py", "app/{{name}}/a,b.py"),
        ("util.py", "util.py"),
    ],
)
def test_a_path_that_exists_is_literal(tree, path, wanted):
    assert tree.ask(s.GetFileSymbols(path=path)).path == wanted
    assert grep(tree, path=path) == [wanted]


def test_a_shared_name_is_an_error_for_one_file_and_selects_all_in_a_filter(tree):
    error = refusal(tree, s.GetFileSymbols(path="page.py"))
    assert (error.code, error.candidates) == ("ambiguous", ["app/[id]/page.py", "app/i/page.py"])
    result = tree.ask(s.SearchText(query=["mark"], path="page.py"))
    assert [match.path for match in result.matches] == error.candidates
    assert "2 paths end with page.py" in result.warnings[0]


def test_an_ignored_file_is_not_taken_for_a_namesake(tree):
    assert refusal(tree, s.GetFileSymbols(path="src/seed.py")).code == "not_found"
    assert refusal(tree, s.GetFileSymbols(path="seed.py"), "src").code == "not_found"
    assert refusal(tree, s.GetFileSymbols(path="./src/seed.py"), ".").code == "not_found"


def test_a_module_may_be_named_with_dots(tree):
    assert tree.ask(s.GetFileSymbols(path="billing.invoice")).path == "src/billing/invoice.py"
    assert tree.ask(s.GetModuleSummary(path="src.billing")).path == "src/billing"


@pytest.mark.parametrize(
    "path", ["../util.py", "{root}/../util.py", "/elsewhere/src/util.py", "C:\\util.py", "../*.py"]
)
def test_a_path_outside_is_refused(tree, path):
    path = path.format(root=tree.root)
    for request in s.GetFileContent(path=path), s.SearchFiles(path=path):
        assert "outside the repository" in refusal(tree, request).message


@pytest.mark.parametrize(
    ("inside", "path", "wanted"),
    [
        ("src", "./util.py", "src/util.py"),
        ("src", "../util.py", "util.py"),
        ("src", "/util.py", "util.py"),
        ("app/i", "page.py", "app/i/page.py"),
        ("app/i", "src/util.py", "src/util.py"),
        ("app/i", "./src/util.py", "src/util.py"),
        ("app/[id]", ".", "app/[id]/page.py"),
        ("app/[id]", "./*.py", "app/[id]/page.py"),
        ("lib", "billing/*_test.go", "lib/billing/tax_test.go"),
        ("..", "tree/util.py", "util.py"),
    ],
)
def test_a_path_may_start_from_the_current_folder(tree, inside, path, wanted):
    assert grep(tree, inside, path=path) == [wanted]


def test_a_path_with_two_meanings_is_read_from_the_root_and_is_never_edited(tree):
    result = tree.ask(s.GetFileSymbols(path="util.py"), "src")
    assert result.path == "util.py"
    assert "./util.py" in result.warnings[0]
    edit = s.BatchRename(symbol="util.py::mark", new_name="other")
    assert refusal(tree, edit, "src").candidates == ["/util.py", "src/util.py"]


def test_the_command_line_knows_its_folder(project):
    project.write({"a/x.py": "def first(): ...\n", "b/x.py": "def second(): ...\n"}).commit()
    reply = project.envelope("outline", "x.py", cwd=project.root / "b")
    assert reply["result"]["path"] == "b/x.py"


@pytest.mark.parametrize(
    ("arguments", "wanted"),
    [
        ({"path": "/"}, " ".join(os.path.basename(path) for path in sorted(PATHS))),
        ({"path": "*.{go,md}"}, "tax.go tax_test.go 1.md notes.md"),
        ({"path": "*.go,*.md"}, "tax.go tax_test.go 1.md notes.md"),
        ({"path": "{lib,src}/billing/*.{md,go}"}, "tax.go tax_test.go notes.md"),
        ({"path": "app/[id]/*.py"}, "page.py"),
        ({"path": "src\\billing\\*.md"}, "notes.md"),
        ({"path": "/*.py"}, "util.py"),
        ({"path": ["!*_test.go", "lib/billing/"]}, "tax.go"),
        ({"path": '["util.py", "lib/src"]'}, "seed.py util.py"),
        ({"path": ["!src", "!app/", "!lib/billing"]}, "1.md util.py"),
        ({"path": ["lib", "src"], "glob": ["*.md"]}, "1.md notes.md"),
        ({"path": ["util.py", "src"], "glob": ["*.md"]}, "notes.md util.py"),
        ({"path": "lib", "glob": ["*.py"]}, "seed.py"),
        ({"glob": ["*.go", "!*_test.go"]}, "tax.go"),
        ({"glob": ["src/billing"]}, "invoice.py notes.md"),
    ],
)
def test_paths_and_globs_combine(tree, arguments, wanted):
    assert " ".join(map(os.path.basename, grep(tree, **arguments))) == wanted


def test_a_glob_may_be_absolute(tree):
    assert grep(tree, path=f"{tree.root}/src/**/*.md") == ["src/billing/notes.md"]


def test_a_typo_among_several_paths_is_named(tree):
    result = tree.ask(s.SearchText(query=["mark"], path=["src", "libs"]))
    assert result.warnings == ["No indexed file matches libs."]


@pytest.mark.parametrize("glob", ["*.{go", "*.[go", "{a,b}" * 20])
def test_a_malformed_glob_is_refused(tree, glob):
    assert "is malformed" in refusal(tree, s.SearchFiles(path=glob)).message


@pytest.mark.parametrize("path", ["old.py", "{root}/gone/old.py", "/gone", "gone\\old.py"])
def test_history_finds_a_file_that_is_gone(tree, path):
    result = tree.ask(s.WhatChanged(path=path.format(root=tree.root)))
    assert [file.path for file in result.files] == ["gone/old.py"]


@pytest.mark.skipif(not shutil.which("rg"), reason="ripgrep is not installed.")
@pytest.mark.parametrize(
    "globs",
    [
        "*.py",
        "src/*",
        "src/**",
        "**/src/*.py",
        "*.{go,md}",
        "{src/util,util}.py",
        "[!a-s]*.py",
        "?.md",
        "!billing",
        "!billing/ *.go",
        "!*.py util*",
        "util* !*.py",
        "!/src",
        "!src/**",
    ],
)
def test_globs_select_what_ripgrep_selects(tree, globs):
    command = ["rg", "--no-config", "--files", *(f"--glob={glob}" for glob in globs.split())]
    listed = subprocess.run(command, cwd=tree.root, capture_output=True, text=True, check=False)
    wanted = set(listed.stdout.splitlines()) & set(PATHS)
    assert set(filter(GlobList(globs.split()).keeps, PATHS)) == wanted
