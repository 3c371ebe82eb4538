"""Resolve implicit calls of hooks and constructors. Most have no target, so none is guessed."""

from symscout.core import expressions as x
from symscout.core.edges import Reason
from symscout.core.expressions import Expr
from symscout.core.symbols import CALLABLES, Kind
from symscout.indexer.resolution.indirection import is_indirect
from symscout.indexer.resolution.modules import Entity, Module
from symscout.indexer.resolution.overloads import labelled_values, refuses, tie_reason
from symscout.indexer.resolution.resolver import Resolver
from symscout.indexer.resolution.values import Shape, Value

_Found = tuple[tuple[Entity, ...], Reason]
_NONE: _Found = (), Reason.OUTSIDE


def implied(resolver: Resolver, module: Module, expr: Expr) -> list[tuple[int, Reason]]:
    """The keys of the receiver's members of that name; with no name, of its constructors."""
    _, receiver, name, arguments = expr
    owner = resolver.value(module, receiver)
    if name:
        member = resolver.denote(module, (x.MEMBER, receiver, name, x.WANT_ANY))
        found, reason = _hooks(owner, member)
        if module.semantics.strict_arguments:
            found = resolver.narrowed(module, found, arguments)
    else:
        found, reason = _constructors(resolver, module, owner, arguments)
    reason = tie_reason(reason, found)
    edges = [(each.key, reason) for each in found if name or each.kind is Kind.CONSTRUCTOR]
    is_made = module.semantics.constructs_with_new and receiver[0] not in (x.SELF, x.SUPER)
    if is_made and not name and owner.shape is Shape.INSTANCE:
        # As where the type is named, making an instance is a call of the type too.
        edges.append((owner.entities[0].key, owner.reason))
    return edges


def call_operators(
    resolver: Resolver, module: Module, call: Expr, callee: Entity
) -> list[tuple[int, Reason]]:
    """What runs when a variable is called, or a type none of whose constructors fits."""
    if callee.kind in CALLABLES:
        return []
    if module.semantics.calls_companions:
        return _applied(resolver, module, call, callee)
    if callee.kind is Kind.CLASS:
        constructors = tuple(resolver.members.constructors(module, callee))
        if resolver.narrowed(module, constructors, call[2]) if constructors else not call[2]:
            return []
    return implied(resolver, module, (x.IMPLIED, call[1], module.semantics.call_operator, call[2]))


def _applied(
    resolver: Resolver, module: Module, call: Expr, callee: Entity
) -> list[tuple[int, Reason]]:
    """A case class also has an unwritten `apply`, which takes what its constructor does."""
    named = x.unapplied(call[1])
    if call[2] is None or x.wanting(named, x.WANT_TYPE) == named:
        return []
    method = (x.MEMBER, named, module.semantics.call_operator, x.WANT_CALLABLE)
    found, reason = _hooks(resolver.value(module, named), resolver.denote(module, method))
    if not found:
        return []
    given = labelled_values(resolver, module, call[2])
    fitting = tuple([each for each in found if not refuses(resolver, each, given)])
    found = resolver.narrowed(module, fitting, call[2])
    has_rival = bool(callee.declaration.parameters) and not refuses(resolver, callee, given)
    if has_rival or len(found) > 1:
        reason = max(reason, Reason.ONE_OF_SEVERAL)
    return [(each.key, reason) for each in found]


def _hooks(owner: Value, member: Value) -> _Found:
    if member.shape is not Shape.SYMBOLS or member.reason > Reason.INFERRED_TYPE:
        return _NONE
    is_inherited = member.reason is Reason.INHERITED
    # In a mixin, `super` depends on who includes it.
    if owner.name == x.SUPER and not is_inherited:
        return _NONE
    # A mixin's hooks are not passed on to the modules that include it.
    if is_inherited and owner.shape is Shape.SYMBOLS and owner.entities[0].kind is Kind.MODULE:
        return _NONE
    return member.entities, member.reason


def _constructors(
    resolver: Resolver, module: Module, owner: Value, arguments: tuple[Expr, ...] | None
) -> _Found:
    made, reason = owner.entities[0] if owner.entities else None, owner.reason
    if made and owner.name == x.SUPER:
        bases = [each.entity for each in resolver.hierarchies.of(made).ancestors[1:]]
        made = next((base for base in bases if base.kind is Kind.CLASS), None)
        reason = Reason.INHERITED
    if made is None or made.kind is Kind.CONSTRUCTOR or is_indirect(resolver, owner):
        return _NONE
    candidates = tuple(resolver.members.constructors(module, made))
    return resolver.narrowed(module, candidates, arguments), reason
