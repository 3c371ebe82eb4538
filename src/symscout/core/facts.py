"""Everything that extraction learns from one file."""

from dataclasses import dataclass, field

from symscout.core.symbols import Definition


@dataclass(slots=True)
class Facts:
    # In order of position, so that an enclosing definition comes before those inside it.
    definitions: list[Definition] = field(default_factory=list)
    # Why the facts may be incomplete, if they may.
    problem: str = ""
