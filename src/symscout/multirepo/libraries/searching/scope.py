"""Where a search of libraries looks. Each place is visited in turn, so one lock is held at most."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from pathlib import Path
from typing import TypeVar

from symscout.core.errors import SymscoutError, first_few, unavailable
from symscout.multirepo.libraries.library import Library
from symscout.multirepo.libraries.searching.copies import LibraryCopy, left_out_of
from symscout.multirepo.other_repositories import OtherRepositories
from symscout.multirepo.request_scope import RequestScope
from symscout.storage.registrations import Registration
from symscout.view.context import Context
from symscout.workspace.copy_markers import is_indexed_whole
from symscout.workspace.location import repository_id

T = TypeVar("T")


class IndexedLibrary(Registration):
    """It stands where a repository does, but is never registered. Its id is its label."""

    @property
    def name(self) -> str:
        return self.id


@dataclass
class SearchScope:
    others: OtherRepositories
    libraries: Sequence[Library]
    includes_repository: bool
    # The labels of those that there was no time to index.
    _pending: list[str] = field(default_factory=list)

    @property
    def request_scope(self) -> RequestScope:
        return self.others.scope

    def warn(self, message: str) -> None:
        self.request_scope.warn(message)

    @cached_property
    def places(self) -> list[Registration]:
        """The repository if it is searched, and each library that is indexed or now can be."""
        root = self.others.root
        places = [Registration(repository_id(root), root)] * self.includes_repository
        libraries = list(filter(self._is_searchable, list(self._copies())))
        if self._pending:
            self.request_scope.is_fresh = False
            self.warn(
                f"Partial answer. Not searched, since not yet indexed: "
                f"{first_few(self._pending)}. Ask again shortly for the whole."
            )
        if not places and not libraries:
            raise unavailable(
                "No library could be searched.", " ".join(self.request_scope.warnings)
            )
        if left_out := [path for library in libraries for path in left_out_of(library.root)]:
            self.warn(unsearched_notice(left_out))
        return [*places, *libraries]

    def answer(self, root: Path, handler: Callable[[Context], T]) -> T:
        """Run a handler in one place. It sees all the warnings, as one with a budget has to."""

        def passing_warnings(context: Context) -> tuple[T, list[str]]:
            context.warnings[:] = dict.fromkeys([*self.request_scope.warnings, *context.warnings])
            return handler(context), context.warnings

        answer, warnings = self.request_scope.answer(root, passing_warnings)
        for warning in warnings:
            self.warn(warning)
        return answer

    def answer_with_libraries(self, handler: Callable[[Context], T]) -> T:
        """Run a handler in the repository, with the libraries' files listed but not indexed."""
        # Imported here, since every search imports this module.
        from symscout.multirepo.libraries.searching.listed_context import ContextWithListedLibraries

        def run(own: Context) -> T:
            context = ContextWithListedLibraries(own, self.others)
            context.list_files(self.libraries, with_own=self.includes_repository)
            answer = handler(context)
            if context.unread:
                context.warn(unsearched_notice(list(context.unread)))
            return answer

        return self.others.answer(lambda: self.answer(self.others.root, run))

    def _copies(self) -> Iterator[IndexedLibrary]:
        scope = self.request_scope
        settings = scope.preferences.settings(None)
        copies = [LibraryCopy(library, settings) for library in self.libraries]
        # The smallest first, so that a partial answer lacks the fewest.
        for copy in sorted(copies, key=lambda copy: (len(copy.paths), copy.library.label)):
            label = copy.library.label
            try:
                if not copy.paths:
                    self.warn(f"Left out {label}: it has no source.")
                elif root := copy.find(scope.deadline):
                    yield IndexedLibrary(label, root)
                elif scope.has_waited(1):
                    self._pending.append(label)
                else:
                    root = copy.make(scope.deadline, scope.listener, scope.repository_cache)
                    yield IndexedLibrary(label, root)
            except (SymscoutError, OSError) as error:
                self._leave_out(label, error)

    def _is_searchable(self, library: IndexedLibrary) -> bool:
        """This waits for its first index, for as long as the request will."""
        scope = self.request_scope
        try:
            return is_indexed_whole(library.root) or scope.answer(library.root, lambda _: True)
        except (SymscoutError, OSError) as error:
            if (opened := scope.repository_cache.get(library.root)) and opened.running_job:
                self._pending.append(library.name)
            else:
                self._leave_out(library.name, error)
            return False

    def _leave_out(self, label: str, error: Exception) -> None:
        # Running out of time is the request's failure, not the library's.
        self.request_scope.deadline.check()
        self.warn(f"Left out {label}: {error}")


def unsearched_notice(paths: Sequence[str]) -> str:
    return f"Not searched, as too large, minified or unreadable: {first_few(paths)}."
