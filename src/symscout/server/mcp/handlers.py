"""The MCP server, whichever transport carries it."""

import asyncio
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from typing import Any

import mcp_types as types
from mcp import MCPError
from mcp.server import Server, ServerRequestContext

from symscout import __version__
from symscout.core.errors import ErrorCode, SymscoutError
from symscout.core.hints import spelt_by
from symscout.multirepo.request_scope import RequestScope
from symscout.multirepo.request_summary import RequestSummary
from symscout.operations.framework.dispatch import as_failure, dispatch
from symscout.operations.framework.registry import find_operation, operation_named
from symscout.server.daemon import AsyncListener, Daemon
from symscout.server.mcp import prompts, resources, tools
from symscout.server.mcp.peer import Peer
from symscout.server.mcp.roots import client_roots
from symscout.server.mcp.selection import RUNNER, ToolSpelling

Context = ServerRequestContext[Any]

INSTRUCTIONS = (
    "symscout searches and navigates the current repository by symbol, from an index that follows "
    "every edit. Use it before grep or reading whole files: search to find code, then read only "
    "the symbols that matter. Replies cite path:start-end. A `symbol` argument takes a name, "
    "Class.method, path::Name or path:line. A reply says when it is partial or has more pages. "
    "It also follows calls into installed libraries, cited as name@version/path, so there is no "
    "need to read site-packages or node_modules."
)


def create_server(daemon: Daemon, peer_of: Callable[[Context], Peer]) -> Server[Any]:
    handlers = _Handlers(daemon, peer_of)
    return Server(
        "symscout",
        version=__version__,
        instructions=INSTRUCTIONS,
        # No argument is mirrored in a header; without this the SDK lists the tools at each call.
        get_tool_input_schema=lambda name: None,
        on_list_tools=handlers.list_tools,
        on_call_tool=handlers.call_tool,
        on_list_resources=handlers.list_resources,
        on_list_resource_templates=handlers.list_templates,
        on_read_resource=handlers.read_resource,
        on_list_prompts=handlers.list_prompts,
        on_get_prompt=handlers.get_prompt,
    )


@dataclass(frozen=True)
class _Handlers:
    daemon: Daemon
    peer_of: Callable[[Context], Peer]

    async def list_tools(self, context: Context, _: object) -> types.ListToolsResult:
        self.daemon.clients.note("mcp", _client_name(context), context.method)
        with _as_protocol_errors():
            return types.ListToolsResult(tools=tools.list_tools(self.peer_of(context).tools))

    async def call_tool(
        self, context: Context, params: types.CallToolRequestParams
    ) -> types.CallToolResult | types.InputRequiredResult:
        if params.name != RUNNER and not operation_named(params.name):
            # The protocol counts this as a fault of the request, and not as a tool's failure.
            with _as_protocol_errors(), spelt_by(ToolSpelling(self.peer_of(context).tools)):
                find_operation(params.name, "tool")
        call = tools.Call(params.name, dict(params.arguments or {}))
        try:
            answer, is_error = await self._answer(context, call, params.input_responses), False
        except SymscoutError as error:
            answer, is_error = call.failure(error), True
        if not isinstance(answer, str):
            return answer
        return types.CallToolResult(content=[types.TextContent(text=answer)], is_error=is_error)

    async def list_resources(self, context: Context, _: object) -> types.ListResourcesResult:
        return types.ListResourcesResult(resources=resources.list_resources())

    async def list_templates(
        self, context: Context, _: object
    ) -> types.ListResourceTemplatesResult:
        return types.ListResourceTemplatesResult(resource_templates=resources.list_templates())

    async def read_resource(
        self, context: Context, params: types.ReadResourceRequestParams
    ) -> types.ReadResourceResult | types.InputRequiredResult:
        with _as_protocol_errors():
            call = resources.call_for(params.uri)
            answer = await self._answer(context, call, params.input_responses)
        if not isinstance(answer, str):
            return answer
        text = types.TextResourceContents(
            uri=params.uri, text=answer, mime_type=resources.MIME_TYPE
        )
        return types.ReadResourceResult(contents=[text])

    async def list_prompts(self, context: Context, _: object) -> types.ListPromptsResult:
        return types.ListPromptsResult(prompts=prompts.list_prompts())

    async def get_prompt(
        self, context: Context, params: types.GetPromptRequestParams
    ) -> types.GetPromptResult:
        with _as_protocol_errors():
            selection = self.peer_of(context).tools
            return prompts.get_prompt(params.name, params.arguments or {}, selection)

    async def _answer(
        self, context: Context, call: tools.Call, responses: types.InputResponses | None
    ) -> str | types.InputRequiredResult:
        peer = self.peer_of(context)
        roots = [] if peer.repo else await client_roots(context, responses)
        if not isinstance(roots, list):
            return roots

        def work(scope: RequestScope) -> str:
            with spelt_by(ToolSpelling(peer.tools)):
                if isinstance(request := call.read(peer.tools), str):
                    return request
                reply = dispatch(scope, request, peer.repository(scope, call.repo, roots))
                return call.success(reply)

        summary = RequestSummary()
        try:
            return await self.daemon.call(
                work,
                environment=peer.client_context.environment,
                timeout=peer.timeout,
                on_progress=_progress_reporter(context),
                summary=summary,
            )
        except asyncio.CancelledError:
            summary.outcome = "cancelled"
            raise
        except Exception as error:
            summary.note_failure(failure := as_failure(error))
            raise failure from None
        finally:
            name = call.operation.command if call.operation else context.method
            self.daemon.report("mcp", _client_name(context), name, summary)


def _progress_reporter(context: Context) -> AsyncListener:
    highest = -1

    async def report(done: int, total: int, label: str) -> None:
        nonlocal highest
        # The protocol lets progress only grow.
        if total and done > highest:
            highest = done
            await context.session.report_progress(done, total, label)

    return report


def _client_name(context: Context) -> str:
    params = context.session.client_params
    return params.client_info.name if params else ""


@contextmanager
def _as_protocol_errors() -> Iterator[None]:
    """Raise failures as protocol errors.

    Only a tool's result can carry a failure, and the SDK would hide the cause of any other.
    """
    try:
        yield
    except SymscoutError as error:
        code = types.INTERNAL_ERROR if error.code is ErrorCode.INTERNAL else types.INVALID_PARAMS
        details = {"code": error.code.value, "candidates": error.candidates}
        raise MCPError(code, str(error), details) from None
