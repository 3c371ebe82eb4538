"""The `/mcp` route. The SDK is loaded by its first request, so no other client waits for that."""

import asyncio
from contextlib import AbstractAsyncContextManager

from starlette.types import ASGIApp, Receive, Scope, Send

from symscout.server.daemon import Daemon
from symscout.server.queries import read_parameters

# There is no GET: the server has nothing to say unasked, and an open stream would delay a stop.
METHODS = ["POST", "DELETE"]


class Endpoint:
    def __init__(self, daemon: Daemon) -> None:
        self._daemon = daemon
        self._loading = asyncio.Lock()
        self._app: ASGIApp | None = None
        self._lifespan_task: asyncio.Task[None] | None = None

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        async with self._loading:
            if self._app is None:
                app, lifespan = await asyncio.to_thread(_load, self._daemon)
                self._lifespan_task = asyncio.create_task(
                    _hold_open(lifespan, started := asyncio.Event())
                )
                await started.wait()
                self._app = app
        await self._app(scope, receive, send)


async def _hold_open(lifespan: AbstractAsyncContextManager[None], started: asyncio.Event) -> None:
    """Hold the SDK's lifespan open until the event loop ends and cancels this task."""
    async with lifespan:
        started.set()
        await asyncio.Future()


def _load(daemon: Daemon) -> tuple[ASGIApp, AbstractAsyncContextManager[None]]:
    from mcp.server.streamable_http_manager import StreamableHTTPSessionManager

    from symscout.server.mcp.conformance import Batching, SilentCancellation
    from symscout.server.mcp.handlers import Context, create_server
    from symscout.server.mcp.peer import Peer
    from symscout.server.mcp.sessions import PersistentSessions

    def peer_of(context: Context) -> Peer:
        assert context.request is not None
        return Peer.of_request(read_parameters(context.request), context.request.headers)

    most_bytes = daemon.settings().max_request_bytes
    server = create_server(daemon, peer_of)
    manager = StreamableHTTPSessionManager(server, max_request_body_size=most_bytes)
    sessions = PersistentSessions(manager.handle_request)
    return Batching(SilentCancellation(sessions)), manager.run()
