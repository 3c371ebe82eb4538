"""Find the members that a type sees, without inheriting them, in those it must be mixed with."""

from functools import partial

from symscout.core import expressions as x
from symscout.core.edges import Reason
from symscout.core.symbols import TYPES, Kind
from symscout.indexer.resolution.evaluator import Evaluator
from symscout.indexer.resolution.modules import Entity, Module
from symscout.indexer.resolution.values import Shape, Value


def self_type_member(
    evaluator: Evaluator, asker: Module, around: Value, name: str, want: int
) -> Value | None:
    owner = around.entities[0] if around.shape is Shape.SYMBOLS else None
    if owner is None or owner.kind not in TYPES - {Kind.TYPE} or not owner.declaration.type:
        return None
    # Their names are looked up inside the type too, which would lead back here.
    required: list[Value] = evaluator.memo.answer(
        (owner, "self types"), partial(_required, evaluator, owner), []
    )
    for each in required:
        if found := evaluator.member_of_type(asker, each, name, want):
            return found.because(Reason.DECLARED_TYPE)
    return None


def _required(evaluator: Evaluator, owner: Entity) -> list[Value]:
    """Last first, as a later mixin hides an earlier one."""
    found: list[Value] = []
    pending = [owner.declaration.type or x.NOTHING]
    while pending:
        expr = pending.pop()
        if expr[0] == x.EITHER:
            pending += expr[1]
        elif (value := evaluator.value(owner.module, expr)).shape is Shape.INSTANCE:
            found.append(value)
    return found
