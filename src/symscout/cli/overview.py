"""What there is to run."""

from collections.abc import Iterator, Mapping

from symscout.cli.arguments import Options
from symscout.cli.session import Session
from symscout.cli.spelling import flag_of
from symscout.operations.framework.registry import all_operations, catalogue
from symscout.operations.framework.text import Line, columns, strong


def list_operations(session: Session, options: Options) -> int:
    """List the operations; with --json, their schemas too."""
    lines = columns([(o.name, o.command, o.description) for o in all_operations()])
    rows = catalogue() if options.json else []
    return session.reply(options, "operations", {"operations": rows}, lines)


def overview(other_commands: Mapping[str, str]) -> Iterator[Line]:
    yield 'Search and read a code repository: symscout search "where are failed requests retried"'
    rows = []
    for o in all_operations():
        rows.append((o.group, o.command, o.description))
        for name, preset in o.shorthands.items():
            flags = " ".join(f"{flag_of(argument)} {value}" for argument, value in preset.items())
            rows.append((o.group, name, f"Short for `{o.command} {flags}`."))
    rows += [("other", name, text) for name, text in other_commands.items()]
    width = max(len(command) for _, command, _ in rows)
    for group in dict.fromkeys(group for group, *_ in rows):
        yield ""
        yield [strong(group.capitalize())]
        yield from (f"  {name:{width}}  {text}" for of, name, text in rows if of == group)
    yield ""
    yield "`symscout COMMAND --help` lists a command's flags."
