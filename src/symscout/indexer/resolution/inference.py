"""Carry types through a call: from its arguments and receiver to its callbacks and its result."""

from typing import Final, final

from symscout.core import expressions as x
from symscout.core.edges import Reason
from symscout.core.expressions import Expr
from symscout.core.symbols import CALLABLES, TYPES, VALUES, Kind
from symscout.indexer.resolution.members import Members
from symscout.indexer.resolution.modules import Entity, Module
from symscout.indexer.resolution.overloads import bind_arguments, passes_receiver
from symscout.indexer.resolution.signatures import Signatures, parameters_of
from symscout.indexer.resolution.standard_signatures import StandardSignatures, receiver_of
from symscout.indexer.resolution.type_hierarchy import TypeEvaluator, substitute, with_types
from symscout.indexer.resolution.unification import Unifier, has_generics
from symscout.indexer.resolution.values import UNKNOWN, Shape, Value, alternatives, one_of, outside

_MOST_OVERLOADS: Final = 12
_LAMBDA: Final = outside(x.FUNCTION)


@final
class _Overload:
    """One way to read a call."""

    def __init__(self, wanted: list[Value], entity: Entity | None) -> None:
        # For each argument, the type of the parameter that takes it.
        self.wanted = wanted
        self.entity = entity
        # The type that an extension is written for.
        self.receiver = UNKNOWN


