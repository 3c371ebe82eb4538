"""An argument given as `-` comes from standard input. The daemon then gets it as a flag's value."""

import sys

from symscout.cli.spelling import flag_of
from symscout.core.errors import invalid_argument
from symscout.operations.framework.registry import Operation


def find_dash(words: list[str], operation: Operation) -> slice | None:
    """The words that ask for standard input."""
    flag = flag_of(operation.piped or "")
    for at, word in enumerate(words):
        if words[at : at + 2] == [flag, "-"]:
            return slice(at, at + 2)
        if word == f"{flag}=-" or (word == "-" and operation.piped == operation.main):
            return slice(at, at + 1)
    return None


def with_input(words: list[str], dash: slice, name: str) -> list[str]:
    try:
        text = sys.stdin.buffer.read().decode("utf-8-sig")
    except UnicodeDecodeError as error:
        raise invalid_argument(f"Standard input is not UTF-8, at byte {error.start}.") from None
    # The line feed keeps an input of `-` from being taken for another request for stdin.
    return [f"{flag_of(name)}={text}\n", *words[: dash.start], *words[dash.stop :]]
