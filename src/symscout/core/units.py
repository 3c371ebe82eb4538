"""Cut a file into the units that search matches, so that every line belongs to one."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from itertools import groupby, pairwise

from symscout.core.symbols import LABELS, Definition, Kind

WINDOW_LINES = 50
# A definition this long is still matched whole; a longer one is matched in windows.
LONGEST_WHOLE = 100
# A hit in a definition longer than this cites the window that matched, not the whole.
LONGEST_CITED = 150
# Members are too small to stand alone, and they say what their type is about.
KEPT_IN_PARENT = frozenset({Kind.FIELD, Kind.VARIANT})
# These are too many and too small to be units. They only say where windows are best cut.
_BOUNDARY_KINDS = LABELS - {Kind.SECTION}
_FURTHEST_BOUNDARY = WINDOW_LINES // 4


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

    windows: list[tuple[int | None, list[int], bool]] = []
    filled = [number for number, line in enumerate(lines, 1) if line and not line.isspace()]
    for owner, run in groupby(filled, owners.__getitem__):
        if owner is None:
            cut = _windows(list(run), WINDOW_LINES, boundaries)
            windows += [(None, window, False) for window in cut]
        else:
            owned[owner] += run
    for owner, numbers in owned.items():
        # Definitions that share one line all get it.
        parts = _split_at_gaps(numbers or [definitions[owner].name_line])
        cut = (window for part in parts for window in _windows(part, LONGEST_WHOLE, boundaries))
        windows += [(owner, window, not position) for position, window in enumerate(cut)]

    return [
        Unit(owner, window[0], window[-1], "\n".join([lines[n - 1] for n in window]), is_head)
        for owner, window, is_head in windows
    ]


def _split_at_gaps(numbers: list[int]) -> list[list[int]]:
    """Split a unit's lines where they lie far apart, so that each part is one place to read."""
    if numbers[-1] - numbers[0] < LONGEST_CITED:
        return [numbers]
    parts = [numbers[:1]]
    for previous, number in pairwise(numbers):
        if number - previous > 2 and number - parts[-1][0] > LONGEST_WHOLE:
            parts.append([])
        parts[-1].append(number)
    return parts


def _windows(
    numbers: list[int], longest_whole: int, boundaries: Mapping[int, bool]
) -> Iterator[list[int]]:
    """Windows of equal size, so that the last is never a stray line or two."""
    count = 1 if len(numbers) <= longest_whole else -(-len(numbers) // WINDOW_LINES)
    cuts = (_at_boundary(n * len(numbers) // count, numbers, boundaries) for n in range(1, count))
    for start, end in pairwise((0, *cuts, len(numbers))):
        yield numbers[start:end]


def _at_boundary(cut: int, numbers: list[int], boundaries: Mapping[int, bool]) -> int:
    """Move a cut to a nearby boundary, and to an outermost one if it can."""
    near = range(cut - _FURTHEST_BOUNDARY, cut + _FURTHEST_BOUNDARY + 1) if boundaries else ()
    starts = (place for place in near if numbers[place] in boundaries)
    return min(
        starts, key=lambda place: (boundaries[numbers[place]], abs(place - cut)), default=cut
    )


def split_lines(text: str) -> list[str]:
    """Split as git does: at line feeds only, with no empty line after the last."""
    return text.removesuffix("\n").split("\n") if text else []


def line_at(text: str, offset: int) -> int:
    return text.count("\n", 0, offset) + 1
