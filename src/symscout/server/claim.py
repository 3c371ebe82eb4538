"""Become the user's one daemon: take the lock and the port, and leave the record."""

import socket
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from typing import NamedTuple

from filelock import FileLock, Timeout

from symscout.client.launch import running
from symscout.client.record import LOCK, RECORD, Record, daemon_file
from symscout.core.errors import ErrorCode, SymscoutError
from symscout.server.token import ensure_token
from symscout.system import busy_files
from symscout.system.ports import listen_exclusively

LOOPBACK = "127.0.0.1"
# A daemon that is stopping still holds the lock while it stores its vectors.
_HANDOVER_SECONDS = 20


class AlreadyRunningError(SymscoutError):
    pass


class Claim(NamedTuple):
    socket: socket.socket
    record: Record
    token: str


@contextmanager
def claimed(port: int, *, any_port: bool) -> Iterator[Claim]:
    token = ensure_token()
    with _lock(), _listening(port, any_port) as listener:
        record = Record.of_this_process(listener.getsockname()[1])
        record.write()
        try:
            yield Claim(listener, record, token)
        finally:
            with suppress(OSError):
                busy_files.remove(daemon_file(RECORD))


@contextmanager
def _lock() -> Iterator[None]:
    lock, give_up = FileLock(daemon_file(LOCK)), time.monotonic() + _HANDOVER_SECONDS
    while not lock.is_locked:
        try:
            lock.acquire(timeout=0.05)
        except Timeout:
            if other := running():
                message = f"The daemon is already running: process {other.pid}, port {other.port}."
                hint = "`symscout stop` ends it."
                raise AlreadyRunningError(ErrorCode.DAEMON_UNAVAILABLE, message, hint) from None
            if time.monotonic() > give_up:
                message = f"Another process holds {lock.lock_file}, but does not answer."
                raise SymscoutError(ErrorCode.DAEMON_UNAVAILABLE, message) from None
    try:
        yield
    finally:
        lock.release()


def _listening(port: int, any_port: bool) -> socket.socket:
    try:
        return listen_exclusively(LOOPBACK, port)
    except OSError as error:
        if any_port:
            return _listening(0, any_port=False)
        raise SymscoutError(
            ErrorCode.DAEMON_UNAVAILABLE,
            f"Cannot listen on port {port}: {error.strerror}.",
            "Choose another with --port or the `port` setting; 0 picks a free one.",
        ) from None
