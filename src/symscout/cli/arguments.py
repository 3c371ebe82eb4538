"""Command-line parsers, derived from the operations' request types."""

import argparse
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from enum import Enum
from typing import Any, Literal, NoReturn, get_args, get_origin

from pydantic.alias_generators import to_snake
from pydantic.fields import FieldInfo

from symscout.cli.spelling import flag_of
from symscout.core.deadline import read_seconds
from symscout.core.errors import SymscoutError, invalid_argument, nearest_few, suggestion
from symscout.core.validation import split_names
from symscout.operations.framework.aliases import aliases_of
from symscout.operations.framework.choosing import advice_on
from symscout.operations.framework.registry import Operation


@dataclass(frozen=True)
class Options:
    """The flags that every command takes."""

    repo: str | None
    json: bool
    timeout: float | None
    no_start: bool
    settings: dict[str, object]


# The flags that every command takes: the name of each one's value, if it has one, and its help.
COMMON_FLAGS = {
    "--repo": ("DIR", "The repository; by default the enclosing git work tree."),
    "--json": (None, "Print the reply as a JSON envelope."),
    "--timeout": ("SECONDS", "Give up after this long."),
    "--port": ("PORT", "Port of the daemon."),
    "--no-start": (None, "Fail if no daemon is running."),
    "--no-daemon": (None, "Work in this process."),
}


def split_command(words: list[str]) -> tuple[str, list[str]]:
    """The command's name, which common flags may precede, and the other words."""
    position = 0
    while position < len(words):
        flag, has_value, _ = words[position].partition("=")
        if flag not in COMMON_FLAGS:
            return words[position], words[:position] + words[position + 1 :]
        position += 2 if COMMON_FLAGS[flag][0] and not has_value else 1
    return "help", words


def split_at_dashes(words: Sequence[str]) -> tuple[Sequence[str], Sequence[str]]:
    """The words that may be flags, and those after `--`, which never are."""
    cut = words.index("--") if "--" in words else len(words)
    return words[:cut], words[cut + 1 :]


class HelpWanted(BaseException):
    """Raised by `--help`. Completion learns each command's flags from it too."""

    def __init__(self, parser: "Parser") -> None:
        self.parser = parser


class Parser(argparse.ArgumentParser):
    def __init__(self, command: str, description: str, verbs: Iterable[str] = ()) -> None:
        super().__init__(f"symscout {command}", description=description, allow_abbrev=False)
        # For completion: what its first argument may be, and the values of some of its flags.
        self.verbs = list(verbs)
        # The operations on which its help gives advice.
        self.advises_on: list[str] = []
        self.choices: dict[str, Iterable[str]] = {}
        group = self.add_argument_group("for every command")
        for flag, (value, text) in COMMON_FLAGS.items():
            if value:
                group.add_argument(flag, metavar=value, help=text)
            else:
                group.add_argument(flag, action="store_true", help=text)

    @property
    def flags(self) -> dict[str, argparse.Action]:
        return self._option_string_actions

    def print_help(self, file: object = None) -> NoReturn:
        # Advice names other operations, which only help should have to import.
        self.description = " ".join([self.description or "", *advice_on(self.advises_on)])
        raise HelpWanted(self)

    def error(self, message: str) -> NoReturn:
        raise invalid_argument(f"{message[0].upper()}{message[1:]}.", f"See `{self.prog} --help`.")

    def read(self, words: Sequence[str]) -> tuple[Options, dict[str, Any], list[str]]:
        """The common options, the command's own flags, and its positional words."""
        mixed, literal = split_at_dashes(words)
        namespace, rest = self.parse_known_args(mixed)
        for word in rest:
            if word.startswith("-") and word.lstrip("-")[:1].isalpha() and " " not in word:
                raise self._unknown_flag(word.partition("=")[0])
        flags = vars(namespace)
        # Usually an unset shell variable, which must not come to mean the current folder.
        if flags["repo"] == "":
            self.error("--repo is empty")
        settings = {} if (port := flags.pop("port")) is None else {"port": port}
        if flags.pop("no_daemon"):
            settings["daemon"] = False
        common = {name: flags.pop(name) for name in ("repo", "json", "no_start")}
        timeout = read_seconds(flags.pop("timeout"), "--timeout")
        options = Options(**common, timeout=timeout, settings=settings)
        return options, flags, [*rest, *literal]

    def read_flags(self, words: Sequence[str]) -> tuple[Options, dict[str, Any]]:
        """As `read`, for a command that takes no positional words."""
        options, flags, positional = self.read(words)
        if positional:
            self.error(f"unexpected argument {positional[0]!r}")
        return options, flags

    def _unknown_flag(self, flag: str) -> SymscoutError:
        shown = (known for known, action in self.flags.items() if action.help != argparse.SUPPRESS)
        names = [known[2:] for known in shown if known.startswith("--")]
        near = map(flag_of, nearest_few(flag.lstrip("-"), names))
        advice = suggestion(near).replace("'", "") or f"See `{self.prog} --help`."
        return invalid_argument(
            f"Unknown flag {flag!r:.100}.",
            f"{advice} Text that starts with a dash goes after `--`.",
        )


