"""One HTTP exchange with the daemon. `http.client` alone would double a command's time."""

import json
import os
import socket
import time
from collections.abc import Callable, Iterator, Mapping

from symscout.client.proof import CHALLENGE_HEADER, PROOF_HEADER, PROOF_PATH, proof_of
from symscout.client.record import Record, read_token

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

_LOOPBACK = "127.0.0.1"
# Longer than a daemon takes to start. A stranger on its port can hold a client up for no longer.
_PROOF_SECONDS, _PROOF_BYTES = 60, 4096


class UnprovenError(ConnectionError):
    """What listens on the daemon's port does not know the token, or is too old to show it."""


class Exchange:
    """Any failure is an OSError. Closing it early tells the daemon that nobody is waiting."""

    def __init__(
        self,
        record: Record,
        method: str,
        path: str,
        body: bytes = b"",
        headers: Mapping[str, str] | None = None,
        timeout: float | None = None,
        on_connect: Callable[[socket.socket], None] | None = None,
    ) -> None:
        """`on_connect` gets the socket before the request goes, so a thread can break off."""
        token = read_token()
        fields = {
            "Host": f"{_LOOPBACK}:{record.port}",
            "Authorization": f"Bearer {token}",
            "Content-Type": "application/json",
            "Content-Length": len(body),
            "Connection": "close",
            **(headers or {}),
        }
        head = "".join(f"{name}: {value}\r\n" for name, value in fields.items())
        self._socket = _connect(record.port, token, timeout)
        self._stream = self._socket.makefile("rb")
        try:
            self._socket.settimeout(timeout)
            if on_connect:
                on_connect(self._socket)
            # In HTTP/1.0 a body is never chunked: it ends when the connection does.
            self._socket.sendall(f"{method} {path} HTTP/1.0\r\n{head}\r\n".encode() + body)
            self.status, self.headers = self._read_head()
        except BaseException:
            self.close()
            raise

    def _read_head(self) -> tuple[int, dict[str, str]]:
        status = self._stream.readline().split()[1:2]
        if not status or not status[0].isdigit():
            raise ConnectionError("the connection closed without an answer")
        lines = iter(lambda: self._stream.readline().decode("latin-1").strip(), "")
        fields = (line.partition(":") for line in lines)
        return int(status[0]), {name.lower(): value.strip() for name, _, value in fields}

    def lines(self) -> Iterator[bytes]:
        return iter(self._stream)

    def json(self) -> "Any":
        try:
            return json.loads(self._stream.read())
        except ValueError:
            raise ConnectionError("the answer was cut short") from None

    def close(self) -> None:
        self._stream.close()
        self._socket.close()

    def __enter__(self) -> "Exchange":
        return self

    def __exit__(self, *_: object) -> None:
        self.close()


def is_unproven(record: Record, seconds: float) -> bool:
    """Whether it fails the challenge. One that is too slow to answer has not."""
    try:
        _connect(record.port, read_token(), seconds).close()
    except OSError as error:
        return isinstance(error, UnprovenError)
    return False


def _connect(port: int, token: str, timeout: float | None) -> socket.socket:
    """A connection whose other end has proved that it knows the token."""
    challenge, connection = os.urandom(16).hex(), socket.socket()
    head = f"Host: {_LOOPBACK}:{port}\r\n{CHALLENGE_HEADER}: {challenge}\r\n"
    try:
        connection.settimeout(min(timeout or _PROOF_SECONDS, _PROOF_SECONDS))
        connection.connect((_LOOPBACK, port))
        connection.sendall(f"GET {PROOF_PATH} HTTP/1.1\r\n{head}\r\n".encode())
        proof = proof_of(token, challenge, connection.getsockname(), port)
        # No challenge is used twice, so the time that this comparison takes gives nothing away.
        if f"{PROOF_HEADER}: {proof}\r\n".encode() not in _read_proof(connection):
            raise UnprovenError(f"port {port} gave no proof of being your daemon")
    except BaseException:
        connection.close()
        raise
    return connection


def _read_proof(connection: socket.socket) -> bytes:
    reply, give_up = b"", time.monotonic() + _PROOF_SECONDS
    while b"\r\n\r\n" not in reply and len(reply) < _PROOF_BYTES and time.monotonic() < give_up:
        if not (part := connection.recv(_PROOF_BYTES)):
            raise ConnectionError("the connection closed without an answer")
        reply += part
    return reply
