"""Run a request, and wrap the outcome in the envelope that every front end returns."""

import logging
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path
from typing import Any, Protocol

from symscout.core.errors import ErrorCode, SymscoutError, invalid_argument
from symscout.indexer.update_scope import UpdateScope
from symscout.multirepo.other_repositories import OtherRepositories
from symscout.multirepo.request_scope import RequestScope
from symscout.operations.framework.base import Request, Result
from symscout.operations.framework.byte_limit import within_byte_limit
from symscout.operations.framework.library_dispatch import choose_libraries, run_in_context
from symscout.operations.framework.published_dispatch import check_works_in_copy, cited_copies
from symscout.operations.framework.quoting import (
    name_cells,
    name_guessed_encodings,
    shorten_long_lines,
)
from symscout.operations.framework.registry import operation_of
from symscout.view.context import Context
from symscout.view.paths import PathLookup
from symscout.workspace.index_warnings import unrelated_warnings
from symscout.workspace.location import repository_id

_log = logging.getLogger(__name__)
_ABOUT_THE_INDEX = ("index", "stats")


class _Scope(Protocol):
    def warn(self, message: str) -> None: ...


@dataclass(frozen=True)
class Reply:
    command: str
    result: Result
    # These two are None for an operation that is not about one repository.
    root: Path | None = None
    generation: int | None = None
    is_fresh: bool = True

    def envelope(self) -> dict[str, Any]:
        return {
            "ok": True,
            "command": self.command,
            "repo": self.root and {"path": str(self.root), "id": repository_id(self.root)},
            "index": {"generation": self.generation, "fresh": self.is_fresh},
            "warnings": self.result.warnings,
            "result": self.result.model_dump(mode="json"),
        }


def dispatch(request_scope: RequestScope, request: Request[Result], root: Path | None) -> Reply:
    """Run a request. Without a root, it goes to the only registered repository."""
    with request_scope.cleanup:
        reply = _reply_to(request_scope, request, root)
    if reply.result.found_nothing:
        request_scope.summary.outcome = "nothing found"
    return reply


def _reply_to(request_scope: RequestScope, request: Request[Result], root: Path | None) -> Reply:
    operation = operation_of(request)
    settings = request_scope.preferences.settings(None)
    check_lengths(request, settings.max_query_chars)
    if root and settings.is_published_copy(root):
        check_works_in_copy(operation)

    def run(scope: _Scope, answer: Callable[[Any, Any], Result] = operation.handler) -> Result:
        def handler(request: Request[Result]) -> Result:
            result = answer(scope, request)
            shorten_long_lines(result, scope.warn)
            return result

        return within_byte_limit(handler, request, settings.max_context_bytes, scope.warn)

    if operation.is_global:
        request_scope.current = root if operation.spans_repositories else None
        result = run(request_scope)
        result.warnings = request_scope.warnings
        return Reply(operation.command, result, is_fresh=request_scope.is_fresh)

    def handle(context: Context) -> tuple[Result, int, int]:
        request_scope.deadline.check()
        # A handler with a budget has to see all the warnings.
        context.warnings[:0] = request_scope.warnings
        context.paths.is_for_edit = operation.group == "edit"
        # Only in the daemon, and not in each repository that a search of all passes through.
        if not context.services.waits_for_models:
            context.services.indexer.expect_edits(context.index)
        result = run_in_context(context, others, request, run)
        name_guessed_encodings(context.index, [result], context.warn)
        # These cite versions of a file other than the index's.
        if operation.group not in ("edit", "history"):
            name_cells(context, result)
        result.warnings = context.warnings
        if operation.command not in _ABOUT_THE_INDEX:
            unrelated = unrelated_warnings(context.index, context.settings, result)
            result.warnings = [each for each in context.warnings if each not in unrelated]
        _count_served(context, result)
        return result, _generation(context), len(request_scope.warnings)

    cited = cited_copies(request_scope, request, root)
    root = root or (next(iter(cited), None) or request_scope.registered.sole()).root
    request_scope.summary.repo = root
    others = OtherRepositories(request_scope, root, cited)
    if operation.in_libraries and (chosen := choose_libraries(others, request)):
        request = chosen.request
        result = run(chosen.scope, operation.in_libraries)
        result.warnings = request_scope.warnings
        return Reply(operation.command, result, root, chosen.generation, request_scope.is_fresh)

    before_indexing = PathLookup(root, {}, request_scope.warn, request_scope.folder)
    requested_scope = operation.refresh(request, before_indexing) if operation.refresh else None
    result, generation, seen = others.answer(
        lambda: request_scope.answer(root, handle, requested_scope, needs_all=operation.writes)
    )
    if paths := result.written_paths:
        try:
            written = UpdateScope(only=paths, to_rehash=paths)
            generation = request_scope.answer(root, _generation, written, needs_all=True)
        except SymscoutError as error:
            # An error would be taken to mean that nothing was written.
            request_scope.warn(f"The edit is made, but not yet indexed. {error}")
            request_scope.is_fresh = False
    result.warnings += [
        each for each in request_scope.warnings[seen:] if each not in result.warnings
    ]
    return Reply(operation.command, result, root, generation, request_scope.is_fresh)


def _generation(context: Context) -> int:
    return context.index.version.generation


def _count_served(context: Context, result: Result) -> None:
    # A diff may quote a file that is gone.
    files = context.index.files
    quotations = [(path, len(text)) for path, text in result.quotations() if text and path in files]
    if quotations:
        whole = sum(map(context.length, {path for path, _ in quotations}))
        context.services.served.add(sum(length for _, length in quotations), whole)


def check_lengths(request: Request[Result], limit: int) -> None:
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


def plain_envelope(command: str, result: object) -> dict[str, Any]:
    """The envelope of a command or a route that is not an operation."""
    return {"ok": True, "command": command, "warnings": [], "result": result}


def error_envelope(command: str | None, error: SymscoutError) -> dict[str, Any]:
    details: dict[str, Any] = {"code": error.code, "message": error.message, "hint": error.hint}
    if error.candidates:
        details["candidates"] = error.candidates
    if error.matches:
        details["matches"] = [match._asdict() for match in error.matches]
    return {"ok": False, "command": command, "error": details}
