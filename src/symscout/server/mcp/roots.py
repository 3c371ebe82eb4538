"""Ask a client for its folders. It is asked at each call, so a change of them is never missed."""

from contextlib import suppress
from typing import Any
from urllib.parse import unquote, urlsplit

from mcp import MCPError
from mcp.server import ServerRequestContext
from mcp.shared.message import ServerMessageMetadata
from mcp_types import InputRequiredResult, InputResponses, ListRootsRequest, ListRootsResult
from mcp_types.version import HANDSHAKE_PROTOCOL_VERSIONS
from pydantic import ValidationError

from symscout.system.paths import path_on_host

_KEY = "roots"
_ANSWER_SECONDS = 5


async def client_roots(
    context: ServerRequestContext[Any], responses: InputResponses | None
) -> list[str] | InputRequiredResult:
    """Without a handshake, the question goes back as a result, and the client calls again."""
    capabilities = context.session.client_capabilities
    if capabilities is None or capabilities.roots is None:
        return []
    if context.protocol_version not in HANDSHAKE_PROTOCOL_VERSIONS:
        if responses is None:
            return InputRequiredResult(input_requests={_KEY: ListRootsRequest()})
        return _folders(responses.get(_KEY))
    on_this_stream = ServerMessageMetadata(related_request_id=context.request_id)
    with suppress(MCPError, ValidationError):
        answer = await context.session.send_request(
            ListRootsRequest(), ListRootsResult, _ANSWER_SECONDS, on_this_stream
        )
        return _folders(answer)
    return []


def _folders(answer: object) -> list[str]:
    roots = answer.roots if isinstance(answer, ListRootsResult) else []
    addresses = (urlsplit(str(root.uri)) for root in roots)
    paths = (path_on_host(each.netloc, unquote(each.path)) for each in addresses)
    return [path for path in paths if path]
