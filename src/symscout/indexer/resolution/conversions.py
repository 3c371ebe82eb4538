"""How well an argument fits a parameter, where types convert and templates deduce by themselves."""

from enum import IntEnum, auto
from typing import Final

from symscout.core import expressions as x
from symscout.core.facts import Parameter
from symscout.core.symbols import Kind
from symscout.indexer.resolution.modules import Entity, Module
from symscout.indexer.resolution.type_hierarchy import TypeEvaluator, expanded, substitute
from symscout.indexer.resolution.values import UNKNOWN, Shape, Value, is_known, outside

# A pointer to any built-in type but a character.
ANY_POINTER: Final = "void*"


class Rank(IntEnum):
    NEVER = auto()
    # Nothing that the repository shows would convert it.
    UNLIKELY = auto()
    # It would take a conversion that is not known to apply.
    DOUBTFUL = auto()
    # It rests on what is not known: a type, a constraint, or how an outside type converts.
    POSSIBLE = auto()
    # By a constructor.
    CONSTRUCTED = auto()
    # To another built-in type, or to a base.
    CONVERTED = auto()
    EXACT = auto()


def is_constrained(function: Entity) -> bool:
    """A constraint is recorded as a type parameter whose name is no identifier."""
    return not all(map(str.isidentifier, function.declaration.generics))


