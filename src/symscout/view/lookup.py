"""Find the one symbol that an argument names."""

import re
from collections.abc import Iterable, Iterator
from itertools import chain

from rapidfuzz import fuzz, process

from symscout.core.errors import ErrorCode, SymscoutError, invalid_argument
from symscout.core.symbols import LABELS, TYPES, Kind, Symbol
from symscout.core.validation import decode_list
from symscout.view.citations import read_place
from symscout.view.context import Context
from symscout.view.paths import MOST_CANDIDATES

_SEPARATOR = re.compile(r"::|->|[#\\]")
_MOST_COMMAS = 8


class AmbiguousNameError(SymscoutError):
    def __init__(self, argument: str, symbols: list[Symbol]) -> None:
        listed = f"The first {MOST_CANDIDATES} are listed. " * (len(symbols) > MOST_CANDIDATES)
        super().__init__(
            ErrorCode.AMBIGUOUS,
            f"{argument!r} names {len(symbols)} symbols.",
            f"{listed}Pass one of their ids.",
            [symbol.id for symbol in symbols[:MOST_CANDIDATES]],
        )
        self.symbols = symbols
        # What a copy or a pickle is made again from.
        self.args = argument, symbols


def find_symbol(context: Context, argument: str, within: str | None = None) -> Symbol:
    """Find by id, `path:line`, `path:start-end` or name. `within` limits a name to one file."""
    path, separator, name = argument.partition("::")
    is_path = path in context.index.files or "/" in path or "." in path
    # A selector such as `.note::before` only looks like an id.
    if separator and is_path and not context.index.symbols_named([argument]):
        return _in_file(context, context.file(path).path, name)
    if place := read_place(argument):
        path = context.file(place.path).path
        if place.end is None:
            return _at_line(context, path, place.start)
        return _spanning(context, path, place.start, place.end)
    path, separator, name = argument.partition(":")
    if separator and path in context.index.files:
        return _in_file(context, path, name)
    return _in_file(context, within, argument) if within else _by_name(context, argument)


def find_implementation(context: Context, argument: str) -> Symbol:
    """As `find_symbol`, but a prototype or overload signature stands for the code behind it."""
    symbol = find_symbol(context, argument)
    if not symbol.is_stub:
        return symbol
    namesakes = context.index.symbols_named([symbol.name])
    code = [s for s in namesakes if s.qualified_name == symbol.qualified_name and not s.is_stub]
    code = [other for other in code if other.path == symbol.path] or code
    return code[0] if len(code) == 1 else symbol


def path_in(context: Context, argument: str) -> str | None:
    """The file or folder that an argument names, where it may name a symbol instead."""
    paths = context.paths
    if "::" in argument or read_place(argument):
        return argument if argument in context.index.files else None
    if (exact := paths.exact(argument)) is not None:
        return exact
    is_path = "/" in argument or not context.index.symbols_named([argument.rpartition(".")[2]])
    if argument.startswith(("/", "../")) or (is_path and paths.find(argument)):
        return path if paths.exists(path := paths.place(argument)) else None
    return None


def split_symbols(context: Context, arguments: Iterable[str]) -> Iterator[str]:
    """Split lists of symbols at commas, except those in an id: test titles and paths have them."""
    for argument in chain.from_iterable(map(decode_list, arguments)):
        pieces, start = argument.split(","), 0
        while start < len(pieces):
            ends = range(min(start + _MOST_COMMAS + 1, len(pieces)), start + 1, -1)
            whole = (end for end in ends if _is_known(context, ",".join(pieces[start:end]).strip()))
            end = next(whole, start + 1)
            if text := ",".join(pieces[start:end]).strip():
                yield text
            start = end


def _is_known(context: Context, text: str) -> bool:
    """Whether this is exactly one id, citation or name."""
    index, (path, _, name) = context.index, text.partition("::")
    if "::" in name:
        return False
    if path in index.files:
        return any(symbol.id == text for symbol in index.symbols_in(path))
    place = read_place(text)
    return place.path in index.files if place else bool(index.symbols_named([text]))


def dotted(name: str) -> str:
    """A qualified name as any language writes it, in the index's spelling."""
    return _SEPARATOR.sub(".", name.strip().removesuffix("()"))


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
        "`outline` lists the file's symbols, and `read` shows any lines.",
    )


def _spanning(context: Context, path: str, start: int, end: int) -> Symbol:
    check_range(context, path, start, end)
    for symbol in context.index.symbols_in(path):
        if (symbol.start_line, symbol.end_line) == (start, end):
            return symbol
    return context.index.passage(path, start, min(end, context.index.files[path].lines))


def _in_file(context: Context, path: str, name: str) -> Symbol:
    if exact := context.index.symbol_with_id(path, name):
        return exact
    symbols = context.index.symbols_in(path, implicit=True)
    if found := _called(symbols, name):
        return _only(found, name)
    near = _resembling(name, [symbol.qualified_name for symbol in symbols])
    raise _not_found(f"{name!r} in {path}", near)


def _by_name(context: Context, argument: str) -> Symbol:
    wanted = dotted(argument)
    # A name may itself hold dots, so every tail of the argument is tried as one.
    parts = wanted.split(".")[-10:]
    names = {argument, *(".".join(parts[start:]) for start in range(len(parts)))}
    named = context.index.symbols_named(names)
    code = [symbol for symbol in named if symbol.kind not in LABELS]
    is_file = argument in context.index.files
    # A heading may be a file's name, but the file is what was meant.
    for symbols in (code,) if is_file else (code, named):
        found = _called(symbols, argument) or [
            s for s in symbols if full_names(s)[0].endswith(f".{wanted}")
        ]
        if found:
            return _only(found, argument)
    if is_file:
        raise invalid_argument(
            f"{argument} is a file, not a symbol.", "`outline` lists its symbols; `read` shows it."
        )
    near = _resembling(parts[-1], context.index.names)
    if len(parts) > 1:
        alike = context.index.symbols_named(near)
        near = _resembling(wanted, [s.qualified_name for s in alike], least=0)
    raise _not_found(repr(argument), near)


def _called(symbols: list[Symbol], name: str) -> list[Symbol]:
    endings = f".{name}", f".{dotted(name)}"
    return [symbol for symbol in symbols if f".{symbol.qualified_name}".endswith(endings)]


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


def _resembling(name: str, known: list[str], least: int = 65) -> list[str]:
    choices = list(dict.fromkeys(known))
    matches = process.extract(
        name[:200], choices, scorer=fuzz.ratio, processor=str.casefold, limit=5, score_cutoff=least
    )
    return [match for match, *_ in matches]


def _not_found(what: str, near: list[str]) -> SymscoutError:
    hint = f"Did you mean {', '.join(near)}?" if near else "Try `symbols` or `search`."
    return SymscoutError(ErrorCode.NOT_FOUND, f"No symbol {what:.300}.", hint, near)
