"""The routes that only the dashboard calls. They change with it, so OpenAPI leaves them out."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import partial
from typing import Any

from pydantic import BaseModel
from starlette.requests import Request
from starlette.responses import Response

from symscout.core.errors import invalid_argument
from symscout.multirepo.request_scope import RequestScope
from symscout.multirepo.request_summary import RequestSummary
from symscout.operations.framework.base import Result
from symscout.operations.framework.dispatch import as_failure, plain_envelope
from symscout.server.daemon import Daemon
from symscout.server.dashboard import code_views, search_views, views
from symscout.server.dashboard.access import CODE_SECONDS, Access
from symscout.server.dashboard.map.view import module_map
from symscout.server.queries import read_object
from symscout.server.replies import error_response, json_response
from symscout.server.token import bearer_of
from symscout.storage.registrations import Registration

View = Callable[[RequestScope, Registration | None, dict[str, Any]], Result]


class Code(BaseModel):
    code: str
    seconds: int = CODE_SECONDS


class Key(BaseModel):
    key: str | None


@dataclass
class Dashboard:
    daemon: Daemon
    access: Access

    async def code(self, request: Request) -> Code:
        return Code(code=self.access.new_code())

    async def sign_in(self, request: Request) -> Key | Response:
        code = (await read_object(request)).get("code")
        held_key = bearer_of(request.headers)
        if isinstance(code, str) and (key := self.access.sign_in(code, held_key)):
            return Key(key=key)
        hint = "`symscout dashboard` makes another."
        return error_response(
            invalid_argument("The code is wrong, used or too old.", hint), status=401
        )

    async def sign_out(self, request: Request) -> Key:
        self.access.sign_out(bearer_of(request.headers))
        return Key(key=None)

    async def show(self, request: Request, view: View) -> Response:
        name, summary, arguments = view.__name__, RequestSummary(), await read_object(request)
        named = arguments.pop("repo", None)

        def answer(scope: RequestScope) -> dict[str, Any]:
            repo = scope.registered.find(str(named)) if named else None
            summary.repo = repo.root if repo else None
            result = view(scope, repo, arguments)
            warnings = list(dict.fromkeys([*result.warnings, *scope.warnings]))
            return plain_envelope(name, result.model_dump(mode="json")) | {"warnings": warnings}

        try:
            return json_response(await self.daemon.call(answer, summary=summary))
        except Exception as error:
            summary.note_failure(failure := as_failure(error))
            raise failure from None
        finally:
            self.daemon.report("dashboard", "browser", name, summary)

    def routes(self) -> list[tuple[str, str, Callable[[Request], Any]]]:
        """Each one's method, name and handler."""
        pages = [
            search_views.search,
            search_views.ask,
            code_views.file,
            code_views.symbol,
            code_views.uses,
            module_map,
            views.stats,
        ]
        return [
            ("POST", "code", self.code),
            ("POST", "session", self.sign_in),
            ("DELETE", "session", self.sign_out),
            *(("POST", view.__name__, partial(self.show, view=view)) for view in pages),
        ]
