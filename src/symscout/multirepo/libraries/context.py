"""Let an operation see the repository's libraries as it sees the repository's own files."""

from collections.abc import Callable, Mapping
from dataclasses import replace
from functools import cached_property
from typing import TypeVar

from symscout.core.errors import ErrorCode, SymscoutError
from symscout.core.symbols import Symbol
from symscout.multirepo.libraries.graph import GraphWithLibraries
from symscout.multirepo.libraries.linker import LibraryLinker
from symscout.multirepo.libraries.names import library_symbols
from symscout.multirepo.libraries.snapshot import SnapshotWithLibraries
from symscout.view.context import Context
from symscout.view.graph import Graph

T = TypeVar("T")


class ContextWithLibraries(Context):
    index: SnapshotWithLibraries

    def __init__(self, own: Context, variables: Mapping[str, str]) -> None:
        self.linker = LibraryLinker(own, variables)
        index = SnapshotWithLibraries(own.index, self.linker)
        super().__init__(own.services, own.settings, index, own.changes, own.deadline)
        self.warnings, self._lengths = own.warnings, own._lengths
        self.paths = replace(own.paths, files=index.files)

    @cached_property
    def _graph(self) -> Graph:
        return GraphWithLibraries(self.index, self.linker)

    @property
    def graph(self) -> Graph:
        return self._graph

    def text(self, path: str) -> str:
        return file.text if (file := self.index.file_at(path)) else super().text(path)

    def library_symbols(self, steps: tuple[str, ...]) -> list[Symbol]:
        return library_symbols(self.index, self.linker, steps)


def with_libraries(
    own: Context, variables: Mapping[str, str], handler: Callable[[Context], T]
) -> T:
    """Run a handler, and say what kept it from following a reference."""
    context = ContextWithLibraries(own, variables)
    try:
        answer = handler(context)
    except SymscoutError as error:
        if error.code is ErrorCode.NOT_FOUND and (notices := context.linker.notices):
            raise error.reworded(error.message, " ".join([error.hint, *notices]).strip()) from None
        raise
    for notice in context.linker.notices:
        own.warn(notice)
    return answer
