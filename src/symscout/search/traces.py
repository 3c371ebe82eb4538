"""Find the code behind a report's stack frames and logged messages."""

import numpy as np
from numpy.typing import NDArray

from symscout.core.words import fold, word_hash
from symscout.search.reports import Frame
from symscout.storage.snapshot import Snapshot

_MOST_FRAMES = 40
_MOST_SOURCES = 3
# A message that is found in more units than this is made of common words.
_MOST_MATCHES = 12


def frame_rows(index: Snapshot, frames: list[Frame]) -> list[int]:
    """The functions in a stack trace. Lines are not used: the code has moved since."""
    catalog, found = index.catalog, set()
    for path, function in frames[-_MOST_FRAMES:]:
        for row in np.flatnonzero(catalog.names == word_hash(fold(function))) if function else ():
            if same_file(catalog.files[catalog.file_rows[row]].path, path):
                found.add(int(row))
    return sorted(found)


def same_file(ours: str, printed: str) -> bool:
    """A trace prints where the package was installed, or the bare name of the file."""
    parts = printed.split("/")
    return f"/{ours}".endswith("/" + "/".join(parts[-2:])) or f"/{printed}".endswith(f"/{ours}")


def message_rows(index: Snapshot, messages: list[list[str]]) -> dict[int, float]:
    """The units that hold all of a message's words, as the code that logs it does."""
    found: dict[int, float] = {}
    for stems in messages:
        known = {word: 1.0 for word, n in index.unit_words.document_frequencies(stems).items() if n}
        if len(known) > 2:
            keys, _ = index.unit_words.search(known, {"body": 1.0}, _MOST_MATCHES + 1, every=True)
            rows: NDArray[np.intp] = np.searchsorted(index.catalog.keys, keys)
            if len(keys) <= _MOST_MATCHES:
                found |= dict.fromkeys(rows.tolist(), min(1, _MOST_SOURCES / (len(keys) or 1)))
    return found
