"""The commands that run the daemon, and the decision to use it."""

from collections.abc import Iterator
from typing import Any

from symscout.cli.arguments import Options
from symscout.cli.session import Session
from symscout.client import launch
from symscout.client.commands import NoAnswerError, forward
from symscout.client.connection import Exchange
from symscout.client.record import Record
from symscout.core.errors import ErrorCode, SymscoutError
from symscout.core.settings import Settings
from symscout.operations.framework.text import Line, columns, count_of
from symscout.server.token import ensure_token

_STATUS_SECONDS = 30


def is_wanted(session: Session, options: Options) -> bool:
    """Whether the client's settings allow this daemon to answer. It runs in the daemon."""
    settings = session.preferences(options).settings(None)
    return settings.daemon and _chosen_port(settings) in (None, session.daemon_port)


def hand_over(
    session: Session, options: Options, words: list[str], *, writes: bool = False
) -> int | None:
    """Run a command in the daemon and return its status, or None if it must run here."""
    if session.unanswered:
        _check_repeatable(session.unanswered, options, writes)
    settings = session.preferences(options).settings(None)
    if not settings.daemon:
        return None
    try:
        if options.no_start:
            require_running(settings)
        record = launch.ensure_running(_chosen_port(settings))
        _check_port(record, settings)
        try:
            if (status := forward(record, words, session.listener)) is not None:
                return status
        except NoAnswerError as unanswered:
            _check_repeatable(unanswered, options, writes)
        raise launch.DaemonError("it did not answer")
    except launch.DaemonError as error:
        if options.no_start:
            raise _unavailable(f"Cannot use the daemon: {error}.") from None
        session.output.warnings([f"Working without the daemon: {error}."])
        return None


def _check_repeatable(unanswered: NoAnswerError, options: Options, writes: bool) -> None:
    doubt = " The change may or may not have been made." * writes
    if unanswered.is_late and options.timeout:
        message = f"No answer within {options.timeout:g} seconds.{doubt}"
        hint = "The daemon is starting or busy. Allow a longer timeout."
        raise SymscoutError(ErrorCode.TIMEOUT, message, hint)
    if writes:
        hint = "Check before you run it again."
        raise _unavailable(f"The daemon stopped before it answered.{doubt}", hint)


def require_running(settings: Settings) -> Record:
    record, port = launch.running(), _chosen_port(settings)
    if record is None or port not in (None, record.port):
        where = f" on port {port}" if port else ""
        hint = "`symscout start` starts one, as does any command without --no-start."
        raise _unavailable(f"No daemon is running{where}.", hint)
    return record


def expected_port(settings: Settings) -> int:
    """Where an HTTP client will find the daemon; 0 if that is not settled until it starts."""
    record = launch.running()
    return _chosen_port(settings) or (record.port if record else settings.port)


def start(session: Session, options: Options) -> int:
    """Start the daemon in the background, unless it is running."""
    return _report(session, options, "start", started(session, options, on_demand=False))


def started(session: Session, options: Options, *, on_demand: bool) -> Record:
    """Start the daemon if need be, for a command that cannot work without it."""
    settings = session.preferences(options).settings(None)
    if on_demand and options.no_start:
        require_running(settings)
    port = settings.port if "port" in options.settings else None
    try:
        record = launch.ensure_running(port, on_demand=on_demand)
        _check_port(record, settings)
    except launch.DaemonError as error:
        raise _unavailable(f"Cannot start the daemon: {error}.") from None
    return record


def stop(session: Session, options: Options) -> int:
    """Stop the daemon."""
    record, port = launch.running(), options.settings.get("port")
    if record and (port is None or str(port) in ("0", str(record.port))):
        launch.stop(record)
        return session.reply(options, "stop", {"stopped": True}, ["Stopped."])
    return session.reply(options, "stop", {"stopped": False}, ["No daemon is running."])


def status(session: Session, options: Options) -> int:
    """Show the daemon's port, process id, version, open repositories and current jobs."""
    record = require_running(session.preferences(options).settings(None))
    return _report(session, options, "status", record)


def token(session: Session, options: Options) -> int:
    """Print the bearer token that the daemon asks of HTTP clients."""
    secret = ensure_token()
    return session.reply(options, "token", {"token": secret}, [secret])


def _report(session: Session, options: Options, command: str, record: Record) -> int:
    result = ask(record, options, "GET", "/api/status")
    return session.reply(options, command, result, _described(result))


def ask(record: Record, options: Options, method: str, path: str) -> dict[str, Any]:
    """The result of one of the daemon's own routes."""
    try:
        seconds = options.timeout or _STATUS_SECONDS
        with Exchange(record, method, path, timeout=seconds) as exchange:
            envelope = exchange.json()
    except OSError as error:
        message = f"The daemon (process {record.pid}) does not answer: {error}."
        raise _unavailable(message, "`symscout stop` ends it.") from None
    if not envelope["ok"]:
        raise _unavailable(envelope["error"]["message"], envelope["error"]["hint"])
    return dict(envelope["result"])


def _described(status: dict[str, Any]) -> Iterator[Line]:
    yield f"symscout {status['version']} is running as process {status['pid']}."
    rows = [
        ["MCP", f"{status['url']}/mcp"],
        ["API", f"{status['url']}/api"],
        ["log", status["log"]],
    ]
    rows += [["open", path] for path in status["open_repos"]]
    rows += [[job["state"], _job_text(job)] for job in status["jobs"]]
    yield from columns(rows, "  ")


def _job_text(job: dict[str, Any]) -> str:
    progress = ""
    if job["files_total"]:
        progress = f"{job['files_done']:,} of {count_of(job['files_total'], 'file')}"
    elif job["units_total"]:
        progress = f"{100 * job['units_done'] // job['units_total']}%"
    return ": ".join(filter(None, [f"{job['kind']} of {job['title']}", job["error"] or progress]))


def _chosen_port(settings: Settings) -> int | None:
    return settings.port or None if "port" in settings.model_fields_set else None


def _check_port(record: Record, settings: Settings) -> None:
    if (port := _chosen_port(settings)) not in (None, record.port):
        raise launch.DaemonError(f"it is running on port {record.port}, not {port}")


def _unavailable(message: str, hint: str = "") -> SymscoutError:
    return SymscoutError(ErrorCode.DAEMON_UNAVAILABLE, message, hint)
