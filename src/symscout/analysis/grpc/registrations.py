"""Read which code a call such as `addService`, or a decorator, makes a service's server."""

import re
from collections.abc import Callable, Iterator
from typing import NamedTuple

from symscout.analysis.grpc.names import is_generated, services_in
from symscout.core.edges import CONFIDENT, EdgeKind
from symscout.core.packed_uses import unpack_sites
from symscout.core.symbols import CALLABLES, TYPES, VALUES, Symbol
from symscout.core.units import split_lines
from symscout.languages.frameworks.grpc import METHOD_DECORATORS, NAMINGS, SERVICE_ARGUMENTS
from symscout.languages.lexing import without_prose
from symscout.languages.registry import family_of
from symscout.storage.snapshot import Snapshot
from symscout.view.brackets import groups, split_outside

_KEY = re.compile(r"\s*(?:async\s+)?\*?(\w+)")
_INLINE_FUNCTION = re.compile(r"=>|\bfunction\b|\)\s*\{")
# In a handler's body it is likelier a comparison than a bracket.
_ANGLE_BRACKET = re.compile(r"<|(?<!=)>")
_QUOTED = re.compile(r"""['"`]([\w.]+)['"`]""")
# Up to the value. A type may follow the name, with a colon or without.
_ASSIGNMENT = r"\s*(?:(?:const|let|var)\s+)?{}(?:\s*:[^=]*|\s[\w.*\s]*)?=(?![=>])"
# Of a call's arguments, and of the code that is searched before it.
_MOST_LINES = 2000


class Registered(NamedTuple):
    services: set[str]
    # A handler, or a type or object whose methods are handlers.
    symbol: Symbol
    # The rpc that it handles; empty for a type or an object.
    method: str = ""


class _Span(NamedTuple):
    """Code without its comments. Its column counts bytes."""

    text: str
    line: int
    column: int

    def part(self, start: int, end: int) -> "_Span":
        before = self.text[:start]
        column = len(before.rpartition("\n")[2].encode()) + self.column * ("\n" not in before)
        return _Span(self.text[start:end], self.line + before.count("\n"), column)

    def holds(self, site: tuple[int, int]) -> bool:
        end = self.part(len(self.text), len(self.text))
        return (self.line, self.column) <= site < (end.line, end.column)

    def items(self) -> list["_Span"]:
        """What stands between the commas in its first brackets."""
        start, end = next(groups(self.text), (0, 0))
        found, rest = [], self.part(start + 1, max(end - 1, 0))
        for item in split_outside(rest.text, ","):
            found.append(rest.part(0, len(item)))
            rest = rest.part(len(item) + 1, len(rest.text))
        return found


def registered_servers(index: Snapshot, text_of: Callable[[str], str]) -> Iterator[Registered]:
    clues = {naming.registration_clue for naming in NAMINGS.values() if naming.registration_clue}
    for file_id in index.graph.files_mentioning(clues):
        file = index.files_by_id[file_id]
        naming = NAMINGS.get(family_of(file.language))
        if naming and naming.registration and not is_generated(file):
            yield from _File(index, text_of, file.path).registered(naming.registration)
    if index.graph.files_mentioning(METHOD_DECORATORS):
        yield from _decorated(index)


def _decorated(index: Snapshot) -> Iterator[Registered]:
    for path, decorations in index.findings.decorators.items():
        for each in (d for d in decorations if d.name.rpartition(".")[2] in METHOD_DECORATORS):
            if symbol := index.symbol_by_key(index.file_key(path) + each.slot):
                given = _QUOTED.findall(each.text)
                service, method = [*given, *[symbol.owner_name, symbol.name][len(given) :]][:2]
                yield Registered({service}, symbol, method)


