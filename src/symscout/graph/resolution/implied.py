"""Resolve the uses that never spell a name. Most have no target, so none is guessed."""

from symscout.core import expressions as x
from symscout.core.edges import Reason
from symscout.core.expressions import Expr
from symscout.core.symbols import Kind
from symscout.graph.resolution.program import Module
from symscout.graph.resolution.resolver import Resolver
from symscout.graph.resolution.values import Shape


def implied(resolver: Resolver, module: Module, expr: Expr) -> list[tuple[int, Reason]]:
    """The keys of the receiver's members of that name; with no name, of its constructors."""
    _, receiver, name, arguments = expr
    owner = resolver.value(module, receiver)
    if name:
        member = resolver.denote(module, (x.MEMBER, receiver, name, x.WANT_ANY))
        # A module's hooks are not passed on to the modules that include it.
        is_mixin = owner.shape is Shape.SYMBOLS and owner.entities[0].kind is Kind.MODULE
        is_passed_on = is_mixin and member.reason is Reason.INHERITED
        if (
            member.shape is not Shape.SYMBOLS
            or member.reason > Reason.INFERRED_TYPE
            or is_passed_on
        ):
            return []
        found, reason = member.entities, member.reason
    elif owner.entities:
        made = owner.entities[0]
        if owner.name == x.SUPER:
            bases = resolver.lineages.of(made).ancestors[1:]
            classes = (each.entity for each in bases if each.entity.kind is Kind.CLASS)
            if (base := next(classes, None)) is None:
                return []
            made = base
        candidates = tuple(resolver.members.constructors(module, made))
        found = resolver.narrowed(module, candidates, arguments)
        reason = Reason.INHERITED if owner.name == x.SUPER else owner.reason
    else:
        return []
    reason = reason if len(found) == 1 else max(reason, Reason.ONE_OF_SEVERAL)
    return [(each.key, reason) for each in found if name or each.kind is Kind.CONSTRUCTOR]
