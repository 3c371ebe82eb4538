"""The steps of dispatch that concern installed libraries.

The code that finds libraries is imported late, since most requests have no use for it.
"""

import os
from collections.abc import Callable, Iterator
from pathlib import Path
from typing import NamedTuple

from symscout.core import hints
from symscout.core.errors import ErrorCode, SymscoutError, invalid_argument
from symscout.core.files import Role
from symscout.core.validation import decode_list
from symscout.languages.roles import role_of
from symscout.multirepo.libraries.library import read_citation
from symscout.multirepo.libraries.searching.scope import SearchScope
from symscout.multirepo.libraries.sources import EmptySource
from symscout.multirepo.other_repositories import OtherRepositories, is_checkout
from symscout.operations.framework.base import FileFiltering, Model, Request, Result, SymbolRow
from symscout.operations.framework.library_choice import LibraryChoice
from symscout.operations.framework.registry import Operation, operation_of
from symscout.operations.framework.text import some_of
from symscout.view.context import Context

# The arguments that name a symbol or a path. One that is called `source` may be code instead.
_SUBJECTS = ("symbol", "path", "paths", "target", "focus", "edits")
_MOST_SUBJECTS, _MOST_NAMED = 20, 5


class Chosen(NamedTuple):
    scope: SearchScope
    # With citations in place of any real paths into libraries.
    request: Request[Result]
    # That of the repository's index.
    generation: int


def choose_libraries(others: OtherRepositories, request: Request[Result]) -> Chosen | None:
    """Where a search looks, unless that is the repository alone. A path may ask for a library."""
    assert isinstance(request, LibraryChoice)
    paths: list[str] = decode_list(request.path) if isinstance(request, FileFiltering) else []
    has_flags = request.libraries or bool(request.library)
    if not (has_flags or any(_may_be_in_library(others.root, path) for path in paths)):
        return None
    from symscout.multirepo.libraries.context import ContextWithLibraries, libraries_are_off

    scope, root = others.scope, others.root

    def choose(own: Context) -> Chosen | None:
        if not own.settings.follow_libraries:
            if has_flags:
                raise libraries_are_off()
            return None
        context = ContextWithLibraries(own, others)
        foreign = [path for path in paths if path and not own.paths.find(path)]
        cited = {path: context.citations_for(path) for path in foreign}
        citations = [citation for found in cited.values() for citation in found]
        with context.explaining_errors():
            found = context.installed.chosen(request.library, citations, direct=request.libraries)
        if request.libraries and not found:
            scope.warn(f"No direct dependency is installed; see {hints.call('list_libraries')}.")
        elif request.libraries and (missing := context.installed.missing()):
            scope.warn(f"Not installed, so not searched: {some_of(missing, _MOST_NAMED)}.")
        # What kept other libraries from being listed does not bear on those that were named.
        is_lacking = request.libraries or any(isinstance(x.source, EmptySource) for x in found)
        for notice in context.linker.notices if is_lacking else ():
            scope.warn(notice)
        filters = [each for path in paths for each in cited.get(path) or [path]]
        is_elsewhere = request.library or all(map(cited.get, paths))
        search = SearchScope(others, found, request.libraries or not is_elsewhere)
        spelt = request.model_copy(update={"path": filters} if citations else {})
        return Chosen(search, spelt, own.index.version.generation) if found else None

    return others.answer(lambda: scope.answer(root, choose))


def _may_be_in_library(root: Path, path: str) -> bool:
    """A quick test, which the paths of a repository's own code seldom pass."""
    is_outside = os.path.isabs(path) and not Path(path).is_relative_to(root)
    folder = f"{Path(path).as_posix()}/"
    return "@" in path or is_outside or Role.VENDORED in role_of(folder, "", None)


