"""Paths within a repository: they start at its root, which is the empty string."""

import posixpath
from collections.abc import Collection, Iterator


def folders_above(path: str) -> Iterator[str]:
    """From a file's own folder up to the root."""
    while path:
        yield (path := path.rpartition("/")[0])


def folders_from(folder: str) -> list[str]:
    """A folder itself, and then those above it."""
    return [folder, *folders_above(folder)]


def joined(folder: str, *steps: str) -> str:
    """A path with no `.` or `..`, and the root as nothing."""
    path = posixpath.normpath(posixpath.join(folder, *steps))
    return "" if path == "." else path


def is_inside(path: str, folder: str) -> bool:
    """Whether a path is the folder itself, or lies in it."""
    return not folder or f"{path}/".startswith(f"{folder}/")


def closest(paths: Collection[str], near: str) -> list[str]:
    """Those that lie in the deepest folder that holds both `near` and any of them."""
    inside = ([path for path in paths if is_inside(path, folder)] for folder in folders_above(near))
    return next(filter(None, inside), [])
