"""The exact span of a definition, and how it is tied to the code around it."""

from enum import Enum, auto
from typing import NamedTuple


class Span(NamedTuple):
    # Where its doc comment starts, or `start` if it has none.
    top: int
    start: int
    end: int

    def covers(self, start: int, end: int) -> bool:
        return self.start <= start and end <= self.end


class Sharing(Enum):
    """How one statement declares several names."""

    # `int a, b;` and `attr_reader :a, :b`: each can be taken out.
    DECLARATORS = auto()
    # `a = b = 1`: so can each target.
    CHAIN = auto()
    # `a, b = pair`: none can.
    JOINT = auto()


class ImpliedValue(NamedTuple):
    """What a constant takes from those before it, as in an enum or a Go group with `iota`."""

    # The last value that was written out; empty if none was.
    basis: str
    steps: int


class Layout(NamedTuple):
    """What an edit must know of the syntax around a definition. Offsets count characters."""

    sharing: Sharing | None = None
    # Its own part of a shared statement.
    part: Span | None = None
    # What the same statement declares or assigns to, symbols or not.
    targets: tuple[str, ...] = ()
    # The separators between it and its neighbours in a list.
    comma_before: int | None = None
    comma_after: int | None = None
    # The declaration that lists it among others, such as Go's `const (...)`.
    group: Span | None = None
    # The call that only qualifies it, as in Ruby's `private def`.
    statement: Span | None = None
    # A type that its declaration defines on the way, as in `struct pt {...} origin;`.
    inner_type: Span | None = None
    # The statements of a group, or of a block that may not be empty: where they start, how many.
    block: tuple[int, int] | None = None
    # Where a docstring below it ends.
    bottom: int | None = None
    implied: ImpliedValue | None = None
    # Where its name ends, if later constants need its place to stay filled.
    counted_name_end: int | None = None


class Extent(NamedTuple):
    span: Span
    layout: Layout = Layout()
