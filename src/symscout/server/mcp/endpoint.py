"""The `/mcp` route. The SDK is slow to import, so that waits for an idle moment or a request."""

import asyncio
from contextlib import AbstractAsyncContextManager, suppress
from importlib import import_module

from starlette.types import ASGIApp, Receive, Scope, Send

from symscout.core.memory import without_collection
from symscout.operations.framework.registry import all_operations
from symscout.server.daemon import Daemon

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


def preload() -> None:
    """Import what the first request needs. Any failure is left for that request to report."""
    with suppress(ImportError), without_collection():
        import_module("symscout.server.mcp.http")
        all_operations()


def _load(daemon: Daemon) -> tuple[ASGIApp, AbstractAsyncContextManager[None]]:
    with without_collection():
        from symscout.server.mcp.http import create_app

    return create_app(daemon)
