"""Read where a Python project's manifests put its modules, and what it depends on."""

import configparser
import posixpath
import re
from collections.abc import Iterator
from contextlib import suppress
from typing import Any, NamedTuple

from symscout.core.globs import matches_glob
from symscout.core.lazy_patterns import lazy_pattern
from symscout.core.paths import joined
from symscout.languages.imports import Layout
from symscout.languages.packages import read_toml, string, strings, table, without_hash_comments
from symscout.languages.supported.python.manifests import module_name, read_declarations

_PROJECT_FILES = ("pyproject.toml", "setup.cfg", "setup.py", "*requirements*.txt")
_PYTEST_FILES = ("pytest.ini", ".pytest.ini", "tox.ini")
MANIFESTS = (*_PROJECT_FILES, *_PYTEST_FILES)
_QUOTED = r"""["']([^"'\n]*)["']"""
_EDITABLE = lazy_pattern(r"(?m)^(?:-e\s+|--editable[ =]\s*)?(?:file:)?(\.[^\s\[]*)")


class Root(NamedTuple):
    """A folder from which modules are imported."""

    folder: str
    # The dotted name that the folder itself has, if it is installed as a package.
    package: str = ""


class Project(NamedTuple):
    folder: str
    names: tuple[str, ...] = ()
    # Those of its test runner, then those that it installs.
    roots: tuple[Root, ...] = ()
    requirements: tuple[str, ...] = ()
    # The folders of the requirements that it takes from the repository.
    local_requirements: tuple[str, ...] = ()


def read_projects(layout: Layout) -> dict[str, Project]:
    """By folder."""
    manifests: dict[str, list[str]] = {}
    for path in layout.with_suffix(".toml", ".cfg", "setup.py", ".txt", ".ini"):
        folder, name = posixpath.split(path)
        if any(matches_glob(name, glob) for glob in MANIFESTS):
            manifests.setdefault(folder, []).append(path)
    return {folder: _project(layout, folder, paths) for folder, paths in manifests.items()}


def _project(layout: Layout, folder: str, paths: list[str]) -> Project:
    texts = {posixpath.basename(path): layout.read(path) for path in paths}
    declared = [read_declarations(name, text) for name, text in texts.items()]
    tools = table(read_toml(texts.get("pyproject.toml", "")), "tool")
    ini = _read_ini([texts.get(name, "") for name in ("setup.cfg", *_PYTEST_FILES)])
    pytest = table(tools, "pytest")
    searched = strings([pytest.get("pythonpath"), table(pytest, "ini_options").get("pythonpath")])
    for section in ("pytest", "tool:pytest"):
        searched += ini.get(section, "pythonpath", fallback="").split()
    roots = (
        *map(Root, searched),
        *_pyproject_roots(tools),
        *_setup_cfg_roots(ini),
        *_setup_py_roots(without_hash_comments(texts.get("setup.py", ""))),
    )
    listed = "\n".join(text for name, text in texts.items() if name.endswith(".txt"))
    local = (*_local_requirements(tools), *_EDITABLE.findall(listed))
    return Project(
        folder,
        tuple(module_name(each.name) for each in declared if each.name),
        tuple(dict.fromkeys(Root(joined(folder, root.folder), root.package) for root in roots)),
        tuple(module_name(wanted.name) for each in declared for wanted in each.requirements),
        tuple(joined(folder, path) for path in local),
    )


def _read_ini(texts: list[str]) -> configparser.RawConfigParser:
    parser = configparser.RawConfigParser(strict=False, inline_comment_prefixes=("#",))
    for text in texts:
        # What comes before a half-edited line still counts.
        with suppress(configparser.Error):
            parser.read_string(text)
    return parser


def _pyproject_roots(tools: dict[str, Any]) -> Iterator[Root]:
    for package, folder in table(tools, "setuptools", "package-dir").items():
        yield Root(string(folder), package)
    hatch = table(tools, "hatch", "build") | table(tools, "hatch", "build", "targets", "wheel")
    yield from (Root(posixpath.dirname(joined(each))) for each in strings(hatch.get("packages")))
    for folder, package in table(hatch, "sources").items():
        yield Root(folder, string(package).strip("/").replace("/", "."))
    included = table(tools, "poetry").get("packages")
    places = [
        table(tools, "setuptools", "packages", "find").get("where"),
        [table(each).get("from", ".") for each in included] if isinstance(included, list) else None,
        hatch.get("sources") if isinstance(hatch.get("sources"), list) else None,
        table(tools, "pdm", "build").get("package-dir"),
        table(tools, "maturin").get("python-source"),
        table(tools, "uv", "build-backend").get("module-root"),
        table(tools, "pyright").get("extraPaths"),
    ]
    yield from map(Root, strings(places))


def _setup_cfg_roots(ini: configparser.RawConfigParser) -> Iterator[Root]:
    for entry in re.split(r"[\n,]", ini.get("options", "package_dir", fallback="")):
        package, equals, folder = entry.partition("=")
        if equals:
            yield Root(folder.strip(), package.strip())
    yield from map(Root, ini.get("options.packages.find", "where", fallback="").split())


def _setup_py_roots(text: str) -> Iterator[Root]:
    for mapping in re.findall(r"\bpackage_dir\s*=\s*\{([^{}]*)}", text):
        pairs = re.findall(rf"{_QUOTED}\s*:\s*{_QUOTED}", mapping)
        yield from (Root(folder, package) for package, folder in pairs)
    yield from map(Root, re.findall(rf"\bfind_\w*packages\(\s*(?:where\s*=\s*)?{_QUOTED}", text))


def _local_requirements(tools: dict[str, Any]) -> list[str]:
    poetry = table(tools, "poetry")
    sections = [table(each, "dependencies") for each in (poetry, *table(poetry, "group").values())]
    sections.append(table(tools, "uv", "sources"))
    return strings([table(wanted).get("path") for each in sections for wanted in each.values()])
