"""`symscout mcp` with a daemon: each message on stdin becomes a request to its `/mcp` route."""

import base64
import json
import os
import socket
import sys
import threading
import time
from collections.abc import Callable, Iterator
from contextlib import suppress
from typing import Any, TypedDict

from symscout.client import launch
from symscout.client.batches import (
    INTERNAL_ERROR,
    INVALID_REQUEST,
    PARSE_ERROR,
    Batches,
    Message,
    error_reply,
    is_request,
)
from symscout.client.connection import Exchange
from symscout.client.record import Record, passed_variables
from symscout.system.parent import watch_parent

CLIENT_CONTEXT_HEADER = "Symscout-Surroundings"

# How the SDK answers a request that it drops because the daemon is stopping.
_CONNECTION_CLOSED = -32000
_VERSION_KEY = "io.modelcontextprotocol/protocolVersion"
_ATTEMPTS = 3
_RETRY_SECONDS, _PARENT_SECONDS, _LAST_ANSWERS_SECONDS = 0.2, 1, 5


class Plan(TypedDict):
    """How the daemon interpreted the command line."""

    path: str
    port: int | None
    may_start: bool
    # Tools that write: if the answer is lost, a second try could do the work twice.
    unrepeatable: list[str]


def client_context() -> dict[str, Any]:
    """What the daemon must know to answer as this process would."""
    facts: dict[str, Any] = {"environment": passed_variables()}
    # The working folder may have been deleted.
    with suppress(OSError):
        if project := os.environ.get("CLAUDE_PROJECT_DIR"):
            facts["project"] = os.path.abspath(project)
        facts["folder"] = os.getcwd()
    return facts


def wait_while_parent_lives(
    is_alive: Callable[[], bool],
    ended: threading.Event,
    meanwhile: Callable[[], None] = lambda: None,
) -> bool:
    """False if the parent died first. Stdin stays open then if a sibling has inherited it."""
    while not ended.wait(_PARENT_SECONDS):
        if not is_alive():
            return False
        meanwhile()
    return True


class _Pending:
    """A request that has yet to be answered."""

    def __init__(self) -> None:
        self.is_cancelled = False
        self.connection: socket.socket | None = None
        self.finished = threading.Event()

    def connected(self, connection: socket.socket) -> None:
        self.connection = connection
        if self.is_cancelled:
            raise ConnectionAbortedError

    def cancel(self) -> None:
        self.is_cancelled = True
        if connection := self.connection:
            with suppress(OSError):
                connection.shutdown(socket.SHUT_RDWR)


