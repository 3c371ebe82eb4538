"""Read `pyproject.toml`, `setup.cfg`, `setup.py` and requirements files."""

import posixpath
import re
import tomllib
from collections.abc import Iterator
from typing import Any

from symscout.core.lazy_patterns import lazy_pattern
from symscout.core.units import line_at
from symscout.languages.imports import Layout
from symscout.languages.packages import (
    MALFORMED,
    Ecosystem,
    Manifest,
    Requirement,
    beside,
    first,
    line_of,
    string,
    table,
    without_hash_comments,
)

_REQUIREMENT = lazy_pattern(
    r"\s*([A-Za-z0-9][\w.-]*)\s*(?:\[[^]]*])?\s*((?:[<>=!~@(][^;]*)?)(?:;|$)"
)
_STRING = r""""[^"\n]*"|'[^'\n]*'"""
_SETUP_LIST = lazy_pattern(r"(?i)\b(install_requires|tests_require|extras_require)\s*=\s*(\w*)")
_CFG_OPTION = lazy_pattern(r"^([\w.-]+)[ \t]*=(.*(?:\n(?:[ \t].*)?$)*)", re.MULTILINE)
_GROUPS = {"install_requires": "", "tests_require": "test", "extras_require": "extra"}
_NOT_SHIPPED = lazy_pattern(r"tests?|testing|docs?(?:_src)?|examples?|scripts|tools|benchmarks?")


def module_name(name: str) -> str:
    return re.sub(r"[-_.]+", "_", name).lower()


def read_declarations(name: str, text: str) -> Manifest:
    """A manifest's name and requirements. A half-edited one declares nothing."""
    try:
        return Manifest() if name.endswith(".ini") else _declarations(name, text)
    except MALFORMED:
        return Manifest()


def _declarations(name: str, text: str) -> Manifest:
    readers = {".toml": _pyproject, ".cfg": _setup_cfg, ".py": _setup_py}
    return readers.get(posixpath.splitext(name)[1], _listing)(text)


def _read(layout: Layout, path: str) -> Manifest:
    manifest = _declarations(path, layout.read(path))
    if not manifest.name:
        return manifest
    modules = _modules(layout, path, module_name(manifest.name))
    return manifest._replace(sources=tuple(modules.values()), addresses=tuple(modules))


def _parse(written: str, line: int, group: str = "") -> Iterator[Requirement]:
    if found := _REQUIREMENT.match(written):
        yield Requirement(found[1], found[2].strip(" ()"), line, group)


def _listing(text: str) -> Manifest:
    found: list[Requirement] = []
    for number, line in enumerate(without_hash_comments(text).split("\n"), 1):
        found += _parse(first(r"#egg=([\w.-]+)", line) or line.split(" --")[0].strip("\\"), number)
    return Manifest(requirements=found)


def _pyproject(text: str) -> Manifest:
    settings, text = tomllib.loads(text), without_hash_comments(text)
    project, poetry = table(settings, "project"), table(settings, "tool", "poetry")
    lists = [
        ("project", "dependencies", project.get("dependencies")),
        *((s, *item) for s in ["optional-dependencies"] for item in table(project, s).items()),
        *((s, *item) for s in ["dependency-groups"] for item in table(settings, s).items()),
    ]
    found = list(_poetry_requirements(text, poetry))
    for section, key, entries in lists:
        above = rf"^\W*(?:project\.)?{section}\b", rf"(?:^\W*|\.){re.escape(key)}\W?\s*="
        for written in filter(None, map(string, entries or ())):
            # What follows a quote may be escaped in the file.
            start = re.escape(re.split("[\"']", written)[0])
            line = line_of(text, *above, rf"""["']{start}(?![\w.-])""")
            found += _parse(written, line, "" if section == "project" else key)
    about = poetry | project
    return Manifest(string(about.get("name")), string(about.get("version")), found)


