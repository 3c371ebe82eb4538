"""Run one command in this process."""

import sys
from collections.abc import Callable, Iterator
from contextlib import closing, contextmanager

from symscout.cli import batch, output
from symscout.cli.arguments import (
    Options,
    Parser,
    flag_of,
    read_arguments,
    split_at_dashes,
    split_command,
)
from symscout.core.errors import ErrorCode, SymscoutError, invalid_argument, unknown_name
from symscout.core.settings import load_settings
from symscout.operations.dispatch import as_failure, dispatch, error_envelope
from symscout.operations.registry import Operation, all_operations
from symscout.operations.text import Line, columns, strong
from symscout.workspace.location import find_root
from symscout.workspace.workspace import Workspace


def run(words: list[str]) -> int:
    """Run a command line, report any failure in the form asked for, and give the exit status."""
    output.use_utf8()
    name, rest = split_command(words)
    operation = next(
        (o for o in all_operations() if name in (o.command, o.name, *o.shorthands)), None
    )
    try:
        return _run_operation(operation, name, rest) if operation else _run_other(name, rest)
    except BrokenPipeError:
        raise
    except Exception as error:
        failure = as_failure(error)
        if name == "batch" or "--json" in split_at_dashes(rest)[0]:
            output.print_json(error_envelope(operation.command if operation else name, failure))
        else:
            output.print_error(failure)
        return failure.code.exit_status


def _run_other(name: str, words: list[str]) -> int:
    if name in ("help", "--help", "-h"):
        topic, _ = split_command(words)
        if topic not in ("help", "--help", "-h"):
            return run([topic, "--help"])
        output.print_lines(_overview())
        return 0
    if name.startswith("-"):
        raise invalid_argument(
            f"Expected a command before {name!r:.100}.", "See `symscout --help`."
        )
    if name not in COMMANDS:
        known = [command for o in all_operations() for command in (o.command, *o.shorthands)]
        raise unknown_name("command", name, [*COMMANDS, *known])
    parser = Parser(name, COMMANDS[name].__doc__ or "")
    options, _, positional = parser.read(words)
    if positional:
        parser.error(f"unexpected argument {positional[0]!r}")
    return COMMANDS[name](options)


def _run_operation(operation: Operation, name: str, words: list[str]) -> int:
    options, arguments = read_arguments(operation, words)
    defaults = {} if options.json else operation.text_defaults
    request = operation.request(**{**defaults, **operation.shorthands.get(name, {}), **arguments})
    with _opened(options, watch=False) as workspace:
        reply = dispatch(workspace, request, options.timeout)
        if options.json:
            output.print_json(reply.envelope())
        else:
            output.print_lines(reply.result.lines())
            output.print_warnings(reply.result.warnings)
    return ErrorCode.NOT_FOUND.exit_status if reply.result.found_nothing else 0


@contextmanager
def _opened(options: Options, *, watch: bool) -> Iterator[Workspace]:
    root = find_root(options.repo)
    settings = load_settings(root, options.settings)
    if options.no_start and settings.daemon:
        raise SymscoutError(
            ErrorCode.DAEMON_UNAVAILABLE,
            "No daemon is running.",
            "Leave out --no-start to work in this process.",
        )
    with (
        closing(output.ProgressBar()) as bar,
        closing(Workspace(root, settings, watch=watch, progress=bar)) as workspace,
    ):
        yield workspace


def _batch(options: Options) -> int:
    """Answer one JSON request a line from stdin, keeping the index warm."""
    with _opened(options, watch=True) as workspace:
        for envelope in batch.answers(workspace, sys.stdin.buffer, options.timeout):
            output.print_json(envelope)
    return 0


def _list_operations(options: Options) -> int:
    """List the operations; with --json, their schemas too."""
    if not options.json:
        output.print_lines(columns([(o.name, o.command, o.description) for o in all_operations()]))
        return 0
    rows = [
        {
            "name": operation.name,
            "command": operation.command,
            "group": operation.group,
            "description": operation.description,
            "schema": operation.request.model_json_schema(),
        }
        for operation in all_operations()
    ]
    result = {"operations": rows}
    output.print_json({"ok": True, "command": "operations", "warnings": [], "result": result})
    return 0


# The commands that are not operations.
COMMANDS: dict[str, Callable[[Options], int]] = {"batch": _batch, "operations": _list_operations}


def _overview() -> Iterator[Line]:
    yield 'Search and read a code repository: symscout search "where are failed requests retried"'
    rows = []
    for o in all_operations():
        rows.append((o.group, o.command, o.description))
        for name, preset in o.shorthands.items():
            flags = " ".join(f"{flag_of(argument)} {value}" for argument, value in preset.items())
            rows.append((o.group, name, f"Short for `{o.command} {flags}`."))
    rows += [("other", name, command.__doc__ or "") for name, command in COMMANDS.items()]
    width = max(len(command) for _, command, _ in rows)
    for group in dict.fromkeys(group for group, *_ in rows):
        yield ""
        yield [strong(group.capitalize())]
        yield from (f"  {name:{width}}  {text}" for of, name, text in rows if of == group)
    yield ""
    yield "`symscout COMMAND --help` lists a command's flags."
