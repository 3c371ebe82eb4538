"""Run a request, and wrap the outcome in the envelope that every front end returns."""

import logging
from dataclasses import dataclass
from typing import Any

from symscout.core.deadline import Deadline
from symscout.core.errors import ErrorCode, SymscoutError, invalid_argument
from symscout.operations.base import Request, Result
from symscout.operations.registry import operation_of
from symscout.workspace.context import Context
from symscout.workspace.workspace import Workspace

_log = logging.getLogger(__name__)


@dataclass(frozen=True)
class Reply:
    command: str
    workspace: Workspace
    generation: int
    result: Result

    def envelope(self) -> dict[str, Any]:
        return {
            "ok": True,
            "command": self.command,
            "repo": {"path": str(self.workspace.root), "id": self.workspace.id},
            # A request waits for the index to take in every change, so a reply is never behind.
            "index": {"generation": self.generation, "fresh": True},
            "warnings": self.result.warnings,
            "result": self.result.model_dump(mode="json"),
        }


def dispatch(workspace: Workspace, request: Request[Result], timeout: float | None) -> Reply:
    operation = operation_of(request)
    _check_lengths(request, workspace.settings.max_query_chars)
    deadline = Deadline(timeout)

    def handle(context: Context) -> Reply:
        deadline.check()
        result = operation.handler(context, request)
        result.warnings = context.warnings
        return Reply(operation.command, workspace, context.index.version.generation, result)

    demand = operation.refresh(request) if operation.refresh else None
    return workspace.answer(handle, deadline, demand)


def _check_lengths(request: Request[Result], limit: int) -> None:
    for name, value in request:
        for item in value if isinstance(value, list) else [value]:
            if isinstance(item, str) and len(item) > limit:
                raise invalid_argument(
                    f"{name!r} has {len(item):,} characters; the limit is {limit:,}.",
                    "Shorten it, or raise max_query_chars.",
                )


def as_failure(error: Exception) -> SymscoutError:
    if isinstance(error, SymscoutError):
        return error
    _log.error("Unexpected failure", exc_info=error)
    message = f"{type(error).__name__}: {error}"
    return SymscoutError(ErrorCode.INTERNAL, message, "This is a bug in symscout.")


def error_envelope(command: str | None, error: SymscoutError) -> dict[str, Any]:
    details: dict[str, Any] = {"code": error.code, "message": error.message, "hint": error.hint}
    if error.candidates:
        details["candidates"] = error.candidates
    return {"ok": False, "command": command, "error": details}
