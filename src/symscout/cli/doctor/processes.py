"""Checks of the daemon, and of the service that runs it."""

import os
from collections.abc import Iterator

from symscout import __version__
from symscout.cli.doctor.findings import CheckContext, Finding, note, ok, problem, warning
from symscout.client import launch
from symscout.client.record import Record
from symscout.core.errors import SymscoutError
from symscout.core.settings import Settings
from symscout.server.claim import LOOPBACK
from symscout.system.ports import listen_exclusively
from symscout.system.services.finding import find_manager

_RESTART = "Run `symscout stop`; the next command starts another."


def daemon(context: CheckContext) -> Iterator[Finding]:
    if record := context.daemon:
        yield from _running(context, record)
    elif not context.settings.daemon:
        yield note("turned off, so each command works in its own process")
    else:
        yield _stopped(context.settings)


def _running(context: CheckContext, record: Record) -> Iterator[Finding]:
    try:
        status = context.ask_daemon("/api/status")
    except OSError as error:
        yield problem(f"process {record.pid} does not answer: {error}", _RESTART)
        return
    yield ok(f"process {record.pid} on port {record.port}; its log is {status['log']}")
    if not record.is_current:
        detail = f"it is version {record.version}, from before {__version__} was installed"
        yield warning(detail, _RESTART)
    wanted, is_chosen = context.settings.port, "port" in context.settings.model_fields_set
    if is_chosen and wanted not in (0, record.port):
        yield warning(f"the settings ask for port {wanted}, so commands do without it", _RESTART)


def _stopped(settings: Settings) -> Finding:
    try:
        listen_exclusively(LOOPBACK, settings.port).close()
    except OSError as error:
        detail = f"not running, and cannot have port {settings.port}: {error.strerror}"
        # A daemon that starts on demand takes another port if the default is busy.
        report = problem if "port" in settings.model_fields_set else warning
        return report(detail, "Choose another with the `port` setting.")
    if said := launch.last_output():
        fix = "`symscout start` tries again, and `symscout serve` shows more."
        return warning(f"not running; it last said: {said}", fix)
    return note("not running; any command starts it")


def service(context: CheckContext) -> Iterator[Finding]:
    manager = find_manager()
    if manager is None or (text := manager.installed()) is None:
        yield note(
            "not installed", "`symscout install` starts the daemon at login." * bool(manager)
        )
        return
    again = "Run `symscout install`."
    if not os.access(python := manager.executable_in(text), os.X_OK):
        yield problem(f"{manager.file} runs {python or 'nothing'}, which is not there", again)
        return
    try:
        state = manager.state()
    except SymscoutError as error:
        yield warning(error.message, error.hint)
        return
    if not state.starts_at_login:
        yield warning(f"{manager.name} has not enabled {manager.file}", again)
    elif state.pid:
        yield ok(f"{manager.name} runs process {state.pid}, from {manager.file}")
    elif context.daemon:
        yield note("a command started the daemon; the service has it from the next login", again)
    else:
        yield warning(f"{manager.name} is not running it", f"{again} See also {manager.log}.")
