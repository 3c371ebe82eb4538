"""The steps of dispatch that concern published repositories.

The code that reads a store is imported late, since most requests have no use for it.
"""

import os
from pathlib import Path

from symscout.core import hints
from symscout.core.errors import invalid_argument
from symscout.core.validation import decode_list
from symscout.multirepo.published.labels import Label, labels_in, read_label
from symscout.multirepo.request_scope import RequestScope
from symscout.operations.framework.base import Request, Result
from symscout.operations.framework.library_dispatch import subjects_of
from symscout.operations.framework.registry import Operation, operation_of
from symscout.storage.registrations import Registration
from symscout.workspace.published_workspace import MOST_OPEN


def is_published_name(scope: RequestScope, repo: str) -> bool:
    """Whether a `repo` argument is meant for a published commit."""
    return bool(read_label(repo) and scope.preferences.settings(None).shared_index)


def published_root(scope: RequestScope, repo: str) -> Path:
    """That of the copy, which is fetched if need be."""
    from symscout.multirepo.published.shared_repositories import SharedRepositories

    # After a failure the request is never dispatched, so nothing else would clean up.
    with scope.cleanup as cleanup:
        shared = SharedRepositories(scope)
        if (found := shared.find(repo)) is None:
            raise shared.unknown(repo)
        root = shared.copy_of(found).root
        scope.cleanup = cleanup.pop_all()
    return root


def check_works_in_copy(operation: Operation) -> None:
    name = hints.call(operation.name)
    if operation.is_global:
        hint = f"{hints.call('search_across_repos')} takes one in {hints.argument('repos')}."
        raise invalid_argument(f"{name} is not run from a published repository.", hint)
    if operation.writes or operation.group in ("edit", "history"):
        lack = "has no git history" if operation.group == "history" else "is read-only"
        raise invalid_argument(f"A published repository {lack}.", f"Clone it to use {name}.")


def cited_copies(
    scope: RequestScope, request: Request[Result], root: Path | None
) -> dict[Registration, Label]:
    """Those that its paths and ids lead into, which are fetched if need be."""
    settings, operation = scope.preferences.settings(None), operation_of(request)
    if not settings.shared_index:
        return {}
    texts = *subjects_of(request, operation.main), *decode_list(getattr(request, "ids", []))
    labels = list(dict.fromkeys(label for text in texts for label in labels_in(text)))
    if not labels:
        return {}
    if len(labels) > MOST_OPEN:
        raise invalid_argument(f"At most {MOST_OPEN} published repositories can be read at once.")
    from symscout.multirepo.published.shared_repositories import PublishedCopy, SharedRepositories

    shared = SharedRepositories(scope)
    found = {label: repo for label in labels if (repo := shared.find(str(label)))}
    for label in labels if _takes_citations(operation) else ():
        # It may instead be a folder, or a library whose version is a date.
        if not (
            label in found
            or label.commit.isdecimal()
            or (root and os.path.isdir(root / str(label)))
        ):
            raise shared.unknown(str(label))
    if found and not (_takes_citations(operation) and settings.follow_libraries):
        label = next(iter(found))
        hint = f"Set {hints.argument('repo')} to {label}, and leave that out of the path."
        raise invalid_argument(f"{label} is a published repository.", hint)
    return {
        PublishedCopy(str(label), shared.copy_of(repo).root): label for label, repo in found.items()
    }


def _takes_citations(operation: Operation) -> bool:
    """The others follow references, which only the published repository's own index has."""
    return operation.command in ("read", "outline", "hydrate")
