"""Read a command line, and run it here or in the daemon."""

import io
import os
from collections.abc import Callable, Collection
from contextlib import closing
from functools import cache, partial
from pathlib import Path
from typing import NamedTuple

from symscout.cli import daemon, grep_flags
from symscout.cli.arguments import (
    HelpWanted,
    Options,
    Parser,
    read_arguments,
    split_at_dashes,
    split_command,
)
from symscout.cli.output import Output
from symscout.cli.overview import TOPICS, first_screen, list_operations, listing
from symscout.cli.piping import find_dash, with_input
from symscout.cli.progress import ProgressBar
from symscout.cli.session import Session
from symscout.cli.spelling import CommandLineSpelling
from symscout.client.commands import NoAnswerError
from symscout.core.errors import ErrorCode, invalid_argument, nearest, unknown_name
from symscout.core.hints import Spelling, spelt_by
from symscout.operations.framework.choosing import unknown_operation
from symscout.operations.framework.dispatch import as_failure, dispatch, error_envelope
from symscout.operations.framework.published_dispatch import published_root
from symscout.operations.framework.registry import Operation, all_operations, operation_named
from symscout.server.invocation import DaemonContext, Invocation, Outcome
from symscout.system.console import is_closed_pipe
from symscout.workspace.repository_cache import RepositoryCache

_HELP = ("help", "--help", "-h")


class _Command(NamedTuple):
    description: str
    run: Callable[[Session, list[str]], int]


def _plain(name: str, handler: Callable[[Session, Options], int]) -> _Command:
    """A command that takes only the common flags. The handler's docstring describes it."""
    description = handler.__doc__ or ""

    def run(session: Session, words: list[str]) -> int:
        options, _ = Parser(name, description).read_flags(words)
        return handler(session, options)

    return _Command(description, run)


def _serve(session: Session, options: Options) -> int:
    """Run the daemon in the foreground."""
    from symscout.server.startup import run_daemon

    run_daemon(options.settings, lambda: run_for_client, echo=True)
    return 0


@cache
def _commands() -> dict[str, _Command]:
    """The commands that are not operations. An operation does not pay for importing them."""
    from symscout.cli import (
        agents,
        batch,
        completion,
        dashboard,
        fleet,
        hook,
        mcp,
        models,
        publishing,
    )
    from symscout.cli.doctor import command as doctor
    from symscout.cli.service import commands as service

    def complete(session: Session, words: list[str]) -> int:
        return completion.run(session, words, _names(), partial(_parser_of, session))

    return {
        "batch": _plain("batch", batch.run),
        "doctor": _plain("doctor", doctor.run),
        "operations": _plain("operations", list_operations),
        "serve": _plain("serve", _serve),
        "start": _plain("start", daemon.start),
        "stop": _plain("stop", daemon.stop),
        "status": _plain("status", daemon.status),
        "token": _plain("token", daemon.token),
        "mcp": _Command(mcp.DESCRIPTION, mcp.run),
        "models": _Command(models.DESCRIPTION, models.run),
        "publish": _Command(publishing.PUBLISH, publishing.run_publish),
        "prune": _Command(publishing.PRUNE, publishing.run_prune),
        "fleet": _Command(fleet.DESCRIPTION, fleet.run),
        "install-agent": _Command(agents.INSTALL, agents.install),
        "uninstall-agent": _Command(agents.UNINSTALL, agents.uninstall),
        "migrate": _Command(agents.MIGRATE, agents.migrate),
        "hook": _Command(hook.DESCRIPTION, hook.run),
        "install": _Command(service.INSTALL, service.install),
        "uninstall": _Command(service.UNINSTALL, service.uninstall),
        "completion": _Command(completion.DESCRIPTION, complete),
        "dashboard": _Command(dashboard.DESCRIPTION, dashboard.run),
    }


def descriptions() -> dict[str, str]:
    return {name: command.description for name, command in _commands().items()}


def run(words: list[str], unanswered: NoAnswerError | None = None) -> int:
    """Run a command line, report any failure in the form asked for, and give the exit status."""
    with closing(ProgressBar()) as bar, closing(RepositoryCache(watch=False)) as repository_cache:
        output = Output.standard()
        session = Session(output, ".", os.environ, repository_cache, bar, unanswered=unanswered)
        try:
            status = _run(session, words)
        except HelpWanted as wanted:
            output.out.write(wanted.parser.format_help())
            return 0
    assert status is not None
    return status


