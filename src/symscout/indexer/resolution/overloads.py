"""Tell overloads apart: by the number of arguments, then by the types that are evident."""

from functools import cache
from typing import Final

from symscout.core import expressions as x
from symscout.core.expressions import Expr
from symscout.core.facts import Parameter
from symscout.indexer.resolution.modules import Entity
from symscout.indexer.resolution.type_hierarchy import TypeEvaluator
from symscout.indexer.resolution.values import Shape, Value
from symscout.languages.semantics import Semantics

# How well an argument fits a parameter.
_SAME: Final = 6
_SUBTYPE: Final = 5
_LIKELY: Final = 3
_ANYTHING: Final = 2
_UNCLEAR: Final = 1
_UNLIKELY: Final = 0
_MISFIT: Final = -100
_TOP_TYPES: Final = frozenset({"Object", "object", "Any", "AnyRef", "dynamic"})


def same_signature(one: Entity, other: Entity) -> bool:
    """Whether one could override the other. A type parameter stands for any type."""
    ours, theirs = one.declaration.parameters, other.declaration.parameters
    if len(ours) != len(theirs):
        return False
    for position, parameter in enumerate(ours):
        names = _type_name(parameter.type), _type_name(theirs[position].type)
        if parameter.label != theirs[position].label or (
            None not in names and names[0] != names[1]
        ):
            return False
    return True


def _type_name(expr: Expr | None) -> str | None:
    if expr and expr[0] == x.INSTANCE:
        expr = expr[1]
    if expr is None or expr[0] not in (x.NAME, x.MEMBER, x.OUTSIDE):
        return None
    return str(expr[2] if expr[0] == x.MEMBER else expr[1])


def best_overloads(
    evaluator: TypeEvaluator, entities: tuple[Entity, ...], arguments: list[tuple[str, Value]]
) -> list[Entity]:
    """The candidates that fit best; several if the labels and values do not decide."""
    taken = {e: _bind_call(evaluator, e, arguments) for e in entities}
    fitting = [entity for entity in entities if taken[entity] is not None]
    if not fitting and entities[0].module.semantics.strict_arguments:
        return []
    if len(fitting := fitting or list(entities)) == 1:
        return fitting
    values = [value for _, value in arguments]
    scores = [
        _score(evaluator, e, taken[e] or list(e.declaration.parameters), values) for e in fitting
    ]
    best = max(scores)
    return [entity for entity, score in zip(fitting, scores, strict=True) if score == best]


def _bind_call(
    evaluator: TypeEvaluator, entity: Entity, arguments: list[tuple[str, Value]]
) -> list[Parameter] | None:
    """Default values may be written on a prototype alone."""
    receiving = _bind_arguments(entity.declaration.parameters, arguments)
    if receiving is not None:
        return receiving
    for other in evaluator.program.named(entity.full_name):
        if receiving is None and other.declaration.is_stub and same_signature(entity, other):
            receiving = _bind_arguments(other.declaration.parameters, arguments)
    return receiving


def _bind_arguments(
    parameters: tuple[Parameter, ...], arguments: list[tuple[str, Value]]
) -> list[Parameter] | None:
    """The parameter that takes each argument; None if the call does not fit."""
    receiving: list[Parameter] = []
    for count, (label, value) in enumerate(arguments, 1):
        free = [p for p in parameters if p.is_rest or not _is_among(p, receiving)]
        if label:
            free = [p for p in free if label == (p.label or p.name)]
        elif value.name != x.FUNCTION:
            free = [p for p in free if p.label in ("", "_") or _is_among(p, receiving)]
        elif count == len(arguments):
            # A trailing lambda has no label, and passes over what is optional.
            free = [p for p in free if not (p.is_optional or p.is_rest)] or free[-1:]
        if not free:
            return None
        receiving.append(free[0])
    required = [p for p in parameters if not (p.is_optional or p.is_rest)]
    return receiving if all(_is_among(p, receiving) for p in required) else None


def _is_among(parameter: Parameter, receiving: list[Parameter]) -> bool:
    # By identity: parameters without names may be equal.
    return any(parameter is other for other in receiving)


def extends(evaluator: TypeEvaluator, method: Entity, receiver: Value) -> bool:
    """Whether a method is an extension that is written for a receiver's type."""
    first = next(iter(method.declaration.parameters), None)
    if not (first and first.is_receiver and first.type):
        return False
    return (
        _fit(evaluator, method, receiver, evaluator.value(method.module, first.type)) >= _ANYTHING
    )


def _score(
    evaluator: TypeEvaluator,
    entity: Entity,
    receiving: list[Parameter],
    arguments: list[Value],
) -> tuple[int, ...]:
    declaration, total = entity.declaration, 0
    for parameter, argument in zip(receiving, arguments, strict=False):
        if expr := parameter.type:
            total += _fit(evaluator, entity, argument, evaluator.value(entity.module, expr))
    has_rest = any(parameter.is_rest for parameter in declaration.parameters)
    return total, not has_rest, not declaration.is_stub, declaration.implements is None


@cache
def _final_types(semantics: Semantics) -> dict[str, frozenset[str]]:
    return dict(semantics.final_types)


def _fit(evaluator: TypeEvaluator, callee: Entity, argument: Value, wanted: Value) -> int:
    if argument.shape is Shape.GENERIC and wanted.shape is not Shape.GENERIC:
        bound = argument.parts[0]
        argument = (
            bound if bound.shape is not Shape.UNKNOWN else Value(Shape.OUTSIDE, name="Object")
        )
    if argument.shape not in (Shape.INSTANCE, Shape.OUTSIDE):
        return _UNCLEAR
    if wanted.shape not in (Shape.INSTANCE, Shape.OUTSIDE) or wanted.name in _TOP_TYPES:
        return _ANYTHING
    finals = _final_types(callee.module.semantics)
    if argument.name == x.NULL and argument.shape is Shape.OUTSIDE:
        return _MISFIT if wanted.name in finals and wanted.name.islower() else _LIKELY
    if argument.shape is Shape.INSTANCE:
        return _fit_ours(evaluator, argument.entities[0], wanted, wanted.name in finals)
    if wanted.shape is Shape.INSTANCE:
        return _LIKELY if argument.name == x.FUNCTION else _MISFIT
    if argument.name == wanted.name:
        return _SAME
    if argument.name in finals:
        return _SUBTYPE if wanted.name in finals[argument.name] else _MISFIT
    if (
        wanted.name in finals
        or argument.name in _TOP_TYPES
        or x.LIST in (argument.name, wanted.name)
    ):
        return _MISFIT
    # Nothing is known of how outside types derive, but `StringReader` is likely a `Reader`.
    return _LIKELY if argument.name.endswith(wanted.name) else _UNLIKELY


def _fit_ours(evaluator: TypeEvaluator, given: Entity, wanted: Value, is_final: bool) -> int:
    hierarchy = evaluator.hierarchies.of(given)
    if wanted.shape is Shape.INSTANCE:
        if given is wanted.entities[0]:
            return _SAME
        return _SUBTYPE if hierarchy.includes(wanted.entities[0]) else _MISFIT
    if any(base.name.endswith(wanted.name) for base in hierarchy.outside_bases):
        return _SUBTYPE
    return _UNLIKELY if hierarchy.outside_bases and not is_final else _MISFIT
