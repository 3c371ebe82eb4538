"""`symscout install` and `uninstall`."""

import os
import sys
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress

from symscout.cli.arguments import Options, Parser
from symscout.cli.session import Session
from symscout.client import launch
from symscout.client.record import Record
from symscout.core.errors import ErrorCode, SymscoutError, invalid_argument, unsafe_edit
from symscout.core.settings import Settings
from symscout.system.atomic import write_atomically
from symscout.system.services.finding import find_manager
from symscout.system.services.manager import MARK, Manager, Program

INSTALL = "Run the daemon from each login, as a service of your own user."
UNINSTALL = "Stop and remove that service. Indexes and settings are kept."
_START_SECONDS, _POLL_SECONDS = 30, 0.05
_NOT_NEEDED = "symscout works without a service: any command starts the daemon."


def install(session: Session, words: list[str]) -> int:
    options, is_dry = _read("install", INSTALL, words)
    settings, manager = session.preferences(options).settings(None), _manager()
    text = manager.definition(_program(session, options, settings))
    result = {"manager": manager.name, "file": str(manager.file)}
    with _file_errors(manager):
        before = _our_file(manager)
        if is_dry:
            lines = [f"Would write {manager.file}, and start it:", "", *text.splitlines()]
            return session.reply(options, "install", result | {"definition": text}, lines)
        record = _supervised(manager) if before == text else None
        if changed := record is None:
            _replace(manager, before, text)
    record = record or _started(manager, options.timeout or _START_SECONDS)
    lines = [
        f"{'Installed' if changed else 'Already installed:'} {manager.file}",
        f"{manager.name} runs the daemon as process {record.pid}, on port {record.port}.",
    ]
    facts = {"changed": changed, "pid": record.pid, "port": record.port}
    return session.reply(options, "install", result | facts, lines)


def uninstall(session: Session, words: list[str]) -> int:
    options, is_dry = _read("uninstall", UNINSTALL, words)
    manager = find_manager()
    if manager is None or not os.path.lexists(manager.file):
        return session.reply(options, "uninstall", {"changed": False}, ["No service is installed."])
    with _file_errors(manager):
        _our_file(manager)
        if not is_dry:
            try:
                # Windows has no signal with which the manager could ask it to stop.
                if (record := launch.running()) and record.pid == manager.state().pid:
                    launch.stop(record)
                manager.disable()
            except SymscoutError as error:
                # The file is removed all the same, so that the service cannot start again.
                session.output.warnings([f"{error.message} `symscout stop` ends the daemon."])
            manager.file.unlink()
    result = {"manager": manager.name, "file": str(manager.file), "changed": not is_dry}
    line = f"{'Would remove' if is_dry else 'Removed'} {manager.file}"
    return session.reply(options, "uninstall", result, [line])


def _read(command: str, description: str, words: list[str]) -> tuple[Options, bool]:
    parser = Parser(command, description)
    parser.add_argument("--dry-run", action="store_true", help="Show it, and change nothing.")
    options, flags, positional = parser.read(words)
    if positional:
        hint = f"For a coding agent, the command is `symscout {command}-agent`."
        raise invalid_argument(f"Unexpected argument {positional[0]!r:.100}.", hint)
    return options, flags["dry_run"]


def _manager() -> Manager:
    if manager := find_manager():
        return manager
    message = "There is neither launchctl nor systemctl on PATH."
    raise SymscoutError(ErrorCode.DAEMON_UNAVAILABLE, message, _NOT_NEEDED)


def _program(session: Session, options: Options, settings: Settings) -> Program:
    """The service's command and environment.

    It inherits nothing from the shell, so it is given the variables that find its data, git and
    code.
    """
    given = session.environment
    environment = {name: given.get(name, "") for name in ("XDG_CONFIG_HOME", "XDG_DATA_HOME")}
    for name in ("PATH", "PYTHONPATH"):
        folders = filter(os.path.isabs, given.get(name, "").split(os.pathsep))
        environment[name] = os.pathsep.join(dict.fromkeys(folders))
    for name in launch.DAEMON_SETTINGS:
        # Settings from config.toml are not copied, so that editing that file takes effect.
        if given.get(variable := f"SYMSCOUT_{name.upper()}") or name in options.settings:
            environment[variable] = str(getattr(settings, name))
    for name, value in {**environment, "Python's path": sys.executable}.items():
        if not value.isprintable():
            raise invalid_argument(f"{name} has a character that a service's file cannot hold.")
    return Program(launch.daemon_command(), {n: v for n, v in environment.items() if v})


def _our_file(manager: Manager) -> str | None:
    text = manager.installed()
    if os.path.lexists(manager.file) and MARK not in (text or ""):
        message = f"{manager.file} was not written by symscout, and is left alone."
        raise unsafe_edit(message, "Move it away first.")
    return text


def _supervised(manager: Manager) -> Record | None:
    """The daemon, if it is up to date and is the service's own process."""
    record = launch.running()
    return (
        record if record and record.is_current and manager.state() == (True, record.pid) else None
    )


def _replace(manager: Manager, before: str | None, text: str) -> None:
    manager.file.parent.mkdir(parents=True, exist_ok=True)
    write_atomically(manager.file, text.encode())
    try:
        manager.enable()
        # The service would exit at once if a command had already started a daemon.
        if record := launch.running():
            launch.stop(record)
        manager.restart()
    except SymscoutError as error:
        if before is None:
            with suppress(SymscoutError):
                manager.disable()
            manager.file.unlink()
        else:
            write_atomically(manager.file, before.encode())
        raise error.with_hint(_NOT_NEEDED) from None


def _started(manager: Manager, seconds: float) -> Record:
    give_up = time.monotonic() + seconds
    while not (record := _supervised(manager)):
        if time.monotonic() > give_up:
            message = f"The service is installed, but is not running after {seconds:g} seconds."
            hint = f"See {manager.log}, and `symscout doctor`."
            raise SymscoutError(ErrorCode.DAEMON_UNAVAILABLE, message, hint)
        time.sleep(_POLL_SECONDS)
    return record


@contextmanager
def _file_errors(manager: Manager) -> Iterator[None]:
    try:
        yield
    except OSError as error:
        message = f"Cannot change {manager.file}: {error.strerror}."
        raise SymscoutError(ErrorCode.DAEMON_UNAVAILABLE, message) from None
