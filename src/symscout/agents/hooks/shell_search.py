"""The `grep` or `rg` in a shell command. The command is only read, never run."""

import os
import re
import shlex
from collections.abc import Iterator
from itertools import groupby
from typing import NamedTuple

from symscout.system.paths import with_plain_drive

_GREP = "efmABCdD"
# Each program's short options that take a value.
_SHORT_OPTIONS = {"grep": _GREP, "egrep": _GREP, "fgrep": _GREP, "rg": "efmABCdgtTjMrE"}
# The usual long ones. Another's value is taken for an operand, which at worst loses the context.
_LONG_OPTIONS = frozenset(
    {
        *("--regexp", "--file", "--include", "--exclude", "--exclude-dir", "--max-count"),
        *("--context", "--after-context", "--before-context", "--glob", "--iglob", "--type"),
        *("--type-not", "--max-depth", "--max-columns", "--sort"),
    }
)
_SEPARATORS = ("&&", "||", ";", "|")
_REDIRECTED_ERRORS = re.compile(r" 2>(?:&1| ?/dev/null)")
_LONGEST_COMMAND = 2000


class ShellSearch(NamedTuple):
    # Where a `cd` before it leads; empty if there is none.
    folder: str
    pattern: str
    # Its first operand. A search of one file prints no file name.
    path: str


def read_search(command: str) -> ShellSearch | None:
    """The first search in a command, unless that only filters another program's output."""
    if len(command) > _LONGEST_COMMAND:
        return None
    lexer = shlex.shlex(_REDIRECTED_ERRORS.sub("", command), posix=True, punctuation_chars=True)
    lexer.whitespace_split = True
    try:
        groups = [list(words) for _, words in groupby(lexer, _SEPARATORS.__contains__)]
    except ValueError:
        return None
    folder = ""
    for before, words in zip([[], *groups], groups, strict=False):
        match words:
            case ["cd", target]:
                folder = os.path.join(folder, with_plain_drive(os.path.expanduser(target)))
            case ["git", "grep" as program, *rest] | [program, *rest]:
                if program in _SHORT_OPTIONS and before != ["|"]:
                    return ShellSearch(folder, *_operands(iter(rest), _SHORT_OPTIONS[program]))
    return None


def _operands(words: Iterator[str], short_options: str) -> tuple[str, str]:
    """The first pattern and the first path."""
    patterns: list[str] = []
    operands: list[str] = []
    for word in words:
        if word == "--":
            operands += words
        elif word.startswith("-"):
            option, value = _option(word, words, short_options)
            patterns += [value] * (option in ("e", "--regexp"))
        else:
            operands.append(word)
    pattern, path, *_ = *patterns[:1], *operands, "", ""
    return pattern, path


def _option(word: str, rest: Iterator[str], short_options: str) -> tuple[str, str]:
    """The option in a word that takes a value, and that value, which may be the next word."""
    if word.startswith("--"):
        name, _, value = word.partition("=")
        return name, next(rest, "") if word in _LONG_OPTIONS else value
    for place, letter in enumerate(word):
        if letter in short_options:
            return letter, word[place + 1 :] or next(rest, "")
    return "", ""
