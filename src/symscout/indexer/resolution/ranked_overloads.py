"""Choose among overloads as C++ does: the best fits each argument at least as well as the rest.

One that surely takes the arguments of known type beats one that needs a constraint to hold.
Otherwise an argument of unknown type leaves the choice open.
"""

from typing import Final, final

from symscout.core import expressions as x
from symscout.core.expressions import Expr
from symscout.core.facts import Parameter
from symscout.core.symbols import Kind
from symscout.indexer.resolution.conversions import Conversions, Rank, is_constrained
from symscout.indexer.resolution.evaluator import FUEL
from symscout.indexer.resolution.modules import Entity, Module
from symscout.indexer.resolution.overloads import same_signature
from symscout.indexer.resolution.type_hierarchy import TypeEvaluator, expanded
from symscout.indexer.resolution.values import UNKNOWN, Shape, Value, is_known

# Candidates are compared in pairs.
_MOST_COMPARED: Final = 40
# Each call would try them all, and code that has so many has as many calls.
_MOST_TRIED: Final = 1000


@final
class _Candidate:
    def __init__(self, conversions: Conversions, function: Entity, arguments: list[Value]) -> None:
        declared = function.declaration.parameters
        self.function = function
        self.parameters = [declared[min(at, len(declared) - 1)] for at in range(len(arguments))]
        self.wanted = [conversions.wanted(function, each) for each in self.parameters]
        self.ranks = [
            conversions.rank(function, parameter, argument)
            for parameter, argument in zip(self.parameters, arguments, strict=True)
        ]
        known = [rank for rank, each in zip(self.ranks, arguments, strict=True) if is_known(each)]
        self.worst = min([Rank.POSSIBLE, *self.ranks])
        # Whether nothing has to be assumed for it to take the arguments of known type.
        self.is_sure = min([Rank.EXACT, *known]) > Rank.POSSIBLE
        self.converts_number = any(
            rank is Rank.CONVERTED and each.shape is Shape.OUTSIDE
            for rank, each in zip(self.ranks, self.wanted, strict=True)
        )

    def takes_anything(self, position: int) -> bool:
        return self.wanted[position].shape is Shape.GENERIC and not (
            self.parameters[position].is_pointer
        )

    def plainness(self) -> tuple[bool, int, bool, bool]:
        """Among equals: no template, then the most specialised one, then a definition."""
        declaration = self.function.declaration
        return (
            not declaration.generics,
            -sum([self.takes_anything(at) for at in range(len(self.ranks))]),
            not any(each.is_rest for each in declaration.parameters),
            not declaration.is_stub,
        )


def ranked_overloads(
    evaluator: TypeEvaluator, asker: Module, functions: tuple[Entity, ...], arguments: list[Value]
) -> list[Entity]:
    """The candidates that may be the best; none if none takes so many arguments."""
    if len(functions) > _MOST_TRIED:
        return list(functions)
    if functions[0].kind is Kind.MACRO or any(each.name == x.SPREAD for each in arguments):
        return [each for each in functions if not each.declaration.is_stub] or list(functions)
    fitting = _taking(evaluator, functions, len(arguments))
    may_copy = functions[0].kind is Kind.CONSTRUCTOR and len(arguments) == 1
    if not (0 if may_copy else 1) < len(fitting) <= _MOST_COMPARED:
        return fitting
    conversions = Conversions(evaluator, asker)
    given = [conversions.expanded(each) for each in arguments]
    candidates = [_Candidate(conversions, each, given) for each in fitting]
    is_copy = may_copy and any(each.name == functions[0].name for each in given[0].entities)
    if is_copy and not any(each.ranks[0] is Rank.EXACT for each in candidates):
        # It is the constructor that the compiler writes.
        return []
    least = max([each.worst for each in candidates])
    if not any(each.is_sure for each in candidates):
        least = min(least, Rank.DOUBTFUL)
    viable = [each for each in candidates if each.worst >= least]
    unbeaten = [each for each in viable if not any(_beats(other, each, given) for other in viable)]
    return [each.function for each in unbeaten or viable]


