"""What each kind of manifest publishes, and what it requires on which line."""

import pytest

from symscout.languages.ecosystems import ecosystem_of
from symscout.languages.imports import Layout
from tests.support import files_in

MANIFESTS = files_in("""
    #- pyproject.toml
    [project]
    name = "a"
    # "b>=1" was too old
    dependencies = ["b-x", "b[c] >=2; os_name == 'nt'"]
    [project.optional-dependencies]
    fast = ["b"]
    [tool.poetry.group.dev.dependencies]
    d = { version = "^1" }
    #- dotted/pyproject.toml
    [project]
    optional-dependencies.dev = ["b"]
    [tool.lint]
    dev = ["b"]
    #- setup.cfg
    [metadata]
    name = a
    [options]
    install_requires =
        b>=1
    [options.extras_require]
    fast = c
    #- setup.py
    NAME = "a"
    NEEDS = ["b[c]>=1",
        "d"]
    setup(name=NAME, install_requires=NEEDS, extras_require={"fast": ["e"]})
    #- requirements/dev.txt
    -r base.txt
    b==1 --hash=sha256:0  # pinned
    git+https://example.invalid/c.git#egg=c
    #- package.json
    {"name": "a", "scripts": {"b": "b"},
     "devDependencies": {"b": "^1"}}
    #- go.mod
    module x.org/a
    require (
        x.org/b v1.0.0 // indirect
    )
    exclude (
        x.org/c v1.0.0
    )
    #- Cargo.toml
    [package]
    name = "a"
    [dependencies]
    b.workspace = true
    [target.'cfg(unix)'.dev-dependencies.b]
    version = "2"
    #- pom.xml
    <project><parent><groupId>g</groupId><artifactId>p</artifactId></parent>
    <artifactId>a</artifactId><properties><v>3</v></properties>
    <dependencies><dependency><groupId>${project.groupId}</groupId>
    <artifactId>b</artifactId><version>${v}</version><scope>test</scope></dependency>
    <!-- <dependency><artifactId>c</artifactId></dependency> --></dependencies></project>
    #- a/build.gradle.kts
    group = "g"
    dependencies { api("g:b:1"); implementation(project(":c")) }
    #- gradle/libs.versions.toml
    [versions]
    b = "2"
    [libraries]
    b = { module = "g:b", version.ref = "b" }
    #- composer.json
    {"name": "v/a", "require": {"v/b": "^1"}}
    #- a.gemspec
    s.add_dependency "b", ">= 1", "< 3"
    s.add_development_dependency('c')
    #- mix.exs
    [app: :a, deps: [{:b, "~> 1.0", only: :test}, {:c, path: "../c"}], x: {:ok, "no"}]
    #- pubspec.yaml
    name: a
    dependencies:
      b: ^1.0.0
      c:
        path: ../c
    #- A.csproj
    <Project><PackageReference Include="B" Version="1.0" /></Project>
""")
EXPECTED = {
    "pyproject.toml": ("a", ["8 d ^1 dev", "4 b-x", "4 b >=2", "6 b fast"]),
    "dotted/pyproject.toml": ("", ["2 b dev"]),
    "setup.cfg": ("a", ["5 b >=1", "7 c fast"]),
    "setup.py": ("a", ["2 b >=1", "3 d", "4 e extra"]),
    "requirements/dev.txt": ("", ["2 b ==1", "3 c"]),
    "package.json": ("a", ["2 b ^1 dev"]),
    "go.mod": ("x.org/a", ["3 x.org/b v1.0.0 indirect"]),
    "Cargo.toml": ("a", ["4 b workspace", "5 b 2 dev"]),
    "pom.xml": ("g:a", ["4 g:b 3 test"]),
    "a/build.gradle.kts": ("g:a", ["2 g:b 1"]),
    "gradle/libs.versions.toml": ("", ["4 g:b 2 catalog"]),
    "composer.json": ("v/a", ["1 v/b ^1"]),
    "a.gemspec": ("a", ["1 b >= 1, < 3", "2 c dev"]),
    "mix.exs": ("a", ["1 b ~> 1.0 test", "1 c"]),
    "pubspec.yaml": ("a", ["3 b ^1.0.0", "4 c"]),
    "A.csproj": ("A", ["1 B 1.0"]),
}


def read(path, files):
    return ecosystem_of(path).read(Layout("root", files, lambda p: files.get(p, "")), path)


@pytest.mark.parametrize("path", MANIFESTS)
def test_a_manifest_gives_its_name_and_requirements(path):
    manifest = read(path, MANIFESTS)
    found = [(str(r.line), r.name, r.version, r.group) for r in manifest.requirements]
    assert (manifest.name, [" ".join(filter(None, row)) for row in found]) == EXPECTED[path]


def test_a_python_project_is_imported_by_its_modules_and_not_by_its_name():
    modules = ("lib/yaml", "lib/yaml/inner", "tests", "py/yaml", "examples/demo")
    files = {f"{folder}/__init__.py": "" for folder in modules}
    files["setup.py"] = "setup(name='py-yaml')"
    assert set(read("setup.py", files).addresses) == {"yaml", "py.yaml"}
    files = {"setup.py": "setup(name='a')", "a/__init__.py": "", "utils/__init__.py": ""}
    assert read("setup.py", files).addresses == ("a",)
