"""Tell overloads apart: by the number of arguments, then by the types that are evident."""

from typing import Final

from symscout.core import expressions as x
from symscout.core.edges import Reason
from symscout.core.expressions import Expr
from symscout.core.facts import Parameter
from symscout.core.symbols import CALLABLES
from symscout.indexer.resolution.evaluator import FUEL
from symscout.indexer.resolution.fits import SUBTYPE, fit_of
from symscout.indexer.resolution.modules import Entity, Module
from symscout.indexer.resolution.type_hierarchy import TypeEvaluator
from symscout.indexer.resolution.values import Shape, Value

# Tied candidates are compared in pairs.
_MOST_TIED: Final = 12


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


def tie_reason(reason: Reason, tied: tuple[Entity, ...]) -> Reason:
    """Either of two overloads is as likely as not to be meant, but none of three is.

    Copies of one function, as for each platform, are all meant.
    """
    if len(tied) < 2:
        return reason
    is_overloaded = tied[0].module.semantics.overloads and tied[0].kind in CALLABLES
    if len(tied) == 2 or not is_overloaded or all(same_signature(tied[0], e) for e in tied):
        return max(reason, Reason.ONE_OF_SEVERAL)
    return Reason.ONE_OF_MANY if reason < Reason.ONE_OF_SEVERAL else Reason.SAME_NAME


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


def passes_receiver(
    evaluator: TypeEvaluator, module: Module, call: Expr, function: Entity, fuel: int
) -> bool:
    """Whether the value before the dot is the first argument, as it is not in `Type.f(value)`."""
    parameters, named = function.declaration.parameters, x.unapplied(call[1])
    if not (parameters and parameters[0].is_receiver and named[0] == x.MEMBER):
        return False
    return evaluator.value(module, named[1], fuel).shape is not Shape.SYMBOLS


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
                fit_of(evaluator, one, argument, wanted) != SUBTYPE
                or fit_of(evaluator, one, wanted, rival) != SUBTYPE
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
            total += fit_of(evaluator, entity, argument, evaluator.value(entity.module, expr))
    has_rest = any(parameter.is_rest for parameter in declaration.parameters)
    return total, not has_rest, not declaration.is_stub, declaration.implements is None
