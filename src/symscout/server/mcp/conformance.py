"""Where the SDK's HTTP transport departs from the revisions that begin with a handshake."""

import asyncio
import json
import secrets
from collections.abc import Awaitable, Callable
from contextlib import suppress
from typing import Any

from mcp.server.streamable_http import REQUEST_CANCELLED
from mcp.shared.inbound import MCP_PROTOCOL_VERSION_HEADER
from mcp_types.version import HANDSHAKE_PROTOCOL_VERSIONS
from starlette.requests import Request
from starlette.responses import JSONResponse, Response
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from symscout.client import batches
from symscout.client.batches import INVALID_REQUEST, BatchError, error_reply, is_request
from symscout.server.guard import replaying

_START, _BODY = "http.response.start", "http.response.body"
_STREAM_HEADERS = [(b"content-type", b"text/event-stream"), (b"cache-control", b"no-cache")]


class SilentCancellation:
    """End the stream of a cancelled request without the SDK's error for it.

    The client has forgotten the request, and some take an answer to it for a broken connection.
    """

    def __init__(self, app: ASGIApp) -> None:
        self._app = app

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        async def unless_cancelled(message: Message) -> None:
            if not _reports_cancellation(message.get("body", b"")):
                await send(message)

        await self._app(scope, receive, unless_cancelled)


def _reports_cancellation(event: bytes) -> bool:
    if not event.startswith(b"event:") or b"%d" % REQUEST_CANCELLED not in event:
        return False
    message = json.loads(event.partition(b"data:")[2])
    return bool(message.get("error", {}).get("code") == REQUEST_CANCELLED)


class Batching:
    """Post each message of a batch to the SDK by itself, and join the streams that answer."""

    def __init__(self, app: ASGIApp) -> None:
        self._app = app

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        request = Request(scope, receive)
        body, version = await request.body(), request.headers.get(MCP_PROTOCOL_VERSION_HEADER)
        may_batch = request.method == "POST" and version in (None, *HANDSHAKE_PROTOCOL_VERSIONS)
        if not may_batch or (items := _batch_in(body)) is None:
            await self._app(scope, replaying(body, receive), send)
            return
        try:
            await self._serve(scope, receive, send, *batches.split_batch(items))
        except BatchError as error:
            reply = error_reply(None, INVALID_REQUEST, str(error))
            await JSONResponse(reply, 400)(scope, receive, send)

    async def _serve(
        self,
        scope: Scope,
        receive: Receive,
        send: Send,
        messages: list[batches.Message],
        errors: list[batches.Message],
    ) -> None:
        # A wrong session or header needs its status, which cannot be sent once a stream has begun.
        ping = {"jsonrpc": "2.0", "id": secrets.token_hex(8), "method": "ping"}
        if refusal := await self._post(scope, receive, ping):
            await refusal(scope, receive, send)
            return
        for message in messages:
            if not is_request(message):
                await self._post(scope, receive, message)
        if not (requests := list(filter(is_request, messages))):
            response = JSONResponse(errors, 400) if errors else Response(status_code=202)
            await response(scope, receive, send)
            return

        async def write(event: bytes) -> None:
            await send({"type": _BODY, "body": event, "more_body": True})

        async def answer(request: batches.Message) -> None:
            if refusal := await self._post(scope, receive, request, write):
                await write(_event(json.loads(bytes(refusal.body)) | {"id": request["id"]}))

        await send({"type": _START, "status": 200, "headers": _STREAM_HEADERS})
        await write(b"".join(map(_event, errors)))
        await asyncio.gather(*map(answer, requests))
        await send({"type": _BODY})

    async def _post(
        self,
        scope: Scope,
        receive: Receive,
        message: batches.Message,
        on_event: Callable[[bytes], Awaitable[None]] | None = None,
    ) -> Response | None:
        """Send one message with the batch's headers, and return the SDK's refusal of it, if any."""
        status, refusal = 0, b""

        async def take(part: Message) -> None:
            nonlocal status, refusal
            status = part.get("status", status)
            if status >= 400:
                refusal += part.get("body", b"")
            elif on_event and part.get("body"):
                await on_event(part["body"])

        await self._app(scope, replaying(json.dumps(message).encode(), receive), take)
        return Response(refusal, status, media_type="application/json") if status >= 400 else None


def _batch_in(body: bytes) -> list[Any] | None:
    with suppress(ValueError, RecursionError):
        if body.lstrip().startswith(b"["):
            return list(json.loads(body))
    return None


def _event(message: batches.Message) -> bytes:
    return f"event: message\r\ndata: {json.dumps(message)}\r\n\r\n".encode()
