"""List the libraries that a repository has installed."""

from collections.abc import Iterator

from pydantic import Field

from symscout.core.errors import unavailable
from symscout.multirepo.libraries.context import ContextWithLibraries
from symscout.operations.framework.base import Model, Page, Paging, Request, limit_field
from symscout.operations.framework.registry import operation
from symscout.operations.framework.text import Line, count_of, faint, strong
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
    # Its files are indexed one at a time, as requests reach them.
    indexed_files: int

    def line(self) -> Line:
        how = "standard" if self.is_standard else "direct" if self.is_direct else "indirect"
        indexed = f"{count_of(self.indexed_files, 'file')} indexed"
        state = indexed if self.indexed_files else "not indexed"
        return [strong(f"{self.name}@{self.version}"), faint(f"  {how}, {state}")]


class ListLibrariesResult(Page):
    libraries: list[LibraryRow]

    def lines(self) -> Iterator[Line]:
        for row in self.libraries:
            yield [*row.line(), faint(f"  {row.place}")]
        yield from self.footer(len(self.libraries), "libraries")


class ListLibraries(Request[ListLibrariesResult], Paging):
    name: str = Field(default="", description="Only those whose names hold this text.")
    limit: int = limit_field(100)


@operation("libraries", "repositories", main="name", sees_libraries=True)
def list_libraries(context: Context, request: ListLibraries) -> ListLibrariesResult:
    """List the installed libraries that references are followed into, direct ones first."""
    if not isinstance(context, ContextWithLibraries):
        raise unavailable("Libraries are not followed: follow_libraries is off.")
    found = [
        (library, environment.is_direct(library))
        for environment in context.linker.files.environments.values()
        for library in environment.libraries()
        if request.name.casefold() in library.name.casefold()
    ]
    found.sort(key=lambda pair: (not pair[1], not pair[0].is_standard, pair[0].label))
    rows = [
        LibraryRow(
            name=library.name,
            version=library.version,
            ecosystem=library.ecosystem,
            place=str(library.source.place),
            is_direct=is_direct,
            is_standard=library.is_standard,
            indexed_files=len(FactsCache(library.cache_folder(context.settings))),
        )
        for library, is_direct in request.page(found)
    ]
    return ListLibrariesResult(libraries=rows, **request.page_facts(len(found)))
