"""Find the members that a class gives to the values which it wraps without being named.

Such a class marks its one parameter as a receiver.
"""

from symscout.core import expressions as x
from symscout.indexer.resolution.fits import extends, may_extend
from symscout.indexer.resolution.modules import Entity, Module
from symscout.indexer.resolution.type_hierarchy import TypeEvaluator
from symscout.indexer.resolution.values import Value


def wraps(evaluator: TypeEvaluator, asker: Module, owner: Entity | None, receiver: Value) -> bool:
    """Whether a class is written for a receiver's type, and is in scope."""
    if owner is None or not extends(evaluator, owner, receiver):
        return False
    named = (x.NAME, owner.name, x.WANT_TYPE, ())
    return owner.module is asker or owner in evaluator.denote(asker, named).entities


def may_wrap(evaluator: TypeEvaluator, owner: Entity | None, receiver: Value) -> bool:
    if owner is None or not any(each.is_receiver for each in owner.declaration.parameters):
        return False
    return may_extend(evaluator, owner, receiver)
