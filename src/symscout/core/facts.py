"""Everything that extraction learns from one file."""

from dataclasses import dataclass, field
from enum import IntEnum
from typing import NamedTuple

from symscout.core.expressions import Expr
from symscout.core.extents import Extent
from symscout.core.findings import Findings
from symscout.core.symbols import Definition, Kind


class Side(IntEnum):
    """Whether a member is called on a type or on its instances, where a language tells so."""

    BOTH = 0
    INSTANCE = 1
    CLASS = 2


class Parameter(NamedTuple):
    name: str
    type: Expr | None
    is_optional: bool
    is_rest: bool
    # What a call must write before the argument, in a language that asks for it; `_` is nothing.
    label: str = ""
    # It takes the value before the dot, which makes its function an extension method.
    is_receiver: bool = False
    # It takes a pointer to its type, or an array of it.
    is_pointer: bool = False


class Declaration(NamedTuple):
    """What other files can know of a definition. It has no lines, so most edits leave it alone."""

    slot: int
    name: str
    qualified_name: str
    kind: Kind
    exported: bool
    is_stub: bool
    # Inside a function, where no other file can name it.
    is_local: bool
    is_implicit: bool
    # A function that is read like a field.
    is_property: bool
    # What it holds, returns or stands for.
    type: Expr | None
    bases: tuple[Expr, ...]
    generics: tuple[str, ...]
    parameters: tuple[Parameter, ...]
    # The trait or protocol that the block around it implements.
    implements: Expr | None
    # The number of type parameters of the type around it, which tells `Foo` from `Foo<T>`.
    owner_arity: int = 0
    # In a file with several namespaces, what the one that it is in adds to the file's `package`.
    namespace: str = ""
    # A method or a field that is `const`.
    is_readonly: bool = False
    # The slot of the definition that it is written in, which tells specialisations apart.
    owner_slot: int = 0
    # For an extension whose receiver is no parameter: the type that it is written for.
    receiver: Expr | None = None
    side: Side = Side.BOTH
    # It is another name for the method that `type` names.
    is_alias: bool = False
    # It only passes a call on to another object's method of the same name.
    is_delegate: bool = False

    @property
    def name_in_package(self) -> str:
        return f"{self.namespace}.{self.qualified_name}" if self.namespace else self.qualified_name


class Alias(NamedTuple):
    """An import or re-export. `scope` is the qualified name of the module that it stands in."""

    scope: str
    # Empty if it brings in all the target's names.
    name: str
    target: Expr
    # For a wildcard: whether files that import this one see those names too.
    is_passed_on: bool = True
    # The import gives no alias, so `name` was taken from the module's address.
    is_implied: bool = False


class Inclusion(NamedTuple):
    """An import that binds no name, such as `#include`, or one that holds in a whole project."""

    scope: str
    module: str
    # Its file or full name, where that is given beside its name.
    path: str = ""


class Extension(NamedTuple):
    """Members added to a type from outside its definition, under the qualified name `prefix`."""

    prefix: str
    target: Expr
    bases: tuple[Expr, ...]


class Interface(NamedTuple):
    package: str = ""
    declarations: tuple[Declaration, ...] = ()
    aliases: tuple[Alias, ...] = ()
    extensions: tuple[Extension, ...] = ()
    inclusions: tuple[Inclusion, ...] = ()


class PackedLinks(NamedTuple):
    """A file's input to the graph, in the form in which it is sent from a worker and stored."""

    interface: bytes
    uses: bytes
    # Every name that it looks up, one a line.
    mentions: str


@dataclass(slots=True)
class Facts:
    # In order of position, so that an enclosing definition comes before those inside it.
    # Implicit ones follow.
    definitions: list[Definition] = field(default_factory=list)
    # Why the facts may be incomplete, if they may.
    problem: str = ""
    # What was left out on purpose, if anything was.
    omission: str = ""
    links: PackedLinks | None = None
    findings: Findings | None = None
    # For each definition that is not implicit: where it stands. A scanner always gives these,
    # and a grammar when asked by `locate`. They are not stored.
    extents: list[Extent] = field(default_factory=list)
