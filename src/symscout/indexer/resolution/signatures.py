"""The signatures by which a value can be called.

A signature is an outside value named `function`, whose parts are its result, its receiver and then
its parameters. So a type's arguments are put into it as into any other value.
"""

from functools import partial
from typing import Final

from symscout.core import expressions as x
from symscout.core.symbols import CALLABLES, TYPES
from symscout.indexer.resolution.evaluator import FUEL
from symscout.indexer.resolution.modules import Entity, Module
from symscout.indexer.resolution.type_hierarchy import TypeEvaluator, substitute
from symscout.indexer.resolution.values import UNKNOWN, Shape, Value, alternatives, outside
from symscout.languages.standard_calls import FunctionType

_MOST_SIGNATURES: Final = 64


def signature(result: Value, this: Value, parameters: list[Value]) -> Value:
    return outside(x.FUNCTION, (result, this, *parameters))


def parameters_of(function: Value, count: int) -> list[Value]:
    """The types of its parameters. One that takes the rest is repeated, up to so many in all."""
    listed = list(function.parts[x.FIRST_PARAMETER :])
    if not listed or listed[-1].name != x.SPREAD:
        return listed
    rest = listed.pop().parts
    if rest and rest[0].name == x.TUPLE:
        return [*listed, *rest[0].parts]
    each = rest[0].parts[0] if rest and rest[0].parts else UNKNOWN
    return listed + [each] * (count - len(listed))


def taking(signatures: list[Value], count: int) -> list[Value]:
    """Those with just so many parameters, else those with more, which may be optional."""
    sizes = [len(parameters_of(each, count)) for each in signatures]
    exact = [each for each, size in zip(signatures, sizes, strict=True) if size == count]
    return exact or [each for each, size in zip(signatures, sizes, strict=True) if size > count]


class Signatures:
    def __init__(self, evaluator: TypeEvaluator) -> None:
        self._evaluator = evaluator

    def of(self, asker: Module, value: Value, count: int = -1) -> list[Value]:
        """With a `count`, only those that can take so many arguments."""
        found: list[Value] = []
        for option in alternatives(value):
            known = option.parts[0] if option.shape is Shape.GENERIC else option
            for each in alternatives(known):
                found += self._of_one(asker, each, count)
        return found

    def _of_one(self, asker: Module, value: Value, count: int) -> list[Value]:
        if value.shape is Shape.INSTANCE:
            entity = value.entities[0]
            memo, key = self._evaluator.memo, (entity, x.FUNCTION)
            found: list[Value] = memo.answer(key, partial(self._of_type, entity), [])
            fitting = found if count < 0 else taking(found, count)
            return [substitute(each, value) for each in fitting]
        if value.shape is Shape.SYMBOLS:
            return [self._of_declared(entity, value) for entity in value.entities]
        function = _of_outside(asker, value)
        return [] if function is None else [function]

    def _of_type(self, entity: Entity) -> list[Value]:
        """Its own, those of its bases, and those of what it is an alias for."""
        evaluator = self._evaluator
        found: list[Value] = []
        for ancestor in evaluator.hierarchies.of(entity).ancestors:
            home, declaration = ancestor.entity.module, ancestor.entity.declaration
            declared = declaration.type or x.NOTHING
            seen_as = Value(Shape.INSTANCE, entities=(ancestor.entity,), parts=ancestor.arguments)
            options = declared[1] if declared[0] == x.EITHER else (declared,)
            for expr in (*options, *declaration.bases):
                if (function := _of_outside(home, evaluator.value(home, expr))) is not None:
                    found.append(substitute(function, seen_as))
        return found[:_MOST_SIGNATURES]

    def annotated(self, asker: Module, function: Value, count: int) -> list[Value]:
        """Those of the type that a function is declared to have, as in `const f: Handler = ...`."""
        entity = function.entities[0]
        types = [self.declared(entity, base, function) for base in entity.declaration.bases]
        return [each for declared in types for each in self.of(asker, declared, count)]

    def _of_declared(self, entity: Entity, found: Value) -> Value:
        if entity.kind in TYPES:
            return signature(Value(Shape.INSTANCE, entities=(entity,)), UNKNOWN, [])
        if entity.kind not in CALLABLES:
            return signature(UNKNOWN, UNKNOWN, [])
        declaration = entity.declaration
        # An inferred result could lead back here.
        is_written = declaration.type is not None and declaration.type[0] in x.DECLARED
        result = self.declared(entity, declaration.type, found) if is_written else UNKNOWN
        parameters = [self.declared(entity, each.type, found) for each in declaration.parameters]
        return signature(result, UNKNOWN, parameters)

    def declared(self, entity: Entity, written: x.Expr | None, found: Value) -> Value:
        """A type in a function's head, with the type arguments of the receiver that it has."""
        if written is None:
            return UNKNOWN
        value = self._evaluator.value(entity.module, written, FUEL)
        is_member = found.shape is Shape.SYMBOLS and bool(found.parts)
        is_member = is_member and not entity.declaration.receiver
        return substitute(value, found.parts[-1]) if is_member else value


def _of_outside(asker: Module, value: Value) -> Value | None:
    if value.shape is not Shape.OUTSIDE or not value.parts:
        return None
    if value.name == x.FUNCTION:
        return value if len(value.parts) >= x.FIRST_PARAMETER else None
    form, given = asker.semantics.function_types.get(value.name), list(value.parts)
    if form is FunctionType.PARAMETERS_AND_RESULT:
        return signature(given[-1], UNKNOWN, given[:-1])
    if form is FunctionType.BOTH_PARAMETERS:
        return signature(UNKNOWN, UNKNOWN, given[:1] * 2)
    return None if form is None else signature(UNKNOWN, UNKNOWN, given)