def choices_of(annotation: object) -> list[str]:
    if get_origin(annotation) is Literal:
        return list(get_args(annotation))
    if isinstance(annotation, type) and issubclass(annotation, Enum):
        return [member.value for member in annotation]
    return [choice for inner in get_args(annotation) for choice in choices_of(inner)]


def help_of(field: FieldInfo) -> str:
    parts = [field.description or ""]
    if choices := choices_of(field.annotation):
        parts.append(f"From: {', '.join(choices)}.")
    if field.default and not field.is_required():
        parts.append(f"Default: {field.default}.")
    return " ".join(parts)


def usage_of(operation: Operation) -> str:
    words = ["symscout", operation.command]
    for name in filter(None, (operation.main, operation.second)):
        field = operation.request.model_fields[name]
        word = name.upper() + "..." * _is_list(field)
        words.append(word if field.is_required() else f"[{word}]")
    return " ".join([*words, "[flags]"])


def own_fields(operation: Operation) -> dict[str, FieldInfo]:
    """An operation's arguments: its own first, then those that many operations share."""
    fields = operation.request.model_fields
    order = [name for base in operation.request.__mro__ for name in _declared_in(base)]
    return {name: fields[name] for name in order if name in fields}


def _declared_in(base: type) -> list[str]:
    return list(getattr(base, "__annotations__", ()))


def _is_list(field: FieldInfo) -> bool:
    return any(get_origin(each) is list for each in (field.annotation, *get_args(field.annotation)))


def _reading(field: FieldInfo) -> dict[str, Any]:
    """The argparse options for a field's flag."""
    if field.annotation is bool:
        return {"action": argparse.BooleanOptionalAction if field.default else "store_true"}
    if bool in get_args(field.annotation):
        return {"nargs": "?", "const": True}
    return {"action": "append" if _is_list(field) else "store"}


def parser_for(operation: Operation, verbs: Iterable[str] = ()) -> Parser:
    parser = Parser(operation.command, operation.description, verbs)
    parser.usage = usage_of(operation)
    parser.advises_on = [operation.name]
    for name, field in own_fields(operation).items():
        text = help_of(field).replace("%", "%%") + " `-` reads it from standard input." * (
            name == operation.piped
        )
        parser.add_argument(flag_of(name), default=argparse.SUPPRESS, help=text, **_reading(field))
        parser.choices[flag_of(name)] = choices_of(field.annotation)
    return parser


def named_arguments(
    parser: Parser, operation: Operation, words: Sequence[str]
) -> tuple[Options, dict[str, Any], list[str]]:
    """As `Parser.read`. Values stay strings, for the request type to convert and check."""
    _add_other_spellings(parser, operation, words)
    options, arguments, positional = parser.read(words)
    for name, values in arguments.items():
        field = _field_meant(operation, name)
        if field and any(getattr(item, "func", None) is split_names for item in field.metadata):
            arguments[name] = [part for value in values for part in split_names(value)]
    return options, arguments, positional


def read_arguments(
    operation: Operation, words: Sequence[str], verbs: Iterable[str] = ()
) -> tuple[Options, dict[str, Any]]:
    parser, fields = parser_for(operation, verbs), operation.request.model_fields
    options, arguments, positional = named_arguments(parser, operation, words)
    has_main = operation.main in arguments
    if (second := operation.second) and second not in arguments and len(positional) + has_main > 1:
        arguments[second] = positional.pop()
    if positional:
        main = operation.main
        if main is None:
            parser.error(f"unexpected argument {positional[0]!r}")
        if _is_list(fields[main]):
            arguments[main] = positional + arguments.get(main, [])
        elif main in arguments:
            parser.error(f"{main} is given both by position and as {flag_of(main)}")
        else:
            arguments[main] = " ".join(positional)
    return options, arguments


def _add_other_spellings(parser: Parser, operation: Operation, words: Sequence[str]) -> None:
    """Add a hidden flag for each word that is an alias, or a flag in camel case or snake case."""
    fields, aliases = operation.request.model_fields, aliases_of(operation)
    for flag in dict.fromkeys(word.partition("=")[0] for word in split_at_dashes(words)[0]):
        given = flag.removeprefix("--")
        name = given if given in aliases else to_snake(given)
        if flag[:1] != "-" or flag in parser.flags or name not in fields | aliases:
            continue
        field = _field_meant(operation, name)
        # Only under its own flag is a `-` read from standard input, and not written as it is.
        if operation.piped and field is fields[operation.piped]:
            continue
        is_switch = field and bool in (field.annotation, *get_args(field.annotation))
        parser.add_argument(
            flag,
            dest=given,
            action="store_true" if is_switch else "append",
            default=argparse.SUPPRESS,
            help=argparse.SUPPRESS,
        )


def _field_meant(operation: Operation, name: str) -> FieldInfo | None:
    aliases = aliases_of(operation)
    alias = aliases.get(name) or aliases.get(to_snake(name))
    return operation.request.model_fields.get(alias.argument if alias else to_snake(name))
