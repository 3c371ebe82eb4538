"""Find the one symbol that an argument names."""

import os
import re
from collections.abc import Callable

from symscout.core import hints
from symscout.core.errors import ErrorCode, SymscoutError, invalid_argument
from symscout.core.symbols import CALLABLES, LABELS, TYPES, Kind, Symbol
from symscout.languages.ecosystems import ecosystem_of
from symscout.view.citations import Place, read_place, unquoted
from symscout.view.context import Context
from symscout.view.names import NameLookup, dotted
from symscout.view.overloads import best_overloads, declared_parameters
from symscout.view.qualifiers import Qualifiers, Steps, steps_of
from symscout.view.remote import read_route
from symscout.view.symbol_errors import (
    AmbiguousNameError,
    library_hint,
    no_such_symbol,
    not_a_symbol,
    resembling,
)
from symscout.view.written_names import WrittenName, read_frame, read_name

_MOST_NEAR = 5
# Overloads are shown together up to this many, and this many lines in all.
_FEW_OVERLOADS, _FEW_LINES = 4, 120
_FILE_NAME = re.compile(r"(?=.*(?:/|\.\w+$))[^<>]*")


def find_symbol(context: Context, argument: str, within: str | None = None) -> Symbol:
    """Find by id, place, name or a stack trace's line. `within` limits a name to one file."""
    path, separator, name = argument.partition("::")
    # A selector such as `.note::before`, or a heading, only looks like an id or a place.
    is_name = not _cites_file(context, argument) and context.index.symbols_named([argument])
    if is_name:
        return _by_name(context, argument, within)
    if separator and path in context.index.files:
        return _by_name(context, name, context.file(path).path)
    text = unquoted(argument)
    if route := read_route(text):
        return _handler(context, *route)
    if frame := read_frame(text):
        return _in_frame(context, text, frame[1], within)
    if cited := _file_and_name(context, text, "::"):
        return _by_name(context, cited[1], context.file(cited[0]).path)
    if (place := read_place(text)) and (_cites_file(context, text) or not text.endswith(")")):
        return _at_place(context, place)
    if cited := _file_and_name(context, text, ":") or _file_and_name(context, text, "#"):
        return _by_name(context, cited[1], context.file(cited[0]).path)
    try:
        return _by_name(context, text, within)
    except SymscoutError as error:
        if error.code is ErrorCode.NOT_FOUND and separator and _FILE_NAME.fullmatch(path):
            # This raises an error that suggests similar paths.
            context.file(path)
        raise


def _handler(context: Context, method: str, path: str) -> Symbol:
    if found := [each for calls in context.remote for each in calls.handlers_of(method, path)]:
        return _only(found, f"{method} {path}")
    hint = f"{hints.call('search_framework_patterns')} lists the routes."
    raise SymscoutError(ErrorCode.NOT_FOUND, f"No route here serves {method} {path}.", hint)


def _cites_file(context: Context, text: str) -> bool:
    place = read_place(text)
    return place is not None and context.paths.is_file(place.path)


def _file_and_name(context: Context, text: str, separator: str) -> tuple[str, str] | None:
    path, found, name = text.partition(separator)
    is_path = path in context.index.files or _FILE_NAME.fullmatch(path)
    return (path, name) if found and is_path and context.paths.is_file(path) else None


def find_implementation(context: Context, argument: str) -> Symbol:
    """As `find_symbol`, but a prototype or overload signature stands for the code behind it."""
    symbol = find_symbol(context, argument)
    if not symbol.is_stub:
        return symbol
    namesakes = context.index.symbols_named([symbol.name])
    code = [s for s in namesakes if s.qualified_name == symbol.qualified_name and not s.is_stub]
    code = [other for other in code if other.path == symbol.path] or code
    if len(code) > 1:
        parameters, is_const = declared_parameters(context, symbol)
        written = WrittenName((symbol.name,), parameters, is_const=is_const)
        code = best_overloads(context, code, written)
    return code[0] if len(code) == 1 else symbol


