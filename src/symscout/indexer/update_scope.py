"""What is asked of one update."""

from collections.abc import Collection
from dataclasses import dataclass


@dataclass(frozen=True)
class UpdateScope:
    """Which files an update checks, and how thoroughly."""

    # The only files that may have changed; None if any may have.
    only: Collection[str] | None = None
    # Files to hash even though their stamps are unchanged.
    to_rehash: Collection[str] = ()
    # Files to leave out, rather than read once more, if they have changed yet again.
    volatile: Collection[str] = ()
    rebuild: bool = False
    # Whether the work of chosen models is to be finished too.
    waits: bool = False
