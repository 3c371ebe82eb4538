"""How the lines of a notebook's script relate to its cells, and to the file that git has."""

from bisect import bisect_right
from collections.abc import Iterable

from symscout.indexer.decoding import decode
from symscout.indexer.reading import verified_bytes
from symscout.languages.notebooks.script import Script, cell_starts, is_notebook
from symscout.view.context import Context


def cells_holding(context: Context, path: str, lines: Iterable[int]) -> dict[int, int]:
    """By the number of each cell that holds any of these lines: the first that it holds."""
    starts = cell_starts(context.lines(path))
    cells: dict[int, int] = {}
    for line in sorted(lines):
        cells.setdefault(bisect_right(starts, line), line)
    cells.pop(0, None)
    return cells


def has_lines_of_file(context: Context, path: str) -> bool:
    """Whether git numbers a file's lines as replies do."""
    if not is_notebook(path):
        return True
    data = verified_bytes(context.root, context.index.files[path], context.settings.max_file_bytes)
    return Script(decode(data) or "").is_aligned