class Relay:
    def __init__(self, plan: Plan) -> None:
        self._plan = plan
        self._headers = {
            "Accept": "application/json, text/event-stream",
            CLIENT_CONTEXT_HEADER: json.dumps(client_context()),
        }
        # The headers that a handshake has settled. They hold for any later daemon too.
        self._session: dict[str, str] = {}
        self._pending: dict[str, _Pending] = {}
        self._batches, self._batching = Batches(), threading.Lock()
        self._ended = threading.Event()
        self._starting, self._writing = threading.Lock(), threading.Lock()

    def run(self) -> int:
        is_parent_alive = watch_parent()
        threading.Thread(target=self._read, daemon=True).start()
        wait_while_parent_lives(is_parent_alive, self._ended)
        with self._writing:
            self._ended.set()
        if self._session:
            self._notify("DELETE", b"", self._session)
        return 0

    def _read(self) -> None:
        try:
            # Not `sys.stdin`, whose lock this thread would still hold when Python exits.
            with open(sys.stdin.fileno(), "rb", closefd=False) as lines:
                for line in filter(bytes.strip, lines):
                    self._take(line)
            give_up = time.monotonic() + _LAST_ANSWERS_SECONDS
            for pending in list(self._pending.values()):
                pending.finished.wait(give_up - time.monotonic())
        finally:
            self._ended.set()

    def _take(self, line: bytes) -> None:
        try:
            message = json.loads(line)
        except (ValueError, RecursionError):
            self._write(error_reply(None, PARSE_ERROR, "The line is not JSON."))
            return
        if isinstance(message, dict):
            self._pass_on(message, line)
        elif isinstance(message, list):
            with self._batching:
                messages, ready = self._batches.open(message)
            self._write(ready)
            for each in messages:
                self._pass_on(each, json.dumps(each).encode())
        else:
            self._write(error_reply(None, INVALID_REQUEST, "The line is not a JSON object."))

    def _pass_on(self, message: Message, line: bytes) -> None:
        if is_request(message) and message["method"] == "ping" and not self._has_route(message):
            # It may come before the handshake, but over HTTP it needs a session.
            self._settle(message, {"jsonrpc": "2.0", "id": message["id"], "result": {}})
        elif is_request(message):
            pending = self._pending[repr(message["id"])] = _Pending()
            threading.Thread(target=self._ask, args=(message, line, pending), daemon=True).start()
            if message["method"] == "initialize":
                pending.finished.wait()
        else:
            cancelled = repr(_member(message, "params").get("requestId"))
            waiting = self._pending.get(cancelled)
            if waiting and message.get("method") == "notifications/cancelled":
                waiting.cancel()
            # Without a session, closing the connection is all that the daemon need hear.
            if self._session:
                self._notify("POST", line, self._session)

    def _has_route(self, request: Message) -> bool:
        return bool(self._session or _routing_headers(request))

    def _settle(self, request: Message, answer: Message | None) -> None:
        with self._batching:
            ready = self._batches.settle(request["id"], answer)
        self._write(ready)

    def _notify(self, method: str, body: bytes, headers: dict[str, str]) -> None:
        """Send a message that needs no answer. No daemon is started for it."""
        if record := launch.running():
            path, headers = self._plan["path"], self._headers | headers
            with suppress(OSError):
                Exchange(record, method, path, body, headers, _LAST_ANSWERS_SECONDS).close()

    def _ask(self, request: Message, line: bytes, pending: _Pending) -> None:
        try:
            answer = self._answer(request, line, pending)
            self._settle(request, None if pending.is_cancelled else answer)
        finally:
            self._pending.pop(repr(request["id"]), None)
            pending.finished.set()

    def _answer(self, request: Message, line: bytes, pending: _Pending) -> Message:
        may_repeat = _member(request, "params").get("name") not in self._plan["unrepeatable"]
        for _ in range(_ATTEMPTS):
            pending.connection = None
            try:
                return self._exchange(request, line, pending)
            except launch.DaemonError as error:
                reason = f"Cannot use the symscout daemon: {error}."
                break
            except (OSError, ValueError) as error:
                reason = f"The symscout daemon did not answer: {error}."
            if pending.is_cancelled or (pending.connection and not may_repeat):
                reason += " The change may or may not have been made."
                break
            time.sleep(_RETRY_SECONDS)
        return error_reply(request["id"], INTERNAL_ERROR, reason)

    def _exchange(self, request: Message, line: bytes, pending: _Pending) -> Message:
        """Pass on what the daemon says meanwhile, and give its answer."""
        is_handshake = request["method"] == "initialize"
        own = {} if is_handshake else _routing_headers(request) or self._session
        path, headers = self._plan["path"], self._headers | own
        with Exchange(
            self._daemon(), "POST", path, line, headers, on_connect=pending.connected
        ) as exchange:
            for message in _messages(exchange):
                if "method" in message:
                    self._write(message)
                    continue
                error, result = _member(message, "error"), _member(message, "result")
                if error.get("code") == _CONNECTION_CLOSED:
                    break
                if is_handshake and result:
                    self._session = {
                        "Mcp-Session-Id": exchange.headers["mcp-session-id"],
                        "MCP-Protocol-Version": result["protocolVersion"],
                    }
                if "jsonrpc" in message:
                    return message | {"id": request["id"]}
                # The daemon's guard has refused it.
                reason = f"{error.get('message')} {error.get('hint')}"
                return error_reply(request["id"], INVALID_REQUEST, reason)
        raise ConnectionError("it stopped")

    def _daemon(self) -> Record:
        with self._starting:
            try:
                if not self._plan["may_start"]:
                    raise launch.DaemonError("none is running, and --no-start forbids starting one")
                return launch.ensure_running(self._plan["port"])
            except launch.DaemonError:
                # A relay can outlive an upgrade, and a newer daemon serves it as well.
                if record := launch.running():
                    return record
                raise

    def _write(self, message: Message | list[Message] | None) -> None:
        if message is None:
            return
        data = json.dumps(message, separators=(",", ":")).encode() + b"\n"
        with self._writing:
            try:
                while data and not self._ended.is_set():
                    data = data[os.write(sys.stdout.fileno(), data) :]
            except OSError:
                self._ended.set()


def _messages(exchange: Exchange) -> Iterator[Message]:
    if not exchange.headers.get("content-type", "").startswith("text/event-stream"):
        yield exchange.json()
        return
    for line in exchange.lines():
        if line.startswith(b"data:") and (data := line.removeprefix(b"data:").strip()):
            yield json.loads(data)


def _routing_headers(request: Message) -> dict[str, str]:
    """Over HTTP, a request that needs no handshake repeats parts of its body as headers."""
    params = _member(request, "params")
    if (version := _member(params, "_meta").get(_VERSION_KEY)) is None:
        return {}
    name = params.get("uri", params.get("name"))
    fields = {"MCP-Protocol-Version": version, "Mcp-Method": request["method"], "Mcp-Name": name}
    return {key: _header_value(str(value)) for key, value in fields.items() if value is not None}


def _header_value(text: str) -> str:
    if text.isascii() and text.isprintable() and text == text.strip() and text[:2] != "=?":
        return text
    return f"=?base64?{base64.b64encode(text.encode(errors='replace')).decode()}?="


def _member(message: Message, name: str) -> Message:
    value = message.get(name)
    return value if isinstance(value, dict) else {}
