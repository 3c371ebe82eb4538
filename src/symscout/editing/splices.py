"""Changes to a file's text, each given by its place in the text as it was."""

from collections.abc import Sequence
from typing import NamedTuple

from symscout.core.errors import unsafe_edit
from symscout.editing.document import Document
from symscout.languages.supported.json.commas import with_commas_mended


class Splice(NamedTuple):
    start: int
    end: int
    text: str
    # It adds or removes whole definitions, so in JSON the commas beside it are seen to.
    is_structural: bool = False


def spliced(document: Document, splices: Sequence[Splice]) -> str:
    old, position, length = document.text, 0, 0
    parts, seams = [], []
    for start, end, text, is_structural in sorted(splices, key=lambda splice: splice[:2]):
        # Neighbours may both lay claim to the blank lines between them.
        if old[start:position].strip():
            where = f"{document.path}:{document.line_at(start)}"
            raise unsafe_edit(f"Two edits overlap at {where}.", "Join them, or make them in turn.")
        parts += [old[position:start], text]
        length += len(parts[-2]) + len(text)
        seams += [length - len(text), length] * is_structural
        position = max(position, end)
    new = "".join(parts) + old[position:]
    return with_commas_mended(new, seams, old) if document.language == "json" else new
