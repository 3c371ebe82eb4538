"""What a package manifest says, whatever its ecosystem. Manifests are read as text, never run."""

import posixpath
import re
import tomllib
from collections.abc import Callable, Iterable
from dataclasses import dataclass
from typing import Any, NamedTuple

from symscout.core.units import line_at
from symscout.languages.imports import Layout

# What reading a malformed manifest may raise.
MALFORMED = (ValueError, TypeError, AttributeError, RecursionError)


class Requirement(NamedTuple):
    name: str
    # As written; empty if any will do.
    version: str
    line: int
    # The manifest's word for what needs it, such as `dev`; empty if the package itself does.
    group: str = ""
    # What imports call it, if the manifest renames it.
    alias: str = ""


class Manifest(NamedTuple):
    # Empty if it only lists requirements.
    name: str = ""
    version: str = ""
    requirements: Iterable[Requirement] = ()
    # How the paths of the files that it ships start, below its own folder.
    sources: tuple[str, ...] = ("",)
    # What an import of it starts with, if the name does not tell.
    addresses: tuple[str, ...] = ()


@dataclass(frozen=True, eq=False)
class Ecosystem:
    name: str
    # Of the languages that import its packages.
    family: str
    # For the ends of manifests' paths.
    globs: tuple[str, ...]
    # It may raise any of `MALFORMED`.
    read: Callable[[Layout, str], Manifest]
    # Gives all spellings of one package's name the same form.
    canonical: Callable[[str], str] = str
    # From a package's name to what an import of it starts with. None where imports name the
    # namespaces that its files declare.
    address: Callable[[str], str] | None = None
    # Between the steps of such an import.
    separator: str = "/"
    # Adding to another package's class or module looks the same as defining one.
    reopens_types: bool = False


def line_of(text: str, *patterns: str) -> int:
    """Where the last pattern matches, each being sought from the one before: parsers keep none."""
    offset = 0
    for pattern in patterns:
        if found := re.compile(pattern, re.MULTILINE).search(text, offset):
            offset = found.end() - 1
    return line_at(text, offset)


def without(comments: str, text: str) -> str:
    """Text whose comments are gone and whose lines keep their numbers."""
    return re.sub(comments, lambda found: "\n" * found[0].count("\n"), text)


def without_hash_comments(text: str) -> str:
    return without(r"(?<!\S)#.*", text)


def without_xml_comments(text: str) -> str:
    return without(r"(?s)<!--.*?(?:-->|\Z)", text)


def first(pattern: str, text: str) -> str:
    """The first group of the first match, or nothing."""
    found = re.search(pattern, text, re.MULTILINE)
    return found[1].strip() if found else ""


def string(value: object) -> str:
    return value if isinstance(value, str) else ""


def table(value: object, *keys: str) -> dict[str, Any]:
    """The table at a path of keys; empty if something else is there."""
    for key in keys:
        value = value.get(key) if isinstance(value, dict) else None
    return value if isinstance(value, dict) else {}


def json_requirements(
    text: str, settings: dict[str, Any], groups: dict[str, str]
) -> Iterable[Requirement]:
    """`groups` names the group of each object that maps packages to versions."""
    for section, group in groups.items():
        for name, version in table(settings, section).items():
            line = line_of(text, rf'"{section}"\s*:', rf'"{re.escape(name)}"\s*:')
            yield Requirement(name, string(version), line, group)


def beside(path: str, name: str) -> str:
    return posixpath.join(posixpath.dirname(path), name)


def strings(value: object) -> list[str]:
    """Every string in a parsed value, in order."""
    found, pending = [], [value]
    while pending:
        item = pending.pop()
        if isinstance(item, str):
            found.append(item)
        elif isinstance(item, dict | list):
            pending += reversed(item.values() if isinstance(item, dict) else item)
    return found


def read_toml(text: str) -> dict[str, Any]:
    """A half-edited manifest declares nothing."""
    try:
        return tomllib.loads(text)
    except (ValueError, RecursionError):
        return {}


def read_yaml(text: str) -> dict[str, Any]:
    """A half-edited manifest declares nothing. Every scalar stays a string."""
    if not text:
        return {}
    import yaml

    try:
        return table(yaml.load(text, yaml.BaseLoader))
    except (yaml.YAMLError, RecursionError):
        return {}


def declared_by(ecosystem: Ecosystem, layout: Layout, path: str) -> Manifest:
    """A half-edited manifest declares nothing."""
    try:
        manifest = ecosystem.read(layout, path)
        return manifest._replace(requirements=tuple(manifest.requirements))
    except MALFORMED:
        return Manifest()
