"""Changes to a file's text, each given by its place in the text as it was."""

from bisect import bisect_right
from collections.abc import Sequence
from itertools import accumulate
from typing import NamedTuple

from symscout.core.errors import unsafe_edit
from symscout.editing.document import Document
from symscout.languages.supported.json.commas import with_commas_fixed


class Splice(NamedTuple):
    start: int
    end: int
    text: str
    # It adds or removes whole definitions, so in JSON the commas beside it are corrected.
    is_structural: bool = False
    # Its text must not be read as the rest of the statement above it.
    starts_statement: bool = False


def spliced(document: Document, splices: Sequence[Splice]) -> str:
    old, position, length = document.text, 0, 0
    parts, boundaries = [], []
    for start, end, text, is_structural, _ in sorted(splices, key=lambda splice: splice[:2]):
        # Two neighbouring splices may both cover the blank lines between them.
        if old[start:position].strip():
            where = f"{document.path}:{document.line_at(start)}"
            raise unsafe_edit(f"Two edits overlap at {where}.", "Join them, or make them in turn.")
        parts += [old[position:start], text]
        length += len(parts[-2]) + len(text)
        boundaries += [length - len(text), length] * is_structural
        position = max(position, end)
    new = "".join(parts) + old[position:]
    return with_commas_fixed(new, boundaries, old) if document.language == "json" else new


class Offsets:
    """Maps old offsets to new ones after some ordered splices, ignoring JSON's corrected commas."""

    def __init__(self, splices: Sequence[Splice]) -> None:
        self._splices = splices
        self._starts = [splice.start for splice in splices]
        # Neighbours may overlap in the blank lines between them.
        self._ends = [0, *accumulate((splice.end for splice in splices), max)]
        length_changes = (
            len(splice.text) - max(splice.end - max(splice.start, reached), 0)
            for splice, reached in zip(splices, self._ends, strict=False)
        )
        self._shifts = [0, *accumulate(length_changes)]

    def moved(self, offset: int) -> int | None:
        """The new offset, or None if the character there is replaced."""
        count = bisect_right(self._starts, offset)
        return None if offset < self._ends[count] else offset + self._shifts[count]

    def start_of(self, index: int) -> int:
        return max(self._starts[index], self._ends[index]) + self._shifts[index]
