"""Types that are made from other types, as TypeScript's mapped and conditional ones are."""

from typing import Final

from symscout.core import expressions as x
from symscout.core.edges import Reason
from symscout.core.symbols import Kind
from symscout.indexer.resolution.modules import Module
from symscout.indexer.resolution.type_hierarchy import TypeHierarchies, substitute
from symscout.indexer.resolution.values import Shape, Value, one_of

_RECORD: Final = "Record"
_MEMBERLESS: Final = (Shape.UNKNOWN, Shape.OUTSIDE)


def with_argument_members(instance: Value) -> Value:
    """An alias such as `type Tagged<T> = T & Tag` has the members of its argument."""
    declaration = instance.entities[0].declaration
    if declaration.kind is not Kind.TYPE or declaration.type is None:
        return instance
    given = dict(zip(declaration.generics, instance.parts, strict=False))
    shown = [given[name] for name in _bare_parameters(declaration.type) if name in given]
    known = [each for each in shown if each.parts or each.shape not in _MEMBERLESS]
    return one_of([*known, instance]) if known else instance


def _bare_parameters(written: x.Expr) -> list[str]:
    pending, names = [written], []
    while pending:
        if (each := pending.pop())[0] == x.EITHER:
            pending += each[1][::-1]
        elif each[0] == x.GENERIC:
            names.append(each[1])
    return names


def struct_field(struct: Value, name: str) -> Value | None:
    """What a field of an anonymous struct holds."""
    for field in struct.parts if struct.shape is Shape.UNKNOWN else ():
        if field.name == name:
            held = field.parts[0].because(struct.reason)
            return held.with_name(name) if held.shape is Shape.UNKNOWN else held
    return None


def by_index_signature(
    hierarchies: TypeHierarchies, asker: Module, receiver: Value
) -> Value | None:
    """What a member holds that only an index signature declares."""
    if not asker.semantics.computed_types:
        return None
    if receiver.shape is Shape.INSTANCE:
        bases = hierarchies.of(receiver.entities[0]).outside_bases
        records = [substitute(each, receiver) for each in bases]
    else:
        records = [receiver]
    for record in records:
        is_record = record.shape is Shape.OUTSIDE and record.name == _RECORD and bool(record.parts)
        if is_record and record.parts[-1].shape is Shape.INSTANCE:
            return record.parts[-1].because(max(receiver.reason, Reason.INFERRED_TYPE))
    return None
