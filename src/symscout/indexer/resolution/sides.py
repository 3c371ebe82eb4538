"""Tell a class's own members from those of its instances, where a language does."""

from symscout.core import expressions as x
from symscout.core.edges import Reason
from symscout.core.facts import Side
from symscout.core.symbols import Kind
from symscout.indexer.resolution.modules import Entity
from symscout.indexer.resolution.values import UNKNOWN, Shape, Value, one_of


def is_class(value: Value) -> bool:
    """Whether it is a class or module that is an object itself."""
    if value.shape is not Shape.SYMBOLS:
        return False
    entity = value.entities[0]
    return entity.module.semantics.class_side and entity.kind in (Kind.CLASS, Kind.MODULE)


def side_of(receiver: Value) -> Side:
    if not receiver.entities[0].module.semantics.class_side:
        return Side.BOTH
    return Side.CLASS if is_class(receiver) else Side.INSTANCE


def has_static_of_instance(receiver: Value, members: list[Entity]) -> bool:
    """In a static method `this` is the class, so only other instances rule such members out."""
    is_instance = receiver.shape is Shape.INSTANCE and receiver.reason is not Reason.OWN_MEMBER
    return is_instance and any(each.declaration.side is Side.CLASS for each in members)


def on_side(members: list[Entity], side: Side, is_extended: bool) -> list[Entity]:
    """An ancestor's members on one side. A class is an instance of the modules that it extends."""
    if side is Side.BOTH:
        return members
    if is_extended and side is Side.INSTANCE:
        return []
    wanted = Side.INSTANCE if is_extended else side
    return [each for each in members if each.declaration.side in (wanted, Side.BOTH)]


def class_of(value: Value) -> Value:
    """Its name says that it may be a subclass, as `self` may, or that it is `super`."""
    if value.shape is Shape.EITHER:
        return one_of([class_of(part) for part in value.parts]).because(value.reason)
    if value.shape is not Shape.INSTANCE:
        return UNKNOWN
    return Value(Shape.SYMBOLS, value.reason, value.entities, value.name or x.SELF)


def instance_of(made: Value) -> Value:
    """A class stands for the collection of its instances too, as a model does for its rows."""
    if made.entities[0].kind is not Kind.CLASS:
        return UNKNOWN
    return Value(Shape.INSTANCE, max(made.reason, Reason.INFERRED_TYPE), made.entities[:1])
