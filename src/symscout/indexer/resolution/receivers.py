"""Choose among implicit receivers, and among extensions that name their receiver's type."""

from typing import Final

from symscout.core import expressions as x
from symscout.core.edges import Reason
from symscout.core.expressions import Expr
from symscout.core.symbols import CALLABLES
from symscout.indexer.resolution.fits import can_fit, cannot_fit
from symscout.indexer.resolution.modules import Entity, Module
from symscout.indexer.resolution.overloads import parameter_types
from symscout.indexer.resolution.type_hierarchy import TypeEvaluator, expanded, substitute
from symscout.indexer.resolution.values import Shape, Value, is_known, symbols

_DEEPEST: Final = 4
# How specific an extension is. Each base between the two types costs a step, and each type
# argument that is just the same adds one.
_NEVER: Final = 0
_FOR_ANYTHING: Final = 1
_FOR_THE_TYPE: Final = 2000
_MEMBER: Final = 3000
_STEP: Final = 10


def with_extensions(
    evaluator: TypeEvaluator, asker: Module, receiver: Value, name: str, found: Value | None
) -> Value | None:
    """The members that were `found`, and beside them all extensions that apply."""
    namesakes = evaluator.program.receiver_methods(asker.semantics.family, name)
    applying = [
        each
        for each in namesakes
        if each.declaration.receiver
        and (each.module is asker or asker.is_test or not each.module.is_test)
        and _specificity(evaluator, each, receiver) > _NEVER
    ]
    members = [each for each in found.entities if not each.declaration.receiver] if found else []
    if not applying or (members and members[0].kind not in CALLABLES):
        return found
    functions = [each for each in applying if each.kind in CALLABLES]
    chosen = members + functions or list(most_specific(evaluator, tuple(applying), receiver))
    if found and (members or found.entities[0] in chosen):
        return found.with_entities(tuple(chosen))
    bound = receiver if receiver.shape is Shape.INSTANCE else None
    return symbols(chosen, max(receiver.reason, Reason.DECLARED_TYPE), bound)


def most_specific(
    evaluator: TypeEvaluator, entities: tuple[Entity, ...], receiver: Value
) -> tuple[Entity, ...]:
    """Of those that fit a call alike: the members, else the extensions of the nearest type."""
    ranks = [_specificity(evaluator, each, receiver) for each in entities]
    # Between different parameters only the arguments can decide.
    keys = [parameter_types(each) for each in entities]
    best: dict[tuple[str | None, ...], int] = {}
    for at, key in enumerate(keys):
        best[key] = max(ranks[at], best.get(key, _NEVER))
    return tuple([each for at, each in enumerate(entities) if ranks[at] == best[keys[at]]])


def on_outer_receiver(
    evaluator: TypeEvaluator, asker: Module, call: Expr, found: tuple[Entity, ...], fuel: int
) -> Value | None:
    """If a bare call fits nothing that was `found`, it is meant for a receiver further out."""
    if found and not all(_is_ruled_out(evaluator, asker, call, each, fuel) for each in found):
        return None
    _, name, want, context = x.unapplied(call[1])
    outer = evaluator.callee(asker, (x.CALL, (x.NAME, name, want, context[1:]), call[2]), fuel)
    return outer if outer.shape is Shape.SYMBOLS and outer.reason < Reason.ONLY_NAME else None


def _is_ruled_out(
    evaluator: TypeEvaluator, asker: Module, call: Expr, function: Entity, fuel: int
) -> bool:
    """Only the first argument is compared, since later ones may be labelled or left out."""
    parameters = function.declaration.parameters
    if not (call[2] and parameters and parameters[0].type) or call[2][0][0] == x.LABELLED:
        return False
    given = evaluator.value(asker, call[2][0], fuel)
    wanted = expanded(evaluator, evaluator.value(function.module, parameters[0].type))
    return given.shape is Shape.INSTANCE and cannot_fit(evaluator, function, given, wanted)


def _specificity(evaluator: TypeEvaluator, extension: Entity, receiver: Value) -> int:
    written = extension.declaration.receiver
    if written is None:
        return _MEMBER
    wanted = evaluator.value(extension.module, written)
    is_bounded = wanted.shape is Shape.GENERIC
    wanted, given = _plain(evaluator, wanted), _plain(evaluator, receiver)
    if not is_known(given):
        return _NEVER
    if not is_known(wanted):
        return _FOR_ANYTHING if is_bounded else _NEVER
    rank, arguments = _FOR_THE_TYPE, given.parts
    if wanted.shape is Shape.INSTANCE and given.shape is Shape.INSTANCE:
        ancestors = evaluator.hierarchies.of(given.entities[0]).ancestors
        names = [each.entity.full_name for each in ancestors]
        if wanted.entities[0].full_name not in names:
            return _NEVER
        if steps := names.index(wanted.entities[0].full_name):
            rank -= steps * _STEP
            arguments = tuple([substitute(each, given) for each in ancestors[steps].arguments])
    elif not can_fit(evaluator, extension, given, wanted):
        return _NEVER
    elif given.name != wanted.name:
        rank //= 2
    for part, argument in zip(wanted.parts, arguments, strict=False):
        if is_known(part) and is_known(argument):
            if cannot_fit(evaluator, extension, argument, part):
                return _NEVER
            rank += part.name == argument.name and part.entities == argument.entities
    return rank


def _plain(evaluator: TypeEvaluator, value: Value) -> Value:
    """A type parameter stands for its bound, and an alias for what it names."""
    for _ in range(_DEEPEST):
        if value.shape is Shape.GENERIC:
            value = value.parts[0]
    return expanded(evaluator, value)
