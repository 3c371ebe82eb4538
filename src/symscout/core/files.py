"""What the index records about a file."""

import hashlib
from dataclasses import dataclass
from enum import IntFlag

from symscout.core.symbols import Kind


class Role(IntFlag):
    """What a file is for, where that is something other than the project's own source."""

    SOURCE = 0
    TEST = 1
    EXAMPLE = 2
    GENERATED = 4
    VENDORED = 8
    PROSE = 16
    DATA = 32


@dataclass(slots=True)
class FileRecord:
    path: str
    # Size, times and inode when it was read; empty if they are too recent to be trusted.
    stamp: str = ""
    digest: str = ""
    language: str = ""
    role: Role = Role.SOURCE
    lines: int = 0
    # Why it is not indexed, if it is not.
    skipped: str = ""
    # Why its symbols may be incomplete, if they may.
    parse_problem: str = ""
    # Which symbols were left out on purpose, if any were.
    omission: str = ""
    # The encoding that it is read in, if it is not Unicode and declares none.
    guessed_encoding: str = ""

    @property
    def is_test(self) -> bool:
        return Role.TEST in self.role

    @property
    def passage_kind(self) -> Kind:
        """The kind of its lines that lie outside every symbol."""
        is_text = self.language == "text" or self.role & (Role.PROSE | Role.DATA)
        return Kind.TEXT if is_text else Kind.CODE


def digest_of(data: bytes) -> str:
    return hashlib.sha256(data).hexdigest()[:32]
