"""What every request must pass, whatever its route."""

import hmac

from starlette.datastructures import Headers
from starlette.responses import Response
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from symscout.client.proof import CHALLENGE_HEADER, PROOF_HEADER, PROOF_PATH, proof_of
from symscout.core.errors import invalid_argument
from symscout.server.dashboard.access import Access
from symscout.server.replies import error_response
from symscout.server.token import bearer_of

_STILL_ADMITTED = "symscout.is_still_admitted"


def is_still_admitted(scope: Scope) -> bool:
    """Check a streaming reply again, since its key may have signed out in the meantime."""
    return bool(scope[_STILL_ADMITTED]())


def replaying(body: bytes, receive: Receive) -> Receive:
    """A `receive` that gives the next application a body that was already read here."""
    waiting: list[Message] = [{"type": "http.request", "body": body, "more_body": False}]

    async def replay() -> Message:
        return waiting.pop() if waiting else await receive()

    return replay


class Guard:
    def __init__(
        self, app: ASGIApp, port: int, token: str, access: Access, most_bytes: int
    ) -> None:
        self._app = app
        self._hosts = {f"{name}:{port}" for name in ("127.0.0.1", "localhost")}
        self._port = port
        self._token = token
        self._access = access
        self._most_bytes = most_bytes

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope["type"] == "lifespan":
            await self._app(scope, receive, send)
        elif (scope["method"], scope["path"]) == ("GET", PROOF_PATH):
            await (self._foreign(scope) or self._proof(scope))(scope, receive, send)
        elif refusal := self._refusal(scope):
            await refusal(scope, receive, send)
        elif (body := await self._body(receive)) is None:
            message = f"The body is longer than {self._most_bytes:,} bytes."
            error = invalid_argument(message, "Shorten it, or raise max_request_bytes.")
            await error_response(error, status=413)(scope, receive, send)
        else:
            scope[_STILL_ADMITTED] = lambda: self._refusal(scope) is None
            await self._app(scope, replaying(body, receive), send)

    def _proof(self, scope: Scope) -> Response:
        challenge = Headers(scope=scope).get(CHALLENGE_HEADER, "")
        proof = proof_of(self._token, challenge, scope["client"], self._port)
        return Response(status_code=204, headers={PROOF_HEADER: proof})

    def _foreign(self, scope: Scope) -> Response | None:
        headers = Headers(scope=scope)
        # A web page can point a name of its own at this machine, or post from its own origin.
        if headers.get("host", "").lower() not in self._hosts:
            hint = f"Use {' or '.join(sorted(self._hosts))}."
            return error_response(invalid_argument("The Host is not this daemon.", hint), None, 421)
        origins = {origin.lower() for origin in headers.getlist("origin")}
        if not origins <= {f"http://{host}" for host in self._hosts}:
            return error_response(invalid_argument("Other origins may not call this."), None, 403)
        return None

    def _refusal(self, scope: Scope) -> Response | None:
        if refusal := self._foreign(scope):
            return refusal
        secret = bearer_of(Headers(scope=scope))
        is_token = hmac.compare_digest(secret.encode("latin-1"), self._token.encode())
        if not (is_token or self._access.admits(scope["method"], scope["path"], secret)):
            hint = "Send `Authorization: Bearer TOKEN`; `symscout token` prints it."
            error = invalid_argument("The token is missing or wrong.", hint)
            return error_response(error, None, 401, {"WWW-Authenticate": "Bearer"})
        return None

    async def _body(self, receive: Receive) -> bytes | None:
        """Read the body, or return None if it is too long.

        The rest is still read, so that the sender gets the refusal.
        """
        parts, size, more = [], 0, True
        while more:
            message = await receive()
            size += len(part := message.get("body", b""))
            parts += [part] if size <= self._most_bytes else []
            more = message.get("more_body", False)
        return b"".join(parts) if size <= self._most_bytes else None
