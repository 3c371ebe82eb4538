"""What written type arguments say: which namesake is meant, and what a call gives."""

from symscout.core import expressions as x
from symscout.core.edges import Reason
from symscout.core.symbols import CALLABLES, TYPES
from symscout.indexer.resolution.modules import Entity, Module
from symscout.indexer.resolution.program import Program
from symscout.indexer.resolution.type_hierarchy import substitute
from symscout.indexer.resolution.values import (
    Shape,
    Value,
    guessed,
    is_choice,
    one_of,
    outside,
    unnamed_outside,
)
from symscout.indexer.resolution.visibility import Visibility


class TypeArguments:
    def __init__(self, program: Program, visibility: Visibility) -> None:
        self._program = program
        self._visibility = visibility

    def taking(self, asker: Module, found: Value, count: int) -> Value:
        """What a name denotes when it is written with so many type arguments."""
        if is_choice(found):
            return guessed([self.taking(asker, part, count) for part in found.parts])
        if found.shape is not Shape.SYMBOLS or not count:
            return found
        first, is_exact = found.entities[0], asker.semantics.reified_generics
        if first.kind in CALLABLES:
            if fitting := [each for each in found.entities if _takes(each, count, is_exact)]:
                return found.with_entities(tuple(fitting))
            return (
                Value(Shape.MISSING, Reason.OUTSIDE, name=first.name, parts=(found,))
                if is_exact
                else found
            )
        if not is_exact or len(first.declaration.generics) == count:
            return found
        namesakes = self._program.namesakes(asker.semantics.family, first.name)
        types = [each for each in namesakes if each.kind in TYPES and _takes(each, count, True)]
        if siblings := [each for each in types if each.full_name == first.full_name]:
            return self._chosen(asker, siblings, found.reason)
        if len({each.full_name for each in types}) == 1:
            return self._chosen(asker, types, Reason.ONLY_NAME)
        return outside(first.name)

    def _chosen(self, asker: Module, types: list[Entity], reason: Reason) -> Value:
        chosen = self._visibility.choose(types, x.WANT_TYPE, asker)
        return self._visibility.value(chosen, reason, asker)


def _takes(entity: Entity, count: int, is_exact: bool) -> bool:
    declared = len(entity.declaration.generics)
    return declared == count if is_exact else declared >= count


def can_infer_generics(function: Entity) -> bool:
    """Whether each of its type parameters may follow from its arguments."""
    declaration = function.declaration
    if not declaration.generics:
        return True
    parts = list(x.parts(tuple([each.type or x.NOTHING for each in declaration.parameters])))
    return {part[1] for part in parts if part[0] == x.GENERIC} >= set(declaration.generics)


def result_given(result: Value, callee: Value, given: tuple[Value, ...]) -> Value:
    """What a call gives, with its written type arguments in place of its type parameters."""
    if callee.shape is Shape.SYMBOLS:
        if callee.entities[0].kind in TYPES:
            return result.with_parts(given)
        bound = Value(Shape.INSTANCE, entities=callee.entities[:1], parts=given)
        return substitute(result, bound).because(result.reason)
    if len(given) != 1 or given[0].shape is not Shape.INSTANCE or result.parts:
        return result
    # A library's `get<T>()` gives a `T`, or something that holds some.
    holder = unnamed_outside(callee.name, given)
    return one_of([holder, given[0]]).because(Reason.INFERRED_TYPE)
