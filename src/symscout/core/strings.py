"""A string as source code spells it, with holes for the parts that its own file does not give."""

import re
from collections.abc import Mapping, Sequence
from typing import NamedTuple

from symscout.core.occurrences import Position

# The names in `a.b.c`, each with its site.
Steps = tuple[tuple[str, Position], ...]
# Lists in a sum multiply, and constants that repeat others double; these bound both.
MOST_STRINGS = 16
LONGEST_STRING = 2000


class Hole(NamedTuple):
    # How the text shows it: `${code}`.
    shown: str
    # Empty unless it is a name.
    steps: Steps = ()
    # It may be no string at all, and is then left out.
    is_optional: bool = False
    # The names are those of a function, whose result it is.
    is_call: bool = False


class PartialString(NamedTuple):
    text: str = ""
    holes: tuple[Hole, ...] = ()

    @classmethod
    def of(cls, hole: Hole) -> "PartialString":
        return cls(hole.shown, (hole,))

    @property
    def only_hole(self) -> Hole | None:
        """Set if nothing of the string is known."""
        return self.holes[0] if self.holes and self.text == self.holes[0].shown else None

    def optional(self) -> "PartialString":
        """For an expression that need not be a string."""
        hole = self.only_hole
        return PartialString.of(hole._replace(is_optional=True)) if hole else self


def substituted(string: PartialString, values: Mapping[str, PartialString]) -> PartialString:
    """Fill the holes that are shown as these keys."""
    if not (used := [hole.shown for hole in string.holes if hole.shown in values]):
        return string
    text = re.sub("|".join(map(re.escape, used)), lambda found: values[found[0]].text, string.text)
    holes = [hole for hole in string.holes if hole.shown not in values]
    holes += [hole for shown in used for hole in values[shown].holes]
    return (
        PartialString(text, tuple(dict.fromkeys(holes))) if len(text) < LONGEST_STRING else string
    )


def joined(parts: Sequence[PartialString], separator: str = "") -> PartialString:
    holes = dict.fromkeys(hole for part in parts for hole in part.holes)
    return PartialString(separator.join(part.text for part in parts), tuple(holes))
