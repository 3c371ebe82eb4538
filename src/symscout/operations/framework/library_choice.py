"""The arguments by which a search looks in installed libraries."""

from pydantic import Field

from symscout.core.validation import Names
from symscout.operations.framework.base import Model


class LibraryChoice(Model):
    libraries: bool = Field(
        default=False, description="Look in the direct dependencies as well as the repository."
    )
    library: Names = Field(
        default=[], description="Look in these installed libraries instead of the repository."
    )
