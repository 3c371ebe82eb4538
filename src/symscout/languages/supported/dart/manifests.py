"""Read `pubspec.yaml`."""

from collections.abc import Iterator

from symscout.core.lazy_patterns import lazy_pattern
from symscout.languages.imports import Layout
from symscout.languages.packages import (
    Ecosystem,
    Manifest,
    Requirement,
    first,
    without_hash_comments,
)

_GROUPS = {"dependencies": "", "dev_dependencies": "dev"}
_ENTRY = lazy_pattern(r"( *)(\w+):(.*)")


def package_name(text: str) -> str:
    return first(r"""^name:\s*["']?(\w+)""", text)


def _read(layout: Layout, path: str) -> Manifest:
    text = without_hash_comments(layout.read(path))
    version = first(r"""^version:\s*["']?([\w.+-]+)""", text)
    return Manifest(package_name(text), version, _requirements(text), ("lib/",))


def _requirements(text: str) -> Iterator[Requirement]:
    section = indent = ""
    for number, line in enumerate(text.split("\n"), 1):
        if not (entry := _ENTRY.match(line)):
            continue
        if not entry[1]:
            section, indent = entry[2], ""
        elif section in _GROUPS and entry[1] == (indent := indent or entry[1]):
            yield Requirement(entry[2], entry[3].strip().strip("\"'"), number, _GROUPS[section])


PUB = Ecosystem("pub", "dart", ("pubspec.yaml",), _read, address="package:{}".format)
