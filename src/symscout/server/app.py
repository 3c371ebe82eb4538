"""The daemon's routes, behind the guard."""

from collections.abc import Awaitable, Callable
from functools import partial

from pydantic import BaseModel
from starlette.applications import Starlette
from starlette.concurrency import run_in_threadpool
from starlette.exceptions import HTTPException
from starlette.requests import Request
from starlette.responses import Response
from starlette.routing import Route
from starlette.types import ASGIApp

from symscout.core.errors import ErrorCode, SymscoutError
from symscout.operations.framework.dispatch import as_failure, plain_envelope
from symscout.server import openapi, queries
from symscout.server.admin import ROUTES, Admin
from symscout.server.dashboard import assets
from symscout.server.dashboard.access import Access
from symscout.server.dashboard.routes import Dashboard
from symscout.server.guard import Guard
from symscout.server.invocation import Runner
from symscout.server.mcp import endpoint
from symscout.server.replies import error_response, json_response


def create_app(admin: Admin, token: str, runner: Runner) -> ASGIApp:
    daemon, port = admin.daemon, admin.record.port
    dashboard = Dashboard(daemon, access := Access())
    routes = [
        Route("/mcp", endpoint.Endpoint(daemon), methods=endpoint.METHODS),
        _route("POST", "/api/query/{command}", "query", partial(queries.query, daemon)),
        _route("POST", "/api/command", "command", partial(queries.command, daemon, runner, port)),
        _route("GET", "/api/openapi.json", "openapi", _openapi),
        *(_route(m, path, each.__name__, partial(each, admin)) for m, path, each in ROUTES),
        *(_route(m, f"/api/dashboard/{name}", name, each) for m, name, each in dashboard.routes()),
        *(Route(path, assets.serve) for path in assets.FILES),
    ]
    app = Starlette(routes=routes, exception_handlers={HTTPException: _no_route})
    return Guard(app, port, token, access, daemon.settings().max_request_bytes)


def _route(
    method: str, path: str, name: str, handler: Callable[[Request], Awaitable[BaseModel | Response]]
) -> Route:
    async def respond(request: Request) -> Response:
        try:
            result = await handler(request)
            if isinstance(result, Response):
                return result
            return json_response(plain_envelope(name, result.model_dump(mode="json")))
        except Exception as error:
            return error_response(as_failure(error), name)

    return Route(path, respond, methods=[method])


async def _openapi(request: Request) -> Response:
    return json_response(await run_in_threadpool(openapi.document))


def _no_route(request: Request, error: Exception) -> Response:
    assert isinstance(error, HTTPException)
    message = f"{error.detail}: {request.method} {request.url.path[:200]}."
    code = ErrorCode.NOT_FOUND if error.status_code == 404 else ErrorCode.INVALID_ARGUMENT
    failure = SymscoutError(code, message, "/api/openapi.json lists the routes.")
    return error_response(failure, None, error.status_code, error.headers)
