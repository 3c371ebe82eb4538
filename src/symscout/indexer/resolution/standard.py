"""What can be assumed of standard collections and wrappers, which behave alike everywhere."""

from typing import Final

from symscout.core import expressions as x
from symscout.core.edges import Reason
from symscout.core.words import fold
from symscout.indexer.resolution.modules import Module
from symscout.indexer.resolution.sides import instance_of, is_class
from symscout.indexer.resolution.type_hierarchy import TypeHierarchies
from symscout.indexer.resolution.values import (
    FOREIGN,
    UNKNOWN,
    Shape,
    Value,
    is_known,
    one_of,
    outside,
    says_nothing,
    unnamed_outside,
)
from symscout.languages.semantics import words

# Folded, so that `first`, `First` and `as_ref`, `asRef` are one.
_GIVE_AN_ELEMENT: Final = words(
    "at back find first front get getfirst getlast getmut getvalue last next peek poll pop popback "
    "popfront popleft remove setdefault shift single"
)
_GIVE_THE_SAME: Final = words(
    "asmut asref borrow borrowmut byref clone cloned concat copied copy drain expect filter "
    "intoiter iter iterator itermut lock maperr ok okor orelse orelsethrow rev reverse skip slice "
    "sort sorted stream take toarray tolist toowned unwrap unwrapor unwraporelse values valuesmut "
    "where"
)
_HOLD_THE_CONTENT: Final = words("Current CurrentValue Object Result Value")
# The reasons of an outside thing that was imported, where others are values.
_NAMED: Final = (Reason.IMPORTED, Reason.RE_EXPORTED)
_TUPLES: Final = words("entry pair triple tuple")
_PARTS_OF_PAIRS: Final = {"key": 0, "value": 1, "first": 0, "second": 1}
_KEEP_ELEMENTS: Final = words("iter list reversed set sorted")


def element_of(hierarchies: TypeHierarchies, collection: Value) -> Value:
    """What indexing or iterating gives."""
    if collection.shape is Shape.EITHER:
        return one_of([element_of(hierarchies, part) for part in collection.parts])
    if collection.shape is Shape.INSTANCE:
        bases = hierarchies.of(collection.entities[0]).outside_bases
        collection = next((base for base in bases if base.parts), UNKNOWN)
    if collection.shape is not Shape.OUTSIDE or not collection.parts:
        return UNKNOWN
    # A map's last argument is its value; `tuple[X, ...]` ends with nothing known.
    known = [part for part in collection.parts if not says_nothing(part)]
    if is_map(collection):
        element = collection.parts[-1]
    elif known and known[0].shape is Shape.UNKNOWN:
        element = known[0]
    else:
        element = one_of(known if collection.name == x.TUPLE else known[:1])
    return element if says_nothing(element) else element.because(Reason.INFERRED_TYPE)


def content_of(module: Module, value: Value) -> Value:
    """Any other value stands for its own content, as a transparent type's already does."""
    name = value.entities[0].name if value.shape is Shape.INSTANCE else value.name
    if not value.parts or name not in module.semantics.content_types:
        return value
    content = value.parts[0]
    return content if content.shape is Shape.UNKNOWN else content.because(Reason.INFERRED_TYPE)


def is_map(collection: Value) -> bool:
    return any(word in collection.name.lower() for word in ("map", "dict", "record", "entry"))


def element_or_instance(hierarchies: TypeHierarchies, collection: Value) -> Value:
    if collection.shape is Shape.EITHER:
        return one_of([element_or_instance(hierarchies, part) for part in collection.parts])
    return instance_of(collection) if is_class(collection) else element_of(hierarchies, collection)


def collection_result(hierarchies: TypeHierarchies, collection: Value, gives: str) -> Value:
    """What a method from outside gives that picks from a collection, or narrows it."""
    if gives == x.ELEMENT and collection.shape is Shape.SYMBOLS:
        return instance_of(collection)
    if gives == x.ELEMENT:
        return element_or_instance(hierarchies, collection)
    is_collection = is_class(collection) or (collection.shape is Shape.OUTSIDE and collection.parts)
    return collection.because(Reason.INFERRED_TYPE) if is_collection else UNKNOWN


