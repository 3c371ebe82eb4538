"""The contract for formats that are outlined by a scan, without a grammar.

Data, prose, markup and styles are often templates, or use syntax that their grammars lack. A scan
needs only their nesting, so it reads those files too, and it cannot fail. So it is with code whose
grammar rejects much of what people write, such as SQL; its scanner also gives references.
"""

from collections.abc import Callable, Iterable
from dataclasses import dataclass
from typing import NamedTuple

from symscout.core import expressions as x
from symscout.core.edges import EdgeKind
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
    # Where the commas before and after it stand, of which one must go when it is deleted.
    commas: tuple[int | None, int | None] = (None, None)
    # The rest is for a language with references. This is the name that they find it by, if that is
    # not its qualified name: in lower case, where case does not count.
    full_name: str = ""
    # Only the code inside its parent can name it.
    is_local: bool = False
    # What it holds or returns, and what it inherits from.
    type: x.Expr | None = None
    bases: tuple[x.Expr, ...] = ()


class Reference(NamedTuple):
    kind: EdgeKind
    # As it is written at `offset`.
    name: str
    offset: int
    target: x.Expr


class Wildcard(NamedTuple):
    """An import of all the names of a file or a namespace."""

    module: str


Scanned = Entry | Reference | Wildcard


def named(name: str, want: int = x.WANT_ANY) -> x.Expr:
    return (x.NAME, name, want, ())


@dataclass(frozen=True)
class Scanner:
    # Gives parents before their children, and may move an entry's end until the scan is over.
    scan: Callable[[str], Iterable[Scanned]]
    kinds: tuple[Kind, ...]
    # Whether a name is qualified by those around it.
    has_paths: bool = False
    # The marker of a line comment, for the formats whose comments document what is below them.
    comment: str = ""
    # What opens and closes a block comment that does so too.
    block_comment: tuple[str, str] | None = None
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


def code_scanner(
    scan: Callable[[str], Iterable[Scanned]],
    kinds: tuple[Kind, ...],
    comment: str,
    block_comment: tuple[str, str] = ("/*", "*/"),
) -> Scanner:
    """Code is outlined whole, as it is by a grammar."""
    return Scanner(
        scan,
        kinds,
        has_paths=True,
        comment=comment,
        block_comment=block_comment,
        most_symbols=100_000,
        most_characters=5_000_000,
    )
