"""Answer one request a line, with one envelope a line."""

import json
import sys
from collections.abc import Callable, Iterator
from contextlib import closing
from pathlib import Path
from typing import Any, BinaryIO

from symscout.cli.arguments import Options
from symscout.cli.daemon import require_running
from symscout.cli.session import Session
from symscout.core.deadline import Deadline
from symscout.core.errors import invalid_argument, unknown_name
from symscout.multirepo.request_scope import RequestScope
from symscout.operations.framework.dispatch import as_failure, dispatch, error_envelope
from symscout.operations.framework.registry import find_operation
from symscout.workspace.repository_cache import RepositoryCache

_SHAPE = 'Each line is an object such as {"op": "search_code", "args": {"query": "retry"}}.'
_KEYS = ("op", "args", "id")


def run(session: Session, options: Options) -> int:
    """Answer one JSON request a line from stdin, keeping the index warm."""
    root, first = session.root(options), session.scope(options)
    settings = first.preferences.settings(root)
    if options.no_start and settings.daemon:
        require_running(settings)
    first.register(root)
    with closing(RepositoryCache(watch=True)) as repository_cache:

        def new_scope() -> RequestScope:
            return RequestScope(
                repository_cache, first.preferences, Deadline(options.timeout), first.listener
            )

        for envelope in _answers(new_scope, root, sys.stdin.buffer, settings.max_request_bytes):
            session.output.json(envelope)
    return 0


def _answers(
    new_scope: Callable[[], RequestScope], root: Path, requests: BinaryIO, limit: int
) -> Iterator[dict[str, Any]]:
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
            yield _answer(new_scope(), root, line)


def _answer(scope: RequestScope, root: Path, line: bytes) -> dict[str, Any]:
    command, echo = None, {}
    try:
        message = _decode(line)
        echo = {"id": message["id"]} if "id" in message else {}
        operation = find_operation(message["op"])
        command = operation.command
        request = operation.request_for(message["op"], message.get("args") or {})
        return echo | dispatch(scope, request, root).envelope()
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
