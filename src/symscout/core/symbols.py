"""What a parser learns about the definitions in one file."""

from dataclasses import dataclass
from enum import StrEnum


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
    # Runs of lines outside every symbol: in a parsed file, and in any other.
    CODE = "code"
    TEXT = "text"


CALLABLES = frozenset({Kind.FUNCTION, Kind.METHOD, Kind.CONSTRUCTOR, Kind.MACRO, Kind.TEST})
TYPES = frozenset({Kind.CLASS, Kind.STRUCT, Kind.INTERFACE, Kind.TRAIT, Kind.ENUM, Kind.TYPE})
VALUES = frozenset({Kind.CONSTANT, Kind.VARIABLE, Kind.FIELD, Kind.VARIANT})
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
    parent: int | None = None
