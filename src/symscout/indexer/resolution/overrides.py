"""Find the methods that a method overrides or implements."""

from symscout.core import expressions as x
from symscout.core.symbols import Kind
from symscout.indexer.resolution.modules import Entity
from symscout.indexer.resolution.overloads import same_signature
from symscout.indexer.resolution.sides import on_side
from symscout.indexer.resolution.type_hierarchy import TypeEvaluator
from symscout.indexer.resolution.values import Shape, choose


def overridden(evaluator: TypeEvaluator, method: Entity) -> list[Entity] | None:
    """The nearest methods that one overrides; None if it may override one from outside."""
    hierarchies, module = evaluator.hierarchies, method.module
    taken: list[Entity] = []
    if method.declaration.implements:
        trait = evaluator.value(module, method.declaration.implements)
        if trait.shape is not Shape.INSTANCE:
            return None
        hierarchy = hierarchies.of(trait.entities[0])
        above = hierarchy.ancestors
    elif owner := hierarchies.owner(method):
        hierarchy = hierarchies.of(owner)
        above = hierarchy.ancestors[1:]
        if module.semantics.overloads:
            taken = _explicitly_implemented(evaluator, method)
    else:
        return []
    found: list[Entity] = []
    covered: set[Entity] = set()
    for ancestor in above:
        if ancestor.entity in covered:
            continue
        named = hierarchies.members(ancestor, method.name)
        alike = [
            entity
            for entity in on_side(named, method.declaration.side, ancestor.is_extended)
            if (entity.kind is Kind.METHOD or _is_abstract_field(entity, ancestor.entity))
            and (not module.semantics.overloads or same_signature(method, entity))
        ]
        if alike:
            found += choose(alike, x.WANT_CALLABLE, module)
            covered.update([a.entity for a in hierarchies.of(ancestor.entity).ancestors])
    found = [entity for entity in found if entity not in taken and entity is not method]
    return found if found or not hierarchy.outside_bases else None


def _is_abstract_field(member: Entity, owner: Entity) -> bool:
    """A method may implement an interface's `save: () => void`."""
    is_abstract = member.kind is Kind.FIELD and owner.kind in (Kind.INTERFACE, Kind.TYPE)
    return is_abstract and not member.module.semantics.separate_calls


def _explicitly_implemented(evaluator: TypeEvaluator, method: Entity) -> list[Entity]:
    """What a namesake in the same type says that it implements is not implemented twice."""
    return [
        base
        for other in evaluator.program.named(method.full_name)
        if other.declaration.implements
        and other.declaration.owner_arity == method.declaration.owner_arity
        for base in overridden(evaluator, other) or []
    ]
