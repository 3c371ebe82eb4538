"""What holds for a file's text in every reply, whichever operation quotes it."""

from collections.abc import Callable, Iterator

from symscout.core.long_lines import LONGEST_LINE, shortened
from symscout.operations.base import Model, Result


def shorten_long_lines(result: Result, warn: Callable[[str], None]) -> None:
    if result.keeps_long_lines:
        return
    for row in _rows(result):
        for name, value in vars(row).items():
            if (short := _shortened(value)) != value:
                setattr(row, name, short)
                warn(
                    f"Lines of over {LONGEST_LINE:,} characters are cut. "
                    "`read PATH:N-N` gives line N whole."
                )


def _shortened(value: object) -> object:
    if isinstance(value, str):
        return shortened(value) if len(value) > LONGEST_LINE else value
    return [_shortened(item) for item in value] if isinstance(value, list) else value


def _rows(row: Model) -> Iterator[Model]:
    """It, and all the rows within it."""
    yield row
    for value in vars(row).values():
        for item in value if isinstance(value, list) else (value,):
            # Asking pydantic's classes about a plain value is slow.
            if not isinstance(item, str | int | float) and isinstance(item, Model):
                yield from _rows(item)
