"""The arguments by which a search looks in installed libraries."""

from pydantic import Field

from symscout.core.validation import Names, decode_list
from symscout.operations.framework.base import FileFiltering, Model


class LibraryChoice(Model):
    libraries: bool = Field(
        default=False, description="Look in the direct dependencies as well as the repository."
    )
    library: Names = Field(
        default=[], description="Look in these installed libraries instead of the repository."
    )

    @property
    def possible_citations(self) -> list[str]:
        """A filter for `name@version/folder` asks for that library too."""
        paths: list[str] = decode_list(self.path) if isinstance(self, FileFiltering) else []
        return [path for path in paths if "@" in path]

    @property
    def may_name_libraries(self) -> bool:
        return bool(self.libraries or self.library or self.possible_citations)
