"""Which files and symbols a search may return."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path

from symscout.core.files import FileRecord, Role
from symscout.core.globs import GlobList
from symscout.core.paths import folders_from, is_inside
from symscout.core.symbols import Kind, Symbol


@dataclass(frozen=True)
class PathSet:
    """The files that some paths and globs select. All are relative to the root."""

    # Files and folders, taken literally, and globs that add to them. With neither, all files.
    places: tuple[str, ...] = ()
    included: tuple[str, ...] = ()
    excluded: tuple[str, ...] = ()
    # These narrow the rest, as ripgrep's `-g` does: a file named in `places` is not held to them.
    globs: tuple[str, ...] = ()

    @cached_property
    def _lists(self) -> tuple[GlobList, GlobList, GlobList]:
        return GlobList(self.included), GlobList(self.excluded), GlobList(self.globs)

    @cached_property
    def _places(self) -> frozenset[str]:
        return frozenset(self.places)

    def __contains__(self, path: str) -> bool:
        included, excluded, globs = self._lists
        is_chosen = (
            not (self.places or self.included)
            or not self._places.isdisjoint(folders_from(path))
            or included.covers(path)
        )
        return (
            is_chosen and not excluded.covers(path) and (path in self._places or globs.keeps(path))
        )

    def __str__(self) -> str:
        excluded = (f"!{glob}" for glob in self.excluded)
        return " ".join([*self.places, *self.included, *excluded, *self.globs])


@dataclass(frozen=True)
class Filter:
    languages: frozenset[str] = frozenset()
    kinds: frozenset[Kind] = frozenset()
    # A string is one file or folder, taken literally.
    path: str | PathSet = ""
    hidden: Role = Role.SOURCE

    def admits_path(self, path: str) -> bool:
        return is_inside(path, self.path) if isinstance(self.path, str) else path in self.path

    def admits_file(self, file: FileRecord) -> bool:
        if file.role & self.hidden or (self.languages and file.language not in self.languages):
            return False
        return self.admits_path(file.path)

    def admits(self, file: FileRecord, symbol: Symbol) -> bool:
        return self.admits_file(file) and self.admits_symbol(symbol.kind, symbol.is_test)

    def admits_symbol(self, kind: Kind, is_test: bool) -> bool:
        return (not self.kinds or kind in self.kinds) and not (is_test and Role.TEST in self.hidden)


# Gives a repository's filter, from its root and its files.
FilterOf = Callable[[Path, Mapping[str, FileRecord]], Filter]