def by_constness(
    evaluator: TypeEvaluator, asker: Module, call: Expr, methods: tuple[Entity, ...]
) -> tuple[Entity, ...]:
    """Of a `const` method and its twin, the one that the receiver allows or prefers."""
    last, named = call[2][-1] if call[2] else x.NOTHING, x.unapplied(call[1])
    if last[0] != x.LABELLED:
        return methods
    is_readonly = last[1] == x.READONLY
    receiver = evaluator.denote(asker, named[1]) if named[0] == x.MEMBER else UNKNOWN
    held = expanded(evaluator, evaluator.held(receiver, FUEL))
    if receiver.shape is Shape.SYMBOLS:
        # A method's constness covers its object's fields, but not what they point to.
        is_covered = is_readonly and held.name not in (x.POINTER, x.HOLDER)
        is_readonly = receiver.entities[0].declaration.is_readonly or is_covered
    if is_readonly and held.name == x.HOLDER:
        # It may be the smart pointer that is `const`, or what it points to.
        return methods
    fitting = [each for each in methods if each.declaration.is_readonly == is_readonly]
    is_twinned = all(any(same_signature(each, kept) for kept in fitting) for each in methods)
    return tuple(fitting) if is_twinned else methods


def _taking(evaluator: TypeEvaluator, functions: tuple[Entity, ...], count: int) -> list[Entity]:
    """Those that take so many arguments. Default values may be written on a prototype alone."""
    found = []
    # By name and file, the prototypes that take them by leaving some parameters out.
    shorter: dict[tuple[str, Module], list[Entity]] = {}
    for function in functions:
        if _accepts(function.declaration.parameters, count):
            found.append(function)
        elif count < len(function.declaration.parameters):
            if (key := (function.full_name, function.module)) not in shorter:
                shorter[key] = [
                    other
                    for other in _prototypes(evaluator, function)
                    if other.declaration.is_stub
                    and count < len(other.declaration.parameters)
                    and _accepts(other.declaration.parameters, count)
                ]
            if any(same_signature(function, other) for other in shorter[key]):
                found.append(function)
    return found


def _prototypes(evaluator: TypeEvaluator, function: Entity) -> list[Entity]:
    """A member's may stand under another full name, if it is defined after `using namespace`."""
    found = evaluator.program.named(function.full_name)
    if function.kind is not Kind.FUNCTION and (owner := evaluator.hierarchies.owner(function)):
        return found + evaluator.program.named(f"{owner.full_name}.{function.name}")
    return found


def _accepts(parameters: tuple[Parameter, ...], count: int) -> bool:
    required = sum([not (each.is_optional or each.is_rest) for each in parameters])
    return required <= count and (count <= len(parameters) or any(p.is_rest for p in parameters))


def _beats(one: _Candidate, other: _Candidate, arguments: list[Value]) -> bool:
    if one.is_sure and not other.is_sure:
        # A template whose constraint holds would need no conversion.
        return not (is_constrained(other.function) and one.converts_number)
    is_better = False
    for at, argument in enumerate(arguments):
        if _ask_alike(one, other, at):
            continue
        ours, theirs = one.ranks[at], other.ranks[at]
        if not is_known(argument) or ours < theirs or ours <= Rank.POSSIBLE:
            return False
        is_better = is_better or ours > theirs
    if is_better:
        return True
    if is_constrained(one.function) and not other.function.declaration.is_stub:
        return False
    return one.plainness() > other.plainness()


def _ask_alike(one: _Candidate, other: _Candidate, position: int) -> bool:
    ours, theirs = one.wanted[position], other.wanted[position]
    if one.parameters[position].is_pointer != other.parameters[position].is_pointer:
        return False
    return _is_same_type(ours, theirs) and (
        ours.shape is not Shape.GENERIC or one.ranks[position] is other.ranks[position]
    )


def _is_same_type(one: Value, other: Value) -> bool:
    if one.shape is not other.shape:
        return False
    return not is_known(one) or (
        (one.entities, one.name, len(one.parts)) == (other.entities, other.name, len(other.parts))
        and all(_is_same_type(a, b) for a, b in zip(one.parts, other.parts, strict=True))
    )
