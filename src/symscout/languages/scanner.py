"""The contract for formats that are outlined by a scan, without a grammar.

Data, prose, markup and styles are often templates, or use syntax that their grammars lack. A scan
needs only their nesting, so it reads those files too, and it cannot fail.
"""

from collections.abc import Callable, Iterable
from dataclasses import dataclass

from symscout.core.symbols import Kind

LONGEST_NAME = 200


@dataclass(slots=True, eq=False)
class Entry:
    """A symbol between two offsets in the text. It reaches at least as far as its children."""

    kind: Kind
    name: str
    start: int
    end: int
    parent: "Entry | None"
    # By default, the rest of the line where it starts.
    signature: str = ""
    # What the text itself puts before the name.
    container: str = ""


@dataclass(frozen=True)
class Scanner:
    # Gives parents before their children, and may move an entry's end until the scan is over.
    scan: Callable[[str], Iterable[Entry]]
    kinds: tuple[Kind, ...]
    # Whether a name is qualified by those around it.
    has_paths: bool = False
    # The marker of a line comment, for the formats whose comments document what is below them.
    comment: str = ""
    most_symbols: int = 1000
    most_levels: int = 20
    most_characters: int = 2_000_000


def key_scanner(scan: Callable[[str], Iterable[Entry]], comment: str) -> Scanner:
    """Settings fit within these bounds. What does not is data, which text search serves better."""
    return Scanner(
        scan,
        (Kind.KEY,),
        has_paths=True,
        comment=comment,
        most_symbols=300,
        most_levels=6,
        most_characters=200_000,
    )
