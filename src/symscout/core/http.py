"""The calls of one file that may send HTTP requests. `analysis/http` links them to routes."""

from typing import NamedTuple

from symscout.core.occurrences import Position
from symscout.core.strings import Hole, PartialString

Strings = tuple[PartialString, ...]
VERBS = "get|post|put|patch|delete|head|options"
# The key of an argument that may hold any option, as `...options` does.
ANY_OPTION = "*"
# The name under which a file's default export is held.
DEFAULT = "default"
# Such as the base of a client that was made elsewhere.
UNKNOWN = PartialString.of(Hole("${?}"))


class Instance(NamedTuple):
    """What an expression is known to be, as far as its own file shows."""

    # The framework whose client it is; empty if this file does not show that.
    client: str = ""
    # What goes before a relative address; empty if nothing was given.
    base: Strings = ()
    # For an expression that ends in a name: that name, and its site.
    name: str = ""
    site: Position = (0, 0)


class Parameter(NamedTuple):
    """A parameter of the function around a call, from which the call makes an argument."""

    # The hole that it leaves.
    shown: str
    # The keys of the caller's arguments that may fill it.
    keys: tuple[str, ...]
    default: Strings


class Call(NamedTuple):
    # Of the definition around it.
    slot: int
    # The name that is called, and its site.
    name: str
    site: Position
    # All that stands before the brackets, since a client may itself be called.
    callee: Instance
    receiver: Instance | None
    # By position, from "0", or by the name of a keyword or of an object's property.
    arguments: dict[str, Strings]
    parameters: tuple[Parameter, ...]
    # If they are those of a function that the definition holds as a property: its key.
    member: str = ""


class HttpFacts(NamedTuple):
    calls: tuple[Call, ...]
    # The clients that other files may import, by name.
    instances: dict[str, Instance]
    # The bases that are given to all of a library's calls, by its framework's name.
    default_bases: dict[str, Strings]
