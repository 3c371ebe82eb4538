"""Cut a file into the units that search matches, so that every line belongs to one."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import groupby

from symscout.core.symbols import Definition, Kind

WINDOW_LINES = 50
# A definition this long is still matched whole; a longer one is matched in windows.
LONGEST_WHOLE = 100
# Members are too small to stand alone, and they say what their type is about.
_KEPT_IN_PARENT = frozenset({Kind.FIELD, Kind.VARIANT})


@dataclass(slots=True)
class Unit:
    # The position of its definition in the file's list; None for lines outside every symbol.
    owner: int | None
    start_line: int
    end_line: int
    text: str
    # The first unit of its definition, which holds the signature.
    is_head: bool


def cut_into_units(lines: Sequence[str], definitions: Sequence[Definition]) -> list[Unit]:
    """Give each line to its innermost definition. Parents must precede their children."""
    owners: list[int | None] = [None] * (len(lines) + 1)
    owned: dict[int, list[int]] = {}
    for position, definition in enumerate(definitions):
        if definition.kind not in _KEPT_IN_PARENT and not definition.is_implicit:
            first, last = definition.comment_line, definition.end_line
            owners[first : last + 1] = [position] * (last + 1 - first)
            owned[position] = []

    windows: list[tuple[int | None, list[int], bool]] = []
    filled = [number for number, line in enumerate(lines, 1) if line and not line.isspace()]
    for owner, run in groupby(filled, owners.__getitem__):
        if owner is None:
            windows += [(None, window, False) for window in _windows(list(run), WINDOW_LINES)]
        else:
            owned[owner] += run
    for owner, numbers in owned.items():
        # Definitions that share one line all get it.
        cut = _windows(numbers or [definitions[owner].name_line], LONGEST_WHOLE)
        windows += [(owner, window, not position) for position, window in enumerate(cut)]

    return [
        Unit(owner, window[0], window[-1], "\n".join([lines[n - 1] for n in window]), is_head)
        for owner, window, is_head in windows
    ]


def _windows(numbers: list[int], longest_whole: int) -> Iterator[list[int]]:
    """Equal shares, so that the last window is never a stray line or two."""
    count = 1 if len(numbers) <= longest_whole else -(-len(numbers) // WINDOW_LINES)
    for position in range(count):
        yield numbers[position * len(numbers) // count : (position + 1) * len(numbers) // count]


def split_lines(text: str) -> list[str]:
    """Split as git does: at line feeds only, with no empty line after the last."""
    return text.removesuffix("\n").split("\n") if text else []
