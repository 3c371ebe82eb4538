"""Batches on stdio, between the SDK's transport and its server, which know only single messages."""

from collections.abc import AsyncIterable, AsyncIterator, Awaitable, Callable
from contextlib import asynccontextmanager, suppress
from typing import Any, cast

import anyio
from anyio.streams.memory import MemoryObjectReceiveStream, MemoryObjectSendStream
from mcp.server.stdio import stdio_server
from mcp.shared.message import SessionMessage
from mcp_types import JSONRPCMessage, JSONRPCNotification, jsonrpc_message_adapter
from pydantic import RootModel, ValidationError

from symscout.client.batches import Batches, Message

Incoming = SessionMessage | Exception
Streams = tuple[MemoryObjectReceiveStream[Incoming], MemoryObjectSendStream[SessionMessage]]


@asynccontextmanager
async def stdio_with_batches() -> AsyncIterator[Streams]:
    """As the SDK's `stdio_server`."""
    to_server, incoming = anyio.create_memory_object_stream[Incoming]()
    outgoing, from_server = anyio.create_memory_object_stream[SessionMessage]()
    async with stdio_server() as (reader, writer), writer, anyio.create_task_group() as tasks:
        adapter = _Adapter(writer.send)
        tasks.start_soon(adapter.read, reader, to_server)
        tasks.start_soon(adapter.write, from_server)
        yield incoming, outgoing


class _Adapter:
    def __init__(self, send: Callable[[SessionMessage], Awaitable[None]]) -> None:
        self._send = send
        self._batches = Batches()

    async def read(
        self, reader: AsyncIterable[Incoming], server: MemoryObjectSendStream[Incoming]
    ) -> None:
        async with server:
            async for item in reader:
                for each in await self._unpacked(item):
                    await server.send(each)
                    match each:
                        case SessionMessage(
                            JSONRPCNotification(
                                method="notifications/cancelled", params={"requestId": cancelled}
                            )
                        ):
                            await self._emit(self._batches.settle(cancelled, None))

    async def write(self, server: MemoryObjectReceiveStream[SessionMessage]) -> None:
        async with server:
            async for item in server:
                message = item.message.model_dump(mode="json", by_alias=True, exclude_unset=True)
                is_answer = "method" not in message
                await self._emit(
                    self._batches.settle(message.get("id"), message) if is_answer else message
                )

    async def _unpacked(self, item: Incoming) -> list[Incoming]:
        # The transport passes on a line that is no single message as an error, which holds it.
        line = item.errors()[0]["input"] if isinstance(item, ValidationError) else None
        if not isinstance(line, list):
            return [item]
        messages, ready = self._batches.open(line)
        await self._emit(ready)
        unpacked: list[Incoming] = []
        for message in messages:
            # Only a response can still be malformed, and nothing answers a response.
            with suppress(ValidationError):
                parsed = jsonrpc_message_adapter.validate_python(message, by_name=False)
                unpacked.append(SessionMessage(parsed))
        return unpacked

    async def _emit(self, ready: Message | list[Message] | None) -> None:
        if ready is not None:
            # The transport writes any model as a line of JSON.
            await self._send(SessionMessage(cast(JSONRPCMessage, RootModel[Any](ready))))