def _poetry_requirements(text: str, poetry: dict[str, Any]) -> Iterator[Requirement]:
    sections = {"dependencies": "", "dev-dependencies": "dev"}
    sections |= {f"group.{group}.dependencies": group for group in table(poetry, "group")}
    for section, group in sections.items():
        for name, wanted in table(poetry, *section.split(".")).items():
            line = line_of(text, re.escape(f"poetry.{section}"), rf"^\W?{re.escape(name)}\W?\s*=")
            if name != "python":
                version = string(wanted) or string(table(wanted).get("version"))
                yield Requirement(name, version, line, group)


def _setup_cfg(text: str) -> Manifest:
    text = without_hash_comments(text)
    about: dict[str, str] = {}
    found: list[Requirement] = []
    for option in _CFG_OPTION.finditer(text):
        *_, section = "", *re.findall(r"(?m)^\[(.+)]", text[: option.start()])
        key, is_extra = option[1], section == "options.extras_require"
        if section == "metadata":
            about[key] = option[2].strip()
        elif is_extra or (section == "options" and key in _GROUPS):
            for line, written in enumerate(option[2].split("\n"), line_at(text, option.start())):
                found += _parse(written, line, _GROUPS.get(key, key))
    return Manifest(about.get("name", ""), first(r"^(\d.*)", about.get("version", "")), found)


def _setup_py(text: str) -> Manifest:
    """Literals count, in place or in a variable; what is computed does not."""
    text = without_hash_comments(text)
    found: dict[int, list[Requirement]] = {}
    for keyword in _SETUP_LIST.finditer(text):
        assigned = re.search(rf"(?m)^{keyword[2]}\s*=\s*", text) if keyword[2] else keyword
        for offset, written in _strings_in_brackets(text, assigned.end()) if assigned else ():
            found[offset] = [*_parse(written, line_at(text, offset), _GROUPS[keyword[1].lower()])]
    name, version = _setup_argument(text, "name"), _setup_argument(text, "version")
    return Manifest(name, version, [each for parsed in found.values() for each in parsed])


def _setup_argument(text: str, keyword: str) -> str:
    value = first(rf"\b{keyword}\s*=\s*({_STRING}|\w+)", text.rpartition("setup(")[2])
    if value.isidentifier():
        value = first(rf"^{value}\s*=\s*({_STRING})", text)
    return value[1:-1]


def _strings_in_brackets(text: str, start: int) -> Iterator[tuple[int, str]]:
    """With their offsets, and without the keys of dictionaries."""
    if not text.startswith(("[", "(", "{"), start):
        return
    depth = 0
    for token in re.compile(rf"({_STRING})(\s*:)?|[][(){{}}]").finditer(text, start):
        if not token[1]:
            depth += 1 if token[0] in "[({" else -1
            if not depth:
                return
        elif not token[2]:
            yield token.start(), token[1][1:-1]


def _modules(layout: Layout, manifest: str, own: str) -> dict[str, str]:
    """The top-level modules that a project installs, each with how its files' paths start."""
    home = beside(manifest, "")
    found: dict[str, str] = {}
    for path in sorted(layout.named("__init__.py"), key=len):
        folder = path.removeprefix(home).removesuffix("__init__.py")
        if path.startswith(home) and folder and not folder.startswith(tuple(found.values())):
            dotted = re.sub(r"^(?:src|lib|python)/(?=.)", "", folder).strip("/").replace("/", ".")
            is_top = "." not in dotted and not _NOT_SHIPPED.fullmatch(dotted)
            # Only its name tells a namespace package from a folder of other projects.
            if is_top or f"{module_name(dotted)}_".startswith(f"{own}_"):
                found[dotted] = folder
    for file in (f"{own}.py", f"src/{own}.py"):
        if home + file in layout.paths:
            found[own] = file
    if f"{own}/" in found.values():
        # In a flat layout the other folders, such as `utils`, serve the project's development.
        return {name: source for name, source in found.items() if own in name}
    return found


PYTHON = Ecosystem(
    "python",
    "python",
    (
        "pyproject.toml",
        "setup.cfg",
        "setup.py",
        "*requirements*.txt",
        "*requirements*.in",
        "requirements/*.txt",
        "requirements/*.in",
    ),
    _read,
    canonical=module_name,
    address=module_name,
    separator=".",
)
