"""One HTTP exchange with the daemon. `http.client` alone would double a command's time."""

import json
import socket
from collections.abc import Callable, Iterator, Mapping

from symscout.client.record import Record, read_token

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any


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
        """`on_connect` gets the socket before anything is sent, so that a thread can break off."""
        fields = {
            "Host": f"127.0.0.1:{record.port}",
            "Authorization": f"Bearer {read_token()}",
            "Content-Type": "application/json",
            "Content-Length": len(body),
            "Connection": "close",
            **(headers or {}),
        }
        head = "".join(f"{name}: {value}\r\n" for name, value in fields.items())
        self._socket = socket.socket()
        self._stream = self._socket.makefile("rb")
        try:
            self._socket.settimeout(timeout)
            self._socket.connect(("127.0.0.1", record.port))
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
