"""Where a Go import leads, and where it may not."""

import os

import pytest

from symscout import (
    GetCallHierarchy,
    GetDefinition,
    GetFileContent,
    ListLibraries,
    SearchText,
    SymscoutError,
)
from symscout.multirepo.libraries.environments.folders import UserFolders
from symscout.multirepo.libraries.environments.go.platforms import PROCESSOR, SYSTEM, is_built_here
from tests.multirepo.libraries.installing import write
from tests.support import Project, files_in

WEB = """
    #- a.go
    package web
    type (
        Client struct{ Base }
    )
    func Open() *Client { return nil }
    #- b.go
    package web
    type Base struct{}
    func (b *Base) Send() {}
    #- a_test.go
    package web
    func Open() {}
    #- key.txt
    private
"""
HTTP = """
    #- VERSION
    go{version}
    #- bin/go
    #- src/net/http/client.go
    package http
    func Get() {{}}
"""


@pytest.fixture(autouse=True)
def _no_go(monkeypatch, tmp_path):
    monkeypatch.setenv("GOROOT", str(tmp_path / "none"))


@pytest.fixture
def cache(tmp_path):
    return tmp_path / "user/go/pkg/mod"


def using(project, manifest, module="x.io/web", call="web.Open().Send()", folder=""):
    main = f'package main\nimport "{module}"\nfunc main() {{ {call} }}\n'
    project.write({f"{folder}go.mod": f"module app\ngo 1.22\n{manifest}", f"{folder}main.go": main})


def reached(project, name="Send", folder=""):
    return project.run(GetDefinition(symbol=f"{folder}main.go:3", name=name)).symbol.path


def listed(project):
    return [f"{row.name}@{row.version}" for row in project.run(ListLibraries()).libraries]


def warnings(project):
    return " ".join(project.run(GetCallHierarchy(symbol="main")).warnings)


def test_a_method_is_found_in_another_file_of_the_required_version(project, cache):
    write(cache / "x.io/!big/go-web/v2@v2.0.0", WEB)
    write(cache / "x.io/!big/go-web/v2@v2.1.0", WEB)
    using(project, "require x.io/Big/go-web/v2 v2.0.0", "x.io/Big/go-web/v2")
    assert reached(project) == "x.io/Big/go-web/v2@v2.0.0/b.go"
    assert reached(project, "Open") == "x.io/Big/go-web/v2@v2.0.0/a.go"
    assert listed(project) == ["x.io/Big/go-web/v2@v2.0.0"]


def test_the_cache_may_be_set_in_gos_own_file(project, tmp_path):
    write(UserFolders(os.environ).config, {"go/env": f"GOMODCACHE={tmp_path / 'cache'}\n"})
    write(tmp_path / "cache/x.io/web@v1.0.0", WEB)
    using(project, "require x.io/web v1.0.0")
    assert reached(project) == "x.io/web@v1.0.0/b.go"


@pytest.mark.parametrize(
    ("replaced", "wanted"), [("", "y.io/fork@v2.0.0"), ("v0.9.0", "x.io/web@v1.0.0")]
)
def test_a_replacement_holds_for_the_version_that_it_names(project, cache, replaced, wanted):
    write(cache / wanted, WEB)
    using(project, f"require x.io/web v1.0.0\nreplace x.io/web {replaced} => y.io/fork v2.0.0")
    assert reached(project) == f"{wanted}/b.go"


def test_a_workspace_uses_the_newest_version_that_a_member_requires(project, cache):
    write(cache / "x.io/web@v1.10.0", WEB)
    using(project, "require x.io/web v1.9.0", folder="a/")
    other = "module b\nrequire x.io/web v1.10.0"
    project.write({"b/go.mod": other, "go.work": "go 1.22\nuse (\n./a\n./b\n)"})
    assert reached(project, folder="a/") == "x.io/web@v1.10.0/b.go"


@pytest.mark.parametrize(
    ("ignored", "wanted", "libraries"),
    [("vendor/", "x.io/web@v1.0.0/b.go", ["x.io/web@v1.0.0"]), ("", "vendor/x.io/web/b.go", [])],
)
def test_a_vendored_module_is_answered_once(project, cache, ignored, wanted, libraries):
    write(cache / "x.io/web@v1.0.0", {"c.go": "package web\nfunc Open() {}"})
    write(
        project.root / "vendor/x.io/web", {p: t for p, t in files_in(WEB).items() if "_" not in p}
    )
    project.write({".gitignore": ignored, "vendor/modules.txt": "# x.io/web v1.0.0\nx.io/web\n"})
    using(project, "require x.io/web v1.0.0")
    assert (reached(project), listed(project)) == (wanted, libraries)


