"""Tell from their text which files of a package declare a name, so that no others are parsed."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from symscout.core.relations import grouped
from symscout.multirepo.libraries.environments.go.platforms import is_built_here
from symscout.multirepo.libraries.environments.scanning import Texts

_NAMES = r"\w+(?:[ \t]*,[ \t]*\w+)*"
_DECLARATION = re.compile(
    r"^(?:func[ \t]*(?:\((?:\w+[ \t]+|\w+(?=\*))?\*?[ \t]*(?P<receiver>\w+)[^)\n]*\)[ \t]*)?"
    rf"(?P<function>\w+)|(?:type|var|const)(?:[ \t]+(?P<names>{_NAMES})"
    r"|[ \t]*\((?P<group>(?s:.*?))(?:^\)|\Z)))",
    re.M,
)
_IN_GROUP = re.compile(rf"(?:^|;)[ \t]*({_NAMES})", re.M)
_PACKAGE = re.compile(r"^package[ \t]+(\w+)[ \t]*(?:$|;|/[/*])", re.M)


class Contents(NamedTuple):
    package: str
    # By `Name` or `Type.Method`.
    files: dict[str, list[str]]


def is_importable(path: str) -> bool:
    name = path.rpartition("/")[2]
    return name.endswith(".go") and not name.endswith("_test.go") and name[0] not in "._"


def contents_here(texts: Texts) -> Contents:
    """Of the files that are built on this machine."""
    return contents_anywhere((path, text) for path, text in texts if is_built_here(text))


def contents_anywhere(texts: Texts) -> Contents:
    package, declared = "", []
    for path, text in texts:
        # A program that generates a package's code may lie in its folder.
        if (found := _PACKAGE.search(text)) and found[1] != "main":
            package = package or found[1]
            declared += [(name, path) for name in set(_names_in(text))]
    return Contents(package, grouped(declared))


def _names_in(text: str) -> Iterator[str]:
    """It may give too many, such as the fields of a struct in a group."""
    for found in _DECLARATION.finditer(text):
        if function := found["function"]:
            yield f"{found['receiver']}.{function}" if found["receiver"] else function
        else:
            yield from re.findall(
                r"\w+", found["names"] or " ".join(_IN_GROUP.findall(found["group"]))
            )
