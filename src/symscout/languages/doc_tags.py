"""What a language's doc comments can say of types."""

from collections.abc import Callable, Iterator
from typing import Literal, NamedTuple

from symscout.core.expressions import Expr

# A `base` gives the type arguments of a base class, and a `mixin` lends the class its members.
TagForm = Literal["variable", "parameter", "returns", "generic", "base", "mixin"]


class DocTag(NamedTuple):
    form: TagForm
    # Empty if it is about whatever follows the comment.
    name: str
    type: Expr


# A value of the type that one word names, where the comment stands.
TypeNamed = Callable[[str], Expr]
TagReader = Callable[[str, TypeNamed], Iterator[DocTag]]
