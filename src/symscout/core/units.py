"""Cut a file into the units that search matches, so that every line belongs to one."""

from collections.abc import Sequence
from itertools import pairwise
from typing import Final

from symscout.core.symbols import LABELS, Definition, Kind

WINDOW_LINES: Final = 50
# A definition this long is still matched whole; a longer one is matched in windows.
LONGEST_WHOLE: Final = 100
# A hit in a definition longer than this cites the window that matched, not the whole.
LONGEST_CITED: Final = 150
# Members are too small to stand alone, and they say what their type is about.
KEPT_IN_PARENT: Final = frozenset({Kind.FIELD, Kind.VARIANT})
# These are too many and too small to be units. They only say where windows are best cut.
_BOUNDARY_KINDS: Final = LABELS - {Kind.SECTION}
_FURTHEST_BOUNDARY: Final = WINDOW_LINES // 4


class Unit:
    def __init__(self, lines: list[str], numbers: list[int], owner: int | None, is_head: bool):
        # The position of its definition in the file's list; None for lines outside every symbol.
        self.owner = owner
        self.start_line = numbers[0]
        self.end_line = numbers[-1]
        self.text = "\n".join([lines[number - 1] for number in numbers])
        # The first unit of its definition, which holds the signature.
        self.is_head = is_head


def cut_into_units(lines: list[str], definitions: Sequence[Definition]) -> list[Unit]:
    """Give each line to its innermost definition. Parents must precede their children."""
    owners: list[int | None] = [None] * (len(lines) + 1)
    owned: dict[int, list[int]] = {}
    # For each line where a boundary starts, whether it lies within another.
    boundaries: dict[int, bool] = {}
    for position, definition in enumerate(definitions):
        parent = definition.parent
        is_inner = parent is not None and definitions[parent].kind in _BOUNDARY_KINDS
        if is_inner or definition.kind in _BOUNDARY_KINDS:
            boundaries.setdefault(definition.comment_line, is_inner)
        elif definition.kind not in KEPT_IN_PARENT and not definition.is_implicit:
            first, last = definition.comment_line, definition.end_line
            owners[first : last + 1] = [position] * (last + 1 - first)
            owned[position] = []

    runs: list[list[int]] = []
    previous: int | None = -1
    run: list[int] = []
    for number, line in enumerate(lines, 1):
        if not line or line.isspace():
            continue
        if (owner := owners[number]) != previous:
            previous, run = owner, [] if owner is None else owned[owner]
            if owner is None:
                runs.append(run)
        run.append(number)

    units = [
        Unit(lines, window, None, False)
        for run in runs
        for window in _windows(run, WINDOW_LINES, boundaries)
    ]
    for position, numbers in owned.items():
        head = len(units)
        # Definitions that share one line all get it.
        for part in _split_at_gaps(numbers or [definitions[position].name_line]):
            for window in _windows(part, LONGEST_WHOLE, boundaries):
                units.append(Unit(lines, window, position, len(units) == head))
    return units


def _split_at_gaps(numbers: list[int]) -> list[list[int]]:
    """Split a unit's lines where they lie far apart, so that each part is one place to read."""
    if numbers[-1] - numbers[0] < LONGEST_CITED:
        return [numbers]
    parts = [numbers[:1]]
    for number in numbers[1:]:
        if number - parts[-1][-1] > 2 and number - parts[-1][0] > LONGEST_WHOLE:
            parts.append([])
        parts[-1].append(number)
    return parts


def _windows(
    numbers: list[int], longest_whole: int, boundaries: dict[int, bool]
) -> list[list[int]]:
    """Windows of equal size, so that the last is never a stray line or two."""
    if len(numbers) <= longest_whole:
        return [numbers]
    count = -(-len(numbers) // WINDOW_LINES)
    cuts = [_at_boundary(n * len(numbers) // count, numbers, boundaries) for n in range(1, count)]
    return [numbers[start:end] for start, end in pairwise([0, *cuts, len(numbers)])]


def _at_boundary(cut: int, numbers: list[int], boundaries: dict[int, bool]) -> int:
    """Move a cut to a nearby boundary, and to an outermost one if it can."""
    starts = [
        (boundaries[numbers[place]], abs(place - cut), place)
        for place in range(cut - _FURTHEST_BOUNDARY, cut + _FURTHEST_BOUNDARY + 1)
        if numbers[place] in boundaries
    ]
    return min(starts)[2] if starts else cut


def split_lines(text: str) -> list[str]:
    """Split as git does: at line feeds only, with no empty line after the last."""
    return text.removesuffix("\n").split("\n") if text else []


def line_count(text: str) -> int:
    return text.count("\n") + (bool(text) and not text.endswith("\n"))


def line_at(text: str, offset: int) -> int:
    return text.count("\n", 0, offset) + 1
