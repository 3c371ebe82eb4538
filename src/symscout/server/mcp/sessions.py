"""Sessions that outlast the daemon, for clients that open one with a handshake.

The SDK can ask for roots and hear a cancellation only within a session, and its sessions end with
the process; some clients then fail for good. So the id that a client gets holds what it said in its
handshake, and whenever the SDK has no session for that id, the handshake is played to it again.
"""

import asyncio
import base64
import json
import secrets
from collections import OrderedDict
from contextlib import suppress
from typing import Any

from mcp.server.streamable_http import MCP_SESSION_ID_HEADER
from starlette.datastructures import Headers, MutableHeaders
from starlette.requests import Request
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from symscout.server.guard import replaying

_MOST_KEPT = 1000
_LONGEST_TEXT = 100


class PersistentSessions:
    def __init__(self, app: ASGIApp) -> None:
        self._app = app
        # From the ids that clients hold to the SDK's own. One that is dropped is opened again.
        self._open: OrderedDict[str, str] = OrderedDict()
        self._opening = asyncio.Lock()

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        request = Request(scope, receive)
        body, held = await request.body(), request.headers.get(MCP_SESSION_ID_HEADER)

        async def with_lasting_id(message: Message) -> None:
            if inner := _session_in(message):
                lasting = held or self._keep(_new_id(body), inner)
                MutableHeaders(scope=message)[MCP_SESSION_ID_HEADER] = lasting
            await send(message)

        if held is None or _handshake_in(held) is None:
            await self._app(scope, replaying(body, receive), with_lasting_id)
            return
        has_expired = False

        async def unless_expired(message: Message) -> None:
            nonlocal has_expired
            has_expired |= message.get("status") == 404
            if not has_expired:
                await with_lasting_id(message)

        inner = await self._session(scope, held)
        await self._app(_within(scope, inner), replaying(body, receive), unless_expired)
        if has_expired:
            inner = await self._session(scope, held, expired=inner)
            await self._app(_within(scope, inner), replaying(body, receive), with_lasting_id)
        if request.method == "DELETE":
            self._open.pop(held, None)

    def _keep(self, lasting: str, inner: str) -> str:
        self._open[lasting] = inner
        if len(self._open) > _MOST_KEPT:
            self._open.popitem(last=False)
        return lasting

    async def _session(self, scope: Scope, held: str, expired: str | None = None) -> str:
        async with self._opening:
            if self._open.get(held) in (None, expired):
                opening = {"id": 0, "method": "initialize", "params": _handshake_in(held)}
                inner = await self._post(scope, opening, None)
                await self._post(scope, {"method": "notifications/initialized"}, inner)
                self._keep(held, inner)
            return self._open[held]

    async def _post(self, scope: Scope, message: dict[str, Any], inner: str | None) -> str:
        """Send a message as the client would, and return the session that answered."""
        answers: list[Message] = []

        async def collect(answer: Message) -> None:
            answers.append(answer)

        headers = {"accept": "application/json, text/event-stream"}
        headers |= {"content-type": "application/json"}
        scope = {**scope, "method": "POST", "headers": Headers(headers).raw}
        body = json.dumps({"jsonrpc": "2.0", **message}).encode()
        stays_connected = asyncio.Queue[Message]().get
        scope = _within(scope, inner) if inner else scope
        await self._app(scope, replaying(body, stays_connected), collect)
        return _session_in(answers[0]) or ""


def _new_id(initialize: bytes) -> str:
    facts = ["", "", False]
    with suppress(ValueError, LookupError, TypeError, AttributeError):
        params = json.loads(initialize)["params"]
        texts = params["protocolVersion"], params["clientInfo"]["name"]
        has_roots = params["capabilities"].get("roots") is not None
        facts = [*(text[:_LONGEST_TEXT] for text in texts), has_roots]
    return (
        f"{secrets.token_hex(16)}.{base64.urlsafe_b64encode(json.dumps(facts).encode()).decode()}"
    )


def _handshake_in(lasting: str) -> dict[str, Any] | None:
    try:
        version, name, has_roots = json.loads(base64.urlsafe_b64decode(lasting.partition(".")[2]))
    except (ValueError, TypeError, RecursionError):
        return None
    return {
        "protocolVersion": str(version),
        "clientInfo": {"name": str(name), "version": ""},
        "capabilities": {"roots": {}} if has_roots else {},
    }


def _session_in(message: Message) -> str | None:
    return Headers(raw=message.get("headers", [])).get(MCP_SESSION_ID_HEADER)


def _within(scope: Scope, inner: str) -> Scope:
    scope = dict(scope)
    MutableHeaders(scope=scope)[MCP_SESSION_ID_HEADER] = inner
    return scope
