"""List the libraries that a repository has installed."""

from collections.abc import Iterator
from itertools import groupby, takewhile
from pathlib import PurePath
from typing import Literal

from pydantic import Field

from symscout.multirepo.libraries.context import ContextWithLibraries, libraries_are_off
from symscout.multirepo.libraries.library import Library
from symscout.multirepo.libraries.searching.copies import LibraryCopy
from symscout.operations.framework.base import Model, Page, Paging, Request, limit_field
from symscout.operations.framework.registry import operation
from symscout.operations.framework.text import Line, faint, strong
from symscout.storage.facts_cache import FactsCache
from symscout.view.context import Context


class LibraryRow(Model):
    name: str
    version: str
    ecosystem: str
    # The folder or archive that it is read from.
    place: str
    # A manifest of the repository requires it.
    is_direct: bool
    # It comes with the language.
    is_standard: bool
    # A search indexes it whole. A step into it indexes only the files that it reaches.
    indexed: Literal["whole", "in part", "no"]
    # How many files such steps have reached.
    indexed_files: int

    @property
    def section(self) -> str:
        return "Standard" if self.is_standard else "Direct" if self.is_direct else "Indirect"

    def text(self) -> str:
        return f"{self.name}@{self.version}" + f" (indexed {self.indexed})" * (self.indexed != "no")


class ListLibrariesResult(Page):
    libraries: list[LibraryRow]

    def lines(self) -> Iterator[Line]:
        for (section, ecosystem), same in groupby(
            self.libraries, lambda row: (row.section, row.ecosystem)
        ):
            rows = list(same)
            yield [strong(f"{section}, {ecosystem}"), faint(_where([row.place for row in rows]))]
            yield from (f"  {row.text()}" for row in rows)
        yield from self.footer(len(self.libraries), "libraries")


def _where(places: list[str]) -> str:
    """The folder that holds them all, unless that is too wide to tell anything."""
    levels = zip(*(PurePath(place).parts for place in places), strict=False)
    common = [steps[0] for steps in takewhile(lambda steps: len(set(steps)) == 1, levels)]
    return f", in {PurePath(*common)}" if len(common) > 1 else ""


class ListLibraries(Request[ListLibrariesResult], Paging):
    name: str = Field(default="", description="Only those whose names hold this text.")
    limit: int = limit_field(100)


@operation("libraries", "repositories", main="name", sees_libraries=True)
def list_libraries(context: Context, request: ListLibraries) -> ListLibrariesResult:
    """List the installed libraries that can be followed into and searched, direct ones first."""
    if not isinstance(context, ContextWithLibraries):
        raise libraries_are_off()
    found = [
        (library, environment.is_direct(library))
        for environment in context.linker.files.environments.values()
        for library in environment.libraries()
        if request.name.casefold() in library.name.casefold()
    ]
    found.sort(key=lambda pair: _order(*pair))
    rows = [_row(context, *pair) for pair in request.page(found)]
    return ListLibrariesResult(libraries=rows, **request.page_facts(len(found)))


def _order(library: Library, is_direct: bool) -> tuple[bool, bool, str, str]:
    return not is_direct, not library.is_standard, library.ecosystem, library.label.casefold()


def _row(context: Context, library: Library, is_direct: bool) -> LibraryRow:
    reached = len(FactsCache(library.cache_folder(context.settings)))
    is_whole = LibraryCopy(library, context.settings).is_indexed
    return LibraryRow(
        name=library.name,
        version=library.version,
        ecosystem=library.ecosystem,
        place=str(library.source.place),
        is_direct=is_direct,
        is_standard=library.is_standard,
        indexed="whole" if is_whole else "in part" if reached else "no",
        indexed_files=reached,
    )
