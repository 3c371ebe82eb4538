"""Take arguments under the names that other tools have taught, where the meaning is plain.

No schema or help text lists these names. A real argument always keeps its own meaning.
"""

from collections.abc import Callable, Mapping
from typing import NamedTuple, Protocol, get_origin

from pydantic.alias_generators import to_snake

from symscout.core import hints
from symscout.core.errors import invalid_argument
from symscout.core.validation import decode_list, read_switch, split_names
from symscout.languages.registry import LANGUAGE_NAMES, spec_for
from symscout.operations.framework.base import FileFiltering, Model


class Declared(Protocol):
    """What is needed of an operation. The registry imports this module."""

    @property
    def name(self) -> str: ...
    @property
    def group(self) -> str: ...
    @property
    def main(self) -> str | None: ...
    @property
    def writes(self) -> bool: ...
    @property
    def request(self) -> type[Model]: ...


class Alias(NamedTuple):
    # A real argument, or one of the three stand-ins below.
    argument: str
    convert: Callable[[object], object] = lambda value: value


# These are merged into a real argument: where a symbol is, and the globs to leave out.
_IN_FILE, _AT_LINE, _LEFT_OUT = "file", "line", "exclude"
# Cursor asks for a reason with each call, and Claude Code's Grep for line numbers.
_IGNORED = ("explanation", "-n")

_QUERY = "query queries q question task prompt text term terms keywords search search_term pattern"
_SYMBOL = "symbol_name symbol_id qualified_name name_path name_path_pattern"
_LOOSE_SYMBOL = (
    f"{_SYMBOL} symbol symbols name names id ids symbol_names symbol_ids identifier target "
    "function function_name method_name class_name type_name"
)
# To every tool that takes these, they are regular expressions unless it is told otherwise.
_PATTERN = "pattern patterns substring_pattern regexp"
_FILE = "path paths file files file_path filepath file_name filename relative_path absolute_path"
_FOLDER = "target_file dir dir_path directory folder target_directory target_directories"
_GLOB = "glob globs include include_pattern file_pattern glob_pattern paths_include_glob"
_EXCLUDE = "exclude exclude_dir exclude_pattern exclude_glob paths_exclude_glob"

# For each argument, its other names. Each table comes before the next, as each row does.
_OF_ONE_OPERATION = {
    "search_text": {
        "query": _PATTERN,
        "regex": "is_regex is_regexp use_regex fixed_strings literal",
        "ignore_case": "-i case_insensitive case_sensitive",
        "whole_words": "word whole_word word_regexp",
        "before": "-B before_context context_lines_before",
        "after": "-A after_context context_lines_after",
        "output": "output_mode",
        "language": "type file_type",
    },
    "search_files": {"query": "glob glob_pattern file_mask file_name filename"},
    "get_file_content": {
        "start_line": "start from_line line_start start_line_one_indexed",
        "end_line": "end to_line line_end end_line_one_indexed_inclusive",
        "match": "query text search",
    },
    "find_call_path": {"source": "from from_symbol start", "target": "to to_symbol end"},
    "find_similar_code": {"snippet": "code text"},
    "investigate": {"target": _LOOSE_SYMBOL},
    "diff_symbols": {"ref": "base since commit from", "head": "to", "hunks": "-p patch"},
    "what_changed": {"since": "base ref commit"},
    "analyze_change_impact": {"target": "base ref commit since"},
    # To some tools a `body` leaves the signature out, so it cannot stand for a whole definition.
    "replace_symbol_body": {"source": "new_source"},
    "insert_symbol": {"source": "new_source body code content"},
    "edit_within_symbol": {
        "find": "old_string old_str old_text",
        "replace": "new_string new_str new_text",
        "all": "replace_all",
    },
    "batch_rename": {"symbol": "old_name"},
}
_OF_EDITS = {"symbol": _SYMBOL}
_OF_THE_REST = {
    "symbol": _LOOSE_SYMBOL,
    "ids": _LOOSE_SYMBOL,
    "path": f"{_FILE} {_FOLDER}",
    "paths": _FILE,
    "limit": "max_results num_results top_k k -k head_limit max_matches",
    "offset": "skip",
    "budget": "max_tokens token_budget",
    "depth": "max_depth",
    "max_hops": "max_depth depth",
    "context_lines": "-C context",
    "language": "lang languages",
    "kind": "kinds symbol_kind symbol_type",
    "kinds": "kind",
    "line": "line_number",
}
# What else the main argument goes by, according to its own name.
_OF_THE_MAIN = {
    **dict.fromkeys(("query", "name", "target"), f"{_QUERY} {_LOOSE_SYMBOL}"),
    **dict.fromkeys(("question", "task", "symbol", "ids"), _QUERY),
    "focus": f"{_QUERY} {_LOOSE_SYMBOL} {_FILE} {_FOLDER}",
}


def _dotted(value: object) -> object:
    """Serena writes `Class/method`."""
    is_plain = isinstance(value, str) and "." not in value
    return str(value).strip("/").replace("/", ".") if is_plain else value


