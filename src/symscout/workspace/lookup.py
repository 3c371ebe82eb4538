"""Find the one symbol that an argument names."""

import re

from rapidfuzz import fuzz, process

from symscout.core.errors import ErrorCode, SymscoutError, invalid_argument
from symscout.core.symbols import TYPES, Kind, Symbol
from symscout.workspace.context import Context

_PLACE = re.compile(r"(?P<path>.+?):(?P<start>\d{1,9})(?:-(?P<end>\d{1,9})|:\d{1,9})?")
_SEPARATOR = re.compile(r"::|->|[#\\]")
_MOST_CANDIDATES = 20


def find_symbol(context: Context, argument: str, within: str | None = None) -> Symbol:
    """Takes an id, `path:line`, `path:start-end`, or a name, which `within` ties to a file."""
    path, separator, name = argument.partition("::")
    if separator and (path in context.index.files or "/" in path or "." in path):
        return _in_file(context, context.file(path).path, name)
    if place := _PLACE.fullmatch(argument):
        path, start = context.file(place["path"]).path, int(place["start"])
        if place["end"]:
            return _spanning(context, path, start, int(place["end"]))
        return _at_line(context, path, start)
    return _in_file(context, within, argument) if within else _by_name(context, argument)


def dotted(name: str) -> str:
    """A qualified name as any language writes it, in the index's spelling."""
    return _SEPARATOR.sub(".", name.strip().removesuffix("()"))


def owners_by_line(symbols: list[Symbol]) -> dict[int, Symbol]:
    """Of one file's symbols, the innermost on each line, doc comments included."""
    owners: dict[int, Symbol] = {}
    for symbol in sorted(symbols, key=lambda s: (s.comment_line - s.end_line, -s.key)):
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
        "`outline` lists the file's symbols, and `read` shows any lines.",
    )


def _spanning(context: Context, path: str, start: int, end: int) -> Symbol:
    check_range(context, path, start, end)
    for symbol in context.index.symbols_in(path):
        if (symbol.start_line, symbol.end_line) == (start, end):
            return symbol
    return context.index.passage(path, start, min(end, context.index.files[path].lines))


def _in_file(context: Context, path: str, name: str) -> Symbol:
    symbols = context.index.symbols_in(path)
    if exact := next((symbol for symbol in symbols if symbol.id == f"{path}::{name}"), None):
        return exact
    if found := [symbol for symbol in symbols if f".{symbol.qualified_name}".endswith(f".{name}")]:
        return _only(found, name)
    raise _not_found(f"{name!r} in {path}", name, [symbol.qualified_name for symbol in symbols])


def _by_name(context: Context, argument: str) -> Symbol:
    wanted = dotted(argument)
    # A name may itself hold dots, so every tail of the argument is tried as one.
    parts = wanted.split(".")[-10:]
    names = {argument, *(".".join(parts[start:]) for start in range(len(parts)))}
    named = context.index.symbols_named(names)
    found = [
        s for s in named if s.name == argument or f".{s.qualified_name}".endswith(f".{wanted}")
    ]
    found = found or [s for s in named if _with_module(s).endswith(f".{wanted}")]
    if found:
        return _only(found, argument)
    raise _not_found(repr(argument), parts[-1], context.index.names)


def _with_module(symbol: Symbol) -> str:
    module = symbol.path.rpartition(".")[0].removesuffix("/__init__").replace("/", ".")
    return f".{module}.{symbol.qualified_name}"


def _only(found: list[Symbol], argument: str) -> Symbol:
    types = {symbol.key for symbol in found if symbol.kind in TYPES}
    found = [s for s in found if not (s.kind is Kind.CONSTRUCTOR and s.parent in types)]
    defined = {symbol.qualified_name for symbol in found if not symbol.is_stub}
    found = [s for s in found if not (s.is_stub and s.qualified_name in defined)]
    if len(found) == 1:
        return found[0]
    found.sort(key=lambda symbol: (symbol.is_test, symbol.path, symbol.start_line))
    listed = f"The first {_MOST_CANDIDATES} are listed. " if len(found) > _MOST_CANDIDATES else ""
    raise SymscoutError(
        ErrorCode.AMBIGUOUS,
        f"{argument!r} names {len(found)} symbols.",
        f"{listed}Pass one of their ids.",
        [symbol.id for symbol in found[:_MOST_CANDIDATES]],
    )


def _not_found(what: str, name: str, known: list[str]) -> SymscoutError:
    matches = process.extract(
        name[:200], known, scorer=fuzz.ratio, processor=str.casefold, limit=5, score_cutoff=65
    )
    near = list(dict.fromkeys(match for match, *_ in matches))
    hint = f"Did you mean {', '.join(near)}?" if near else "Try `symbols` or `search`."
    return SymscoutError(ErrorCode.NOT_FOUND, f"No symbol {what:.300}.", hint, near)
