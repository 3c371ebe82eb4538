"""The type that a call expects of an argument which does not say its own."""

from symscout.core import expressions as x
from symscout.core.expressions import Expr
from symscout.indexer.resolution.evaluator import Evaluator
from symscout.indexer.resolution.modules import Entity
from symscout.indexer.resolution.type_hierarchy import substitute
from symscout.indexer.resolution.values import UNKNOWN, Shape, Value, one_of


def expected_type(
    evaluator: Evaluator, callee: Value, call: Expr, position: int, has_receiver: bool, fuel: int
) -> Value:
    """`has_receiver` says that a value stands before the dot. Overloads must agree."""
    argument: Expr = call[2][position]
    label = argument[1] if argument[0] == x.LABELLED else ""
    options = []
    for entity in callee.entities:
        declared = _declared(entity, label, position, has_receiver)
        wanted = evaluator.value(entity.module, declared, fuel - 1) if declared else UNKNOWN
        options.append(substitute(wanted, callee.parts[-1]) if callee.parts else wanted)
    found = one_of(options)
    return UNKNOWN if found.shape in (Shape.EITHER, Shape.UNKNOWN) else found.because(callee.reason)


def _declared(function: Entity, label: str, position: int, has_receiver: bool) -> Expr | None:
    parameters = function.declaration.parameters
    if label or not parameters:
        return next((each.type for each in parameters if each.name == label), None)
    position += has_receiver and parameters[0].is_receiver
    return parameters[min(position, len(parameters) - 1)].type
