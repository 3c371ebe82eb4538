"""Jupyter notebooks, which are read for their cells and not for what running them printed."""

import json
import re

# The quotes of a key that is only mentioned in a cell's source are escaped.
_OUTPUT = re.compile(r'(?<!\\)"(?:outputs|attachments|widgets)"\s*:\s*(?=[\[{])')
_DECODER = json.JSONDecoder(strict=False)


def is_notebook(path: str) -> bool:
    return path.lower().endswith(".ipynb")


def without_outputs(text: str) -> str:
    """The notebook, line for line, with its outputs, attachments and widget state emptied."""
    parts, position = [], 0
    while key := _OUTPUT.search(text, position):
        start = key.end()
        try:
            end = _DECODER.raw_decode(text, start)[1]
        except (ValueError, RecursionError):
            # As in a merge conflict. The cells that follow are still to be found.
            break
        parts += [text[position : start + 1], "\n" * text.count("\n", start, end), text[end - 1]]
        position = end
    return "".join(parts) + text[position:]
