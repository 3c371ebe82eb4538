"""How hints name operations and arguments on the command line."""

import shlex
from collections.abc import Mapping
from dataclasses import dataclass

from symscout.core.hints import Spelling
from symscout.operations.framework.registry import Operation, find_operation


def flag_of(name: str) -> str:
    return f"--{name.replace('_', '-')}"


@dataclass(frozen=True)
class CommandLineSpelling(Spelling):
    catalogue = "`symscout help` shows the main ones, and `symscout help all` the rest."
    running: Operation | None = None

    def call(self, operation: str, arguments: Mapping[str, object]) -> str:
        """The shortest command line that makes the call."""
        found = find_operation(operation)
        command, rest = found.command, dict(arguments)
        for shorthand, preset in found.shorthands.items():
            if all(arguments.get(name) == value for name, value in preset.items()):
                command, rest = shorthand, {k: v for k, v in rest.items() if k not in preset}
        words = [command]
        for name in filter(None, (found.main, found.second)):
            value = rest.get(name)
            if not isinstance(value, str | list) or any(w[:1] == "-" for w in _words(value)):
                break
            # It would take a later word for a path, if there were such a file.
            if command == "grep" and len(_words(value)) > 1:
                break
            words += _words(rest.pop(name))
        for name, value in rest.items():
            words += _flags(found, name, value)
        return shlex.join(words)

    def argument(self, name: str) -> str:
        is_positional = self.running and name in (self.running.main, self.running.second)
        return name.upper() if is_positional else flag_of(name)


def _words(value: object) -> list[str]:
    return list(map(str, value if isinstance(value, list) else [value]))


def _flags(operation: Operation, name: str, value: object) -> list[str]:
    flag = flag_of(name)
    if isinstance(value, bool):
        is_default = value == operation.request.model_fields[name].default
        return [] if is_default else [flag if value else flag_of(f"no_{name}")]
    pairs = ([f"{flag}={word}"] if word[:1] == "-" else [flag, word] for word in _words(value))
    return [word for pair in pairs for word in pair]
