"""Turn one file's uses into edges."""

from collections.abc import Iterable, Iterator

from symscout.core import expressions as x
from symscout.core.edges import EdgeKind, Reason
from symscout.core.expressions import Expr
from symscout.core.packed_edges import EdgeGroup
from symscout.core.packed_uses import Sites, Use
from symscout.core.symbols import CALLABLES, TYPES, VALUES, Kind
from symscout.indexer.resolution.implied import implied
from symscout.indexer.resolution.overrides import overridden
from symscout.indexer.resolution.program import MEMBERS, Entity, Module
from symscout.indexer.resolution.resolver import Resolver
from symscout.indexer.resolution.values import (
    MOST_CANDIDATES,
    Shape,
    Value,
    alternatives,
    is_choice,
)

_CALL, _READ = EdgeKind.CALL.value, EdgeKind.READ.value

# A target's key (None if there is none), the kind of edge, its reason, and the receiver's type.
_Link = tuple[int | None, str, Reason, int | None]


def edges_of(
    resolver: Resolver, module: Module, uses: Iterable[Use]
) -> dict[EdgeGroup, list[Sites]]:
    edges: dict[EdgeGroup, list[Sites]] = {}
    for kind, expr, name, sites in uses:
        try:
            links = list(_links(resolver, module, kind, expr, name))
        except RecursionError:
            links = [(None, kind, Reason.SAME_NAME, None)]
        for link in links:
            group = (*link, name if link[0] is None else "")
            edges.setdefault(group, []).append(sites)
    return edges


def _links(resolver: Resolver, module: Module, kind: str, expr: Expr, name: str) -> Iterator[_Link]:
    if expr[0] == x.OVERRIDES:
        methods = overridden(resolver, module.entities[expr[1]])
        if methods is None:
            yield None, kind, Reason.OUTSIDE, None
        yield from ((base.key, kind, Reason.INHERITED, None) for base in methods or ())
    elif expr[0] == x.IMPLIED:
        yield from ((key, kind, reason, None) for key, reason in implied(resolver, module, expr))
    elif expr[0] == x.INHERITS:
        own, base = (resolver.value(module, (x.INSTANCE, part, ())) for part in expr[1:])
        subtype = own.entities[0].key if own.entities else None
        named = resolver.denote(module, expr[2])
        if base.shape is Shape.INSTANCE:
            yield base.entities[0].key, kind, named.reason, subtype
        elif is_choice(named):
            bases = (part for part in named.parts if part.entities)
            yield from ((each.entities[0].key, kind, each.reason, subtype) for each in bases)
        else:
            yield None, kind, Reason.OUTSIDE, subtype
    else:
        if kind == EdgeKind.WRITE and (setter := _setter(resolver, module, expr)):
            kind, expr = _CALL, setter
        is_call = expr[0] == x.CALL
        value = resolver.callee(module, expr) if is_call else resolver.denote(module, expr)
        options = alternatives(value)
        if expr[0] == x.MODULE and options[0].shape is Shape.NAMESPACE:
            # A namespace has no single file to link to, and may belong to this repository.
            return
        if is_choice(value) and len(options) > MOST_CANDIDATES:
            yield None, kind, Reason.SAME_NAME, None
            return
        for option in options:
            yield from _to_value(resolver, module, kind, option, name, expr[2] if is_call else None)


def _setter(resolver: Resolver, module: Module, written: Expr) -> Expr | None:
    """In Ruby, `a.b = c` calls the method `b=` if there is one."""
    if written[0] != x.MEMBER or not module.semantics.bare_calls:
        return None
    setter = (x.MEMBER, written[1], f"{written[2]}=", x.WANT_CALLABLE)
    found, plain = resolver.denote(module, setter), resolver.denote(module, written)
    is_better = plain.shape is not Shape.SYMBOLS or found.reason <= plain.reason
    return setter if found.shape is Shape.SYMBOLS and is_better else None


def _to_value(
    resolver: Resolver,
    module: Module,
    kind: str,
    value: Value,
    name: str,
    arguments: tuple[Expr, ...] | None,
) -> Iterator[_Link]:
    if value.shape is Shape.SYMBOLS and len(value.entities) <= MOST_CANDIDATES:
        receiver = value.parts[0] if value.parts else None
        # `super.f()` names one method for certain, as `Base.f()` does: nothing is dispatched.
        via = receiver.entities[0].key if receiver and receiver.name != x.SUPER else None
        if value.reason >= Reason.NARROWED_TYPE:
            via = via or value.entities[0].key
        for entity in value.entities:
            is_sure = (
                len(value.entities) == 1
                or kind == EdgeKind.IMPORT
                or entity.declaration.is_property
            )
            reason = value.reason if is_sure else max(value.reason, Reason.ONE_OF_SEVERAL)
            yield entity.key, _kind_of(kind, entity, module), reason, via
        made = value.entities[0]
        if kind == _CALL and made.kind in TYPES:
            found = resolver.narrowed(
                module, tuple(resolver.members.constructors(module, made)), arguments
            )
            reason = value.reason if len(found) == 1 else max(value.reason, Reason.ONE_OF_SEVERAL)
            written = [entity for entity in found if entity.kind is Kind.CONSTRUCTOR]
            yield from ((entity.key, kind, reason, None) for entity in written[:MOST_CANDIDATES])
    elif kind == EdgeKind.IMPORT:
        if value.shape is Shape.MODULE and value.module:
            yield value.module.key, kind, value.reason, None
        elif value.shape is not Shape.MODULE:
            yield None, kind, Reason.OUTSIDE, None
    elif _may_be_ours(resolver, module, value, name):
        yield None, kind, Reason.SAME_NAME, None


def _may_be_ours(resolver: Resolver, module: Module, value: Value, name: str) -> bool:
    if value.shape is Shape.NAMESPACE:
        is_undefined = value.module is not None and "." not in value.name
        namesakes = resolver.program.by_name.get((module.semantics.family, name), ())
        # A bare name can be a member only where the receiver may go unwritten.
        return is_undefined and any(
            module.semantics.implicit_self or e.kind not in MEMBERS for e in namesakes[:50]
        )
    return value.shape is Shape.SYMBOLS or (
        value.shape is Shape.MISSING and value.reason is Reason.SAME_NAME
    )


def _kind_of(written: str, target: Entity, module: Module) -> str:
    """Whether a bare name is a read, a call or a function passed on depends on what it names."""
    if written != _READ or target.kind in VALUES or target.declaration.is_property:
        return written
    if target.kind in CALLABLES:
        is_called = module.semantics.bare_calls or target.kind is Kind.MACRO
        return _CALL if is_called else EdgeKind.VALUE.value
    return EdgeKind.TYPE.value
