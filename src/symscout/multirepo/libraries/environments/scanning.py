"""Read files as text, which is a hundred times quicker than parsing them."""

import os
from collections.abc import Callable, Iterable, Sequence
from functools import lru_cache
from pathlib import Path
from typing import Any, TypeVar

from symscout.indexer.reading import manifest_text
from symscout.multirepo.libraries.environments.folders import UserFolders, real
from symscout.multirepo.libraries.sources import Source

T = TypeVar("T")
# Each file's path and text.
Texts = Iterable[tuple[str, str]]
_MOST_BYTES = 16 << 20


def text_at(folder: Path, path: str) -> str:
    """Empty if there is no such file, or if it lies outside the folder or behind a link."""
    return manifest_text(folder, _MOST_BYTES, path) if real_below(folder, path) else ""


def real_below(folder: Path, path: str) -> Path | None:
    """What a path from an untrusted file names, if it stays in a real folder and has no link."""
    place = folder / path
    is_plain = "\0" not in path and place.is_relative_to(folder) and os.path.exists(place)
    return place if is_plain and real(place) == place else None


def program_on_path(name: str, user: UserFolders, root: Path) -> Path | None:
    """Where the program really is. It is not run, and the repository's own do not count."""
    outside = (each for each in user.listed("PATH") if not each.is_relative_to(root))
    programs = (folder / (name + suffix) for folder in outside for suffix in ("", ".exe"))
    return next(map(real, filter(os.path.isfile, programs)), None)


def scanned(source: Source, paths: Sequence[str], scan: Callable[[Texts], T]) -> T:
    """What a function makes of some files. It is kept for as long as they stay the same."""
    stamp = source.stamp(paths)
    found: T = (_scan if stamp else _scan.__wrapped__)(source.place, tuple(paths), scan, stamp)
    return found


@lru_cache(maxsize=256)
def _scan(place: Path, paths: tuple[str, ...], scan: Callable[[Texts], Any], _stamp: str) -> Any:
    return scan((path, manifest_text(place, _MOST_BYTES, path)) for path in paths)
