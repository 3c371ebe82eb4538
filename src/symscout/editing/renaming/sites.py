"""One occurrence of the word, with the verdict on it."""

from collections.abc import Callable
from dataclasses import dataclass
from enum import Enum, auto
from typing import NamedTuple

from symscout.core.spellings import Spelling
from symscout.core.symbols import Symbol

# How many characters on each side of a word are read to judge it. Lines may be very long.
NEARBY = 200


class SiteStatus(Enum):
    OURS = auto()
    OTHER = auto()
    UNCERTAIN = auto()
    # In a string, a comment or a document: reported, and never changed.
    MENTION = auto()


class Verdict(NamedTuple):
    status: SiteStatus
    reason: str = ""
    # A definition that takes the new name, with all its uses, if this site does.
    brings: Symbol | None = None
    # In shorthand, it is the key that is meant rather than the value.
    is_key: bool = False


OURS, OTHER = Verdict(SiteStatus.OURS), Verdict(SiteStatus.OTHER)


def uncertain(reason: str, brings: Symbol | None = None, *, is_key: bool = False) -> Verdict:
    return Verdict(SiteStatus.UNCERTAIN, reason, brings, is_key)


UNKNOWN = uncertain("it is not known what this refers to")


def mention(where: str) -> Verdict:
    return Verdict(SiteStatus.MENTION, where)


@dataclass(slots=True)
class Site:
    path: str
    # None in a file that cannot be read for editing.
    spelling: Spelling | None
    verdict: Verdict
    # It is the name of one of the family's definitions, so it cannot be left out.
    is_definition: bool = False
    # Where a derived name stands: gives what is written there from the symbol's name.
    spell: Callable[[str], str] | None = None

    @property
    def line(self) -> int:
        return self.spelling.line if self.spelling else 0

    @property
    def column(self) -> int:
        return self.spelling.column if self.spelling else 0
