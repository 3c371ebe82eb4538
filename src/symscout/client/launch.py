"""Start the daemon, replace an outdated one, and stop it."""

import os
import signal
import socket
import subprocess
import sys
import time
from contextlib import suppress

from symscout import __version__
from symscout.client.connection import Exchange, UnprovenError, is_unproven
from symscout.client.record import START_LOG, Record, daemon_file, read_record
from symscout.system.detached import start_detached
from symscout.system.privacy import make_private

_START_SECONDS, _STOP_SECONDS, _CHALLENGE_SECONDS, _POLL_SECONDS = 30, 15, 0.5, 0.02
# A daemon that is silent for this long is signalled, and is killed after as long again.
_SILENT_SECONDS = 3
# The rest of one command's environment must not become everybody's settings.
DAEMON_SETTINGS = ("home", "port", "warm_ttl_seconds")
# A browser sends no environment, and must not cause a download that the user has ruled out.
_INHERITED_SETTINGS = (*DAEMON_SETTINGS, "model_downloads", "default_model_folder")


class DaemonError(Exception):
    """The daemon is not available; the message says why."""


def running() -> Record | None:
    if record := read_record():
        with suppress(OSError), socket.create_connection(("127.0.0.1", record.port), 5):
            return record
    return None


def ensure_running(port: int | None = None, *, on_demand: bool = True) -> Record:
    """`port` is for a daemon that has yet to start; None leaves it to the settings."""
    if record := running():
        if record.is_current and not is_unproven(record, _CHALLENGE_SECONDS):
            return record
        if _numbers(record.version) > _numbers(__version__) and os.path.exists(record.package):
            raise DaemonError(f"the daemon is version {record.version}, newer than {__version__}")
        # Clients that were given its address carry on.
        port = record.port if port is None else port
        stop(record)
    process = _spawn(port, on_demand)
    give_up = time.monotonic() + _START_SECONDS
    while not (record := running()):
        # Status 0 means that another has won the race to start.
        if process.poll():
            raise DaemonError(last_output() or f"it ended with status {process.returncode}")
        if time.monotonic() > give_up:
            raise DaemonError(f"it did not start within {_START_SECONDS} seconds")
        time.sleep(_POLL_SECONDS)
    return record


def stop(record: Record) -> None:
    """Return once the daemon has ended. One that hangs is killed, which its stores survive."""
    patience: float = _STOP_SECONDS
    try:
        Exchange(record, "POST", "/api/shutdown", timeout=_SILENT_SECONDS).close()
    except UnprovenError:
        # It cannot be sent the token, as 0.1.0's cannot. Except on Windows, it stops in good order.
        _signal(record, signal.SIGTERM)
    except TimeoutError:
        _signal(record, signal.SIGTERM)
        patience = _SILENT_SECONDS
    except OSError:
        pass
    give_up = time.monotonic() + patience
    while _is_alive(record):
        if time.monotonic() > give_up:
            _signal(record, getattr(signal, "SIGKILL", signal.SIGTERM))
            return
        time.sleep(_POLL_SECONDS)


def _is_alive(record: Record) -> bool:
    return (latest := read_record()) is not None and latest.pid == record.pid


def _signal(record: Record, number: int) -> None:
    if _is_alive(record):
        with suppress(OSError):
            os.kill(record.pid, number)


def daemon_command() -> list[str]:
    # -P: the current folder may be a repository, whose code must never be imported.
    return [sys.executable, "-P", "-m", "symscout.cli.background"]


def _spawn(port: int | None, on_demand: bool) -> "subprocess.Popen[bytes]":
    environment = {
        name: value
        for name, value in os.environ.items()
        if not (on_demand and _is_callers_own(name))
    }
    folder = os.path.dirname(daemon_file())
    if "SYMSCOUT_HOME" in environment:
        environment["SYMSCOUT_HOME"] = os.path.dirname(folder)
    command = daemon_command()
    command += ["--on-demand"] * on_demand + [f"--port={port}"] * (port is not None)
    try:
        make_private(folder)
        with open(daemon_file(START_LOG), "wb") as log:
            output, top = log.fileno(), os.path.splitdrive(folder)[0] + os.sep
            return start_detached(command, stdout=output, stderr=output, cwd=top, env=environment)
    except OSError as error:
        raise DaemonError(str(error)) from None


def _is_callers_own(variable: str) -> bool:
    """A setting, or a store's address or credentials, which each command passes on for itself."""
    if variable.startswith("SYMSCOUT_"):
        return variable.removeprefix("SYMSCOUT_").lower() not in _INHERITED_SETTINGS
    return variable.startswith("AWS_")


def last_output() -> str:
    """The last line that the daemon printed. It prints nothing unless something went wrong."""
    with suppress(OSError), open(daemon_file(START_LOG), errors="replace") as log:
        return log.read().strip().rpartition("\n")[2].removesuffix(".")
    return ""


def _numbers(version: str) -> list[int]:
    return [int(part) for part in version.split(".") if part.isdigit()]
