"""Read Maven's `pom.xml`, and Gradle's build scripts and version catalogs."""

import posixpath
import re
import tomllib
from collections.abc import Iterator

from symscout.core.lazy_patterns import lazy_pattern
from symscout.core.paths import folders_above
from symscout.core.units import line_at
from symscout.languages.imports import Layout
from symscout.languages.packages import (
    Ecosystem,
    Manifest,
    Requirement,
    beside,
    first,
    line_of,
    string,
    table,
    without,
    without_xml_comments,
)

# The parts of a POM whose coordinates are not the project's own.
_OTHERS = r"(?s)<(parent|dependencies|dependencyManagement|build|profiles|reporting)>.*?</\1>"
_DEPENDENCY = lazy_pattern(
    r"<dependency>(.*?)(?:<exclusions>.*?</exclusions>(.*?))?</dependency>", re.S
)
_COORDINATES = lazy_pattern(
    r"""\b(\w+)[ (]+(?:platform\()?(?:group\W+)?["']([\w.-]+)"""
    r"""(?::|["'],\s*name\W+)([\w.-]+)(?:(?::|["'],\s*version\W+)([^"':@]*))?"""
)
_MAIN_SCOPES = ("compile", "implementation", "api")
_GRADLE_FILES = ("build.gradle", "build.gradle.kts", "gradle.properties")


def _read(layout: Layout, path: str) -> Manifest:
    if path.endswith(".toml"):
        return Manifest(requirements=_catalog(layout.read(path)))
    manifest = _pom(layout.read(path)) if path.endswith(".xml") else _gradle(layout, path)
    is_usual = beside(path, "src/main") in layout.folders
    return manifest._replace(sources=("src/main/",)) if is_usual else manifest


def _group(scope: str) -> str:
    return "" if scope in _MAIN_SCOPES else scope


def _pom(text: str) -> Manifest:
    text = without_xml_comments(text)
    # What the project leaves out, it has from its parent.
    own = without(_OTHERS, text) + first(r"(?s)<parent>(.*?)</parent>", text)

    def element(tag: str, inside: str) -> str:
        return re.sub(r"\$\{(.+?)}", expand, _element(tag, inside))

    def expand(variable: re.Match[str]) -> str:
        return _element(variable[1].removeprefix("project."), own) or variable[0]

    def name(inside: str) -> str:
        return f"{element('groupId', inside)}:{element('artifactId', inside)}"

    found = []
    for dependency in _DEPENDENCY.finditer(text):
        inside = dependency[1] + (dependency[2] or "")
        line = line_at(text, text.find("<artifactId>", dependency.start()))
        group = _group(element("scope", inside))
        found.append(Requirement(name(inside), element("version", inside), line, group))
    return Manifest(name(own).strip(":"), element("version", own), found)


def _element(tag: str, text: str) -> str:
    return first(rf"<{re.escape(tag)}>([^<]*)<", text)


def _gradle(layout: Layout, path: str) -> Manifest:
    text = without(r"(?<!\S)//.*", layout.read(path))
    above = "\n".join(
        layout.read(posixpath.join(folder, file))
        for folder in folders_above(path)
        for file in _GRADLE_FILES
    )
    group, version = (
        first(rf"""^\s*{key}(?:\s*=\s*["']?|\s+["'])([\w.-]+)["']?\s*$""", above)
        for key in ("(?i:group)", "version")
    )
    settings = "".join(layout.read(beside(path, f"settings.gradle{end}")) for end in ("", ".kts"))
    artifact = (
        first(r"""rootProject\.name\s*=\s*["'](.+?)["']""", settings)
        or posixpath.basename(posixpath.dirname(path))
        or layout.name
    )
    found = (
        Requirement(f"{m[2]}:{m[3]}", m[4] or "", line_at(text, m.start()), _group(m[1]))
        for m in _COORDINATES.finditer(text)
        if m[1] not in ("project", "exclude")
    )
    return Manifest(f"{group}:{artifact}" if group else artifact, version, found)


def _catalog(text: str) -> Iterator[Requirement]:
    settings = tomllib.loads(text)
    for key, library in table(settings, "libraries").items():
        details = table(library)
        module = details.get("module") or f"{details.get('group')}:{details.get('name')}"
        group, artifact, *rest = (string(library) or module).split(":")
        shared = table(settings, "versions").get(string(table(details, "version").get("ref")))
        version = "".join(rest) or string(details.get("version")) or string(shared)
        line = line_of(text, r"^\[libraries]", rf"^{re.escape(key)}\s*[=.]")
        yield Requirement(f"{group}:{artifact}", version, line, "catalog")


MAVEN = Ecosystem(
    "maven", "jvm", ("pom.xml", "build.gradle", "build.gradle.kts", "*.versions.toml"), _read
)
