"""Jupyter notebooks, which are read for their cells and not for what running them printed."""

import json
import re
from collections.abc import Iterator

from symscout.core.redaction import Redaction

# The quotes of a key that is only mentioned in a cell's source are escaped.
_OUTPUT = re.compile(r'(?<!\\)"(?:outputs|attachments|widgets)"\s*:\s*(?=[\[{])')
_ESCAPE = re.compile(r"\\[\\nt]")
_DECODER = json.JSONDecoder(strict=False)


def is_notebook(path: str) -> bool:
    return path.lower().endswith(".ipynb")


def without_escapes(text: str) -> str:
    """With spaces for each written line feed or tab, which would else join the word after it."""
    return _ESCAPE.sub("  ", text)


def outputs_in(text: str) -> Iterator[Redaction]:
    """What lies within the brackets of its outputs, attachments and widget state."""
    end = 0
    while key := _OUTPUT.search(text, end):
        start = key.end()
        try:
            end = _DECODER.raw_decode(text, start)[1]
        except (ValueError, RecursionError):
            # As in a merge conflict. The cells that follow are still to be found.
            return
        if end - start > len("[]"):
            yield Redaction(start + 1, end - 1, "\n" * text.count("\n", start, end))