def item_of(value: Value, position: int) -> Value:
    """One of the names in `a, b = value`."""
    if value.shape is Shape.OUTSIDE and value.name.lower() in _TUPLES:
        return value.parts[position] if position < len(value.parts) else UNKNOWN
    return FOREIGN if value == FOREIGN else UNKNOWN


def outside_member(hierarchies: TypeHierarchies, member: Value) -> Value:
    """What a member holds that the repository does not define."""
    receiver = member.parts[0]
    if receiver.shape is Shape.OUTSIDE and len(receiver.parts) == 2:
        if (position := _PARTS_OF_PAIRS.get(member.name.lower())) is not None:
            return receiver.parts[position].because(max(receiver.reason, Reason.INFERRED_TYPE))
        if member.name.lower() == "values" and is_map(receiver):
            return outside("Collection", receiver.parts[1:]).because(receiver.reason)
    if member.name in _HOLD_THE_CONTENT and (content := _content(hierarchies, receiver)):
        return content.because(max(receiver.reason, Reason.INFERRED_TYPE))
    if _is_wholly_outside(receiver):
        return unnamed_outside(member.name).because(receiver.reason)
    return FOREIGN if receiver.reason is Reason.SAME_NAME else UNKNOWN


def _content(hierarchies: TypeHierarchies, wrapper: Value) -> Value | None:
    """A transparent wrapper has already been replaced by what it holds."""
    if wrapper.shape is Shape.INSTANCE:
        return None if hierarchies.of(wrapper.entities[0]).outside_bases else wrapper
    return wrapper.parts[0] if wrapper.shape is Shape.OUTSIDE and len(wrapper.parts) == 1 else None


def _is_wholly_outside(value: Value) -> bool:
    """An outside value with no type argument through which one of ours could come back."""
    return value.shape is Shape.OUTSIDE and all(_is_wholly_outside(p) for p in value.parts)


def result_of_outside_call(
    hierarchies: TypeHierarchies, module: Module, callee: Value, first: Value | None
) -> Value:
    """`first` is the first argument, where the language's calls keep theirs."""
    if callee.shape is Shape.UNKNOWN:
        return callee.with_name("")
    semantics = module.semantics
    owner, _, name = callee.name.rpartition(".")
    if callee.shape is Shape.MISSING:
        if known := _result_of_method(hierarchies, module, callee):
            return known
        owner = callee.parts[0].name
    owner = owner.rpartition(".")[2]
    if owner in semantics.transparent_types or name in semantics.transparent_types:
        return first or UNKNOWN
    if name in ("new", "from", "default") and owner[:1].isupper():
        return outside(owner)
    if name[:1].isupper() and semantics.constructs_with_new:
        return unnamed_outside(name)
    if name in _KEEP_ELEMENTS or name[:1].isupper():
        return outside(name)
    # A library's function may hand back what it was given.
    return FOREIGN


def _result_of_method(hierarchies: TypeHierarchies, module: Module, method: Value) -> Value | None:
    """None if the receiver is a module or a type, so that this is really a function."""
    receiver, name = method.parts[0], fold(method.name)
    if result := module.semantics.result_types.get(method.name):
        if result != x.SELF:
            return outside(result)
        if receiver.shape is Shape.INSTANCE:
            return receiver
    if receiver.shape is Shape.OUTSIDE and receiver.name == x.HOLDER:
        return element_of(hierarchies, receiver)
    if name in _GIVE_THE_SAME and is_known(receiver):
        return receiver
    gives_element = name in _GIVE_AN_ELEMENT or method.name in module.semantics.iterator_methods
    if gives_element and receiver.shape is not Shape.UNKNOWN:
        element = element_of(hierarchies, receiver)
        return FOREIGN if element == UNKNOWN and receiver.reason in _NAMED else element
    if not _is_wholly_outside(receiver):
        return outside_member(hierarchies, method)
    return (
        None if receiver.reason in _NAMED or receiver.name in module.semantics.builtins else FOREIGN
    )