def test_this_platforms_file_comes_first(project, cache):
    source = "package web\nfunc Open() {}\n"
    files = {
        "a_plan9.go": source + "func Rare() {}",
        "b.go": f"//go:build !{SYSTEM}\n{source}",
        f"c_{SYSTEM}.go": source,
    }
    write(cache / "x.io/web@v1.0.0", files)
    using(project, "require x.io/web v1.0.0", call="web.Open(); web.Rare()")
    assert reached(project, "Open") == f"x.io/web@v1.0.0/c_{SYSTEM}.go"
    assert reached(project, "Rare") == "x.io/web@v1.0.0/a_plan9.go"


@pytest.mark.parametrize(
    ("constraint", "holds"),
    [
        ("ignore", False),
        ("a || gc && go1.18", True),
        ("!(a || gc)", False),
        ("gc && (a || !b)", True),
    ],
)
def test_a_build_constraint_is_evaluated(constraint, holds):
    assert is_built_here(f"//go:build {constraint}\n\npackage a\n") is holds


def test_the_standard_library_is_that_of_the_go_on_the_path(project, tmp_path, monkeypatch):
    using(project, "", "net/http", "http.Get()")
    assert "Put `go` on PATH" in warnings(project)
    write(tmp_path / "sdk", HTTP.format(version="1.23.1"))
    monkeypatch.delenv("GOROOT")
    monkeypatch.setenv("PATH", str(tmp_path / "sdk/bin"), prepend=os.pathsep)
    with Project(project.root) as again:
        assert reached(again, "Get") == "go@1.23.1/net/http/client.go"


def test_a_downloaded_toolchain_is_used_if_the_module_asks_for_it(project, cache):
    toolchain = f"golang.org/toolchain@v0.0.1-go1.24.2.{SYSTEM}-{PROCESSOR}"
    write(cache / toolchain, HTTP.format(version="1.24.2"))
    using(project, "toolchain go1.24.2", "net/http", "http.Get()")
    assert reached(project, "Get") == "go@1.24.2/net/http/client.go"


@pytest.mark.parametrize(
    ("replacement", "message"),
    [("../web", "replaced by the folder ../web"), ("../../../../web v1.0.0", "is not downloaded")],
)
def test_a_manifest_cannot_lead_to_another_folder(project, cache, tmp_path, replacement, message):
    cache.mkdir(parents=True)
    write(tmp_path / "web", WEB)
    write(tmp_path / "web@v1.0.0", WEB)
    using(project, f"require x.io/web v1.0.0\nreplace x.io/web => {replacement}")
    assert message in warnings(project)
    assert listed(project) == []


def test_a_link_in_vendor_is_not_followed(project, tmp_path):
    write(tmp_path / "elsewhere/web", WEB)
    project.write({".gitignore": "vendor/", "vendor/modules.txt": "# x.io/web v1.0.0\nx.io/web\n"})
    (project.root / "vendor/x.io").symlink_to(tmp_path / "elsewhere", target_is_directory=True)
    using(project, "require x.io/web v1.0.0")
    assert listed(project) == []


@pytest.mark.parametrize("path", ["x.io/web@v1.0.0/key.txt", "x.io/other@v1.0.0/a.go"])
def test_only_the_source_of_required_modules_can_be_read(project, cache, path):
    write(cache / "x.io/web@v1.0.0", WEB)
    write(cache / "x.io/other@v1.0.0", WEB)
    using(project, "require x.io/web v1.0.0")
    with pytest.raises(SymscoutError):
        project.run(GetFileContent(path=path))


def test_a_replaced_module_is_a_direct_dependency(project, cache):
    write(cache / "y.io/fork@v2.0.0", WEB)
    using(project, "require x.io/web v1.0.0\nreplace x.io/web => y.io/fork v2.0.0")
    found = project.run(SearchText(query=["Send() {}"], libraries=True))
    assert ([each.path for each in found.matches], found.warnings) == (
        ["y.io/fork@v2.0.0/b.go"],
        [],
    )


def test_a_vendored_module_is_not_missing_and_requires_nothing(project, cache):
    write(cache / "x.io/web@v1.0.0", WEB)
    using(project, "require x.io/web v1.0.0\nrequire x.io/log v1.0.0", folder="app/")
    project.write(
        {
            "app/vendor/x.io/log/log.go": "package log",
            "app/vendor/x.io/old/go.mod": "module x.io/old\nrequire x.io/lint v1.0.0",
        }
    )
    assert project.run(SearchText(query=["Send"], libraries=True)).warnings == []
