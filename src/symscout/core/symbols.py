"""What a parser learns about the definitions in one file."""

import zlib
from collections.abc import Iterable
from dataclasses import dataclass, fields
from enum import StrEnum
from operator import attrgetter

from symscout.core.relations import grouped

# A key is a file's id followed by this many bits: a symbol's slot, or a unit's position.
POSITION_BITS = 20


class Kind(StrEnum):
    FUNCTION = "function"
    METHOD = "method"
    CONSTRUCTOR = "constructor"
    MACRO = "macro"
    TEST = "test"
    CLASS = "class"
    STRUCT = "struct"
    INTERFACE = "interface"
    TRAIT = "trait"
    ENUM = "enum"
    TYPE = "type"
    MODULE = "module"
    CONSTANT = "constant"
    VARIABLE = "variable"
    FIELD = "field"
    VARIANT = "variant"
    KEY = "key"
    SECTION = "section"
    SELECTOR = "selector"
    ELEMENT = "element"
    # An at-rule of a style sheet, or a template's control flow.
    BLOCK = "block"
    # Runs of lines outside every symbol: in a parsed file, and in any other.
    CODE = "code"
    TEXT = "text"


CALLABLES = frozenset({Kind.FUNCTION, Kind.METHOD, Kind.CONSTRUCTOR, Kind.MACRO, Kind.TEST})
TYPES = frozenset({Kind.CLASS, Kind.STRUCT, Kind.INTERFACE, Kind.TRAIT, Kind.ENUM, Kind.TYPE})
VALUES = frozenset({Kind.CONSTANT, Kind.VARIABLE, Kind.FIELD, Kind.VARIANT})
# Names for parts of data, prose, styles and markup. Code of the same name comes first.
LABELS = frozenset({Kind.KEY, Kind.SECTION, Kind.SELECTOR, Kind.ELEMENT, Kind.BLOCK})
PASSAGES = frozenset({Kind.CODE, Kind.TEXT})


@dataclass(slots=True)
class Definition:
    """A symbol as its file's bytes describe it. Lines count from 1, ends included."""

    name: str
    qualified_name: str
    kind: Kind
    start_line: int
    end_line: int
    name_line: int
    # Where its doc comment starts, or `start_line` if none stands above it.
    comment_line: int
    signature: str = ""
    doc: str = ""
    exported: bool = False
    is_test: bool = False
    # A prototype or overload signature, whose code is elsewhere.
    is_stub: bool = False
    # The position of the enclosing definition in the file's list.
    parent: int | None = None
    # Tells apart the definitions in a file that share a qualified name.
    suffix: str = ""
    # A field that is only ever assigned in methods. It has no lines of its own.
    is_implicit: bool = False
    # Derived from its id, so that edges into it outlast edits around it. Never 0.
    slot: int = 0

    def id_in(self, path: str) -> str:
        return f"{path}::{self.qualified_name}{self.suffix}"

    def __reduce__(self) -> tuple[type["Definition"], tuple[object, ...]]:
        # Each is pickled by a worker, and the default form would repeat the name of every field.
        return Definition, _values_of(self)


_values_of = attrgetter(*(field.name for field in fields(Definition)))


class Slots:
    """Gives each of a file's definitions its slot."""

    def __init__(self) -> None:
        self._taken = {0}

    def assign(self, definition: Definition) -> None:
        slot = zlib.crc32(f"{definition.qualified_name}{definition.suffix}".encode())
        while (slot := slot % (1 << POSITION_BITS)) in self._taken:
            slot += 1
        self._taken.add(slot)
        definition.slot = slot


@dataclass(slots=True)
class Symbol:
    """A definition in the index, or a passage that stands in for one."""

    key: int
    id: str
    path: str
    language: str
    name: str
    qualified_name: str
    kind: Kind
    start_line: int
    end_line: int
    name_line: int
    comment_line: int
    signature: str = ""
    doc: str = ""
    exported: bool = False
    is_test: bool = False
    is_stub: bool = False
    is_implicit: bool = False
    parent: int | None = None

    @property
    def owner_name(self) -> str:
        """The step before its own name in its qualified name."""
        return self.qualified_name.removesuffix(self.name).rstrip(".").rpartition(".")[2]


def qualified(prefix: str, name: str) -> str:
    """Either may be empty."""
    return f"{prefix}.{name}" if prefix and name else prefix or name


def used_as(symbol: Symbol | Definition) -> str:
    """The name that references to it spell."""
    if symbol.kind is Kind.CONSTRUCTOR and "." in symbol.qualified_name:
        return symbol.qualified_name.split(".")[-2]
    return "" if symbol.kind in PASSAGES else symbol.name


def slots_by_file(keys: Iterable[int]) -> dict[int, list[int]]:
    """By file id, the slots that these keys have within the file, in order."""
    return grouped(divmod(key, 1 << POSITION_BITS) for key in sorted(set(keys)))
