"""Which files and symbols a search may return."""

from dataclasses import dataclass
from functools import cached_property

from pathspec import GitIgnoreSpec

from symscout.core.errors import invalid_argument
from symscout.core.files import FileRecord, Role
from symscout.core.symbols import Kind
from symscout.core.validation import compile_globs


@dataclass(frozen=True)
class Filter:
    languages: frozenset[str] = frozenset()
    kinds: frozenset[Kind] = frozenset()
    # A file, a folder or a gitignore pattern.
    path: str = ""
    hidden: Role = Role.SOURCE

    @cached_property
    def _pattern(self) -> GitIgnoreSpec:
        is_glob = any(character in self.path for character in "*?[")
        try:
            return compile_globs([self.path] if is_glob else [])
        except ValueError:
            raise invalid_argument(f"The glob {self.path!r:.200} is malformed.") from None

    def admits_file(self, file: FileRecord) -> bool:
        if file.role & self.hidden or (self.languages and file.language not in self.languages):
            return False
        return (
            not self.path
            # Taken literally first, since real folders are named like `[id]`.
            or f"{file.path}/".startswith(f"{self.path}/")
            or self._pattern.match_file(file.path)
        )

    def admits_symbol(self, kind: Kind, is_test: bool) -> bool:
        return (not self.kinds or kind in self.kinds) and not (is_test and Role.TEST in self.hidden)
