"""What there is to run: the commands that most work needs, and the rest by group."""

import textwrap
from collections.abc import Iterable, Iterator, Mapping

from symscout.cli.arguments import Options
from symscout.cli.session import Session
from symscout.cli.spelling import flag_of
from symscout.operations.framework.choosing import advice_on
from symscout.operations.framework.registry import GROUPS, all_operations, catalogue
from symscout.operations.framework.text import Line, columns, faint, strong

_WIDTH = 80
_SETUP = "setup"
TOPICS = ("all", *GROUPS, _SETUP)

# Each command's purpose, and the arguments of its example.
ESSENTIALS = {
    "search": ("Find code by what it does, or by name", '"where are failed requests retried"'),
    "grep": ("Find exact text or a pattern, with its symbol", "-i retry-after src/"),
    "ask": ("Answer a question with the deciding lines", '"how does a request reach the cache"'),
    "outline": ("List a file's symbols", "src/client.py"),
    "definition": ("Show a symbol's source", "Client.send"),
    "references": ("List a symbol's uses, without namesakes", "Client.send"),
    "impact": ("Show what a change reaches, and which tests to run", "Client.send"),
    "repo-map": ("Show the most important files and symbols", "src/"),
}


def list_operations(session: Session, options: Options) -> int:
    """List the operations; with --json, their schemas too."""
    lines = columns([(o.name, o.command, o.description) for o in all_operations()])
    rows = catalogue() if options.json else []
    return session.reply(options, "operations", {"operations": rows}, lines)


def first_screen() -> Iterator[Line]:
    """It fits a terminal of 80 by 24, with a line to spare for the prompt."""
    yield "Search and read the code repository that you are in. It is indexed at first use."
    yield ""
    for command, (purpose, example) in ESSENTIALS.items():
        yield ["  ", strong(f"{command:12}"), purpose]
        yield [faint(f"{'':16}symscout {command} {example}")]
    yield ""
    yield "symscout help COMMAND   Its flags"
    yield "symscout help all       Every command; `install-agent` sets up a coding agent"
    yield from _wrapped("symscout help GROUP     ", ", ".join(TOPICS[1:]))


def listing(topic: str, setup_commands: Mapping[str, str]) -> Iterator[Line]:
    """The commands of one group, or of all, with advice on those that overlap."""
    for group in TOPICS[1:] if topic == "all" else [topic]:
        rows = dict(setup_commands.items() if group == _SETUP else _commands_in(group))
        width = max(map(len, rows))
        yield [strong(group.capitalize())]
        for name, text in rows.items():
            yield from _wrapped(f"  {name:{width}}  ", text)
        for advice in advice_on(o.name for o in all_operations() if o.group == group):
            yield from textwrap.wrap(advice, _WIDTH, break_on_hyphens=False)
        yield ""
    yield "`symscout help COMMAND` lists a command's flags."


def _commands_in(group: str) -> Iterator[tuple[str, str]]:
    for each in all_operations():
        if each.group == group:
            yield each.command, each.description
            for name, preset in each.shorthands.items():
                flags = " ".join(f"{flag_of(key)} {value}" for key, value in preset.items())
                yield name, f"Short for `{each.command} {flags}`."


def _wrapped(label: str, text: str) -> Iterable[str]:
    return textwrap.wrap(text, _WIDTH, initial_indent=label, subsequent_indent=" " * len(label))
