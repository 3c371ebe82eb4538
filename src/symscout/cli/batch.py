"""Answer one request a line, with one envelope a line."""

import json
from collections.abc import Iterator
from typing import Any, BinaryIO

from symscout.core.errors import invalid_argument, unknown_name
from symscout.operations.dispatch import as_failure, dispatch, error_envelope
from symscout.operations.registry import find_operation
from symscout.workspace.workspace import Workspace

_SHAPE = 'Each line is an object such as {"op": "search_code", "args": {"query": "retry"}}.'
_KEYS = ("op", "args", "id")


def answers(
    workspace: Workspace, requests: BinaryIO, timeout: float | None
) -> Iterator[dict[str, Any]]:
    limit = workspace.settings.max_request_bytes
    while line := requests.readline(limit + 1):
        if len(line.removesuffix(b"\n")) > limit:
            while line and not line.endswith(b"\n"):
                line = requests.readline(limit)
            error = invalid_argument(
                f"The line is longer than {limit:,} bytes.",
                "Shorten it, or raise max_request_bytes.",
            )
            yield error_envelope(None, error)
        elif line.strip():
            yield _answer(workspace, line, timeout)


def _answer(workspace: Workspace, line: bytes, timeout: float | None) -> dict[str, Any]:
    command, echo = None, {}
    try:
        message = _decode(line)
        echo = {"id": message["id"]} if "id" in message else {}
        operation = find_operation(message["op"])
        command = operation.command
        request = operation.request(**message.get("args") or {})
        return echo | dispatch(workspace, request, timeout).envelope()
    except Exception as error:
        return echo | error_envelope(command, as_failure(error))


def _decode(line: bytes) -> dict[str, Any]:
    try:
        # NaN is not JSON, so it must not come back as a number in an echoed id.
        message = json.loads(line, parse_constant=str)
    except (ValueError, RecursionError) as error:
        raise invalid_argument(f"The line is not JSON: {error}.", _SHAPE) from None
    if not isinstance(message, dict) or not isinstance(message.get("op"), str):
        raise invalid_argument('The line has no "op".', _SHAPE)
    if not isinstance(message.get("args"), dict | None):
        raise invalid_argument('"args" is not an object.', _SHAPE)
    for key in message.keys() - _KEYS:
        raise unknown_name("key", key, _KEYS)
    return message
