"""MCP over HTTP: the SDK's transport, with what we add to it."""

from contextlib import AbstractAsyncContextManager

from mcp.server.streamable_http_manager import StreamableHTTPSessionManager
from starlette.types import ASGIApp

from symscout.server.daemon import Daemon
from symscout.server.mcp.conformance import Batching, SilentCancellation
from symscout.server.mcp.handlers import Context, create_server
from symscout.server.mcp.peer import Peer
from symscout.server.mcp.sessions import PersistentSessions
from symscout.server.queries import read_parameters


def create_app(daemon: Daemon) -> tuple[ASGIApp, AbstractAsyncContextManager[None]]:
    """The app, and the lifespan that must be held open while it serves."""

    def peer_of(context: Context) -> Peer:
        assert context.request is not None
        return Peer.of_request(read_parameters(context.request), context.request.headers)

    most_bytes = daemon.settings().max_request_bytes
    server = create_server(daemon, peer_of)
    manager = StreamableHTTPSessionManager(server, max_request_body_size=most_bytes)
    sessions = PersistentSessions(manager.handle_request)
    return Batching(SilentCancellation(sessions)), manager.run()
