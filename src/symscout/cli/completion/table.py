"""What may be typed at each point of a command line."""

import argparse
from collections.abc import Callable, Iterator, Mapping
from typing import Literal, NamedTuple

from symscout.cli.arguments import COMMON_FLAGS, Parser
from symscout.operations.text import clipped, first_sentence

# The parser that reads the words after these.
ParserOf = Callable[[list[str]], Parser]

_OF_EVERY_COMMAND = {*COMMON_FLAGS, "--help", "-h"}
_LONGEST_DESCRIPTION = 80


class Row(NamedTuple):
    """The key is a command; or that and `-`, for its flags; or that and a flag with a value.

    What every command has is under `-` or the flag alone.
    """

    key: str
    kind: Literal["words", "files", "folders"]
    # With their descriptions.
    words: Mapping[str, str] = {}


def rows(commands: list[str], parser_of: ParserOf) -> Iterator[Row]:
    parsers = {name: parser_of([name]) for name in commands}
    described = {name: _brief(parser.description) for name, parser in parsers.items()}
    yield Row("symscout", "words", described | {"help": "List the commands"})
    yield Row("symscout help", "words", described)
    yield from _flag_rows("", Parser("", ""))
    for name, parser in parsers.items():
        inner = {verb: parser_of([name, verb]) for verb in parser.verbs}
        # A verb with no parser of its own has no description either.
        verbs = {v: _brief(p.description) * (p.prog != parser.prog) for v, p in inner.items()}
        yield Row(f"symscout {name}", "words" if verbs else "files", verbs)
        yield from _flag_rows(f"symscout {name} ", parser)
        for verb, its_parser in inner.items():
            yield Row(f"symscout {name} {verb}", "files")
            yield from _flag_rows(f"symscout {name} {verb} ", its_parser)


def _flag_rows(prefix: str, parser: Parser) -> Iterator[Row]:
    flags = {
        flag: action
        for flag, action in parser.flags.items()
        if not (prefix and flag in _OF_EVERY_COMMAND) and action.help != argparse.SUPPRESS
    }
    if flags:
        yield Row(f"{prefix}-", "words", {flag: _brief(a.help) for flag, a in flags.items()})
    for flag, action in flags.items():
        if action.nargs in (0, argparse.OPTIONAL):
            continue
        if choices := parser.choices.get(flag) or action.choices:
            yield Row(prefix + flag, "words", dict.fromkeys(choices, ""))
        elif action.metavar == "DIR":
            yield Row(prefix + flag, "folders")
        else:
            yield Row(prefix + flag, "files" if "path" in flag or "file" in flag else "words")


def _brief(text: str | None) -> str:
    sentence = first_sentence((text or "").replace("%%", "%")).removesuffix(".")
    return clipped(sentence, _LONGEST_DESCRIPTION)