def run_for_client(invocation: Invocation, daemon_context: DaemonContext) -> Outcome:
    """As `run`, in the daemon."""
    from symscout.cli import hook, mcp

    output = Output(out := io.StringIO(), err := io.StringIO(), invocation.colours)
    session = Session(output, invocation.folder, invocation.environment, *daemon_context)
    name, rest = split_command(invocation.words)
    # Help is laid out for the width of the client's terminal.
    wants_help = not set(split_at_dashes(rest)[0]).isdisjoint(_HELP[1:])
    if name == "mcp" and not wants_help:
        return Outcome(status=None, out="", err="", relay=mcp.plan_relay(session, rest))
    status = None
    if name == "hook" and not wants_help:
        status = hook.answer_for_client(session, rest, invocation.stdin)
    elif operation_named(name) and not wants_help:
        status = _run(session, invocation.words)
    return Outcome(status=status, out=out.getvalue(), err=err.getvalue())


def _names() -> list[str]:
    operations = (name for o in all_operations() for name in (o.command, *o.shorthands))
    return [*operations, *_commands()]


def _parser_of(session: Session, words: list[str]) -> Parser:
    """Get a command's parser by asking for its help, which stops it before it does anything."""
    try:
        _run(session, [*words, "--help"])
    except HelpWanted as wanted:
        return wanted.parser
    raise AssertionError(f"{words} has no help")


def _run(session: Session, words: list[str]) -> int | None:
    name, _ = split_command(words)
    # A batch is a JSON API.
    spelling = Spelling() if name == "batch" else CommandLineSpelling(operation_named(name))
    with spelt_by(spelling):
        return _run_command(session, words)


def _run_command(session: Session, words: list[str]) -> int | None:
    name, rest = split_command(words)
    operation = operation_named(name)
    try:
        if operation is None:
            return _run_other(session, name, rest)
        if operation.piped and (dash := find_dash(rest, operation)) is not None:
            if session.daemon_port is not None:
                return None
            words = [name, *(rest := with_input(rest, dash, operation.piped))]
        options, action, writes = _prepared(session, operation, name, rest)
        if session.daemon_port is not None:
            return action() if daemon.is_wanted(session, options) else None
        status = daemon.hand_over(session, options, words, writes=writes)
        return action() if status is None else status
    except Exception as error:
        if is_closed_pipe(error):
            raise
        session.summary.note_failure(failure := as_failure(error))
        session.listener(0, 0)
        if name == "batch" or "--json" in split_at_dashes(rest)[0]:
            session.output.json(error_envelope(operation.command if operation else name, failure))
        else:
            session.output.error(failure)
        return failure.code.exit_status


def _prepared(
    session: Session, operation: Operation, name: str, words: list[str]
) -> tuple[Options, Callable[[], int], bool]:
    """Check the arguments before any daemon starts.

    Returns the options, the work to run, and whether that writes.
    """
    verbs: Collection[str] = ()
    if operation.command == "repos":
        from symscout.cli import registration

        if change := registration.read_change(session, words):
            return *change, True
        verbs = registration.PURPOSES
    if operation.command == "grep":
        options, arguments = grep_flags.read_arguments(operation, words, session)
    else:
        options, arguments = read_arguments(operation, words, verbs)
    request = operation.request_for(name, arguments, as_text=not options.json)
    published = session.published(options)
    if published:
        root: Path | None = None
    elif options.repo is not None or not operation.is_global:
        root = session.root(options)
    else:
        root = session.project(options) if operation.spans_repositories else None

    def action() -> int:
        scope = session.scope(options)
        if root:
            scope.register(root)
        reply = dispatch(scope, request, published_root(scope, published) if published else root)
        if options.json:
            session.output.json(reply.envelope())
        else:
            session.output.lines(reply.result.lines())
            session.output.warnings(reply.result.warnings)
        return ErrorCode.NOT_FOUND.exit_status if reply.result.found_nothing else 0

    return options, action, operation.writes


def _run_other(session: Session, name: str, words: list[str]) -> int | None:
    if name in _HELP:
        return _help(session, split_command(words)[0])
    if name.startswith("-"):
        hint = "See `symscout --help`."
        raise invalid_argument(f"Expected a command before {name!r:.100}.", hint)
    if name not in _commands():
        spellings = {each.name: each.command for each in all_operations()}
        spellings |= {each: each for each in (*_names(), "help")}
        raise unknown_operation("command", name, spellings, CommandLineSpelling.catalogue)
    return _commands()[name].run(session, words)


def _help(session: Session, topic: str) -> int | None:
    if topic in _HELP:
        session.output.lines(first_screen())
    elif topic not in TOPICS:
        if topic not in _commands() and not operation_named(topic) and nearest(topic, TOPICS):
            raise unknown_name("command or group", topic, {*TOPICS, *_names()})
        return _run(session, [topic, "--help"])
    else:
        # `search` and `read` are each both a command and a group.
        if operation_named(topic):
            print(_parser_of(session, [topic]).format_help(), file=session.output.out)
        session.output.lines(listing(topic, descriptions()))
    return 0
