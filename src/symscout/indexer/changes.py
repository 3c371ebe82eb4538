"""How many files an update has added, modified, removed and parsed."""

from collections.abc import Mapping
from dataclasses import asdict, astuple, dataclass
from operator import add

from symscout.core.files import FileRecord


@dataclass
class Changes:
    added: int = 0
    modified: int = 0
    removed: int = 0
    parsed: int = 0

    def __add__(self, other: "Changes") -> "Changes":
        return Changes(*map(add, astuple(self), astuple(other)))

    def describe(self) -> str:
        counts = [f"{count:,} {name}" for name, count in asdict(self).items() if count]
        return ", ".join(counts) or "up to date"


def changes_since(before: dict[str, str], files: Mapping[str, FileRecord], parsed: int) -> Changes:
    """`before` has the digests of the files that were indexed."""
    after = {path: file.digest for path, file in files.items() if not file.skipped}
    added = len(after.keys() - before.keys())
    return Changes(
        added=added,
        modified=len(after.items() - before.items()) - added,
        removed=len(before.keys() - after.keys()),
        parsed=parsed,
    )
