"""Envelopes as HTTP responses."""

import json
from collections.abc import Mapping

from starlette.responses import Response

from symscout.core.errors import ErrorCode, SymscoutError
from symscout.operations.framework.dispatch import error_envelope

STATUS_OF = {
    ErrorCode.INVALID_ARGUMENT: 400,
    ErrorCode.NOT_FOUND: 404,
    ErrorCode.TIMEOUT: 408,
    ErrorCode.AMBIGUOUS: 409,
    ErrorCode.UNSAFE_EDIT: 409,
    ErrorCode.WORKSPACE_UNAVAILABLE: 422,
    ErrorCode.MODEL_UNAVAILABLE: 422,
    ErrorCode.INTERNAL: 500,
    ErrorCode.DAEMON_UNAVAILABLE: 503,
}


def json_response(
    value: object, status: int = 200, headers: Mapping[str, str] | None = None
) -> Response:
    # ASCII only, so that a file name that is not Unicode cannot break the encoding.
    body = json.dumps(value, separators=(",", ":"))
    headers = {"X-Content-Type-Options": "nosniff", "Cache-Control": "no-store", **(headers or {})}
    return Response(body, status, headers, "application/json")


def error_response(
    error: SymscoutError,
    command: str | None = None,
    status: int | None = None,
    headers: Mapping[str, str] | None = None,
) -> Response:
    return json_response(error_envelope(command, error), status or STATUS_OF[error.code], headers)