def run_in_context(
    context: Context,
    others: OtherRepositories,
    request: Request[Result],
    run: Callable[[Context], Result],
) -> Result:
    """Run a handler with the libraries if it sees them, or else say if its subject is in one."""
    operation = operation_of(request)
    if not context.settings.follow_libraries:
        return run(context)
    if not operation.sees_libraries:
        warnings = list(context.warnings)
        subjects = list(subjects_of(request, operation.main))[:_MOST_SUBJECTS]
        # A path is checked first, since as a filter it would only match nothing.
        likely = [each for each in subjects if _may_be_in_library(context.root, each)]
        subject = _first_in_library(context, others, [*likely, *request.subjects_in_words])
        try:
            if subject is None:
                return _without_libraries(context, others, request, run)
        except SymscoutError as error:
            is_unknown = error.code in (ErrorCode.NOT_FOUND, ErrorCode.INVALID_ARGUMENT)
            if not (is_unknown and (subject := _first_in_library(context, others, subjects))):
                raise
        if not operation.takes_library_subjects:
            if operation.sees_repositories and is_checkout(subject):
                return _without_libraries(context, others, request, run)
            raise _refusal(operation, subject)
        context.warnings[:] = warnings
        # Before the handler runs, since one with a budget has to see all the warnings.
        _say_whose_uses(context, subject)
    from symscout.multirepo.libraries.context import with_libraries

    result = with_libraries(context, others, run)
    if _counts_uses(operation, request) and isinstance(
        row := vars(result).get("symbol"), SymbolRow
    ):
        _say_whose_uses(context, row.id)
    return result


def _without_libraries(
    own: Context,
    others: OtherRepositories,
    request: Request[Result],
    run: Callable[[Context], Result],
) -> Result:
    may_cross = operation_of(request).sees_repositories and request.may_cross_repositories
    if not (may_cross and others.registered):
        return run(own)
    from symscout.multirepo.libraries.context import ContextWithRepositories

    return run(ContextWithRepositories(own, others))


def _counts_uses(operation: Operation, request: Request[Result]) -> bool:
    is_about_uses = operation.command in ("references", "calls", "context")
    is_forward = getattr(request, "direction", "") == "callees"
    return is_about_uses and not is_forward


def _say_whose_uses(own: Context, subject: str) -> None:
    """`subject` is an id, or a file's path."""
    path, _, qualified_name = subject.partition("::")
    if path in own.index.files or is_checkout(path) or not (cited := read_citation(path)):
        return
    notice = "Only this repository's uses are counted."
    if name := qualified_name.rpartition(".")[2].partition("#")[0]:
        grep = hints.call("search_text", query=[name], library=[f"{cited.name}@{cited.version}"])
        notice += f" For the library's own: {grep}."
    own.warn(notice)


def subjects_of(request: Model, main: str | None) -> Iterator[str]:
    for name, value in request:
        if name in _SUBJECTS or name == main == "source":
            for item in value if isinstance(value, list) else [value]:
                if isinstance(item, Model):
                    yield from subjects_of(item, None)
                elif isinstance(item, str) and item:
                    yield item


def _first_in_library(own: Context, others: OtherRepositories, texts: list[str]) -> str | None:
    if not texts:
        return None
    from symscout.multirepo.libraries.context import ContextWithLibraries

    context, warnings = ContextWithLibraries(own, others), list(own.warnings)
    found = next(filter(None, map(context.in_library, texts)), None)
    own.warnings[:] = warnings
    return found


def _refusal(operation: Operation, subject: str) -> SymscoutError:
    if is_checkout(subject):
        message = f"{subject} is in another registered repository."
        return invalid_argument(message, f"Ask that one, with {hints.argument('repo')}.")
    if operation.group == "edit":
        message = f"{subject} is in an installed library, and libraries are read-only."
        return invalid_argument(message, "Change the repository's own code instead.")
    read, uses = hints.call("get_file_content"), hints.call("find_references")
    return invalid_argument(
        f"{subject} is in an installed library, where {hints.call(operation.name)} does not go.",
        f"{read} shows a library's file, and {uses} lists the repository's uses of its symbols.",
    )
