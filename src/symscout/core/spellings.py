"""One place where a word is written in a file, and its syntactic role there."""

from dataclasses import dataclass
from enum import Enum, auto
from typing import NamedTuple

from symscout.core.occurrences import Position


class Form(Enum):
    COMMENT = auto()
    # Among other words in a string.
    STRING = auto()
    # A string or atom that is the name itself, a path through it, or a type.
    QUOTED = auto()
    # The name of the definition in `slot`.
    DEFINITION = auto()
    # The type that the head of the definition in `slot` names as its owner.
    OWNER = auto()
    REFERENCE = auto()
    # A name that an import takes. `binds` says whether the file then knows it by that name.
    IMPORT = auto()
    # A name given to what stands at `lead`.
    ALIAS = auto()
    # A step in the path of an import, which ends at `lead`.
    STEP = auto()
    # Listed beside the module at `lead`, as one to take or leave.
    LISTED = auto()
    # It stands for whatever the file's top level has by that name.
    TOP_LEVEL = auto()
    # A parameter or a use of it. It is declared at `lead`.
    PARAMETER = auto()
    LOCAL = auto()
    # A key in a literal or pattern, or an argument's label. The type or callee is at `lead`.
    KEY = auto()
    # A member that destructuring takes from a value.
    TAKEN = auto()
    # The query says that it refers to nothing, as a label or a package's own name does.
    IGNORED = auto()
    UNKNOWN = auto()


class Shorthand(NamedTuple):
    """One word that is both a key and its value, as in `{name}`."""

    # How many characters of the entry stand before the word, and how many to drop after it.
    before: int
    after: int
    separator: str


@dataclass(slots=True)
class Spelling:
    form: Form
    line: int
    # In characters, from 0.
    column: int
    # Where an edge for it would be.
    site: Position
    lead: Position | None = None
    slot: int = 0
    # What is written before the dot, or the module that it is imported from.
    qualifier: str = ""
    # The qualifier is a plain path from an imported name, and so holds no value of the file's own.
    is_through_import: bool = False
    # It stands in an expression of a template, which has names in scope that the graph may lack.
    is_in_template: bool = False
    # It defines a member of a Scala or Kotlin anonymous class, which is stored as a local.
    is_in_anonymous_class: bool = False
    binds: bool = False
    shorthand: Shorthand | None = None
    # The lines of the function or block that binds it, if one does.
    scope: range | None = None
