"""Score how well an argument or a receiver fits a parameter, where types do not convert."""

from typing import Final

from symscout.core import expressions as x
from symscout.core.symbols import Kind
from symscout.core.words import split_identifier
from symscout.indexer.resolution.modules import Entity
from symscout.indexer.resolution.type_hierarchy import TypeEvaluator
from symscout.indexer.resolution.values import Shape, Value, is_known, is_unnamed

# How well an argument fits a parameter.
_SAME: Final = 7
_DEDUCED: Final = 6
SUBTYPE: Final = 5
_LIKELY: Final = 3
_ANYTHING: Final = 2
_UNCLEAR: Final = 1
_UNLIKELY: Final = 0
_MISFIT: Final = -100
_TOP_TYPES: Final = frozenset({"Object", "object", "Any", "AnyRef", "dynamic"})


def extends(evaluator: TypeEvaluator, method: Entity, receiver: Value) -> bool:
    """Whether a method is an extension that is written for a receiver's type."""
    first = next(iter(method.declaration.parameters), None)
    if not (first and first.is_receiver and first.type):
        return False
    return can_fit(evaluator, method, receiver, evaluator.value(method.module, first.type))


def can_fit(evaluator: TypeEvaluator, callee: Entity, argument: Value, wanted: Value) -> bool:
    return fit_of(evaluator, callee, argument, wanted) >= _ANYTHING


def cannot_fit(evaluator: TypeEvaluator, callee: Entity, argument: Value, wanted: Value) -> bool:
    return fit_of(evaluator, callee, argument, wanted) == _MISFIT


def may_extend(evaluator: TypeEvaluator, method: Entity, receiver: Value) -> bool:
    """Whether nothing that is known of a receiver's type rules an extension out."""
    wanted = evaluator.value(method.module, method.declaration.parameters[0].type or x.NOTHING)
    if receiver.shape is Shape.NAMESPACE:
        # It is an inherited property or a library's class, whose static methods take any value.
        is_common = wanted.name in _TOP_TYPES or wanted.name in method.module.semantics.final_types
        return wanted.shape is Shape.OUTSIDE and not is_common
    return is_unnamed(receiver) or fit_of(evaluator, method, receiver, wanted) > _MISFIT


def fit_of(evaluator: TypeEvaluator, callee: Entity, argument: Value, wanted: Value) -> int:
    if wanted.name == x.FUNCTION and wanted.parts and (count := _arity(argument)) is not None:
        return _SAME if count == _arity(wanted) else _UNLIKELY
    fit = _fit_without_parts(evaluator, callee, argument, wanted)
    if fit < _ANYTHING:
        return fit
    if not callee.module.semantics.reified_generics:
        return _UNLIKELY if _breaks_bound(evaluator, callee, argument, wanted) else fit
    if wanted.shape is Shape.GENERIC:
        if wanted.parts[0].shape is not Shape.UNKNOWN:
            fit = _fit_without_parts(evaluator, callee, argument, wanted.parts[0])
        is_deduced = fit >= _ANYTHING and wanted.name in callee.declaration.generics
        return _DEDUCED if is_deduced else fit
    is_alike = fit == _SAME or argument.shape is Shape.OUTSIDE
    if is_alike and len(argument.parts) == len(wanted.parts) == 1 and argument.name != x.FUNCTION:
        inner = fit_of(evaluator, callee, argument.parts[0], wanted.parts[0])
        return _MISFIT if inner == _MISFIT else fit
    return fit


def _breaks_bound(evaluator: TypeEvaluator, callee: Entity, argument: Value, wanted: Value) -> bool:
    """An enum has bases that it does not name."""
    if wanted.shape is not Shape.GENERIC or argument.shape is not Shape.INSTANCE:
        return False
    fit = _fit_without_parts(evaluator, callee, argument, wanted.parts[0])
    return fit <= _UNLIKELY and argument.entities[0].kind is not Kind.ENUM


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
    if not is_known(argument):
        return _UNCLEAR
    if not is_known(wanted) or wanted.name in _TOP_TYPES:
        return _ANYTHING
    finals = callee.module.semantics.final_types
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
        return SUBTYPE
    if argument.name in finals:
        return SUBTYPE if wanted.name in finals[argument.name] else _MISFIT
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
    return SUBTYPE if conforms else _MISFIT


def _end_alike(given: str, wanted: str) -> bool:
    """An interface may start with an `I`: `SqlConnection` is likely an `IDbConnection`."""
    is_interface = wanted[:1] == "I" and wanted[1:2].isupper()
    if is_interface and given[:1].isupper():
        return split_identifier(given)[-1] == split_identifier(wanted)[-1]
    return given.endswith(("Exception", "Error") if wanted == "Throwable" else wanted)


def _fit_ours(evaluator: TypeEvaluator, given: Entity, wanted: Value, is_final: bool) -> int:
    hierarchy = evaluator.hierarchies.of(given)
    if wanted.shape is Shape.INSTANCE:
        if given is wanted.entities[0]:
            return _SAME
        return SUBTYPE if hierarchy.includes(wanted.entities[0]) else _MISFIT
    if any(base.name.endswith(wanted.name) for base in hierarchy.outside_bases):
        return SUBTYPE
    if any(_end_alike(base.name, wanted.name) for base in hierarchy.outside_bases):
        return _LIKELY
    finals = given.module.semantics.final_types
    if any(wanted.name in finals.get(base.name, ()) for base in hierarchy.outside_bases):
        return SUBTYPE
    return _UNLIKELY if hierarchy.outside_bases and not is_final else _MISFIT
