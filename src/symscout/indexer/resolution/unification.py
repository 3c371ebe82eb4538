"""Find what type parameters stand for, by laying a given type over a declared one."""

from typing import Final

from symscout.core import expressions as x
from symscout.indexer.resolution.modules import Module
from symscout.indexer.resolution.signatures import Signatures
from symscout.indexer.resolution.standard import element_of
from symscout.indexer.resolution.type_hierarchy import TypeEvaluator, expanded, substitute
from symscout.indexer.resolution.values import UNKNOWN, Shape, Value, alternatives

_DEEPEST: Final = 6
_KNOWN: Final = (Shape.INSTANCE, Shape.OUTSIDE, Shape.EITHER, Shape.GENERIC)


def has_generics(value: Value, depth: int = _DEEPEST) -> bool:
    if value.shape is Shape.GENERIC:
        return True
    return depth > 0 and any(has_generics(part, depth - 1) for part in value.parts)


class Unifier:
    def __init__(self, evaluator: TypeEvaluator, signatures: Signatures) -> None:
        self._evaluator = evaluator
        self._hierarchies = evaluator.hierarchies
        self._signatures = signatures

    def unify(
        self,
        asker: Module,
        wanted: Value,
        given: Value,
        types: dict[str, Value],
        depth: int = _DEEPEST,
    ) -> None:
        """Add to `types`. The first argument to say something of a type parameter decides."""
        if not depth or not has_generics(wanted):
            return
        if wanted.shape is Shape.GENERIC:
            # A lambda has its type from the parameter's bound, and gives none to it.
            if given.shape in _KNOWN and given.name not in (x.NULL, x.FUNCTION):
                types.setdefault(wanted.name, given)
            self.unify(asker, wanted.parts[0], given, types, depth - 1)
            return
        if given.shape is Shape.GENERIC:
            given = given.parts[0]
        for part, given_part in self._pairs(asker, wanted, given):
            self.unify(asker, part, given_part.because(given.reason), types, depth - 1)

    def _pairs(self, asker: Module, wanted: Value, given: Value) -> list[tuple[Value, Value]]:
        """The parts that correspond."""
        if wanted.shape is Shape.EITHER:
            # In `T | T[]` the bare parameter would take anything, so it comes last.
            options = alternatives(wanted)
            bare = [each for each in options if each.shape is Shape.GENERIC]
            return [(each, given) for each in [*(o for o in options if o not in bare), *bare]]
        if wanted.shape is Shape.INSTANCE and given.shape is Shape.INSTANCE:
            for ancestor in self._hierarchies.of(given.entities[0]).ancestors:
                if ancestor.entity is wanted.entities[0]:
                    inherited = [substitute(each, given) for each in ancestor.arguments]
                    return list(zip(wanted.parts, inherited or given.parts, strict=False))
        if functions := self._signatures.of(asker, wanted):
            offered = self._signatures.of(asker, given)
            return list(zip(functions[0].parts, offered[0].parts, strict=False)) if offered else []
        if wanted.shape is Shape.INSTANCE:
            meant = expanded(self._evaluator, wanted)
            return [] if meant is wanted else [(meant, given)]
        given = expanded(self._evaluator, given)
        if given.shape is Shape.OUTSIDE and len(given.parts) == len(wanted.parts):
            return list(zip(wanted.parts, given.parts, strict=True))
        is_single = len(wanted.parts) == 1
        return [(wanted.parts[0], element_of(self._hierarchies, given) if is_single else UNKNOWN)]
