"""Tell overloads apart: by the number of arguments, then by the types that are evident."""

from functools import cache
from typing import Final

from symscout.core import expressions as x
from symscout.core.expressions import Expr
from symscout.core.facts import Parameter
from symscout.core.symbols import Kind
from symscout.core.words import split_identifier
from symscout.indexer.resolution.evaluator import FUEL
from symscout.indexer.resolution.modules import Entity, Module
from symscout.indexer.resolution.type_hierarchy import TypeEvaluator
from symscout.indexer.resolution.values import Shape, Value, is_unnamed
from symscout.languages.semantics import Semantics

# How well an argument fits a parameter.
_SAME: Final = 7
_DEDUCED: Final = 6
_SUBTYPE: Final = 5
_LIKELY: Final = 3
_ANYTHING: Final = 2
_UNCLEAR: Final = 1
_UNLIKELY: Final = 0
_MISFIT: Final = -100
# Tied candidates are compared in pairs.
_MOST_TIED: Final = 12
_TOP_TYPES: Final = frozenset({"Object", "object", "Any", "AnyRef", "dynamic"})


def same_signature(one: Entity, other: Entity) -> bool:
    """Whether one could override the other. A type parameter stands for any type."""
    ours, theirs = one.declaration.parameters, other.declaration.parameters
    if len(ours) != len(theirs) or one.arity != other.arity:
        return False
    if one.declaration.receiver and _head(one) != _head(other):
        return False
    for position, parameter in enumerate(ours):
        names = _type_name(parameter.type), _type_name(theirs[position].type)
        if parameter.label != theirs[position].label or (
            None not in names and names[0] != names[1]
        ):
            return False
    return True


def parameter_types(function: Entity) -> tuple[str | None, ...]:
    """By name, less those that a call may leave out."""
    parameters = function.declaration.parameters
    return tuple([_type_name(each.type) for each in parameters if not each.is_optional])


def _head(extension: Entity) -> list[str | None]:
    return [_type_name(part) for part in x.parts(extension.declaration.receiver or ())]


def _type_name(expr: Expr | None) -> str | None:
    if expr and expr[0] == x.INSTANCE:
        expr = expr[1]
    if expr is None or expr[0] not in (x.NAME, x.MEMBER, x.OUTSIDE):
        return None
    return str(expr[2] if expr[0] == x.MEMBER else expr[1])


def labelled_values(
    evaluator: TypeEvaluator, module: Module, arguments: tuple[Expr, ...], fuel: int = FUEL
) -> list[tuple[str, Value]]:
    return [
        (a[1] if a[0] == x.LABELLED else "", evaluator.value(module, a, fuel)) for a in arguments
    ]


def best_overloads(
    evaluator: TypeEvaluator,
    entities: tuple[Entity, ...],
    arguments: list[tuple[str, Value]],
    is_strict: bool,
) -> list[Entity]:
    """The candidates that fit best; several if the labels and values do not decide."""
    taken = {e: _bind_call(evaluator, e, arguments) for e in entities}
    fitting = [entity for entity in entities if taken[entity] is not None]
    if not fitting and is_strict:
        return []
    if len(fitting := fitting or list(entities)) == 1:
        return fitting
    values = [value for _, value in arguments]
    scores = [
        _score(evaluator, e, taken[e] or list(e.declaration.parameters), values) for e in fitting
    ]
    best = max(scores)
    tied = [entity for entity, score in zip(fitting, scores, strict=True) if score == best]
    if not 1 < len(tied) <= _MOST_TIED:
        return tied
    return [
        entity
        for entity in tied
        if not any(_is_better(evaluator, other, entity, taken, values) for other in tied)
    ] or tied


