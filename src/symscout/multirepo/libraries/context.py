"""Let an operation see the repository's libraries as it sees the repository's own files."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from dataclasses import replace
from functools import cached_property
from pathlib import Path
from typing import TypeVar

from symscout.core.errors import ErrorCode, SymscoutError, suggestion, unavailable
from symscout.core.files import FileRecord
from symscout.core.symbols import Symbol
from symscout.languages.registry import spec_for
from symscout.multirepo.libraries.choosing import InstalledLibraries
from symscout.multirepo.libraries.following.graph import GraphWithLibraries
from symscout.multirepo.libraries.following.linker import LibraryLinker
from symscout.multirepo.libraries.following.names import library_module, library_symbols
from symscout.multirepo.libraries.following.repositories_graph import GraphOfRepositories
from symscout.multirepo.libraries.following.snapshot import SnapshotWithLibraries
from symscout.multirepo.other_repositories import ContextWithOthers, OtherRepositories
from symscout.view.context import Context
from symscout.view.graph import Graph
from symscout.view.lookup import find_symbol
from symscout.view.qualifiers import steps_of
from symscout.view.remote import RemoteCalls

T = TypeVar("T")


def libraries_are_off() -> SymscoutError:
    return unavailable("Libraries are not followed: follow_libraries is off.")


class ContextWithLibraries(ContextWithOthers):
    index: SnapshotWithLibraries

    def __init__(self, own: Context, others: OtherRepositories) -> None:
        self.others = others
        self.linker = LibraryLinker(own, others)
        index = SnapshotWithLibraries(own.index, self.linker)
        super().__init__(own.services, own.settings, index, own.changes, own.deadline)
        self.warnings, self._lengths = own.warnings, own._lengths
        self.paths = replace(own.paths, files=index.files, cite_real_file=self._citation_of)

    @cached_property
    def _graph(self) -> Graph:
        return GraphWithLibraries(self.index, self.linker)

    @property
    def graph(self) -> Graph:
        return self._graph

    @cached_property
    def remote(self) -> list[RemoteCalls]:
        # Imported here, since most operations follow no calls.
        from symscout.multirepo.grpc_codebases import with_registered_grpc
        from symscout.multirepo.http_services import HttpServices

        found = with_registered_grpc(super().remote, self, self.others)
        return [*found, HttpServices(self, self.others)] if self.others.registered else found

    @cached_property
    def installed(self) -> InstalledLibraries:
        return InstalledLibraries(self.linker.files.environments, self.index.indexed_files)

    def in_library(self, text: str) -> str | None:
        """The citation or id of the path or symbol that an argument names, if it is a library's."""
        with suppress(SymscoutError):
            if found := self.paths.find(text):
                return found[0] if self.index.file_at(found[0]) else None
            if cited := self.citations_for(text):
                return cited[0]
            if self.graph.is_in_library(symbol := find_symbol(self, text)):
                return symbol.id
        return None

    def citations_for(self, text: str) -> list[str]:
        """What a cited or real file or folder is in libraries. Several may share a real folder."""
        if self.installed.holding(text):
            return [text]
        places = self.paths.real(text)
        return [citation for real in places for citation in self.installed.citations_of(real)]

    def _citation_of(self, real: Path) -> str | None:
        cited = self.installed.citations_of(real) if real.is_file() else ()
        return next(filter(self.index.file_at, cited), None)

    @contextmanager
    def explaining_errors(self) -> Iterator[None]:
        """What was not found may be in a library that could not be followed."""
        try:
            yield
        except SymscoutError as error:
            if error.code is ErrorCode.NOT_FOUND and (notices := self.linker.notices):
                hint = " ".join([error.hint, *notices]).strip()
                raise error.reworded(error.message, hint) from None
            raise

    def file(self, path: str) -> FileRecord:
        try:
            return super().file(path)
        except SymscoutError as error:
            is_missing = error.code is ErrorCode.NOT_FOUND and not self.paths.find(path)
            if is_missing and (better := self._lacking(path)):
                raise better from None
            raise

    def _lacking(self, path: str) -> SymscoutError | None:
        """The error for a path that is meant for other code, or is a module's name."""
        if other := self.others.holding(f"{path}/"):
            return other.lacking(path)
        if "@" in path and (error := self.installed.lacking(path)):
            return error
        if not spec_for(path) and (module := self.library_module(steps_of(path))):
            message = f"No file {path!r:.300}, but a library has that module."
            return SymscoutError(ErrorCode.NOT_FOUND, message, suggestion([module]), [module])
        return None

    def text(self, path: str) -> str:
        return file.text if (file := self.index.file_at(path)) else super().text(path)

    def library_symbols(self, steps: tuple[str, ...]) -> list[Symbol]:
        return library_symbols(self.index, self.linker, steps)

    def library_module(self, steps: tuple[str, ...]) -> str | None:
        return library_module(self.linker, steps)


class ContextWithRepositories(ContextWithLibraries):
    """Its graph has the registered repositories that a walk reaches, and no library."""

    @cached_property
    def _graph(self) -> Graph:
        return GraphOfRepositories(self.index, self.others)

    def library_symbols(self, steps: tuple[str, ...]) -> list[Symbol]:
        return []

    def library_module(self, steps: tuple[str, ...]) -> str | None:
        return None


def with_libraries(own: Context, others: OtherRepositories, handler: Callable[[Context], T]) -> T:
    """Run a handler, and say what kept it from following a reference."""
    context = ContextWithLibraries(own, others)
    with context.explaining_errors():
        answer = handler(context)
    for notice in context.linker.notices:
        own.warn(notice)
    return answer
