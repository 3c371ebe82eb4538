"""See through pointers, iterators and the operators that imitate them."""

from typing import Final

from symscout.core import expressions as x
from symscout.core.edges import Reason
from symscout.indexer.resolution.conversions import ANY_POINTER
from symscout.indexer.resolution.modules import Module
from symscout.indexer.resolution.standard import element_of
from symscout.indexer.resolution.type_hierarchy import TypeEvaluator, expanded, substitute
from symscout.indexer.resolution.values import UNKNOWN, Shape, Value, is_known, outside

_PAIR: Final = ("first", "second")


def held_in(asker: Module, holder: str, inner: Value) -> Value:
    """What a transparent type holds. An instance's name records that it is held, and how."""
    if inner.shape is Shape.INSTANCE:
        is_plain = holder == x.POINTER and inner.name != x.HOLDER
        return inner.with_name(x.POINTER if is_plain else x.HOLDER)
    is_built_in = inner.name in asker.semantics.final_types
    return outside(holder, (inner,)) if is_built_in and holder != x.POINTER else inner


def is_indirect(evaluator: TypeEvaluator, value: Value) -> bool:
    """Whether a value, or any value of a type, only points to an object."""
    if value.shape is Shape.SYMBOLS:
        value = Value(Shape.INSTANCE, entities=value.entities[:1])
    return not {value.name, expanded(evaluator, value).name}.isdisjoint((x.HOLDER, x.POINTER))


def holder_of(evaluator: TypeEvaluator, value: Value) -> Value | None:
    """The smart pointer or optional that a value is in, if it is in one."""
    inner = expanded(evaluator, value)
    if inner.shape is not Shape.INSTANCE or inner.name != x.HOLDER:
        return None
    return outside(x.HOLDER, (inner.with_name(""),)).because(value.reason)


def indexed(evaluator: TypeEvaluator, asker: Module, collection: Value) -> Value:
    """An element. A value that is no collection stands for an array of its type, or a pointer."""
    collection = expanded(evaluator, collection).because(collection.reason)
    element = element_of(evaluator.hierarchies, collection)
    if element.shape is not Shape.UNKNOWN:
        return element
    if collection.shape is not Shape.INSTANCE:
        return UNKNOWN
    if given := _result_of(evaluator, asker, collection, x.INDEX_OPERATOR):
        return given
    is_range = evaluator.member_of_type(asker, collection, "begin", x.WANT_CALLABLE)
    return UNKNOWN if is_range else collection.with_name("").because(Reason.INFERRED_TYPE)


def pointee(evaluator: TypeEvaluator, asker: Module, pointer: Value) -> Value | None:
    """What the arrow leads to, on a type that defines it."""
    if pointer.shape is not Shape.INSTANCE:
        return None
    found = _result_of(evaluator, asker, pointer, x.ARROW_OPERATOR)
    return found if found and found.shape is Shape.INSTANCE else None


def after_operator(asker: Module, operand: Value, operator: str) -> Value | None:
    """What `*` or `&` gives. Only for a built-in type is a pointer told from what it points to."""
    if operator not in ("*", "&"):
        return None
    if operand.shape is not Shape.OUTSIDE:
        return operand.with_name("") if operand.shape is Shape.INSTANCE else UNKNOWN
    built_in = asker.semantics.final_types
    if operator == "&":
        if f"{operand.name}*" in built_in:
            return outside(f"{operand.name}*")
        return outside(ANY_POINTER) if "bool" in built_in.get(operand.name, ()) else operand
    if operand.name in asker.semantics.transparent_types and operand.parts:
        return operand.parts[0]
    return UNKNOWN if operand.name == ANY_POINTER else operand.with_name(operand.name.rstrip("*"))


def pair_member(pair: Value, name: str) -> Value | None:
    """A map's entry is known by its value alone, which is then its own `second`."""
    if name not in _PAIR:
        return None
    if pair.shape is Shape.OUTSIDE and pair.name == "pair" and len(pair.parts) == len(_PAIR):
        return pair.parts[_PAIR.index(name)].because(Reason.INFERRED_TYPE)
    return pair if name == _PAIR[1] and is_known(pair) else None


def _result_of(evaluator: TypeEvaluator, asker: Module, owner: Value, name: str) -> Value | None:
    found = evaluator.member_of_type(asker, owner, name, x.WANT_CALLABLE)
    if not (found and found.parts):
        return None
    operator = found.entities[0]
    result = evaluator.value(operator.module, operator.declaration.type or x.NOTHING)
    return substitute(result, found.parts[-1]).because(max(owner.reason, Reason.INFERRED_TYPE))
