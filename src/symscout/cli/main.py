"""The `symscout` command."""

import os
import sys
from collections.abc import Callable, Iterator, Sequence
from contextlib import closing, contextmanager

from symscout import __version__
from symscout.cli import batch, output
from symscout.cli.arguments import Options, Parser, read_arguments
from symscout.core.errors import ErrorCode, SymscoutError, unknown_name
from symscout.core.settings import load_settings
from symscout.operations.dispatch import as_failure, dispatch, error_envelope
from symscout.operations.registry import Operation, all_operations
from symscout.operations.text import Line, columns, strong
from symscout.workspace.location import find_root
from symscout.workspace.workspace import Workspace

_INTERRUPTED, _PIPE_CLOSED = 130, 141


def main(argv: Sequence[str] | None = None) -> int:
    words = list(sys.argv[1:] if argv is None else argv)
    output.use_utf8()
    try:
        return _run(words)
    except KeyboardInterrupt:
        return _INTERRUPTED
    except BrokenPipeError:
        # The reader has gone, as after `| head`; Python must not try to flush again at exit.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        return _PIPE_CLOSED
    except Exception as error:
        failure = as_failure(error)
        if "--json" in words or words[:1] == ["batch"]:
            output.print_json(error_envelope(words[0], failure))
        else:
            output.print_error(failure)
        return failure.code.exit_status


def _run(words: list[str]) -> int:
    name, *rest = words or ["--help"]
    if name == "--version":
        print(f"symscout {__version__}")
        return 0
    if name == "help" and rest:
        return _run([rest[0], "--help"])
    if name in ("help", "--help", "-h"):
        output.print_lines(_overview())
        return 0
    if name in COMMANDS:
        parser = Parser(name, COMMANDS[name].__doc__ or "")
        options, _, positional = parser.read(rest)
        if positional:
            parser.error(f"unexpected argument {positional[0]!r}")
        return COMMANDS[name](options)
    operations = {key: found for found in all_operations() for key in (found.command, found.name)}
    if name not in operations:
        raise unknown_name("command", name, [*COMMANDS, *(o.command for o in all_operations())])
    return _run_operation(operations[name], rest)


def _run_operation(operation: Operation, words: list[str]) -> int:
    options, arguments = read_arguments(operation, words)
    defaults = {} if options.json else operation.text_defaults
    request = operation.request(**{**defaults, **arguments})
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
    rows = [(o.group, o.command, o.description) for o in all_operations()]
    rows += [("other", name, command.__doc__ or "") for name, command in COMMANDS.items()]
    width = max(len(command) for _, command, _ in rows)
    for group in dict.fromkeys(group for group, *_ in rows):
        yield ""
        yield [strong(group.capitalize())]
        yield from (f"  {name:{width}}  {text}" for of, name, text in rows if of == group)
    yield ""
    yield "`symscout COMMAND --help` lists a command's flags."