def or_overloads(find: Callable[[], Symbol], *, is_allowed: bool) -> list[Symbol]:
    """The symbol that is found; or the overloads of one function, if they are few and short."""
    try:
        return [find()]
    except AmbiguousNameError as error:
        found = error.symbols
        is_one = len({(symbol.path, symbol.qualified_name) for symbol in found}) == 1
        lines = sum(symbol.end_line - symbol.comment_line + 1 for symbol in found)
        is_small = len(found) <= _FEW_OVERLOADS and lines <= _FEW_LINES
        if is_allowed and is_one and is_small and all(s.kind in CALLABLES for s in found):
            return found
        raise


def path_in(context: Context, argument: str) -> str | None:
    """The file or folder that an argument names, where it may name a symbol instead."""
    paths = context.paths
    if "::" in argument or read_place(argument):
        return argument if argument in context.index.files else None
    if (exact := paths.exact(argument)) is not None:
        return exact
    if argument.startswith(("/", "../")) or os.path.isabs(argument):
        # This raises the error for a path outside the repository.
        paths.resolve(argument)
    # The end of a path is the looser match, so a symbol of that name comes first.
    if paths.find(argument) and not symbols_called(context, argument):
        return paths.place(argument)
    return None


def symbols_called(context: Context, text: str) -> list[Symbol]:
    """The code that a name may mean, overloads and namesakes included. It is never an error."""
    try:
        return [symbol for symbol in NameLookup(context).find(text) if symbol.kind not in LABELS]
    except SymscoutError as error:
        if error.code is not ErrorCode.NOT_FOUND:
            raise
        return []


def full_names(symbol: Symbol) -> tuple[str, str]:
    """Its qualified name after its module, and after its path, all in dots."""
    path = symbol.path.replace("/", ".")
    module = path.rpartition(".")[0].removesuffix(".__init__")
    return f".{module}.{symbol.qualified_name}", f".{path}.{symbol.qualified_name}"


def owners_by_line(symbols: list[Symbol]) -> dict[int, Symbol]:
    """Of one file's symbols, the innermost on each line, doc comments included."""
    owners: dict[int, Symbol] = {}
    # Of two with the same lines, the first is the one that the line is about.
    for symbol in sorted(symbols, key=lambda s: s.end_line - s.comment_line)[::-1]:
        owners.update(dict.fromkeys(range(symbol.comment_line, symbol.end_line + 1), symbol))
    return owners


def check_line(context: Context, path: str, line: int) -> None:
    if not 1 <= line <= (count := context.index.files[path].lines):
        raise invalid_argument(f"{path} has no line {line}; it has {count}.")


def check_range(context: Context, path: str, start: int, end: int) -> None:
    check_line(context, path, start)
    if end < start:
        raise invalid_argument(f"The range {start}-{end} ends before it starts.")


def _at_line(context: Context, path: str, line: int) -> Symbol:
    check_line(context, path, line)
    if symbol := owners_by_line(context.index.symbols_in(path)).get(line):
        return symbol
    raise SymscoutError(
        ErrorCode.NOT_FOUND,
        f"No symbol holds line {line} of {path}.",
        f"{hints.call('get_file_symbols')} lists the file's symbols, and "
        f"{hints.call('get_file_content')} shows any lines.",
    )


def _spanning(context: Context, path: str, start: int, end: int) -> Symbol:
    check_range(context, path, start, end)
    for symbol in context.index.symbols_in(path):
        if (symbol.start_line, symbol.end_line) == (start, end):
            return symbol
    return context.index.passage(path, start, min(end, context.index.files[path].lines))


def _at_place(context: Context, place: Place) -> Symbol:
    path = context.file(place.path).path
    if place.end is None:
        return _at_line(context, path, place.start)
    return _spanning(context, path, place.start, place.end)


def _in_frame(context: Context, text: str, place: Place | None, within: str | None) -> Symbol:
    """The name comes first, since the lines may have moved. A closure has only its place."""
    try:
        return _by_name(context, text, within)
    except SymscoutError:
        if place := place or read_place(text):
            # A bare file name may be a library's, so the class has to be there too.
            owner = re.match(r"(?:at )?([\w.]+)(?:\$|\.<)", text)
            homes = {s.path for s in NameLookup(context).find(owner[1])} if owner else set()
            paths = homes.intersection(context.paths.find(place.path))
            if path := paths.pop() if len(paths) == 1 else context.paths.exact(place.path):
                return _at_place(context, place._replace(path=path))
        raise


