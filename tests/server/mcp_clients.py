"""The SDK's own client, connected to a real daemon, for tests that are not async."""

import json
import sys
from contextlib import asynccontextmanager, contextmanager
from functools import partial
from pathlib import Path
from urllib.parse import urlencode

import httpx2
from anyio.from_thread import start_blocking_portal
from mcp import Client, StdioServerParameters
from mcp.client.stdio import stdio_client
from mcp.client.streamable_http import streamable_http_client
from mcp_types import ListRootsResult, Root

# The client's modes: with a handshake, and with the latest revision, which has none.
GENERATIONS = ("legacy", "auto")


class Agent:
    """Has the client's methods, made blocking."""

    def __init__(self, portal, client):
        self.portal, self.client = portal, client

    def __getattr__(self, name):
        method = getattr(self.client, name)
        return lambda *args, **options: self.portal.call(partial(method, *args, **options))

    def text(self, tool, **arguments):
        result = self.call_tool(tool, arguments)
        assert not result.is_error, result.content
        return result.content[0].text

    def error(self, tool, **arguments):
        result = self.call_tool(tool, arguments)
        assert result.is_error, result.content
        return result.content[0].text

    def envelope(self, tool, **arguments):
        return json.loads(self.call_tool(tool, arguments | {"format": "json"}).content[0].text)

    def repository(self, **arguments):
        """The name of the folder that a call goes to."""
        envelope = self.envelope("get_index_stats", **arguments)
        assert envelope["ok"], envelope
        return Path(envelope["repo"]["path"]).name

    def tool_names(self):
        return [tool.name for tool in self.list_tools().tools]


def over_http(daemon, mode="auto", roots=None, **query):
    """`with over_http(daemon, repo=folder, tools="all") as agent: agent.envelope(name, ...)`"""
    url, headers = (
        f"{daemon.url}/mcp?{urlencode(query)}",
        {"Authorization": f"Bearer {daemon.token}"},
    )
    return _connected(_http(url, headers), mode, roots)


def over_stdio(daemon, *flags, mode="auto", roots=None, cwd=None, env=None):
    program, *words = daemon.command("mcp", *flags)
    environment, folder = daemon.environment | (env or {}), cwd or daemon.home.parent
    server = StdioServerParameters(command=program, args=words, env=environment, cwd=folder)
    return _connected(stdio_client(server, sys.__stderr__), mode, roots)


def from_entry(entry, environment, roots):
    """As a client would connect, given an entry of its settings."""
    if "url" in entry:
        return _connected(_http(entry["url"], entry["headers"]), "legacy", roots)
    server = StdioServerParameters(command=entry["command"], args=entry["args"], env=environment)
    return _connected(stdio_client(server, sys.__stderr__), "legacy", roots)


@asynccontextmanager
async def _http(url, headers):
    headers = headers | {"Connection": "close"}
    async with (
        httpx2.AsyncClient(headers=headers, timeout=60, trust_env=False) as http,
        streamable_http_client(url, http_client=http) as streams,
    ):
        yield streams


@contextmanager
def _connected(transport, mode, roots):
    async def list_roots(context):
        return ListRootsResult(roots=[Root(uri=folder.as_uri()) for folder in roots])

    client = Client(transport, mode=mode, list_roots_callback=None if roots is None else list_roots)
    with start_blocking_portal() as portal, portal.wrap_async_context_manager(client):
        yield Agent(portal, client)
