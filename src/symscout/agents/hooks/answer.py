"""From a hook's input to its verdict, and the context for the agent."""

import json
from collections.abc import Callable, Iterable
from pathlib import Path

from symscout.agents.hooks.edits import after_edit
from symscout.agents.hooks.payload import Payload
from symscout.agents.hooks.prompts import named_in_prompt, session_start
from symscout.agents.hooks.reads import after_read
from symscout.client.hook_log import Verdict
from symscout.core.errors import ErrorCode, SymscoutError
from symscout.core.folders import real_path
from symscout.multirepo.request_scope import RequestScope
from symscout.operations.framework.dispatch import as_failure
from symscout.operations.framework.text import Line, to_text
from symscout.view.context import Context
from symscout.workspace.location import find_root, sibling_roots

_HANDLERS: dict[str, Callable[[Context, Payload], Iterable[Line]]] = {
    "session-start": session_start,
    "prompt": named_in_prompt,
    "after-read": after_read,
    "after-edit": after_edit,
}
_VERDICTS = {
    ErrorCode.INVALID_ARGUMENT: Verdict.BAD_SETTINGS,
    ErrorCode.WORKSPACE_UNAVAILABLE: Verdict.NO_REPOSITORY,
    ErrorCode.TIMEOUT: Verdict.LATE,
}
# Long enough for a job that indexes an edit. A longer job should not slow every tool call.
_JOB_SECONDS = 0.4
_MOST_CHARACTERS = 2000


def answer(
    scope: RequestScope, event: str, folder: str, repo: str | None, text: str
) -> tuple[Verdict, str]:
    try:
        payload = Payload(json.loads(text), folder)
        root = find_root(repo, folder) if repo else _root_of(folder, payload.folder)
        scope.register(root)
        return _in_repository(scope, root, lambda c: to_text(_HANDLERS[event](c, payload)))
    except Exception as error:
        return _VERDICTS.get(as_failure(error).code, Verdict.ERROR), ""


def _root_of(project: str, current: str) -> Path:
    """The hook's repository.

    The agent may move to another work tree of the project, but cannot have other folders indexed.
    """
    root = find_root(None, project)
    if (here := Path(current)) == Path(project):
        return root
    trees = [tree for tree in (root, *sibling_roots(root)) if real_path(here).is_relative_to(tree)]
    return max(trees, key=lambda tree: len(tree.parts), default=root)


def _in_repository(
    scope: RequestScope, root: Path, handler: Callable[[Context], str]
) -> tuple[Verdict, str]:
    scope.summary.repo = root
    settings = scope.preferences.settings(root)
    with scope.repository_cache.use(root, settings) as open_repo:
        if job := open_repo.running_job:
            job.wait(_JOB_SECONDS)
            if job.is_running:
                return Verdict.INDEXING, ""
        try:
            context = scope.answer(root, handler)
        except SymscoutError as error:
            # An update that outlasts one hook would be cut short by each of the next as well.
            if error.code is ErrorCode.TIMEOUT and not open_repo.is_released:
                scope.repository_cache.start_job(open_repo, settings, None)
            raise
    if len(context) > _MOST_CHARACTERS:
        context = context[:_MOST_CHARACTERS] + "…"
    return (Verdict.ANSWERED, f"symscout: {context}") if context else (Verdict.QUIET, "")
