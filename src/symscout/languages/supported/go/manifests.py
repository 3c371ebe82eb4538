"""Read `go.mod`."""

from collections.abc import Iterator

from symscout.core.lazy_patterns import lazy_pattern
from symscout.languages.imports import Layout
from symscout.languages.packages import Ecosystem, Manifest, Requirement, first

_REQUIREMENT = lazy_pattern(r'\s*(require\s+)?"?([^\s"/][^\s"]*)"?\s+(v\S+)\s*(// indirect)?')
_WORD = lazy_pattern(r'"[^"]*"|`[^`]*`|[()]|[^\s()]+')


def module_name(text: str) -> str:
    return next(directives(text, "module"), [""])[0]


def directives(text: str, verb: str) -> Iterator[list[str]]:
    """The words of each such directive of `go.mod` or `go.work`, alone or in a block."""
    block = ""
    for line in text.split("\n"):
        words = [word.strip('"`') for word in _WORD.findall(line.partition("//")[0])]
        if words[-1:] == [")"]:
            block = ""
        elif words[1:] == ["("]:
            block = words[0]
        elif block == verb and words:
            yield words
        elif not block and words[:1] == [verb] and words[1:]:
            yield words[1:]


def _read(layout: Layout, path: str) -> Manifest:
    text = layout.read(path)
    return Manifest(module_name(text), requirements=_requirements(text))


def _requirements(text: str) -> Iterator[Requirement]:
    block = ""
    for number, line in enumerate(text.split("\n"), 1):
        block = "" if line.startswith(")") else first(r"^(\w+)\s*\(", line) or block
        if (found := _REQUIREMENT.match(line)) and (found[1] or block == "require"):
            yield Requirement(found[2], found[3], number, "indirect" if found[4] else "")


GO_MODULES = Ecosystem("go", "go", ("go.mod",), _read, address=str)
