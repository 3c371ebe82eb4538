"""What a language must say about its imports. The resolver in `graph` does the rest."""

import posixpath
from collections import defaultdict
from collections.abc import Callable, Collection, Iterable, Iterator
from functools import cached_property
from typing import ClassVar, NamedTuple


class Layout:
    """The files of a repository, as import rules see them."""

    def __init__(self, name: str, paths: Collection[str], read: Callable[[str], str]) -> None:
        # The root folder's own name.
        self.name = name
        self.paths = paths
        # A manifest's text; empty if there is no such file.
        self.read = read

    @cached_property
    def folders(self) -> set[str]:
        return {above for path in self.paths for above in folders_above(path)}

    @cached_property
    def _by_name(self) -> dict[str, list[str]]:
        found = defaultdict(list)
        for path in sorted(self.paths):
            found[posixpath.basename(path)].append(path)
        return found

    def named(self, name: str) -> list[str]:
        return self._by_name.get(name, [])

    def first(self, candidates: Iterable[str]) -> str | None:
        return next(
            (path for path in map(posixpath.normpath, candidates) if path in self.paths), None
        )

    def ending_with(self, tail: str, near: str) -> str | None:
        """The file whose path ends so; of several, the closest to another file."""
        named = self.named(posixpath.basename(tail))
        found = [path for path in named if f"/{path}".endswith(f"/{tail}")]
        return max(found, key=lambda path: (closeness(path, near), -len(path)), default=None)


def folders_above(path: str) -> Iterator[str]:
    """From a file's own folder up to the root, which is the empty string."""
    while path:
        yield (path := path.rpartition("/")[0])


def closeness(one: str, other: str) -> int:
    return posixpath.commonprefix([one, other]).count("/")


class Target(NamedTuple):
    """A file (or a folder, with a trailing slash), or else a namespace."""

    path: str = ""
    namespace: str | None = None


class ImportRule:
    """By default an import names a namespace, as in Java. One is made for each update."""

    # Globs for the names of the files that the rule reads.
    manifests: ClassVar[tuple[str, ...]] = ()

    def __init__(self, layout: Layout) -> None:
        self.layout = layout

    def locate(self, module: str, importer: str) -> Target | None:
        """What an import's text names; None if that is outside the repository."""
        return Target(namespace=module)

    def submodule(self, path: str, name: str) -> Target | None:
        """The module that a module has by this name, without importing it."""
        return None

    @staticmethod
    def package(path: str, declared: str) -> str:
        """The namespace of a file's top level, for languages whose names are global."""
        return declared
