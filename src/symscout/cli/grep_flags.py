"""Read the command line of `symscout grep` as grep and ripgrep read theirs."""

import argparse
import os
from collections.abc import Iterator, Sequence
from typing import Any

from symscout.cli.arguments import Options, Parser, named_arguments, parser_for, split_at_dashes
from symscout.cli.session import Session
from symscout.languages.registry import spec_for
from symscout.operations.framework.aliases import under_real_names
from symscout.operations.framework.base import MOST_ROWS
from symscout.operations.framework.published_dispatch import published_root
from symscout.operations.framework.registry import Operation

# Each flag's spellings, the argument or alias that it gives, and its help.
_WITH_VALUES = (
    (("-e", "--regexp"), "pattern", "PATTERN", "A regex; repeat it to match any of several."),
    (("-g",), "glob", "GLOB", "As --glob."),
    (("-t",), "type", "TYPE", "Only this language, by its name or an extension."),
    (("-A",), "after_context", "N", "As --after."),
    (("-B",), "before_context", "N", "As --before."),
    (("-C",), "context", "N", "As --context-lines."),
)
_SWITCHES = (
    (("-i",), "case_insensitive", True, "As --ignore-case."),
    (("-w",), "word_regexp", True, "As --whole-words."),
    (("-F", "--fixed-strings"), "fixed_strings", True, "Literal text, whatever it looks like."),
    (("-E", "-P", "--extended-regexp"), "is_regex", True, "A regex, whatever it looks like."),
    (("-l", "--files-with-matches"), "output_mode", "files", "List only the files."),
    (("-c", "--count"), "output_mode", "count", "Count the matching lines of each file."),
)
# These ask for what is always done.
_IGNORED = ("-n", "-r", "-R", "-H", "-I", "--line-number", "--recursive", "--heading")


def read_arguments(
    operation: Operation, words: Sequence[str], session: Session
) -> tuple[Options, dict[str, Any]]:
    parser = parser_for(operation)
    parser.usage = "symscout grep TEXT [PATH...] [flags]"
    _add_flags(parser)
    options, arguments, positional = named_arguments(parser, operation, [*_joined(words)])
    arguments.pop("ignored")
    terms: list[str] = []
    paths = positional
    if "pattern" not in arguments:
        has_regex = str(arguments.get("regex", "")).lower() not in ("", "true", "false")
        # Unless a flag gives the text, the first word does.
        first = 0 if has_regex or "query" in arguments else 1
        folders = _folders(session, options)
        paths = [word for word in positional[first:] if _is_path(word, folders)]
        terms = positional[:first] + [word for word in positional[first:] if word not in paths]
    if terms:
        arguments["query"] = terms + arguments.get("query", [])
    if paths:
        arguments["path"] = paths + arguments.get("path", [])
    arguments = under_real_names(operation, arguments)
    # A list of files usually goes to another program, which cannot turn a page.
    if arguments.get("output") in ("files", "count"):
        arguments.setdefault("limit", MOST_ROWS)
    return options, arguments


def _add_flags(parser: Parser) -> None:
    group = parser.add_argument_group("as in grep and ripgrep")
    unset = argparse.SUPPRESS
    for flags, name, value, text in _WITH_VALUES:
        group.add_argument(
            *flags, dest=name, metavar=value, action="append", default=unset, help=text
        )
    for switches, name, const, text in _SWITCHES:
        group.add_argument(
            *switches, dest=name, action="store_const", const=const, default=unset, help=text
        )
    group.add_argument(*_IGNORED, dest="ignored", action="store_true", help=argparse.SUPPRESS)


def _joined(words: Sequence[str]) -> Iterator[str]:
    """The word after `-e` is a pattern even if it starts with a dash, which argparse refuses."""
    mixed, literal = split_at_dashes(words)
    remaining = iter(mixed)
    for word in remaining:
        pattern = next(remaining, None) if word in ("-e", "--regexp") else None
        yield word if pattern is None else f"--regexp={pattern}"
    yield from ("--", *literal)


def _folders(session: Session, options: Options) -> tuple[str, ...]:
    """Those that a path may start from."""
    if not (published := session.published(options)):
        return session.folder, str(session.root(options))
    root = published_root(scope := session.scope(options), published)
    scope.cleanup.close()
    return (str(root),)


def _is_path(word: str, folders: Sequence[str]) -> bool:
    """One that only looks like a path counts too, so that a typo in it is reported."""
    exists = word and any(os.path.lexists(os.path.join(folder, word)) for folder in folders)
    return bool(exists or (" " not in word and ("/" in word or "*." in word or spec_for(word))))
