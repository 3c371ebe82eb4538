"""The receivers that a reference leaves unsaid, where a class has a side of its own."""

from symscout.core import expressions as x
from symscout.core.expressions import NOTHING, Expr
from symscout.languages.parsing.scopes import Scope, Scopes
from symscout.languages.parsing.sides import self_on


def likeliest_self(scope: Scope) -> Expr:
    return scope.selves[0] if scope.selves else NOTHING


def super_of(scope: Scope, own: Expr) -> Expr:
    above = (x.SUPER, own)
    return (x.CLASS_OF, above) if likeliest_self(scope)[0] == x.CLASS_OF else above


def defined_on(scopes: Scopes, offset: int) -> tuple[Expr, ...]:
    """What a method that is defined there would be called on, as the context of a name."""
    own = scopes.at(offset).self_type
    return (self_on(scopes.sides.at(offset), own),) if own and scopes.sides else ()


def or_instance(receiver: Expr) -> Expr:
    """A class that passes on to an instance the calls that it has no method for."""
    return (x.EITHER, (receiver, (x.ELEMENT, receiver)))
