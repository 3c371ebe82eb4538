"""The routes that run an operation: from a JSON body, or from a thin client's command line."""

import asyncio
import json
from collections.abc import AsyncIterator
from typing import Any
from urllib.parse import parse_qsl

from pydantic import TypeAdapter, ValidationError
from starlette.requests import Request
from starlette.responses import Response, StreamingResponse

from symscout.client.commands import command_of
from symscout.core.deadline import Deadline, read_seconds
from symscout.core.errors import SymscoutError, invalid_argument
from symscout.core.validation import explain_invalid
from symscout.indexer.progress import Listener
from symscout.multirepo.request_scope import RequestScope
from symscout.multirepo.request_summary import RequestSummary
from symscout.operations.framework.dispatch import as_failure, dispatch
from symscout.operations.framework.registry import find_operation
from symscout.server.daemon import Daemon, locate
from symscout.server.invocation import DaemonContext, Invocation, Outcome, Runner
from symscout.server.replies import error_response, json_response

_INVOCATION = TypeAdapter(Invocation)


async def query(daemon: Daemon, request: Request) -> Response:
    name, summary = request.path_params["command"], RequestSummary()
    try:
        operation = find_operation(name)
    except SymscoutError as error:
        return error_response(error, status=404)

    def answer(request_scope: RequestScope) -> dict[str, Any]:
        named = arguments.pop("repo", None)
        asked = operation.request_for(name, arguments)
        root = locate(request_scope, named, parameters.get("repo"))
        return dispatch(request_scope, asked, root).envelope()

    parameters = read_parameters(request)
    try:
        arguments = await read_object(request)
        timeout = read_seconds(parameters.get("timeout"), "timeout")
        response = json_response(await daemon.call(answer, timeout=timeout, summary=summary))
    except Exception as error:
        summary.note_failure(failure := as_failure(error))
        response = error_response(failure, operation.command)
    daemon.report("api", request.headers.get("user-agent", ""), operation.command, summary)
    return response


async def command(daemon: Daemon, runner: Runner, port: int, request: Request) -> Response:
    """Run a command line, and reply in lines of JSON: any progress, then the outcome."""
    try:
        invocation = _INVOCATION.validate_python(await read_object(request))
    except ValidationError as error:
        raise explain_invalid(error, "field") from None
    frames: asyncio.Queue[object] = asyncio.Queue()
    summary = RequestSummary()

    def run(deadline: Deadline, listener: Listener) -> Outcome:
        context = DaemonContext(daemon.repository_cache, listener, port, deadline, summary)
        return runner(invocation, context)

    async def stream() -> AsyncIterator[str]:
        work = asyncio.create_task(daemon.in_thread(run, lambda *p: frames.put({"progress": p})))
        work.add_done_callback(lambda _: frames.put_nowait(None))
        try:
            while frame := await frames.get():
                yield json.dumps(frame) + "\n"
        finally:
            work.cancel()
        if (outcome := work.result())["status"] is not None:
            daemon.report("cli", "symscout", command_of(invocation.words), summary)
        yield json.dumps(outcome) + "\n"

    return StreamingResponse(stream(), media_type="application/x-ndjson")


async def read_object(request: Request) -> dict[str, Any]:
    try:
        value = json.loads((await request.body()).strip() or b"{}")
    except (ValueError, RecursionError) as error:
        raise invalid_argument(f"The body is not JSON: {error}.") from None
    if not isinstance(value, dict):
        raise invalid_argument("The body is not a JSON object.")
    return value


def read_parameters(request: Request) -> dict[str, str]:
    """Parse the query string. Starlette would garble a folder whose name is not UTF-8."""
    query = request.scope["query_string"].decode("latin-1")
    return dict(parse_qsl(query, keep_blank_values=True, errors="surrogateescape"))
