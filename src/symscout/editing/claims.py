"""What an edit may do to a file. Everything else must be left as it was."""

from enum import Enum, auto
from typing import NamedTuple

from symscout.languages.inspection.extents import Located


class Action(Enum):
    DELETE = auto()
    REPLACE = auto()
    INSERT = auto()
    EDIT = auto()


class Claim(NamedTuple):
    action: Action
    # For an insertion: the definition that it goes beside.
    place: Located

    def releases(self, other: Located) -> bool:
        """Whether this claim allows the other definition to change or be removed."""
        if self.action is Action.EDIT:
            return self.place.span.covers(other.start, other.end)
        return self.action is not Action.INSERT and (other is self.place or self.place.holds(other))
