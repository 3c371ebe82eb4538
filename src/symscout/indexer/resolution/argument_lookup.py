"""Find a function beside the types of a call's arguments, where no scope around the call has it."""

from symscout.core import expressions as x
from symscout.core.edges import Reason
from symscout.core.symbols import Kind
from symscout.indexer.resolution.modules import Entity, Module
from symscout.indexer.resolution.type_hierarchy import TypeEvaluator
from symscout.indexer.resolution.values import Shape, Value, of_wanted_kind, symbols


def with_associated(
    evaluator: TypeEvaluator, asker: Module, found: Value, name: str, arguments: list[Value]
) -> Value:
    """What a bare name was `found` to be, and the functions that its arguments bring with them."""
    # A member, a type or a variable of that name ends the search.
    if found.entities and found.entities[0].kind is not Kind.FUNCTION:
        return found
    added: list[Entity] = []
    for argument in arguments:
        if argument.shape is Shape.INSTANCE:
            for ancestor in evaluator.hierarchies.of(argument.entities[0]).ancestors:
                added += _beside(evaluator, ancestor.entity, name)
    known = set(found.entities) if added else set()
    added = [e for e in of_wanted_kind(added, x.WANT_CALLABLE, asker) if e not in known]
    if not added:
        return found
    reason = found.reason if found.entities else Reason.DECLARED_TYPE
    return symbols(list(dict.fromkeys([*found.entities, *added])), reason)


def _beside(evaluator: TypeEvaluator, owner: Entity, name: str) -> list[Entity]:
    """The functions of a type's namespace, and its friends: the members that take one of it."""
    namespace = owner.full_name.removesuffix(owner.name)
    found = [e for e in evaluator.program.named(namespace + name) if e.kind is Kind.FUNCTION]
    for member in evaluator.program.named(f"{owner.full_name}.{name}"):
        taken = tuple([each.type or x.NOTHING for each in member.declaration.parameters])
        if owner.name in x.names_in(taken):
            found.append(member)
    return found
