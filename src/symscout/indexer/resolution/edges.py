"""Turn one file's uses into edges."""

from typing import Final

from symscout.core import expressions as x
from symscout.core.edges import EdgeKind, Reason
from symscout.core.expressions import Expr
from symscout.core.packed_edges import EdgeGroup
from symscout.core.packed_uses import Sites, Use
from symscout.core.symbols import CALLABLES, TYPES, VALUES, Kind
from symscout.indexer.resolution.evaluator import FUEL
from symscout.indexer.resolution.implied import call_operators, implied
from symscout.indexer.resolution.merged_declarations import first_if_merged
from symscout.indexer.resolution.modules import MEMBERS, Entity, Module
from symscout.indexer.resolution.overloads import tie_reason
from symscout.indexer.resolution.overrides import overridden
from symscout.indexer.resolution.resolver import Resolver
from symscout.indexer.resolution.values import (
    MOST_CANDIDATES,
    Shape,
    Value,
    alternatives,
    is_choice,
)

_MOST_ALIASES: Final = 3
_CALL: Final = EdgeKind.CALL.value
_READ: Final = EdgeKind.READ.value
_WRITE: Final = EdgeKind.WRITE.value
_IMPORT: Final = EdgeKind.IMPORT.value
_TYPE: Final = EdgeKind.TYPE.value
_VALUE: Final = EdgeKind.VALUE.value


def edges_of(resolver: Resolver, module: Module, uses: list[Use]) -> dict[EdgeGroup, list[Sites]]:
    edges: dict[EdgeGroup, list[Sites]] = {}
    for kind, expr, name, sites in uses:
        try:
            groups = _groups(resolver, module, kind, expr, name)
        except RecursionError:
            groups = [(None, kind, Reason.SAME_NAME, None, name)]
        for group in groups:
            edges.setdefault(group, []).append(sites)
    return edges


def _groups(
    resolver: Resolver, module: Module, kind: str, expr: Expr, name: str
) -> list[EdgeGroup]:
    """The groups of edges that one use belongs to."""
    tag: str = expr[0]
    if tag == x.FRAMEWORK:
        return [
            (target, found_kind, max(reason, Reason(expr[1])), via, spelt)
            for target, found_kind, reason, via, spelt in _groups(
                resolver, module, kind, expr[2], name
            )
        ]
    if tag == x.OVERRIDES:
        method = module.entity(expr[1])
        bases = overridden(resolver, method) if method else []
        if bases is None:
            return [(None, kind, Reason.OUTSIDE, None, name)]
        return [(base.key, kind, Reason.INHERITED, None, "") for base in bases]
    if tag == x.IMPLIED:
        return [(key, kind, reason, None, "") for key, reason in implied(resolver, module, expr)]
    if tag == x.INHERITS:
        return _to_base(resolver, module, kind, expr, name)
    if tag == x.ONLY:
        return _if_of_kind(resolver, module, kind, expr, name)
    if kind == _WRITE and (setter := _setter(resolver, module, expr)):
        kind, expr = _CALL, setter
    elif kind == _WRITE and module.semantics.class_side:
        expr = x.wanting(expr, x.WANT_FIELD)
    return _to_named(resolver, module, kind, expr, name)


def _to_named(
    resolver: Resolver, module: Module, kind: str, expr: Expr, name: str
) -> list[EdgeGroup]:
    tag: str = expr[0]
    value = resolver.callee(module, expr) if tag == x.CALL else resolver.denote(module, expr)
    options = alternatives(value)
    if tag == x.MODULE and options[0].shape is Shape.NAMESPACE:
        # A namespace has no single file to link to, and may belong to this repository.
        return []
    if is_choice(value) and len(options) > MOST_CANDIDATES:
        return [(None, kind, Reason.SAME_NAME, None, name)]
    groups: list[EdgeGroup] = []
    for found in options:
        option = first_if_merged(resolver.hierarchies, module, found)
        if option.shape is Shape.SYMBOLS and len(option.entities) <= MOST_CANDIDATES:
            groups += _to_symbols(module, kind, option)
            groups += _to_aliased(resolver, module, kind, option)
            if kind == _CALL and option.entities[0].kind in TYPES:
                arguments = expr[2] if tag == x.CALL else None
                groups += _to_constructors(resolver, module, option, arguments)
            elif kind == _CALL and option.entities[0].kind in VALUES:
                groups += _to_wrapped(resolver, option)
            if tag == x.CALL and module.semantics.call_operator:
                operators = call_operators(resolver, module, expr, option.entities[0])
                groups += [(key, kind, reason, None, "") for key, reason in operators]
        elif kind == _IMPORT:
            if option.shape is not Shape.MODULE:
                groups.append((None, kind, Reason.OUTSIDE, None, name))
            elif option.module:
                groups.append((option.module.key, kind, option.reason, None, ""))
        elif _may_be_ours(resolver, module, option, name):
            groups.append((None, kind, Reason.SAME_NAME, None, name))
    return groups


def _if_of_kind(
    resolver: Resolver, module: Module, kind: str, question: Expr, name: str
) -> list[EdgeGroup]:
    """A use that holds only if its name is found, and is not just guessed, to be of some kinds."""
    _, expr, kinds, otherwise = question
    named = expr[1] if expr[0] == x.CALL else expr
    if any(
        option.shape is Shape.SYMBOLS
        and option.reason < Reason.ONLY_NAME
        and (not kinds or option.entities[0].kind.value in kinds.split())
        for option in alternatives(resolver.denote(module, named))
    ):
        return _to_named(resolver, module, kind, expr, name)
    if otherwise != _READ:
        return []
    plain = named[2] if named[0] == x.FRAMEWORK else named
    return _to_named(resolver, module, _READ, x.wanting(plain, x.WANT_ANY), name)