class Conversions:
    def __init__(self, evaluator: TypeEvaluator, asker: Module) -> None:
        self._evaluator = evaluator
        self._semantics = asker.semantics
        self._converts = asker.semantics.final_types

    def expanded(self, value: Value) -> Value:
        """A standard variable is known by its own name, which here gives way to its type's."""
        standard = self._semantics.result_types.get(value.name)
        if standard and value.shape is Shape.OUTSIDE:
            return outside(standard, value.parts)
        return expanded(self._evaluator, value)

    def wanted(self, function: Entity, parameter: Parameter) -> Value:
        written = parameter.type or x.NOTHING
        wanted = self.expanded(self._evaluator.value(function.module, written))
        if wanted.shape is Shape.GENERIC and written[0] == x.INSTANCE:
            # A `unique_ptr<T>` reads as a `T`, but does not take anything.
            holders = x.names_in(written[1]) & self._semantics.transparent_types
            return outside(min(holders), (wanted,)) if holders else UNKNOWN
        return wanted

    def rank(self, function: Entity, parameter: Parameter, given: Value) -> Rank:
        rank = self._standard(function, parameter, given)
        if rank > Rank.UNLIKELY or parameter.is_pointer:
            return rank
        wanted = self.wanted(function, parameter)
        # Deduction looks through no constructor.
        if wanted.shape is not Shape.INSTANCE or _is_deduced(function, parameter):
            return rank
        made = self._by_constructor(wanted, given)
        return max(rank, Rank.DOUBTFUL if made is Rank.POSSIBLE else made)

    def _by_constructor(self, wanted: Value, given: Value) -> Rank:
        best, takes_other_text = Rank.NEVER, False
        for ancestor in self._evaluator.hierarchies.of(wanted.entities[0]).ancestors:
            for made in self._evaluator.program.constructors(ancestor.entity.full_name):
                parameters = made.declaration.parameters
                if parameters and all(p.is_optional or p.is_rest for p in parameters[1:]):
                    rank = self._standard(made, parameters[0], given, wanted)
                    best = max(best, rank)
                    takes_other_text |= parameters[0].is_pointer and rank is Rank.NEVER
        if takes_other_text and best <= Rank.POSSIBLE and self._is_text(given):
            # A class for strings of one kind of character has no template for another kind.
            return Rank.UNLIKELY
        return min(best, Rank.CONSTRUCTED)

    def _standard(
        self, function: Entity, parameter: Parameter, given: Value, owner: Value = UNKNOWN
    ) -> Rank:
        """Without the help of a constructor. `owner` gives the type arguments of its class."""
        wanted = self.expanded(substitute(self.wanted(function, parameter), owner))
        if parameter.is_pointer and wanted.shape is not Shape.INSTANCE and is_known(given):
            return self._to_pointer(function, wanted, given)
        if wanted.shape is Shape.GENERIC and wanted.name in function.declaration.generics:
            return self._deduced(function, given)
        if not (is_known(given) and is_known(wanted)):
            return Rank.POSSIBLE
        if given.shape is Shape.INSTANCE:
            return self._from_ours(given, wanted)
        if wanted.shape is Shape.INSTANCE:
            if given.name == x.NULL and parameter.is_pointer:
                return Rank.CONVERTED
            return Rank.NEVER if given.name in self._converts else Rank.UNLIKELY
        return self._between_outside(given, wanted)

    def _deduced(self, function: Entity, given: Value) -> Rank:
        """Of constraints, only the standard tests for kinds of number are understood."""
        generics = function.declaration.generics
        tests = [each for each in generics if each.lstrip("!") in self._semantics.type_tests]
        is_evident = is_known(given) and not self._may_be_alias(given)
        if len(tests) == 1 and is_evident and sum(map(str.isidentifier, generics)) == 1:
            passes = given.name in self._semantics.type_tests[tests[0].lstrip("!")]
            if passes == tests[0].startswith("!"):
                return Rank.NEVER
            return Rank.EXACT if passes else Rank.POSSIBLE
        return Rank.POSSIBLE if is_constrained(function) else Rank.EXACT

    def _to_pointer(self, function: Entity, wanted: Value, given: Value) -> Rank:
        """Only a pointer to a built-in type is known to be one: its name ends in a star."""
        if given.shape is Shape.INSTANCE:
            return Rank.NEVER if wanted.name in self._converts else Rank.POSSIBLE
        if given.name == x.NULL:
            return Rank.CONVERTED
        if not given.name.endswith("*"):
            if given.name in self._converts:
                return Rank.NEVER
            return Rank.EXACT if given.name == wanted.name else Rank.DOUBTFUL
        if wanted.shape is not Shape.OUTSIDE:
            return Rank.POSSIBLE if is_constrained(function) else Rank.EXACT
        if given.name in (wanted.name, f"{wanted.name}*"):
            return Rank.EXACT
        if self._is_text(given) and {wanted.name, f"{wanted.name}*"} & self._converts.keys():
            return Rank.NEVER
        return Rank.POSSIBLE if wanted.name == ANY_POINTER else Rank.UNLIKELY

    def _from_ours(self, given: Value, wanted: Value) -> Rank:
        own = given.entities[0]
        hierarchy = self._evaluator.hierarchies.of(own)
        if wanted.shape is Shape.INSTANCE:
            if own.full_name == wanted.entities[0].full_name:
                return Rank.NEVER if self._differ(given, wanted) else Rank.EXACT
            if hierarchy.includes(wanted.entities[0]):
                return Rank.CONVERTED
        elif any(base.name == wanted.name for base in hierarchy.outside_bases):
            return Rank.CONVERTED
        elif given.name == x.HOLDER and wanted.name in self._semantics.transparent_types:
            return Rank.EXACT
        elif own.kind is Kind.ENUM and wanted.name in self._converts:
            return Rank.POSSIBLE
        # It may have a conversion operator, or an outside base that has.
        return Rank.UNLIKELY

    def _between_outside(self, given: Value, wanted: Value) -> Rank:
        if given.name == wanted.name:
            return Rank.NEVER if self._differ(given, wanted) else Rank.EXACT
        if wanted.name in self._converts.get(given.name, ()):
            is_built_in = "bool" in self._converts.get(wanted.name, ())
            return Rank.CONVERTED if is_built_in else Rank.CONSTRUCTED
        if given.name in self._converts and wanted.name in self._converts:
            return Rank.NEVER
        # `ostringstream` is likely an `ostream`, and `off_t` may be a `long`.
        is_alike = given.name[-4:] == wanted.name[-4:]
        is_alias = self._may_be_alias(given) or self._may_be_alias(wanted)
        return Rank.POSSIBLE if is_alike or is_alias else Rank.DOUBTFUL

    def _is_text(self, value: Value) -> bool:
        return value.name.endswith("*") and value.name in self._converts

    def _may_be_alias(self, value: Value) -> bool:
        return value.name.endswith("_t") and value.name not in self._converts

    def _differ(self, given: Value, wanted: Value) -> bool:
        """Whether two uses of one template have arguments that are evidently not the same."""
        for ours, theirs in zip(given.parts, wanted.parts, strict=False):
            one, other = self.expanded(ours), self.expanded(theirs)
            if one.name in self._converts and other.name in self._converts:
                return one.name != other.name
            if one.entities and other.entities:
                return one.entities[0].full_name != other.entities[0].full_name
        return False


def _is_deduced(function: Entity, parameter: Parameter) -> bool:
    """Whether a type parameter of the function follows from a class template's arguments."""
    written = parameter.type
    if written is None or written[0] != x.INSTANCE:
        return False
    has_pack = function.declaration.parameters[-1].is_rest
    generics = function.declaration.generics[: -1 if has_pack else None]
    return any(part[0] == x.GENERIC and part[1] in generics for part in written[2])
