"""Read what a Gradle project depends on, from the text of its scripts, catalogs and lock file."""

import posixpath
import re
from collections.abc import Iterator, Mapping
from typing import NamedTuple

from symscout.core.paths import folders_above, joined
from symscout.languages.imports import Layout
from symscout.languages.packages import first, read_toml, string, table, without
from symscout.multirepo.libraries.environments.maven.caches import Artifact

SCRIPTS = ("build.gradle", "build.gradle.kts")
# How the names end of all the files that are read here.
FILES = (".gradle", ".gradle.kts", "gradle.properties", ".versions.toml", "gradle.lockfile")
_COORDINATES = re.compile(
    r"""["']([\w.-]+):([\w.-]+)(?::((?:\$\{[^}\n]{1,99}}|[^"':@\n])*))?[^"'\n]{0,99}["']"""
)
_NAMED_PARTS = re.compile(
    r"""\bgroup\W{1,6}([\w.-]+)["'],\s*name\W{1,6}([\w.-]+)["']"""
    r"""(?:,\s*version\s*[:=]\s*(?:["']([^"'\n]*)|([\w.]+)))?"""
)
_ASSIGNMENT = re.compile(
    r"""(?<![\w.-])(?:ext\.)?([\w.-]+)["']?]?[ \t]*[=:,][ \t]*["']?(\d[\w.+-]*)"""
)
_VARIABLE = re.compile(r"\$\{([^}]*)}|\$([\w.]+)")
_NO_DEPENDENCY = re.compile(r"\s*(?:classpath|exclude|force)\b")
_BOOT = r"org\.springframework\.boot", ("org.springframework.boot", "spring-boot-dependencies")
_KOTLIN = r"kotlin\W+(?:jvm|android|multiplatform)", ("org.jetbrains.kotlin", "kotlin-stdlib")


class Build(NamedTuple):
    # Bills of materials are among them.
    required: list[Artifact]
    # These versions are exact.
    locked: list[Artifact]
    # They may override those of Spring Boot's bill of materials.
    properties: dict[str, str]


def read_build(layout: Layout, script: str) -> Build:
    """The scripts above a project count too, since they may configure their subprojects."""
    folders = list(folders_above(script))
    texts = [_code(layout, joined(folder, name)) for folder in folders for name in SCRIPTS]
    shared = [path for path in layout.with_suffix(*FILES[:3]) if _is_shared(path, folders)]
    texts += [_code(layout, path) for path in shared]
    values = dict(pair for text in texts[::-1] for pair in _ASSIGNMENT.findall(text))
    text = "\n".join(texts)
    required = list(_declared(text, values))
    for path in layout.with_suffix(".versions.toml"):
        if posixpath.dirname(posixpath.dirname(path)) in folders:
            required += _from_catalog(read_toml(layout.read(path)), text)
    for plugin, module in _BOOT, _KOTLIN:
        if version := first(rf"""{plugin}["')\s]+version[\s("']+([^\s"')]+)""", text):
            required.append(Artifact(*module, _expanded(values.get(version, version), values)))
    lock = layout.read(joined(folders[0], "gradle.lockfile"))
    locked = re.findall(r"(?m)^([\w.-]+):([\w.-]+):([^=\n]+)=.*[cC]ompileClasspath", lock)
    return Build(required, [Artifact(*each) for each in locked], values)


def _is_shared(path: str, folders: list[str]) -> bool:
    """Properties, applied scripts and convention plugins."""
    folder, name = posixpath.split(path)
    owner = re.sub(r"(?:^|/)(?:gradle|buildSrc|build-logic)(?:/.*)?$", "", folder)
    return name not in SCRIPTS and owner in folders


def _code(layout: Layout, path: str) -> str:
    return without(r"(?<!\S)(?://|#).*", layout.read(path))


def _declared(text: str, values: Mapping[str, str]) -> Iterator[Artifact]:
    for line in text.split("\n"):
        if not _NO_DEPENDENCY.match(line):
            for group, name, version in _COORDINATES.findall(line):
                yield Artifact(group, name, _expanded(version, values))
            for group, name, version, variable in _NAMED_PARTS.findall(line):
                yield Artifact(group, name, _expanded(version or f"${variable}", values).strip("$"))


def _expanded(version: str, values: Mapping[str, str]) -> str:
    """`$versions.okio` and `${property("okio")}` both mean what `okio` is set to."""

    def value(variable: re.Match[str]) -> str:
        written = (re.findall(r"[\w.-]+", variable[0]) or [""])[-1]
        return values.get(written) or values.get(written.rpartition(".")[2], variable[0])

    return _VARIABLE.sub(value, version)


def _from_catalog(catalog: Mapping[str, object], scripts: str) -> Iterator[Artifact]:
    """The entries that the scripts name, alone or in a bundle."""
    used = {
        _accessor(each) for each in re.findall(r"""(?:ibs\.|Library\(["'])([\w.-]+)""", scripts)
    }
    for bundle, members in table(catalog, "bundles").items():
        if f"bundles.{_accessor(bundle)}" in used and isinstance(members, list):
            used.update(_accessor(string(each)) for each in members)
    versions = table(catalog, "versions")
    for key, entry in table(catalog, "libraries").items():
        if _accessor(key) in used:
            details = table(entry)
            module = (
                string(details.get("module")) or f"{details.get('group')}:{details.get('name')}"
            )
            group, name, version, *_ = *(string(entry) or module).split(":"), "", ""
            yield Artifact(group, name, version or _version(details, versions))
    for entry in table(catalog, "plugins").values():
        for plugin, implied in _BOOT, _KOTLIN:
            name, _, version = (string(entry) or string(table(entry).get("id"))).partition(":")
            if re.search(f"{plugin}$", name):
                yield Artifact(*implied, version or _version(table(entry), versions))


def _version(entry: Mapping[str, object], versions: Mapping[str, object]) -> str:
    version = versions.get(string(table(entry, "version").get("ref")), entry.get("version"))
    rich = (string(table(version).get(key)) for key in ("prefer", "strictly", "require"))
    return string(version) or next(filter(None, rich), "")


def _accessor(alias: str) -> str:
    return re.sub(r"[-_]", ".", alias).removesuffix(".get")
