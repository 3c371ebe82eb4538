"""Fill the holes in a string with the constants that they name, wherever those are defined."""

import re
from collections.abc import Callable, Iterable
from functools import cache
from itertools import islice, product
from typing import TYPE_CHECKING

from symscout.analysis.routing.sites import Sites
from symscout.core import expressions as x
from symscout.core.edges import EdgeKind, Reason
from symscout.core.strings import LONGEST_STRING, MOST_STRINGS, Hole, PartialString, Steps
from symscout.core.symbols import CALLABLES, VALUES, Kind, Symbol
from symscout.languages.registry import spec_for
from symscout.storage.snapshot import Snapshot

if TYPE_CHECKING:
    from symscout.languages.inspection.constants import ConstantReader

# The properties that lead from an object to a string.
Keys = tuple[str, ...]
_DEEPEST = 16
# A function whose argument continues a segment of its result leaves the rest of a path open.
_GLUED = re.compile(r"^[^?]*[^/?]\$\{")


class Constants:
    def __init__(self, index: Snapshot, sites: Sites, text_of: Callable[[str], str] | None) -> None:
        """Without `text_of` no file is read, and so no hole is filled."""
        self._index, self._sites, self._text_of = index, sites, text_of
        self._readers: dict[str, ConstantReader | None] = {}
        self._values: dict[tuple[int, Keys], list[PartialString] | None] = {}
        self._imported = cache(self._imported_file)
        self._used = cache(self._used_in)
        self._aliases = cache(lambda path: index.interface_of(path).aliases)

    def filled(
        self, path: str, strings: Iterable[PartialString], depth: int = 0
    ) -> list[PartialString]:
        """`path` is the file that spells the strings. A hole that names a list gives several."""
        found = []
        for string in strings:
            choices = [self._choices(path, hole, depth) for hole in string.holes]
            for values in islice(product(*choices), MOST_STRINGS):
                text = string.text
                for hole, value in zip(string.holes, values, strict=True):
                    text = text.replace(hole.shown, value.text)
                holes = dict.fromkeys(hole for value in values for hole in value.holes)
                found.append(
                    PartialString(text, tuple(holes)) if len(text) < LONGEST_STRING else string
                )
        return found

    def _choices(self, path: str, hole: Hole, depth: int) -> list[PartialString]:
        can_read = self._text_of and hole.steps and depth < _DEEPEST
        named = can_read and (self._named(path, hole) or self.exported(path, hole.steps))
        values = self.value(*named, depth) if named else None
        if values and hole.is_call and any(_GLUED.search(value.text) for value in values):
            values = None
        if values and not any(value.only_hole for value in values):
            return values
        return [PartialString() if hole.is_optional else PartialString.of(Hole(hole.shown))]

    def _named(self, path: str, hole: Hole) -> tuple[int, Keys] | None:
        """The last of the names that is a known value, and the properties that follow it."""
        found, steps = None, hole.steps
        for count, (name, site) in enumerate(steps, 1):
            symbol = self._sites.symbol_at(path, site)
            if symbol is None and len(steps) == 1 and name.isupper():
                symbol = self._used(path, name)
            if symbol and (symbol.kind in VALUES or (hole.is_call and symbol.kind in CALLABLES)):
                found = symbol.key, tuple(name for name, _ in steps[count:])
                # Each member of an enum has its own value for a field.
                if symbol.kind is Kind.VARIANT:
                    break
        return found

    def exported(self, path: str, steps: Steps) -> tuple[int, Keys] | None:
        """The file that the first name is imported from. An object without a name has no symbol."""
        first, *keys = (name for name, _ in steps)
        target = next((alias.target for alias in self._aliases(path) if alias.name == first), None)
        if target and target[0] == x.MEMBER:
            keys = keys if target[2] == x.DEFAULT_EXPORT else [target[2], *keys]
            target = target[1]
        file = self._imported(path, target[1]) if target and target[0] == x.MODULE else None
        return (file, tuple(keys)) if file else None

    def _imported_file(self, path: str, module: str) -> int | None:
        text = self._text_of(path) if self._text_of else ""
        lines = text.encode(errors="replace").split(b"\n")
        written = re.compile(rb"['\"]%s['\"]" % re.escape(module.encode()))
        for (line, column), edge in self._sites.edges_in(path).items():
            if edge.kind is EdgeKind.IMPORT and written.match(lines[line - 1], column):
                return edge.target
        return None

    def _used_in(self, path: str, name: str) -> Symbol | None:
        """For a name that has no edge because it stands in a format string."""
        edges = self._sites.edges_in(path).values()
        used = {edge.target for edge in edges if edge.reason < Reason.ONLY_NAME}
        named = [s for s in self._index.symbols_named([name]) if s.path == path or s.key in used]
        return named[0] if len(named) == 1 else None

    def value(self, key: int, keys: Keys, depth: int = 0) -> list[PartialString] | None:
        """The strings that a symbol holds under `keys`. A file's key means what it exports."""
        if (key, keys) not in self._values:
            # Constants that name each other end here.
            self._values[key, keys] = None
            path = self._index.path_of(key)
            if strings := self._read(path, self._index.symbol_by_key(key), keys):
                self._values[key, keys] = self.filled(path, strings, depth + 1)
        return self._values[key, keys]

    def _read(self, path: str, symbol: Symbol | None, keys: Keys) -> list[PartialString] | None:
        if (symbol and self._varies(symbol)) or not (reader := self._reader(path)):
            return None
        # The keys stand in another file, so they have no site in this one.
        steps = tuple((name, (0, 0)) for name in keys)
        if symbol is None:
            return reader.read_default_export(steps)
        return reader.read(symbol.name, symbol.name_line, steps)

    def _varies(self, symbol: Symbol) -> bool:
        """Whether it is given a value in a second place."""
        return any(
            (edge.path, line) != (symbol.path, symbol.name_line)
            for edge in self._index.graph.into([symbol.key])
            if edge.kind is EdgeKind.WRITE
            for line, _ in edge.sites
        ) or any(
            (other.path, other.qualified_name) == (symbol.path, symbol.qualified_name)
            for other in self._index.symbols_named([symbol.name])
            if other.key != symbol.key
        )

    def _reader(self, path: str) -> "ConstantReader | None":
        # Imported late: few requests need the grammars.
        from symscout.languages.inspection.constants import ConstantReader

        if path not in self._readers:
            text = self._text_of(path) if self._text_of else ""
            spec = spec_for(path, text) if self._index.is_safe_to_parse(path) else None
            self._readers[path] = ConstantReader(text, spec) if spec and not spec.scanner else None
        return self._readers[path]
