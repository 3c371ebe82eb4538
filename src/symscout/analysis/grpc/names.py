"""Read the names of services and methods out of those that are generated from them."""

import re
from collections.abc import Iterable

from symscout.core import expressions as x
from symscout.core.files import FileRecord, Role
from symscout.core.words import split_identifier
from symscout.languages.frameworks.grpc import GENERATED, NAMINGS

_SUFFIXES = {naming.suffix for naming in NAMINGS.values()}
_LONGEST_NAME = 300


def services_in(name: str, patterns: Iterable[str]) -> set[str]:
    """The services that a dotted name may have been generated for."""
    matches = (re.search(rf"(?:^|\.){each}$", name[-_LONGEST_NAME:]) for each in patterns)
    return {found[1] for found in matches if found}


def spellings(method: str) -> set[str]:
    """The names that an rpc has in generated code."""
    camel = "".join(part[:1].upper() + part[1:] for part in method.split("_"))
    snake = "_".join(split_identifier(method)).lower()
    plain = {method, camel, camel[:1].lower() + camel[1:], snake}
    return {name + suffix for name in plain for suffix in _SUFFIXES}


def is_generated(file: FileRecord) -> bool:
    return Role.GENERATED in file.role or bool(re.search(GENERATED, file.path))


def written_name(expr: x.Expr) -> str:
    """The names at the end of an expression, with dots between them."""
    steps = []
    while (expr := x.unapplied(expr))[0] == x.MEMBER:
        steps.append(expr[2])
        expr = expr[1]
    first = [expr[1]] if expr[0] == x.NAME else []
    return ".".join([*first, *steps[::-1]])
