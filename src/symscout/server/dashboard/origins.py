"""Views of code that may lie in a library or in another registered repository."""

from collections.abc import Callable, Iterable
from pathlib import Path
from typing import TypeVar

from pydantic import BaseModel, Field

from symscout.multirepo.libraries.context import with_libraries
from symscout.multirepo.libraries.library import read_citation
from symscout.multirepo.other_repositories import ContextWithOthers, OtherRepositories
from symscout.multirepo.request_scope import RequestScope
from symscout.operations.framework.base import Result
from symscout.view.context import Context

R = TypeVar("R", bound=Result)


class Origin(BaseModel):
    """Where a file from outside the repository belongs."""

    name: str
    # Within that library or repository.
    path: str
    # The id of a registered repository; null for a library.
    repo: str | None


class CodeView(Result):
    # The id of the repository that was asked.
    repo: str
    # By cited path. The repository's own files have none.
    origins: dict[str, Origin] = Field(default={})


def origins_of(context: Context, paths: Iterable[str]) -> dict[str, Origin]:
    if not isinstance(context, ContextWithOthers):
        return {}
    origins = {}
    for path in set(paths) - context.index.own.files.keys():
        if other := context.others.holding(path):
            known = other.registration
            origins[path] = Origin(name=known.name, path=other.own_path(path), repo=known.id)
        elif cited := read_citation(path):
            origins[path] = Origin(name=f"{cited.name} {cited.version}", path=cited.path, repo=None)
    return origins


def answer_with_libraries(scope: RequestScope, root: Path, gather: Callable[[Context], R]) -> R:
    others = OtherRepositories(scope, root)

    def handle(own: Context) -> R:
        view = with_libraries(own, others, gather) if own.settings.follow_libraries else gather(own)
        view.warnings = own.warnings
        return view

    return others.answer(lambda: scope.answer(root, handle))