def _languages(value: object) -> list[str]:
    """Most of ripgrep's types are named for an extension."""
    names = list(map(str, _listed(split_names(value))))
    specs = (None if name in LANGUAGE_NAMES else spec_for(f"a.{name}") for name in names)
    return [spec.name if spec else name for name, spec in zip(names, specs, strict=True)]


_CONVERSIONS: dict[str, Callable[[object], object]] = {
    "name_path": _dotted,
    "name_path_pattern": _dotted,
    "type": _languages,
    "file_type": _languages,
    "output_mode": lambda value: "files" if value == "files_with_matches" else value,
    "case_sensitive": lambda value: not read_switch(value, "case_sensitive"),
    "fixed_strings": lambda value: not read_switch(value, "fixed_strings"),
    "literal": lambda value: not read_switch(value, "literal"),
}


def aliases_of(operation: Declared) -> dict[str, Alias]:
    fields, main = operation.request.model_fields, operation.main or ""
    tables = [_OF_ONE_OPERATION.get(operation.name, {})]
    if operation.group == "edit":
        tables.append(_OF_EDITS)
    else:
        tables += [_OF_THE_REST, {main: _OF_THE_MAIN.get(main, "")}]
    rows = [row for table in tables for row in table.items() if row[0] in fields]
    # Beside a symbol, other tools mean the file that holds it. A filter would hide its other uses.
    if main in ("symbol", "ids"):
        rows[:0] = [(_IN_FILE, _FILE), (_AT_LINE, "line line_number" * (not operation.writes))]
    if issubclass(operation.request, FileFiltering):
        rows.append(("glob" if "glob" in fields else "path", _GLOB))
        rows.append((_LEFT_OUT, _EXCLUDE))
    return {
        name: Alias(argument, _CONVERSIONS[name]) if name in _CONVERSIONS else Alias(argument)
        for argument, names in reversed(rows)
        for name in names.split()
        if name not in fields
    }


def under_real_names(operation: Declared, arguments: Mapping[str, object]) -> dict[str, object]:
    """A name that means nothing here is kept, for the request to refuse."""
    fields, aliases = operation.request.model_fields, aliases_of(operation)
    found: dict[str, object] = {}
    given_as: dict[str, str] = {}
    for given, value in arguments.items():
        name = given if given in aliases else to_snake(given.removeprefix("--"))
        if given in _IGNORED:
            continue
        if name not in fields and name not in aliases:
            found[given] = value
            continue
        if value is None or (value == "" and name in aliases and not operation.writes):
            continue
        if alias := aliases.get(name):
            name, value = alias.argument, alias.convert(value)
        value = _shaped(value, fields[name].annotation if name in fields else object)
        if name in found and _texts(found[name]) != _texts(value):
            both = " and ".join(repr(hints.argument(each)) for each in (given_as[name], given))
            raise invalid_argument(f"{both} are one argument, but their values differ.")
        found[name], given_as[name] = value, given
    if "regex" in fields and to_snake(given_as.get("query", "")) in _PATTERN.split():
        found.setdefault("regex", True)
    if operation.main in ("symbol", "ids"):
        _merge_place(operation, found)
    if _LEFT_OUT in aliases and (globs := found.pop(_LEFT_OUT, None)):
        name = "glob" if "glob" in fields else "path"
        found[name] = [*_listed(found.get(name) or []), *(f"!{each}" for each in _listed(globs))]
    return found


def _merge_place(operation: Declared, found: dict[str, object]) -> None:
    """Make one name of a symbol and the place where it is. An edit must still name its symbol."""
    main = str(operation.main)
    file, line = found.pop(_IN_FILE, None), None if operation.writes else found.pop(_AT_LINE, None)
    if line is not None and not file:
        raise invalid_argument("A line needs a file.", "Give the symbol as path:line.")
    # `name` is a real argument of some operations, but means nothing there without a symbol.
    if main not in found and line is None and "name" in found and not operation.writes:
        found[main] = found.pop("name")
    if file is None:
        return
    if len(files := _texts(file)) != 1 or not files[0]:
        raise invalid_argument("The symbol's file is empty, or is not one file.")
    place, annotation = files[0], operation.request.model_fields[main].annotation
    if main in found and line is not None:
        if "name" not in operation.request.model_fields or "name" in found:
            raise invalid_argument("Give a symbol's name or its line, not both.")
        found["name"] = found.pop(main)
    if main in found:
        names = (each.removeprefix(f"{place}::") for each in _texts(found[main]))
        found[main] = _shaped([f"{place}::{name}" for name in names], annotation)
    elif not operation.writes:
        found[main] = place if line is None else f"{place}:{_texts(line)[0]}"


def _shaped(value: object, annotation: object) -> object:
    """One value for a list, or a list of one for a value. A list's own type reads a string."""
    if get_origin(annotation) is list:
        return [value] if isinstance(value, int | float) else value
    return value[0] if isinstance(value, list) and len(value) == 1 else value


def _listed(value: object) -> list[object]:
    return decoded if isinstance(decoded := decode_list(value), list) else [value]


def _texts(value: object) -> list[str]:
    return [str(each).lower() if isinstance(each, bool) else str(each) for each in _listed(value)]
