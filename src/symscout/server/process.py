"""Serve until told to stop, and look after the open repositories meanwhile."""

import asyncio
import logging
import signal
import socket
import threading
from collections.abc import Iterator
from contextlib import closing, contextmanager

import uvicorn

from symscout.client.record import read_record, read_token
from symscout.core.preferences import Preferences
from symscout.server.admin import Admin
from symscout.server.app import create_app
from symscout.server.claim import LOOPBACK, Claim
from symscout.server.daemon import Daemon
from symscout.server.invocation import Runner
from symscout.server.logs import start_logging
from symscout.server.mcp import endpoint
from symscout.system.heap import share_one_heap

_log = logging.getLogger(__name__)
_MAINTENANCE_SECONDS = 1
# At a stop: how long requests have to finish, and then to notice that they are cancelled.
_LAST_REQUESTS_SECONDS, _CANCELLING_SECONDS = 2, 10


class _Server(uvicorn.Server):
    def __init__(self, config: uvicorn.Config, daemon: Daemon) -> None:
        super().__init__(config)
        self._daemon = daemon

    async def shutdown(self, sockets: list[socket.socket] | None = None) -> None:
        asyncio.get_running_loop().call_later(_LAST_REQUESTS_SECONDS, self._cut_off)
        await super().shutdown(sockets)

    def _cut_off(self) -> None:
        """End the remaining requests.

        Connections close first, so that no client takes a cancellation for its answer.
        """
        for connection in list(self.server_state.connections):
            connection.transport.abort()
        self._daemon.cancel_requests()

    @contextmanager
    def capture_signals(self) -> Iterator[None]:
        # uvicorn would raise the signal again, and so end the process before the stores are closed.
        for number in (signal.SIGINT, signal.SIGTERM):
            signal.signal(number, self.handle_exit)
        yield


def _is_orphaned(claim: Claim) -> bool:
    """Whether no client could find it or trust it, as when the data folder has been deleted."""
    try:
        return read_token() != claim.token or getattr(read_record(), "pid", 0) != claim.record.pid
    except OSError:
        return True


def serve(claim: Claim, preferences: Preferences, runner: Runner, *, echo: bool) -> None:
    share_one_heap()
    log, record, ended = start_logging(echo=echo), claim.record, threading.Event()

    def stop() -> None:
        server.should_exit = True

    def maintain() -> None:
        is_mcp_loaded = False
        while not ended.wait(_MAINTENANCE_SECONDS):
            if _is_orphaned(claim):
                _log.warning("The daemon's record or token has gone, so it stops")
                stop()
            daemon.maintain()
            # An agent waits only briefly for its server. A command's answer comes first.
            if not (is_mcp_loaded or server.server_state.tasks or server.should_exit):
                endpoint.preload()
                is_mcp_loaded = True

    with closing(Daemon(preferences)) as daemon:
        admin = Admin(daemon, record, log, stop, lambda: server.should_exit)
        config = uvicorn.Config(
            create_app(admin, claim.token, runner),
            log_config=None,
            access_log=False,
            server_header=False,
            proxy_headers=False,
            ws="none",
            timeout_graceful_shutdown=_LAST_REQUESTS_SECONDS + _CANCELLING_SECONDS,
        )
        server = _Server(config, daemon)
        maintenance = threading.Thread(target=maintain, name="maintain")
        maintenance.start()
        _log.info("symscout %s listens on http://%s:%d", record.version, LOOPBACK, record.port)
        try:
            server.run([claim.socket])
        finally:
            ended.set()
            maintenance.join()
    _log.info("Stopped")
