"""Results go to stdout; warnings, errors and progress go to stderr."""

import io
import json
import os
import sys
from collections.abc import Iterable
from typing import TYPE_CHECKING, TextIO

from symscout.core.errors import ErrorCode, SymscoutError
from symscout.operations.text import Line, Span, Style, to_text

if TYPE_CHECKING:
    from rich.progress import Progress

# Fewer files are done before a bar could be read.
_FEWEST_FILES_FOR_A_BAR = 20


def use_utf8() -> None:
    """Source is Unicode whatever the locale says."""
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(encoding="utf-8", errors="backslashreplace")


def print_json(value: object) -> None:
    # ASCII only: no character of the source can then act on a terminal or split the line.
    print(json.dumps(value, separators=(",", ":")), flush=True)


def print_lines(lines: Iterable[Line], stream: TextIO | None = None) -> None:
    stream = stream or sys.stdout
    colour = stream.isatty() and not os.environ.get("NO_COLOR") and os.environ.get("TERM") != "dumb"
    if text := to_text(lines, colour=colour):
        print(text, file=stream, flush=True)


def print_warnings(warnings: Iterable[str]) -> None:
    print_lines((f"warning: {warning}" for warning in warnings), sys.stderr)


def print_error(error: SymscoutError) -> None:
    lines: list[Line] = [[Span(Style.ERROR, "error: "), str(error)]]
    lines += [f"  {name}" for name in error.candidates if error.code is ErrorCode.AMBIGUOUS]
    print_lines(lines, sys.stderr)


class ProgressBar:
    """Shows indexing on a terminal, and leaves no trace."""

    def __init__(self) -> None:
        self._bar: Progress | None = None

    def __call__(self, done: int, total: int) -> None:
        if self._bar is None and total >= _FEWEST_FILES_FOR_A_BAR and sys.stderr.isatty():
            from rich.console import Console
            from rich.progress import MofNCompleteColumn, Progress

            self._bar = Progress(
                *Progress.get_default_columns(),
                MofNCompleteColumn(),
                console=Console(stderr=True),
                transient=True,
            )
            self._bar.add_task("Indexing", total=total)
            self._bar.start()
        if self._bar:
            self._bar.update(self._bar.task_ids[0], completed=done)
        if done == total:
            self.close()

    def close(self) -> None:
        if self._bar:
            self._bar.stop()
            self._bar = None
