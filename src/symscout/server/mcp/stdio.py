"""Serve MCP on stdio from this process, for when there is no daemon to relay to."""

import asyncio
import os
import sys
import threading
from collections.abc import Callable
from contextlib import closing, redirect_stdout

from symscout.client.relay import wait_while_parent_lives
from symscout.core.preferences import Preferences
from symscout.server.daemon import Daemon
from symscout.server.mcp.handlers import create_server
from symscout.server.mcp.peer import Peer
from symscout.server.mcp.stdio_batches import stdio_with_batches


def serve(preferences: Preferences, peer: Peer, is_parent_alive: Callable[[], bool]) -> None:
    ended = threading.Event()

    def maintain() -> None:
        if not wait_while_parent_lives(is_parent_alive, ended, daemon.maintain):
            try:
                daemon.close()
            finally:
                # Another process holds stdin open, and the SDK's read of it cannot be interrupted.
                os._exit(0)

    async def run() -> None:
        server = create_server(daemon, lambda _: peer)
        # While this is open, whatever else is written to stdout goes to stderr.
        async with stdio_with_batches() as (reader, writer):
            # Python would keep a print in its buffer until stdout was the client's again.
            with redirect_stdout(sys.stderr):
                await server.run(reader, writer, server.create_initialization_options())

    with closing(Daemon(preferences)) as daemon:
        (maintenance := threading.Thread(target=maintain, name="maintain")).start()
        try:
            asyncio.run(run())
        finally:
            ended.set()
            maintenance.join()
