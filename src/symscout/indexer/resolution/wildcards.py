"""Follow imports of all a module's names, and those that the module passes on in turn."""

from collections.abc import Iterator
from itertools import islice

from symscout.core.symbols import Kind
from symscout.indexer.resolution.evaluator import Evaluator
from symscout.indexer.resolution.program import Module
from symscout.indexer.resolution.values import Shape, Value

_MOST_WILDCARDS = 2000


def wildcard_targets(
    evaluator: Evaluator, module: Module, scope: str, passed_on: bool
) -> list[tuple[Value, bool]]:
    """Everything whose names a module takes in, nearest first, and whether it does directly."""
    if scope not in module.wildcards:
        return []

    def gather() -> list[tuple[Value, bool]]:
        reached = [(found, True) for found in _direct_targets(evaluator, module, scope, passed_on)]
        seen = {(module, scope)}
        for target, _ in islice(reached, _MOST_WILDCARDS):
            if target.shape is Shape.MODULE and target.module:
                further = _direct_targets(evaluator, target.module, target.name, True)
                is_new = (target.module, target.name) not in seen
                reached += [(o.because(target.reason), False) for o in further if is_new]
                seen.add((target.module, target.name))
        distinct: dict[object, tuple[Value, bool]] = {}
        for target, is_direct in reached:
            distinct.setdefault(
                (target.module, target.name, target.entities, target.parts), (target, is_direct)
            )
        return list(distinct.values())

    return evaluator.memo.answer((module, scope, passed_on), gather, [])


def _direct_targets(
    evaluator: Evaluator, module: Module, scope: str, passed_on: bool
) -> Iterator[Value]:
    for alias in module.wildcards.get(scope, ()):
        if alias.is_passed_on or not passed_on:
            target = evaluator.denote(module, alias.target)
            inner = target.entities[0] if target.shape is Shape.SYMBOLS else None
            if inner and inner.kind is Kind.MODULE and not module.semantics.global_names:
                target = Value(
                    Shape.MODULE, name=inner.declaration.qualified_name, module=inner.module
                )
            yield target
