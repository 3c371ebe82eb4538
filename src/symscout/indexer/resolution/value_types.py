"""The type of what a declaration holds, of what a type's name makes, and of what a call gives."""

from symscout.core import expressions as x
from symscout.core.edges import Reason
from symscout.core.expressions import Expr
from symscout.core.symbols import CALLABLES, TYPES, VALUES, Kind
from symscout.indexer.resolution.computed_types import with_argument_members
from symscout.indexer.resolution.indirection import held_in
from symscout.indexer.resolution.members import Members
from symscout.indexer.resolution.modules import Entity, Module
from symscout.indexer.resolution.standard import (
    collection_result,
    item_of,
    result_of_outside_call,
)
from symscout.indexer.resolution.type_hierarchy import TypeEvaluator, substitute
from symscout.indexer.resolution.values import (
    UNKNOWN,
    Shape,
    Value,
    guessed,
    is_choice,
    one_of,
    outside,
)


class ValueTypes:
    def __init__(self, evaluator: TypeEvaluator, members: Members) -> None:
        self._evaluator = evaluator
        self._hierarchies = evaluator.hierarchies
        self._members = members

    def declared(self, entity: Entity, found: Value, fuel: int) -> Value:
        """What an entity holds or returns, when it was `found` on some receiver or none."""
        expr = entity.declaration.type
        if expr is None or not fuel:
            return UNKNOWN
        reason = Reason.DECLARED_TYPE if expr[0] in x.DECLARED else Reason.INFERRED_TYPE
        if expr[0] == x.SELF and found.parts:
            result = found.parts[0].with_name("")
        else:
            result = self._evaluator.value(entity.module, expr, fuel - 1)
            if found.parts and not entity.declaration.receiver:
                result = substitute(result, found.parts[-1])
        return (
            result if result.shape is Shape.UNKNOWN else result.because(max(reason, found.reason))
        )

    def through_descriptor(self, module: Module, held: Value, fuel: int) -> Value:
        """On an instance, a descriptor gives what its getter is declared to return."""
        name = module.semantics.descriptor_getter
        if not name or held.shape is not Shape.INSTANCE:
            return held
        if not (getter := self._members.of_type(module, held, name, x.WANT_CALLABLE)):
            return held
        got = self.declared(getter.entities[-1], getter, fuel)
        options = got.parts if got.shape is Shape.EITHER else (got,)
        # It returns itself when it is read from the class.
        given = one_of([option for option in options if option.entities != held.entities])
        if given.shape is not Shape.UNKNOWN and given.name != "TypeVar":
            return given.because(got.reason)
        # A `TypeVar` is not followed, but here it can only stand for the one type argument.
        if getter.entities[-1].declaration.type and len(held.parts) == 1:
            return held.parts[0].because(max(held.reason, Reason.INFERRED_TYPE))
        return held

    def instance(
        self, module: Module, kind: Value, arguments: tuple[Value, ...], fuel: int
    ) -> Value:
        """A value of the type that `kind` names."""
        if is_choice(kind):
            return guessed([self.instance(module, part, arguments, fuel) for part in kind.parts])
        if kind.shape is Shape.MODULE:
            kind = self._members.lookup(module, kind, x.DEFAULT_EXPORT, x.WANT_ANY, fuel)
        if kind.shape is Shape.SYMBOLS:
            entity = kind.entities[0]
            aliased = entity.declaration.type
            if entity.kind in VALUES:
                if not (aliased and fuel):
                    return UNKNOWN
                inner = self._evaluator.denote(entity.module, aliased, fuel - 1)
                return self.instance(entity.module, inner, arguments, fuel - 1)
            made = Value(Shape.INSTANCE, kind.reason, (entity,), "", arguments)
            is_computed = bool(arguments) and module.semantics.computed_types
            return with_argument_members(made) if is_computed else made
        if kind.shape not in (Shape.OUTSIDE, Shape.NAMESPACE, Shape.MISSING):
            return UNKNOWN
        name = kind.name.rpartition(".")[2]
        if name in module.semantics.transparent_types:
            inner = one_of(list(arguments if name == "Union" else arguments[:1]))
            return held_in(module, name, inner) if module.semantics.iterator_methods else inner
        return UNKNOWN if name in ("Any", "any", "unknown", "dynamic") else outside(name, arguments)

    def own(self, module: Module, expr: Expr, fuel: int) -> Value:
        """The value of `self` or `super`."""
        own = self._evaluator.denote(module, expr[1], fuel)
        if own.shape is not Shape.SYMBOLS:
            return self.instance(module, own, (), fuel)
        # The name tells a member's lookup to start at the bases.
        name = x.SUPER if expr[0] == x.SUPER else ""
        return Value(Shape.INSTANCE, Reason.OWN_MEMBER, own.entities[:1], name)

    def item(self, module: Module, whole: Expr, position: int, fuel: int) -> Value:
        """In a pattern such as `Shape::Circle(radius)`, the variant is itself the first item."""
        named = self._evaluator.denote(module, whole, fuel)
        if named.shape is Shape.SYMBOLS and named.entities[0].kind in (Kind.VARIANT, Kind.STRUCT):
            return item_of(self.declared(named.entities[0], named, fuel), position - 1)
        return item_of(self._evaluator.held(named, fuel), position)

    def result(
        self, module: Module, callee: Value, arguments: tuple[Expr, ...] | None, fuel: int
    ) -> Value:
        if is_choice(callee):
            return guessed([self.result(module, part, None, fuel) for part in callee.parts])
        if callee.shape is Shape.EITHER:
            return one_of([self.result(module, part, None, fuel) for part in callee.parts])
        if callee.shape is Shape.SYMBOLS:
            entity = callee.entities[0]
            if entity.kind in TYPES:
                return Value(Shape.INSTANCE, max(callee.reason, Reason.INFERRED_TYPE), (entity,))
            if entity.kind is Kind.VARIANT:
                return self._evaluator.held(callee, fuel)
            if entity.kind is Kind.CONSTRUCTOR and (owner := self._hierarchies.owner(entity)):
                return Value(Shape.INSTANCE, max(callee.reason, Reason.INFERRED_TYPE), (owner,))
            if entity.kind in CALLABLES:
                return self.declared(entity, callee, fuel)
            held = self._evaluator.held(callee, fuel)
            return self.result(module, held, None, fuel - 1) if fuel and held != callee else UNKNOWN
        if callee.shape is Shape.INSTANCE:
            # A variable that stands for its own members, as a store does, gives them when called.
            is_own = callee.name == x.SUPER or callee.entities[0].kind in VALUES
            return callee if is_own else UNKNOWN
        first = self._evaluator.value(module, arguments[0], fuel) if arguments else None
        return result_of_outside_call(self._hierarchies, module, callee, first)

    def method_result(self, module: Module, method: Value, gives: str, fuel: int) -> Value:
        """If the method is from outside, it `gives` its receiver or an element of that."""
        if method.shape is Shape.MISSING:
            given = collection_result(self._hierarchies, method.parts[0], gives)
            return self._evaluator.held(method, fuel) if given.shape is Shape.UNKNOWN else given
        if method.shape is Shape.SYMBOLS and method.entities[0].kind not in CALLABLES:
            return self._evaluator.held(method, fuel)
        return self.result(module, method, None, fuel)