def _to_base(
    resolver: Resolver, module: Module, kind: str, question: Expr, name: str
) -> list[EdgeGroup]:
    own = resolver.value(module, (x.INSTANCE, question[1], ()))
    base = resolver.value(module, (x.INSTANCE, question[2], ()))
    subtype = own.entities[0].key if own.entities else None
    named = resolver.denote(module, question[2])
    if base.shape is Shape.INSTANCE:
        return [(base.entities[0].key, kind, named.reason, subtype, "")]
    if is_choice(named):
        bases = [part for part in named.parts if part.entities]
        return [(each.entities[0].key, kind, each.reason, subtype, "") for each in bases]
    return [(None, kind, Reason.OUTSIDE, subtype, name)]


def _setter(resolver: Resolver, module: Module, written: Expr) -> Expr | None:
    """In Ruby, `a.b = c` calls the method `b=` if there is one."""
    if written[0] != x.MEMBER or not module.semantics.bare_calls:
        return None
    setter = (x.MEMBER, written[1], f"{written[2]}=", x.WANT_CALLABLE)
    found, plain = resolver.denote(module, setter), resolver.denote(module, written)
    is_better = plain.shape is not Shape.SYMBOLS or found.reason <= plain.reason
    return setter if found.shape is Shape.SYMBOLS and is_better else None


def _to_symbols(module: Module, kind: str, value: Value) -> list[EdgeGroup]:
    receiver = value.parts[0] if value.parts else None
    # `super.f()` names one method for certain, as `Base.f()` does: nothing is dispatched.
    is_named = (
        receiver is None
        or receiver.name == x.SUPER
        or (receiver.shape is Shape.SYMBOLS and not receiver.name)
    )
    via = receiver.entities[0].key if receiver and not is_named else None
    if via is None and value.reason >= Reason.NARROWED_TYPE:
        via = value.entities[0].key
    groups: list[EdgeGroup] = []
    tied = tie_reason(value.reason, value.entities)
    for entity in value.entities:
        reason = value.reason if kind == _IMPORT or entity.declaration.is_property else tied
        groups.append((entity.key, _kind_of(kind, entity, module), reason, via, ""))
    return groups


def _to_wrapped(resolver: Resolver, variable: Value) -> list[EdgeGroup]:
    """A call of a variable that holds a framework's wrapper is also a call of what that wraps."""
    holder = variable.entities[0]
    if holder.declaration.type is None or holder.declaration.type[0] != x.FRAMEWORK:
        return []
    held = resolver.held(variable, FUEL)
    return [
        (option.entities[0].key, _CALL, max(option.reason, held.reason), holder.key, "")
        for option in alternatives(held)
        if option.shape is Shape.SYMBOLS and option.entities[0].kind in (Kind.FUNCTION, Kind.CLASS)
    ]


def _to_aliased(resolver: Resolver, module: Module, kind: str, alias: Value) -> list[EdgeGroup]:
    """A call of an alias runs the code of the method that it was made from."""
    if kind == _VALUE or not alias.entities[0].declaration.is_alias:
        return []
    groups: list[EdgeGroup] = []
    for _ in range(_MOST_ALIASES):
        entity = alias.entities[0]
        named = entity.declaration.type
        if not (named and entity.declaration.is_alias):
            break
        found = resolver.denote(entity.module, named)
        if found.shape is not Shape.SYMBOLS or entity in found.entities:
            break
        # An alias keeps that code, whatever a subclass overrides.
        alias = found.with_parts(()).because(alias.reason)
        groups += _to_symbols(module, kind, alias)
    return list(dict.fromkeys(groups))


def _to_constructors(
    resolver: Resolver, module: Module, made: Value, arguments: tuple[Expr, ...] | None
) -> list[EdgeGroup]:
    candidates = tuple(resolver.members.constructors(module, made.entities[0]))
    found = resolver.narrowed(module, candidates, arguments)
    reason = tie_reason(made.reason, found)
    written = [entity for entity in found if entity.kind is Kind.CONSTRUCTOR]
    return [(entity.key, _CALL, reason, None, "") for entity in written[:MOST_CANDIDATES]]


def _may_be_ours(resolver: Resolver, module: Module, value: Value, name: str) -> bool:
    if value.shape is Shape.NAMESPACE:
        if value.module is None or "." in value.name:
            return False
        program, family = resolver.program, module.semantics.family
        # A bare name can be a member only where the receiver may go unwritten.
        if module.semantics.implicit_self:
            return program.count_namesakes(family, name) > 0
        return any(entity.kind not in MEMBERS for entity in program.namesakes(family, name)[:50])
    return value.shape is Shape.SYMBOLS or (
        value.shape is Shape.MISSING and value.reason is Reason.SAME_NAME
    )


def _kind_of(written: str, target: Entity, module: Module) -> str:
    """Whether a bare name is a read, a call or a function passed on depends on what it names."""
    if written != _READ or target.kind in VALUES or target.declaration.is_property:
        return written
    if target.kind in CALLABLES:
        is_called = module.semantics.bare_calls or target.kind is Kind.MACRO
        return _CALL if is_called else _VALUE
    return _TYPE
