"""Results go to stdout; warnings, errors and progress go to stderr."""

import json
import sys
from collections.abc import Iterable
from dataclasses import dataclass
from typing import Self, TextIO

from symscout.client.commands import has_colour
from symscout.core.errors import SymscoutError
from symscout.operations.framework.text import Line, Span, Style, to_text


@dataclass(frozen=True)
class Output:
    out: TextIO
    err: TextIO
    # Whether each of the two may have colour.
    colours: tuple[bool, bool]

    @classmethod
    def standard(cls) -> Self:
        colours = has_colour(sys.stdout.isatty()), has_colour(sys.stderr.isatty())
        return cls(sys.stdout, sys.stderr, colours)

    def json(self, value: object) -> None:
        # ASCII only: no character of the source can then act on a terminal or split the line.
        print(json.dumps(value, separators=(",", ":")), file=self.out, flush=True)

    def lines(self, lines: Iterable[Line]) -> None:
        _print(lines, self.out, self.colours[0])

    def warnings(self, warnings: Iterable[str]) -> None:
        _print((f"warning: {warning}" for warning in warnings), self.err, self.colours[1])

    def error(self, error: SymscoutError) -> None:
        lines: list[Line] = [[Span(Style.ERROR, "error: "), str(error)]]
        lines += [f"  {name}" for name in error.choices]
        _print(lines, self.err, self.colours[1])


def _print(lines: Iterable[Line], stream: TextIO, colour: bool) -> None:
    if text := to_text(lines, colour=colour):
        print(text, file=stream, flush=True)
