"""Find a folder's canonical path."""

import os
import unicodedata
from contextlib import suppress
from pathlib import Path


def real_path(path: str | Path) -> Path:
    """Without links, and as it is spelt on disk: macOS opens `code/app` for `Code/App`."""
    resolved = Path(os.path.realpath(path))
    real = Path(resolved.anchor)
    for name in resolved.parts[1:]:
        real /= _as_listed(real, name)
    return real


def _as_listed(folder: Path, name: str) -> str:
    def folded(text: str) -> str:
        return unicodedata.normalize("NFD", text).casefold()

    spellings = {name.swapcase(), *(unicodedata.normalize(form, name) for form in ("NFC", "NFD"))}
    # Only a file system that finds another spelling too makes a listing worth its time.
    if any(os.path.lexists(os.path.join(folder, other)) for other in spellings - {name}):
        with suppress(OSError):
            if name not in (listed := os.listdir(folder)) and os.path.lexists(folder / name):
                return next((each for each in listed if folded(each) == folded(name)), name)
    return name
