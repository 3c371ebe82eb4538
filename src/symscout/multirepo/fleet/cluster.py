"""Join a Ray cluster, or start a private one. Ray is first imported here."""

import logging
import os
import secrets
import socket
import sys
import tempfile
from collections.abc import Iterator
from contextlib import chdir, contextmanager, suppress
from importlib.util import find_spec

from symscout.core.errors import invalid_argument, unavailable

# Ray's sockets lie some 70 characters below it, and a socket's path may have only 103.
_SHORT_FOLDER = None if sys.platform == "win32" else "/tmp"
_LONGEST_CAUSE = 700
_CONNECT_SECONDS = 10
# Ray would end a spare worker after a second, and the next has to load the model again.
KEEPING_WORKERS = {"idle_worker_killing_time_threshold_ms": 120_000}


def require_ray() -> None:
    if not (find_spec("ray") and find_spec("psutil")):
        hint = "Install it with `pip install 'symscout[ray]'`."
        raise invalid_argument("`symscout fleet` needs Ray, which is not installed.", hint)


def private_variables() -> dict[str, str]:
    """Those that keep a new cluster to this machine and user. Ray reads them as it is imported."""
    return {
        # Whatever its name says, on every system this makes Ray listen on loopback only.
        "RAY_ENABLE_WINDOWS_OR_OSX_CLUSTER": "0",
        "RAY_AUTH_MODE": "token",
        "RAY_AUTH_TOKEN": secrets.token_hex(32),
        "RAY_USAGE_STATS_ENABLED": "0",
    }


@contextmanager
def without_api_server() -> Iterator[None]:
    """Ray starts it even with the dashboard and statistics off, and it then asks the metadata
    addresses of three clouds where it runs. No option prevents that."""
    from ray._private.node import Node

    original, Node.start_api_server = Node.start_api_server, lambda *_, **__: None
    try:
        yield
    finally:
        Node.start_api_server = original


@contextmanager
def _environment(variables: dict[str, str]) -> Iterator[None]:
    """The block's end also undoes what Ray itself has set."""
    before = dict(os.environ)
    os.environ.update(variables)
    try:
        yield
    finally:
        os.environ.clear()
        os.environ.update(before)


@contextmanager
def connected(address: str | None) -> Iterator[None]:
    """Without an address, Ray runs on this machine. The block's end ends every child process."""
    with (
        _environment({} if address else private_variables()),
        tempfile.TemporaryDirectory(dir=_SHORT_FOLDER, ignore_cleanup_errors=True) as folder,
    ):
        try:
            # Workers import from the folder that Ray starts in, which must not be a repository.
            with chdir(folder):
                _start(address, folder)
            yield
        finally:
            _stop()


def _stop() -> None:
    import psutil
    import ray

    descendants = psutil.Process().children(recursive=True)
    ray.shutdown(wait_for_processes=True)
    # Ray ends its workers, but not all that they have started, such as git's SSH.
    for process in descendants:
        with suppress(psutil.Error):
            process.kill()


def _start(address: str | None, folder: str) -> None:
    import ray

    quiet = {"logging_level": logging.CRITICAL, "log_to_driver": False}
    try:
        if address:
            _check_listening(address)
            # This counts tries, despite its name. Twenty take a quarter of an hour.
            os.environ.setdefault("RAY_gcs_server_port_wait_time_s", "1")
            ray.init(address, **quiet)
            return
        with without_api_server():
            # Ray opens its folder to all users, so that is inside a private one.
            place = {"_temp_dir": f"{folder}/ray", "_system_config": KEEPING_WORKERS}
            ray.init("local", include_dashboard=False, **place, **quiet)
    # Ray has errors of many types for this, and bare Exception too.
    except Exception as error:
        cause = " ".join(str(error.__cause__ or error).split())[:_LONGEST_CAUSE].rstrip(".")
        if not address:
            raise unavailable(f"Ray did not start: {cause}.") from None
        hint = "Run this on one of its nodes, with the same Ray, Python and RAY_AUTH_TOKEN."
        raise unavailable(f"Cannot join the Ray cluster at {address}: {cause}.", hint) from None


def _check_listening(address: str) -> None:
    """Ray takes most of a minute to give up on a closed port, and prints its log meanwhile."""
    if address != "auto" and "://" not in address:
        host, _, port = address.rpartition(":")
        if not (host and port.isdecimal()):
            raise ValueError("it is neither auto nor HOST:PORT")
        socket.create_connection((host.strip("[]"), int(port)), _CONNECT_SECONDS).close()
