"""A file's `match` and `switch` statements, and the enums and unions that it declares."""

from dataclasses import dataclass, field
from enum import Enum, auto
from typing import NamedTuple

from symscout.core.occurrences import Position


class Form(Enum):
    NAME = auto()
    # A string, which keeps its quotes, or a number.
    LITERAL = auto()
    # It matches anything.
    WILDCARD = auto()
    OTHER = auto()


class Label(NamedTuple):
    """One thing that an arm tests for, or one option of a union."""

    form: Form
    # Of `State::Idle`, this is `Idle` and the qualifier is `State`.
    name: str
    qualifier: str
    position: Position
    # The way down to the part of the value that it tests; empty for the whole.
    part: tuple[str, ...] = ()
    # Its arm has a further condition.
    is_guarded: bool = False
    # Where its arm starts.
    arm: int = 0


@dataclass(slots=True)
class Switch:
    start_line: int
    end_line: int
    # As written. Each test of an `if` chain has its own, which is the first step of its `part`.
    subject: str
    is_chain: bool
    # The language lets its labels leave out their type, which only a compiler can supply.
    has_bare_labels: bool
    labels: list[Label] = field(default_factory=list)


@dataclass(slots=True)
class Branching:
    switches: list[Switch] = field(default_factory=list)
    # These three are by the line and name of a definition; an unnamed type's name is its text.
    unions: dict[tuple[int, str], list[Label]] = field(default_factory=dict)
    # The fields of a type that can hold only one literal.
    tags: dict[tuple[int, str], dict[str, str]] = field(default_factory=dict)
    # The type that a constant is declared with.
    constants: dict[tuple[int, str], Label] = field(default_factory=dict)