def _is_better(
    evaluator: TypeEvaluator,
    one: Entity,
    other: Entity,
    taken: dict[Entity, list[Parameter] | None],
    arguments: list[Value],
) -> bool:
    """Of two that fit alike: the one with narrower types, else the one that leaves out less."""
    ours, theirs = taken[one], taken[other]
    if one is other or ours is None or theirs is None:
        return False
    is_narrower = False
    for position, argument in enumerate(arguments):
        our_type, their_type = ours[position].type, theirs[position].type
        if our_type is None or their_type is None:
            return False
        wanted, rival = (
            evaluator.value(one.module, our_type),
            evaluator.value(other.module, their_type),
        )
        if _type_key(wanted) != _type_key(rival):
            if (
                _fit(evaluator, one, argument, wanted) != _SUBTYPE
                or _fit(evaluator, one, wanted, rival) != _SUBTYPE
            ):
                return False
            is_narrower = True
    return is_narrower or _plainness(one, len(arguments)) > _plainness(other, len(arguments))


def _type_key(value: Value) -> object:
    return value.shape, value.entities, value.name, [_type_key(part) for part in value.parts]


def _plainness(entity: Entity, count: int) -> int:
    declaration = entity.declaration
    return 2 * (not declaration.generics) + (len(declaration.parameters) == count)


def _bind_call(
    evaluator: TypeEvaluator, entity: Entity, arguments: list[tuple[str, Value]]
) -> list[Parameter] | None:
    """Default values may be written on a prototype alone."""
    receiving = bind_arguments(entity.declaration.parameters, arguments)
    if receiving is not None:
        return receiving
    for other in evaluator.program.named(entity.full_name):
        if receiving is None and other.declaration.is_stub and same_signature(entity, other):
            receiving = bind_arguments(other.declaration.parameters, arguments)
    return receiving


