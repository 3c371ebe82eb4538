"""Files that git stores through a clean filter, which is a program and so is never run."""

import hashlib
import re
from collections.abc import Collection
from pathlib import Path

from symscout.history.repository import Repository

LARGEST_POINTER = 1024
_LFS_POINTER = re.compile(rb"version https://\S+/spec/v1\noid sha256:(\w{64})\nsize (\d+)\n")


def filtered(repository: Repository, paths: Collection[str]) -> set[str]:
    """Those that have a filter which is configured."""
    if not (paths and (settings := repository.without_filters())):
        return set()
    asked = "".join(f"{path}\0" for path in paths).encode()
    printed = repository.run("check-attr", "-z", "--stdin", "filter", stdin=asked)
    words = printed.decode(errors="replace").split("\0")
    drivers = zip(words[:-1:3], words[2::3], strict=True)
    return {path for path, driver in drivers if f"filter.{driver}.clean" in settings}


def is_pointer(blob: bytes) -> bool:
    """Whether it is what Git LFS stores in place of a file."""
    return _LFS_POINTER.fullmatch(blob) is not None


def points_to(blob: bytes, file: Path) -> bool:
    pointer = _LFS_POINTER.fullmatch(blob)
    try:
        if pointer is None or file.stat().st_size != int(pointer[2]):
            return False
        with file.open("rb") as content:
            return hashlib.file_digest(content, "sha256").hexdigest().encode() == pointer[1]
    except OSError:
        return False
