"""What can be assumed of standard collections and wrappers, which behave alike everywhere."""

from typing import TYPE_CHECKING

from symscout.core import expressions as x
from symscout.core.edges import Reason
from symscout.core.words import fold
from symscout.graph.resolution.program import Module
from symscout.graph.resolution.values import FOREIGN, UNKNOWN, Shape, Value, one_of, outside
from symscout.languages.semantics import words

if TYPE_CHECKING:
    from symscout.graph.resolution.resolver import Resolver

# Folded, so that `first`, `First` and `as_ref`, `asRef` are one.
_GIVE_AN_ELEMENT = words(
    "at back find first front get getfirst getlast getmut last next peek poll pop popback popfront "
    "popleft remove setdefault shift single"
)
_GIVE_THE_SAME = words(
    "asmut asref borrow borrowmut byref clone cloned concat copied copy drain expect filter "
    "intoiter iter iterator itermut lock maperr ok okor orelse orelsethrow rev reverse skip slice "
    "sort sorted stream take toarray tolist toowned unwrap unwrapor unwraporelse values valuesmut "
    "where"
)
_KEEP_ELEMENTS = words("iter list reversed set sorted")


def element_of(resolver: "Resolver", collection: Value) -> Value:
    """What indexing or iterating gives."""
    if collection.shape is Shape.EITHER:
        return one_of(element_of(resolver, part) for part in collection.parts)
    if collection.shape is Shape.INSTANCE:
        bases = resolver.lineages.of(collection.entities[0]).outside_bases
        collection = next((base for base in bases if base.parts), UNKNOWN)
    if collection.shape is not Shape.OUTSIDE or not collection.parts:
        return UNKNOWN
    # A map's last argument is its value; `tuple[X, ...]` ends with nothing known.
    known = [part for part in collection.parts if part.shape is not Shape.UNKNOWN]
    is_map = any(word in collection.name.lower() for word in ("map", "dict", "record"))
    element = (
        collection.parts[-1]
        if is_map
        else one_of(known if collection.name == x.TUPLE else known[:1])
    )
    return element if element.shape is Shape.UNKNOWN else element.because(Reason.INFERRED_TYPE)


def item_of(value: Value, position: int) -> Value:
    """One of the names in `a, b = value`."""
    if value.shape is Shape.OUTSIDE and value.name.lower() == x.TUPLE:
        return value.parts[position] if position < len(value.parts) else UNKNOWN
    return FOREIGN if value == FOREIGN else UNKNOWN


def result_of_outside_call(
    resolver: "Resolver", module: Module, callee: Value, first: Value | None
) -> Value:
    """`first` is the first argument, where the language's calls keep theirs."""
    if callee.shape is Shape.UNKNOWN:
        return UNKNOWN
    owner, _, name = callee.name.rpartition(".")
    if callee.shape is Shape.MISSING:
        receiver = callee.parts[0]
        if fold(name) in _GIVE_THE_SAME and receiver.shape in (Shape.INSTANCE, Shape.OUTSIDE):
            return receiver
        if fold(name) in _GIVE_AN_ELEMENT:
            return element_of(resolver, receiver)
        if receiver.shape is not Shape.OUTSIDE:
            return FOREIGN if receiver == FOREIGN else UNKNOWN
        owner = receiver.name
    owner = owner.rpartition(".")[2]
    if module.semantics.transparent_types & {owner, name}:
        return first or UNKNOWN
    if name in _KEEP_ELEMENTS or (
        name[:1].isupper() and not module.semantics.structural_interfaces
    ):
        return outside(name)
    return outside(owner) if name in ("new", "from", "default") and owner[:1].isupper() else FOREIGN