def _by_name(context: Context, name: str, path: str | None) -> Symbol:
    index = context.index
    if path and (exact := index.symbol_with_id(path, name)):
        return exact
    found = NameLookup(context, path).find(name) or _numbered(context, name, path)
    if not path and _is_dependency(found) and (module := context.library_module(steps_of(name))):
        # Whoever names a dependency means its code, and not the line that requires it.
        if used := context.library_symbols(steps_of(name)):
            return _only(used, name)
        context.warn(f"{name} is also a library. {library_hint(name, module)}")
    # A heading may be a file's name, but the file is what was meant.
    if found and not (name in index.files and found[0].kind in LABELS and not path):
        return _only(found, name)
    if path:
        known = [symbol.qualified_name for symbol in index.symbols_in(path, implicit=True)]
        raise no_such_symbol(f"{name!r} in {path}", resembling(name, known))
    written = read_name(name)
    steps = written.steps if written else tuple(dotted(name).split("."))
    if context.paths.is_file(name) and (name in index.files or _FILE_NAME.fullmatch(name)):
        raise not_a_symbol(f"{name} is a file")
    if written and len(steps) > 1 and len(files := Qualifiers(context).files_named(steps)) == 1:
        raise not_a_symbol(f"{name} is the module {files[0]}", ErrorCode.NOT_FOUND)
    if found := context.library_symbols(steps):
        return _only(found, name)
    if module := context.library_module(steps):
        message = f"{name} is a library's module, not a symbol."
        raise SymscoutError(ErrorCode.NOT_FOUND, message, library_hint(steps[0], module))
    raise no_such_symbol(repr(name), _near_names(context, steps))


def _is_dependency(found: list[Symbol]) -> bool:
    """Whether no code has the name, and a manifest lists it among its dependencies."""
    return all(each.kind in LABELS for each in found) and any(
        "dependencies" in each.qualified_name.lower() and ecosystem_of(each.path) for each in found
    )


def _numbered(context: Context, name: str, path: str | None) -> list[Symbol]:
    """An id without its path, such as `Entities.unescape#2`. The first has no number in its id."""
    if not (written := re.fullmatch(r"(.+)(#\d+)", name)):
        return []
    suffix = "" if written[2] == "#1" else written[2]
    found = NameLookup(context, path).find(written[1])
    return [each for each in found if each.id == f"{each.path}::{each.qualified_name}{suffix}"]


def _near_names(context: Context, steps: Steps) -> list[str]:
    near = resembling(steps[-1], context.index.names)
    if len(steps) == 1:
        return near
    alike = context.index.symbols_named(near)
    wanted = ".".join(steps[-2:])
    namesakes = [symbol.qualified_name for symbol in alike if symbol.name == steps[-1]]
    close = resembling(wanted, [symbol.qualified_name for symbol in alike], least=75)
    return list(dict.fromkeys([*close, *resembling(wanted, namesakes, least=0)]))[:_MOST_NEAR]


def _only(found: list[Symbol], argument: str) -> Symbol:
    found = [symbol for symbol in found if symbol.kind not in LABELS] or found
    types = {symbol.key for symbol in found if symbol.kind in TYPES}
    found = [s for s in found if not (s.kind is Kind.CONSTRUCTOR and s.parent in types)]
    defined = {symbol.qualified_name for symbol in found if not symbol.is_stub}
    found = [s for s in found if not (s.is_stub and s.qualified_name in defined)]
    found = [symbol for symbol in found if not symbol.is_implicit] or found
    # A suite is often titled with the name of what it tests.
    found = [symbol for symbol in found if symbol.kind is not Kind.TEST] or found
    if len(found) == 1:
        return found[0]
    found.sort(key=lambda symbol: (symbol.is_test, symbol.path, symbol.start_line))
    raise AmbiguousNameError(argument, found)
