"""Command-line parsers, derived from the operations' request types."""

import argparse
import math
from collections.abc import Sequence
from dataclasses import dataclass
from enum import Enum
from typing import Any, Literal, NoReturn, get_args, get_origin

from pydantic.fields import FieldInfo

from symscout.core.errors import invalid_argument, unknown_name
from symscout.core.validation import split_names
from symscout.operations.registry import Operation


@dataclass(frozen=True)
class Options:
    """The flags that every command takes."""

    repo: str | None
    json: bool
    timeout: float | None
    no_start: bool
    settings: dict[str, object]


class Parser(argparse.ArgumentParser):
    def __init__(self, command: str, description: str) -> None:
        super().__init__(f"symscout {command}", description=description, allow_abbrev=False)
        add = self.add_argument_group("for every command").add_argument
        add("--repo", metavar="DIR", help="The repository; by default the enclosing git work tree.")
        add("--json", action="store_true", help="Print the reply as a JSON envelope.")
        add("--timeout", type=_seconds, metavar="SECONDS", help="Give up after this long.")
        add("--port", help="Port of the daemon.")
        add("--no-start", action="store_true", help="Fail if no daemon is running.")
        add("--no-daemon", action="store_true", help="Work in this process.")

    def error(self, message: str) -> NoReturn:
        raise invalid_argument(f"{message[0].upper()}{message[1:]}.", f"See `{self.prog} --help`.")

    def read(self, words: Sequence[str]) -> tuple[Options, dict[str, Any], list[str]]:
        """The common options, the command's own flags, and its positional words."""
        cut = words.index("--") if "--" in words else len(words)
        namespace, rest = self.parse_known_args(words[:cut])
        for word in rest:
            if word.startswith("-") and word.lstrip("-")[:1].isalpha() and " " not in word:
                raise unknown_name("flag", word.partition("=")[0], self._option_string_actions)
        flags = vars(namespace)
        settings = {} if (port := flags.pop("port")) is None else {"port": port}
        if flags.pop("no_daemon"):
            settings["daemon"] = False
        common = {name: flags.pop(name) for name in ("repo", "json", "timeout", "no_start")}
        options = Options(**common, settings=settings)
        return options, flags, [*rest, *words[cut + 1 :]]


def _seconds(text: str) -> float:
    try:
        if 0 < (seconds := float(text)) < math.inf:
            return seconds
    except ValueError:
        pass
    raise argparse.ArgumentTypeError(f"{text!r} is not a positive number of seconds")


def flag_of(name: str) -> str:
    return f"--{name.replace('_', '-')}"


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
    main = ""
    if operation.main:
        field = operation.request.model_fields[operation.main]
        main = operation.main.upper() + "..." * _is_list(field)
        main = f" {main}" if field.is_required() else f" [{main}]"
    return f"symscout {operation.command}{main} [flags]"


def own_fields(operation: Operation) -> dict[str, FieldInfo]:
    """Its arguments, the particular ones before those that many operations share."""
    fields = operation.request.model_fields
    order = [name for base in operation.request.__mro__ for name in _declared_in(base)]
    return {name: fields[name] for name in order if name in fields}


def _declared_in(base: type) -> list[str]:
    return list(getattr(base, "__annotations__", ()))


def _is_list(field: FieldInfo) -> bool:
    return get_origin(field.annotation) is list


def read_arguments(operation: Operation, words: Sequence[str]) -> tuple[Options, dict[str, Any]]:
    """Values stay strings: the request type converts and checks them, as for any front end."""
    parser = Parser(operation.command, operation.description)
    parser.usage = usage_of(operation)
    fields = own_fields(operation)
    for name, field in fields.items():
        action: Any = "append" if _is_list(field) else "store"
        if field.annotation is bool:
            action = argparse.BooleanOptionalAction if field.default else "store_true"
        text = help_of(field).replace("%", "%%")
        parser.add_argument(flag_of(name), action=action, default=argparse.SUPPRESS, help=text)

    options, arguments, positional = parser.read(words)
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
    for name, values in arguments.items():
        if any(getattr(item, "func", None) is split_names for item in fields[name].metadata):
            arguments[name] = [part for value in values for part in split_names(value)]
    return options, arguments
