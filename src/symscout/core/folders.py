"""Find a folder's canonical path, and make private folders under the data folder."""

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


def make_private(folder: Path) -> None:
    """Make a child of the data folder, hidden from other users and from git."""
    # What is kept here quotes the user's source and queries, so it is as private as their home.
    for each in (folder.parent, folder):
        each.mkdir(mode=0o700, parents=True, exist_ok=True)
    # The data folder may lie in a work tree, whose `git status` must stay clean.
    if not (rules := folder / ".gitignore").exists():
        rules.write_text("*\n")