class _File:
    def __init__(self, index: Snapshot, text_of: Callable[[str], str], path: str) -> None:
        self._index, self._text_of, self._path = index, text_of, path
        self._lines: list[str] = []

    def registered(self, pattern: str) -> Iterator[Registered]:
        for kind, _, name, sites in self._index.graph.uses(self._index.file_ids[self._path]):
            if kind == EdgeKind.CALL and (found := re.fullmatch(pattern, name)):
                for _, line, column in unpack_sites(sites):
                    arguments = self._from(line, column, _MOST_LINES).items()
                    services = set(found.groups())
                    if not services:
                        services = services_in(arguments.pop(0).text.strip(), SERVICE_ARGUMENTS)
                    for argument in arguments if services else ():
                        yield from self._servers(services, argument)

    def _from(self, line: int, column: int, count: int) -> _Span:
        if not self._lines:
            language = self._index.files[self._path].language
            code = without_prose(self._text_of(self._path), language)
            self._lines = split_lines(_ANGLE_BRACKET.sub(" ", code))
        first, *rest = self._lines[line - 1 : line - 1 + count]
        start = first.encode()[column:].decode(errors="ignore")
        return _Span("\n".join([start, *rest]), line, column)

    def _servers(self, services: set[str], argument: _Span) -> Iterator[Registered]:
        if argument.text.lstrip().startswith("{"):
            yield from self._handlers(services, argument)
            return
        named = self._named_in(argument)
        if not named and (value := self._last_assigned(argument)):
            yield from self._made_by(services, value)
        for _, symbol in named[:1]:
            if symbol.kind in TYPES | VALUES:
                yield Registered(services, symbol)
            if symbol.kind in VALUES:
                home = _File(self._index, self._text_of, symbol.path)
                yield from home._held_by(services, symbol)

    def _held_by(self, services: set[str], variable: Symbol) -> Iterator[Registered]:
        code = self._from(variable.name_line, 0, variable.end_line - variable.name_line + 1)
        yield from self._made_by(services, code.part(code.text.find("=") + 1, len(code.text)))

    def _last_assigned(self, variable: _Span) -> _Span | None:
        """The value of a local variable, which has no symbol."""
        if not (name := variable.text.strip()).isidentifier():
            return None
        around = (
            each.name_line
            for each in self._index.symbols_in(self._path)
            if each.kind in CALLABLES and each.name_line <= variable.line <= each.end_line
        )
        first = max(1, variable.line - _MOST_LINES, *around)
        assignment = re.compile(_ASSIGNMENT.format(name))
        for line in range(variable.line, first - 1, -1):
            if found := assignment.match(self._lines[line - 1]):
                is_literal = self._lines[line - 1][found.end() :].lstrip().startswith("{")
                return self._from(line, len(found[0].encode()), _MOST_LINES if is_literal else 1)
        return None

    def _made_by(self, services: set[str], value: _Span) -> Iterator[Registered]:
        if value.text.lstrip().startswith("{"):
            yield from self._handlers(services, value)
        else:
            made = (symbol for _, symbol in self._named_in(value)[:1] if symbol.kind in TYPES)
            yield from (Registered(services, symbol) for symbol in made)

    def _handlers(self, services: set[str], literal: _Span) -> Iterator[Registered]:
        symbols = self._index.symbols_in(self._path)
        for entry in literal.items():
            if not (key := _KEY.match(entry.text)):
                continue
            line = entry.part(key.start(1), key.end(1)).line
            found = [s for s in symbols if (s.name, s.name_line) == (key[1], line)]
            found = [each for each in found if each.kind in CALLABLES]
            if not found and not _INLINE_FUNCTION.search(entry.text):
                # In `traced(handler)`, the function that is called is only a wrapper.
                named = sorted(self._named_in(entry), key=lambda pair: pair[0] is EdgeKind.CALL)
                found = [symbol for _, symbol in named if symbol.kind in CALLABLES]
            yield from (Registered(services, symbol, key[1]) for symbol in found[:1])

    def _named_in(self, span: _Span) -> list[tuple[EdgeKind, Symbol]]:
        """In order of place."""
        found = sorted(
            (site, edge.kind, edge.target)
            for edge in self._index.edges_on(
                self._path, range(span.line, span.line + span.text.count("\n") + 1)
            )
            if edge.target and edge.confidence >= CONFIDENT
            for site in filter(span.holds, edge.sites)
        )
        symbols = self._index.symbols_by_key(key for _, _, key in found)
        return [(kind, symbols[key]) for _, kind, key in found if key in symbols]
