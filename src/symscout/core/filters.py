"""Which files and symbols a search may return."""

from collections.abc import Iterable
from dataclasses import dataclass
from functools import cached_property

from symscout.core.errors import invalid_argument
from symscout.core.files import FileRecord, Role
from symscout.core.globs import PatternList, mistake_in
from symscout.core.symbols import Kind, Symbol


def _has_wildcard(path: str) -> bool:
    return any(character in path for character in "*?[")


def check_path_filter(path: str, known: Iterable[str]) -> None:
    """Refuse a malformed glob, unless a known file or its folder has that very name."""
    mistake = _has_wildcard(path) and mistake_in(path)
    if mistake and not any(_is_within(each, path) for each in known):
        raise invalid_argument(f"The glob {path!r:.200} is malformed: {mistake}.")


def _is_within(path: str, place: str) -> bool:
    return f"{path}/".startswith(f"{place}/")


@dataclass(frozen=True)
class Filter:
    languages: frozenset[str] = frozenset()
    kinds: frozenset[Kind] = frozenset()
    # A file, a folder or a gitignore pattern.
    path: str = ""
    hidden: Role = Role.SOURCE

    @cached_property
    def _pattern(self) -> PatternList:
        is_glob = _has_wildcard(self.path) and not mistake_in(self.path)
        return PatternList([self.path] if is_glob else [])

    def admits_file(self, file: FileRecord) -> bool:
        if file.role & self.hidden or (self.languages and file.language not in self.languages):
            return False
        return (
            not self.path
            # Taken literally first, since real folders are named like `[id]`.
            or _is_within(file.path, self.path)
            or self._pattern.selects(file.path)
        )

    def admits(self, file: FileRecord, symbol: Symbol) -> bool:
        return self.admits_file(file) and self.admits_symbol(symbol.kind, symbol.is_test)

    def admits_symbol(self, kind: Kind, is_test: bool) -> bool:
        return (not self.kinds or kind in self.kinds) and not (is_test and Role.TEST in self.hidden)