class Inference:
    def __init__(self, evaluator: TypeEvaluator, members: Members) -> None:
        self._evaluator = evaluator
        self._members = members
        self._signatures = Signatures(evaluator)
        self._unifier = Unifier(evaluator, self._signatures)
        self._standard = StandardSignatures(evaluator, self._signatures)

    def evaluate(self, module: Module, expr: Expr, fuel: int) -> Value:
        if expr[0] == x.PARAMETER:
            return self._parameter(module, expr, fuel)
        return self._argument(module, expr[1], expr[2], fuel) if expr[0] == x.EXPECTED else _LAMBDA

    def _parameter(self, module: Module, expr: Expr, fuel: int) -> Value:
        """One part of the signature that a function is expected to have."""
        function, place, otherwise = self._evaluator.value(module, expr[1], fuel), expr[2], expr[3]
        signatures = self._signatures.of(module, function)
        count = place - x.FIRST_PARAMETER + 1
        rows = [
            [*each.parts[: x.FIRST_PARAMETER], *parameters_of(each, count)] for each in signatures
        ]
        options = [row[place] for row in rows if place < len(row)]
        found = one_of([each for each in options if _says_something(each)])
        if found.shape is not Shape.UNKNOWN:
            return found.because(max(function.reason, Reason.INFERRED_TYPE))
        is_absent = place == x.THIS or (bool(signatures) and not options)
        if is_absent or otherwise[0] == x.UNKNOWN:
            return self._evaluator.value(module, otherwise, fuel)
        return UNKNOWN

    def _argument(self, module: Module, call: Expr, position: int, fuel: int) -> Value:
        """A value of the type that a call expects at a position."""
        if call[0] != x.CALL:
            return UNKNOWN
        callee = self._evaluator.callee(module, call, fuel)
        if invoked := self._invoked(module, call, callee, fuel):
            return self._argument(module, invoked, position, fuel - 1)
        if (standard := self._standard.argument(module, call, callee, position, fuel)) is not None:
            return standard
        if field := self._memberwise(module, call, callee, position, fuel):
            return field
        found: list[Value] = []
        for option in alternatives(callee):
            for overload in self._overloads(module, call, option, fuel):
                wanted = overload.wanted[position] if position < len(overload.wanted) else UNKNOWN
                if has_generics(wanted):
                    types = self._types(module, call, option, overload, fuel, with_results=False)
                    wanted = with_types(wanted, types)
                if wanted.shape is not Shape.UNKNOWN:
                    found.append(wanted.because(option.reason))
        distinct = tuple(dict.fromkeys(found))
        if len(distinct) < 2:
            return distinct[0] if distinct else UNKNOWN
        reason = max([each.reason for each in distinct])
        return Value(Shape.EITHER, reason, parts=distinct)

    def _memberwise(
        self, module: Module, call: Expr, callee: Value, position: int, fuel: int
    ) -> Value | None:
        """A struct that declares no constructor takes its fields, by their names."""
        made = callee.entities[0] if callee.shape is Shape.SYMBOLS else None
        if made is None or made.kind is not Kind.STRUCT or position >= len(call[2] or ()):
            return None
        if call[2][position][0] != x.LABELLED or self._members.constructors(module, made):
            return None
        field = self._members.of_type(module, callee, call[2][position][1], x.WANT_ANY)
        return self._evaluator.held(field, fuel) if field else None

    def result(self, module: Module, call: Expr, callee: Value, plain: Value, fuel: int) -> Value:
        """What a call gives, where more can be said than its callee's `plain` result."""
        first = callee.entities[0] if callee.shape is Shape.SYMBOLS else None
        if first is None or first.kind in VALUES:
            standard = self._standard.result(module, call, callee, fuel)
            return standard or self._result_of_value(module, call, callee, fuel) or plain
        named = x.unapplied(call[1])
        if named[0] == x.MEMBER and named[1][0] == x.APPLIED:
            # In `Box<Item>.Empty()`, the type before the dot has the arguments.
            owner = self._evaluator.value(module, (x.INSTANCE, named[1][1], named[1][2]), fuel)
            plain = substitute(plain, owner) if owner.shape is Shape.INSTANCE else plain
        is_made = first.kind in TYPES and not plain.parts
        if not first.declaration.generics or not (is_made or has_generics(plain)):
            return plain
        overloads = self._overloads(module, call, callee, fuel)
        if not overloads:
            return plain
        types = self._types(module, call, callee, overloads[0], fuel, with_results=True)
        if is_made and types:
            return plain.with_parts(
                tuple([types.get(g, UNKNOWN) for g in first.declaration.generics])
            )
        return _inferred(plain, types)

    def _result_of_value(
        self, module: Module, call: Expr, callee: Value, fuel: int
    ) -> Value | None:
        held, count = self._evaluator.held(callee, fuel), -1 if call[2] is None else len(call[2])
        if held.shape is Shape.SYMBOLS or held.name == x.SUPER:
            return None
        if signatures := self._signatures.of(module, held, count):
            result = signatures[0].parts[x.RETURNED].because(max(held.reason, Reason.DECLARED_TYPE))
            if has_generics(result):
                overload = _Overload(parameters_of(signatures[0], count), None)
                types = self._types(module, call, callee, overload, fuel, with_results=True)
                result = _inferred(result, types)
            return None if result.shape is Shape.UNKNOWN else result
        invoked = self._invoked(module, call, callee, fuel)
        return self._evaluator.value(module, invoked, fuel - 1) if invoked else None

    def _invoked(self, module: Module, call: Expr, callee: Value, fuel: int) -> Expr | None:
        """A call of an object, as that of the method which it runs."""
        operator = module.semantics.call_operator
        if (
            not (operator and fuel)
            or self._evaluator.held(callee, fuel).shape is not Shape.INSTANCE
        ):
            return None
        method = (x.MEMBER, call[1], operator, x.WANT_CALLABLE)
        is_defined = self._evaluator.denote(module, method, fuel).shape is Shape.SYMBOLS
        return (x.CALL, method, call[2]) if is_defined else None

    def _overloads(self, module: Module, call: Expr, callee: Value, fuel: int) -> list[_Overload]:
        entities = callee.entities if callee.shape is Shape.SYMBOLS else ()
        if entities and entities[0].kind in TYPES:
            constructors = tuple(self._members.constructors(module, entities[0]))
            declared = list(self._evaluator.narrowed(module, constructors, call[2], fuel))
            if not constructors and call[2] and x.is_lambda(call[2][0]):
                # A functional interface's name may be called with the lambda that implements it.
                return [_Overload([Value(Shape.INSTANCE, entities=entities[:1])], entities[0])]
        elif entities and entities[0].kind in CALLABLES:
            declared, count = list(entities), len(call[2] or ())
            if signatures := self._signatures.annotated(module, callee, count):
                return _by_signatures(signatures, count)
        else:
            held, count = self._evaluator.held(callee, fuel), len(call[2] or ())
            return _by_signatures(self._signatures.of(module, held, count), count)
        if len(declared) == 1 and not module.semantics.overloads:
            # Callers see the signatures above a function's body, if it has any.
            namesakes = self._evaluator.program.named(declared[0].full_name)
            declared = [each for each in namesakes if each.declaration.is_stub] or declared
        found = [self._overload(module, call, callee, each, fuel) for each in declared]
        return [each for each in found if each is not None][:_MOST_OVERLOADS]

    def _overload(
        self, module: Module, call: Expr, callee: Value, entity: Entity, fuel: int
    ) -> _Overload | None:
        parameters, receiver = entity.declaration.parameters, entity.declaration.receiver
        if passes_receiver(self._evaluator, module, call, entity, fuel):
            parameters, receiver = parameters[1:], parameters[0].type
        trails = module.semantics.overloads
        given = [
            (each[1], UNKNOWN)
            if each[0] == x.LABELLED
            else ("", _LAMBDA if trails and x.is_lambda(each) else UNKNOWN)
            for each in call[2] or ()
        ]
        taking = bind_arguments(parameters, given) if given else []
        if taking is None:
            return None
        signatures = self._signatures
        overload = _Overload([signatures.declared(entity, p.type, callee) for p in taking], entity)
        overload.receiver = signatures.declared(entity, receiver, UNKNOWN)
        return overload

    def _types(
        self,
        module: Module,
        call: Expr,
        callee: Value,
        overload: _Overload,
        fuel: int,
        with_results: bool,
    ) -> dict[str, Value]:
        """What each type parameter stands for. A lambda's result rests on its parameters."""
        evaluator = self._evaluator
        types: dict[str, Value] = {}
        named = x.unapplied(call[1])
        if named is not call[1] and (entity := overload.entity):
            generic = callee.entities[0] if callee.entities[0].kind in TYPES else entity
            for name, written in zip(generic.declaration.generics, call[1][2], strict=False):
                if (value := evaluator.value(module, written, fuel)).shape is not Shape.UNKNOWN:
                    types[name] = value
        if has_generics(overload.receiver):
            is_bare = named[0] != x.MEMBER and bool(callee.parts)
            receiver = callee.parts[0] if is_bare else receiver_of(evaluator, module, call, fuel)
            self._unifier.unify(module, overload.receiver, receiver, types)
        for position, wanted in enumerate(overload.wanted[: len(call[2] or ())]):
            if has_generics(wanted):
                argument = x.given(call, position) if with_results else call[2][position]
                self._unifier.unify(module, wanted, evaluator.value(module, argument, fuel), types)
        return types


def _by_signatures(signatures: list[Value], count: int) -> list[_Overload]:
    return [_Overload(parameters_of(each, count), None) for each in signatures[:_MOST_OVERLOADS]]


def _inferred(result: Value, types: dict[str, Value]) -> Value:
    known = with_types(result, types)
    return known if known == result else known.because(max(result.reason, Reason.INFERRED_TYPE))


def _says_something(value: Value) -> bool:
    """A type parameter that nothing gave, and that has no bound, could be anything."""
    known = value.parts[0] if value.shape is Shape.GENERIC else value
    return known.shape is not Shape.UNKNOWN