def bind_arguments(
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
    return can_fit(evaluator, method, receiver, evaluator.value(method.module, first.type))


def can_fit(evaluator: TypeEvaluator, callee: Entity, argument: Value, wanted: Value) -> bool:
    return _fit(evaluator, callee, argument, wanted) >= _ANYTHING


def cannot_fit(evaluator: TypeEvaluator, callee: Entity, argument: Value, wanted: Value) -> bool:
    return _fit(evaluator, callee, argument, wanted) == _MISFIT


def may_extend(evaluator: TypeEvaluator, method: Entity, receiver: Value) -> bool:
    """Whether nothing that is known of a receiver's type rules an extension out."""
    wanted = evaluator.value(method.module, method.declaration.parameters[0].type or x.NOTHING)
    if receiver.shape is Shape.NAMESPACE:
        # It is an inherited property or a library's class, whose static methods take any value.
        is_common = wanted.name in _TOP_TYPES or wanted.name in _final_types(
            method.module.semantics
        )
        return wanted.shape is Shape.OUTSIDE and not is_common
    return is_unnamed(receiver) or _fit(evaluator, method, receiver, wanted) > _MISFIT


def refuses(evaluator: TypeEvaluator, method: Entity, arguments: list[tuple[str, Value]]) -> bool:
    """Whether `value.method(arguments)` surely does not fit."""
    parameters = tuple([each for each in method.declaration.parameters if not each.is_receiver])
    receiving = bind_arguments(parameters, arguments)
    values = [value for _, value in arguments]
    return receiving is None or _score(evaluator, method, receiving, values)[0] < 0


def _score(
    evaluator: TypeEvaluator,
    entity: Entity,
    receiving: list[Parameter],
    arguments: list[Value],
) -> tuple[int, ...]:
    declaration, total = entity.declaration, 0
    for parameter, argument in zip(receiving, arguments, strict=False):
        if expr := parameter.type:
            if parameter.is_rest and argument.name == x.LIST and len(argument.parts) == 1:
                # An array may stand for all the rest.
                argument = argument.parts[0]
            total += _fit(evaluator, entity, argument, evaluator.value(entity.module, expr))
    has_rest = any(parameter.is_rest for parameter in declaration.parameters)
    return total, not has_rest, not declaration.is_stub, declaration.implements is None


@cache
def _final_types(semantics: Semantics) -> dict[str, frozenset[str]]:
    return dict(semantics.final_types)


def _fit(evaluator: TypeEvaluator, callee: Entity, argument: Value, wanted: Value) -> int:
    if wanted.name == x.FUNCTION and wanted.parts and (count := _arity(argument)) is not None:
        return _SAME if count == _arity(wanted) else _UNLIKELY
    fit = _fit_without_parts(evaluator, callee, argument, wanted)
    if fit < _ANYTHING or not callee.module.semantics.reified_generics:
        return fit
    if wanted.shape is Shape.GENERIC:
        if wanted.parts[0].shape is not Shape.UNKNOWN:
            fit = _fit_without_parts(evaluator, callee, argument, wanted.parts[0])
        is_deduced = fit >= _ANYTHING and wanted.name in callee.declaration.generics
        return _DEDUCED if is_deduced else fit
    is_alike = fit == _SAME or argument.shape is Shape.OUTSIDE
    if is_alike and len(argument.parts) == len(wanted.parts) == 1 and argument.name != x.FUNCTION:
        inner = _fit(evaluator, callee, argument.parts[0], wanted.parts[0])
        return _MISFIT if inner == _MISFIT else fit
    return fit


def _arity(function: Value) -> int | None:
    """How many values it takes, where that is evident. A class stands for its constructor."""
    if function.shape is Shape.SYMBOLS and function.entities[0].kind is Kind.CLASS:
        return len(function.entities[0].declaration.parameters)
    if function.name != x.FUNCTION or not function.parts:
        return None
    has_receiver = function.parts[x.THIS].shape is not Shape.UNKNOWN
    return len(function.parts) - x.FIRST_PARAMETER + has_receiver


def _fit_without_parts(
    evaluator: TypeEvaluator, callee: Entity, argument: Value, wanted: Value
) -> int:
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
        is_primitive = wanted.name in finals and wanted.name.islower()
        return _MISFIT if is_primitive and wanted.name not in finals.get(x.NULL, ()) else _LIKELY
    if argument.shape is Shape.INSTANCE:
        return _fit_ours(evaluator, argument.entities[0], wanted, wanted.name in finals)
    if wanted.shape is Shape.INSTANCE:
        return _fit_outside(evaluator, callee, argument, wanted.entities[0])
    if argument.name == wanted.name:
        return _SAME
    if is_unnamed(argument):
        return _UNCLEAR
    if wanted.name in callee.module.semantics.standard_bases.get(argument.name, ()):
        return _SUBTYPE
    if argument.name in finals:
        return _SUBTYPE if wanted.name in finals[argument.name] else _MISFIT
    if (
        wanted.name in finals
        or argument.name in _TOP_TYPES
        or x.LIST in (argument.name, wanted.name)
    ):
        return _MISFIT
    # Nothing is known of how outside types derive, but `StringReader` is likely a `Reader`.
    return _LIKELY if _end_alike(argument.name, wanted.name) else _UNLIKELY


def _fit_outside(evaluator: TypeEvaluator, callee: Entity, argument: Value, wanted: Entity) -> int:
    if argument.name == x.FUNCTION:
        return _UNLIKELY if wanted.kind is Kind.CLASS else _LIKELY
    conforms = evaluator.hierarchies.conforms(callee.module, argument.name, wanted)
    return _SUBTYPE if conforms else _MISFIT


def _end_alike(given: str, wanted: str) -> bool:
    """An interface may start with an `I`: `SqlConnection` is likely an `IDbConnection`."""
    is_interface = wanted[:1] == "I" and wanted[1:2].isupper()
    if is_interface and given[:1].isupper():
        return split_identifier(given)[-1] == split_identifier(wanted)[-1]
    return given.endswith(wanted)


def _fit_ours(evaluator: TypeEvaluator, given: Entity, wanted: Value, is_final: bool) -> int:
    hierarchy = evaluator.hierarchies.of(given)
    if wanted.shape is Shape.INSTANCE:
        if given is wanted.entities[0]:
            return _SAME
        return _SUBTYPE if hierarchy.includes(wanted.entities[0]) else _MISFIT
    if any(base.name.endswith(wanted.name) for base in hierarchy.outside_bases):
        return _SUBTYPE
    if any(_end_alike(base.name, wanted.name) for base in hierarchy.outside_bases):
        return _LIKELY
    finals = _final_types(given.module.semantics)
    if any(wanted.name in finals.get(base.name, ()) for base in hierarchy.outside_bases):
        return _SUBTYPE
    return _UNLIKELY if hierarchy.outside_bases and not is_final else _MISFIT
