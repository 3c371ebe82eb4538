"""Where a file's variables are written and read, and where each value that is read goes next."""

from dataclasses import dataclass, field
from enum import StrEnum
from typing import NamedTuple

# A name's line and byte column, as in an edge's sites.
Position = tuple[int, int]


class Access(StrEnum):
    PARAMETER = "parameter"
    DECLARATION = "declaration"
    WRITE = "write"
    READ = "read"
    CALL = "call"


class Argument(NamedTuple):
    # Of the called name.
    call: Position
    # Among those without a keyword; None at and after one that is spread.
    place: int | None
    keyword: str


class Assignment(NamedTuple):
    targets: tuple[Position, ...]


class Return(NamedTuple):
    # The slot of the function.
    slot: int


class Sink(NamedTuple):
    into: Argument | Assignment | Return
    # Whether what goes there is the value itself, rather than something computed from it.
    is_whole: bool


@dataclass(slots=True)
class Occurrence:
    name: str
    position: Position
    # The slot of the innermost definition around it; 0 for the file.
    slot: int
    access: Access
    # The same for all occurrences of one local or parameter in a file; None for other names.
    local: int | None
    # From the inside out: in `y = f(g(x))`, the arguments of `g` and `f`, and then `y`.
    sinks: list[Sink]
    # For a parameter: how many before it are patterns, which take an argument but have no name.
    patterns_before: int = 0


@dataclass(slots=True)
class Occurrences:
    # In order of position.
    names: dict[Position, Occurrence] = field(default_factory=dict)
    # By the position of a called name: each argument, and where it starts.
    arguments: dict[Position, list[tuple[Argument, Position]]] = field(default_factory=dict)
