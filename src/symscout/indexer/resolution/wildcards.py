"""Follow imports of all a module's names, and those that the module passes on in turn."""

from functools import partial
from typing import Final

from symscout.core.symbols import Kind
from symscout.indexer.resolution.evaluator import Evaluator
from symscout.indexer.resolution.modules import Module
from symscout.indexer.resolution.values import Shape, Value

_MOST_WILDCARDS: Final = 2000


def wildcard_targets(
    evaluator: Evaluator, module: Module, scope: str, passed_on: bool
) -> list[tuple[Value, bool]]:
    """Everything whose names a module takes in, nearest first, and whether it does directly."""
    if scope not in module.links.wildcards:
        return []
    key = module, scope, passed_on
    known: list[tuple[Value, bool]] | None = evaluator.memo.known(key)
    if known is not None:
        return known
    return evaluator.memo.answer(key, partial(_gather, evaluator, *key), [])


def _gather(
    evaluator: Evaluator, module: Module, scope: str, passed_on: bool
) -> list[tuple[Value, bool]]:
    reached = [(found, True) for found in _direct_targets(evaluator, module, scope, passed_on)]
    seen = {(module, scope)}
    # The list grows as it is walked.
    for position in range(_MOST_WILDCARDS):
        if position == len(reached):
            break
        target = reached[position][0]
        if target.shape is Shape.MODULE and target.module:
            if (target.module, target.name) not in seen:
                further = _direct_targets(evaluator, target.module, target.name, True)
                reached += [(found.because(target.reason), False) for found in further]
            seen.add((target.module, target.name))
    distinct: dict[object, tuple[Value, bool]] = {}
    for target, is_direct in reached:
        distinct.setdefault(
            (target.module, target.name, target.entities, target.parts), (target, is_direct)
        )
    return list(distinct.values())


def _direct_targets(
    evaluator: Evaluator, module: Module, scope: str, passed_on: bool
) -> list[Value]:
    targets = []
    for alias in module.links.wildcards.get(scope, []):
        if alias.is_passed_on or not passed_on:
            target = evaluator.denote(module, alias.target)
            inner = target.entities[0] if target.shape is Shape.SYMBOLS else None
            if inner and inner.kind is Kind.MODULE and not module.semantics.global_names:
                target = Value(
                    Shape.MODULE, name=inner.declaration.qualified_name, module=inner.module
                )
            targets.append(target)
    return targets
