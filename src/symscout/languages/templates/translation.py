"""The code that a template stands for, and where in the template each part of it comes from."""

import re
from bisect import bisect_right
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass
from enum import Enum, auto
from functools import cached_property
from typing import NamedTuple

from symscout.core.edges import Reason
from symscout.core.facts import Inclusion
from symscout.core.lazy_patterns import lazy_pattern

# One character for each byte, so that an offset in a text is also one in its UTF-8.
_BYTEWISE = "latin-1"
NAME = r"[A-Za-z_$\x80-\xff][\w$\x80-\xff]*+"


def pattern(written: str) -> re.Pattern[str]:
    """For searching `Translation.text`, where `\\s` must not match a part of a character."""
    return lazy_pattern(written, re.ASCII | re.DOTALL)


class Form(Enum):
    # Code of the host language, such as a component's script.
    KEPT = auto()
    # An expression of the template, which spells its names as the code does.
    COPIED = auto()
    # A name for something that the template spells otherwise, or not at all.
    STAND_IN = auto()


class Piece(NamedTuple):
    form: Form
    # In the code.
    start: int
    end: int
    # In the template.
    origin: int
    origin_end: int


class Translation:
    """Pieces that come in order keep their line numbers. What lies between them is only glue."""

    def __init__(self, source: bytes, path: str, reason: Reason) -> None:
        self.source = source
        self.text = source.decode(_BYTEWISE)
        self.path = path
        self.reason = reason
        # What an import rule can ask of the file.
        self.inclusions: list[Inclusion] = []
        # Whether it is given variables that it does not declare, as a partial in Rails is.
        self.has_hidden_variables = False
        # The offsets in the template of the names that are both a key and its value.
        self.shorthands: set[int] = set()
        self._pieces: list[Piece] = []
        self._code = bytearray()
        # The line feeds in the code, and in the template as far as `_reached`.
        self._feeds = self._feeds_due = self._reached = 0

    def write(self, glue: str) -> None:
        """Add code that only holds the pieces together: it defines nothing and gives no edge."""
        self._append(glue.encode(errors="replace"))

    def keep(self, start: int, end: int) -> None:
        self._add(Form.KEPT, self.source[start:end], start, end)

    def copy(self, start: int, end: int) -> None:
        self._add(Form.COPIED, self.source[start:end], start, end)

    def stand_in(self, name: str, start: int, end: int) -> None:
        self._add(Form.STAND_IN, name.encode(errors="replace"), start, end)

    def spelling(self, start: int, end: int) -> str:
        return self.source[start:end].decode(errors="replace")

    def catch_up(self, offset: int) -> None:
        """Go on to the line on which an offset of the template lies."""
        if offset > self._reached:
            self._feeds_due += self.source.count(b"\n", self._reached, offset)
            self._reached = offset
        self._append(b"\n" * (self._feeds_due - self._feeds))

    def _add(self, form: Form, code: bytes, start: int, end: int) -> None:
        if code:
            self.catch_up(start)
            at = len(self._code)
            self._pieces.append(Piece(form, at, at + len(code), start, end))
            self._append(code)

    def _append(self, code: bytes) -> None:
        self._code += code
        self._feeds += code.count(b"\n")

    @cached_property
    def code(self) -> bytes:
        return bytes(self._code)

    def _piece_before(self, offset: int) -> Piece | None:
        after = bisect_right(self._pieces, offset, key=lambda piece: piece.start)
        return self._pieces[after - 1] if after else None

    def piece_at(self, offset: int) -> Piece | None:
        """The piece at an offset of the code; None in glue."""
        piece = self._piece_before(offset)
        return piece if piece and offset < piece.end else None

    @property
    def has_ordinary_code(self) -> bool:
        return any(piece.form is Form.KEPT for piece in self._pieces)

    def is_ordinary_code(self, offset: int) -> bool:
        """Whether an offset of the code lies in a piece that is kept, or in the glue after one."""
        piece = self._piece_before(offset)
        return piece is not None and piece.form is Form.KEPT

    def origin(self, offset: int) -> int:
        """The place in the template for one in the code. Glue lies at the end of a piece."""
        if (piece := self._piece_before(offset)) is None:
            return 0
        if offset >= piece.end:
            return piece.origin_end
        return piece.origin + (0 if piece.form is Form.STAND_IN else offset - piece.start)


@dataclass(frozen=True)
class Template:
    write: Callable[[Translation], None]
    # Given to the edges that start in the template's own expressions.
    reason: Reason
    # For templates inside files of ordinary code: what a file that has one must hold.
    clue: bytes = b""
    # Whether it can hold ordinary code, which alone defines symbols.
    defines: bool = True

    def translate(self, source: bytes, path: str) -> Translation | None:
        if not source or self.clue not in source:
            return None
        translation = Translation(source, path, self.reason)
        # Of markup that is nested absurdly deep, the start is read.
        with suppress(RecursionError):
            self.write(translation)
        return translation
