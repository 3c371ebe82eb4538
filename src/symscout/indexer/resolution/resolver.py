"""Work out what expressions denote and what type their values have.

Following a declaration to its type costs one unit of *fuel*, and an answer is remembered together
with the fuel that it had. So recursion ends, and no answer depends on which was asked for first:
that is what makes an updated graph equal a rebuilt one.
"""

from symscout.core import expressions as x
from symscout.core.edges import Reason
from symscout.core.expressions import Expr
from symscout.core.symbols import CALLABLES, VALUES, Kind
from symscout.indexer.resolution.bare_names import BareNames
from symscout.indexer.resolution.callees import Callees
from symscout.indexer.resolution.evaluator import FUEL
from symscout.indexer.resolution.extension_methods import ExtensionMethods
from symscout.indexer.resolution.guesses import Guesses
from symscout.indexer.resolution.indirection import holder_of, indexed
from symscout.indexer.resolution.inference import Inference
from symscout.indexer.resolution.members import Members
from symscout.indexer.resolution.memo import CycleSafeMemo
from symscout.indexer.resolution.modules import Entity, Module, RuleOf
from symscout.indexer.resolution.names import Names
from symscout.indexer.resolution.namespaces import Namespaces
from symscout.indexer.resolution.program import Program
from symscout.indexer.resolution.sides import class_of
from symscout.indexer.resolution.standard import (
    content_of,
    element_or_instance,
    outside_member,
)
from symscout.indexer.resolution.type_arguments import TypeArguments, result_given
from symscout.indexer.resolution.type_hierarchy import TypeEvaluator, TypeHierarchies
from symscout.indexer.resolution.value_types import ValueTypes
from symscout.indexer.resolution.values import (
    UNKNOWN,
    Shape,
    Value,
    one_of,
    outside,
    symbols,
)
from symscout.indexer.resolution.visibility import Visibility


class Resolver(TypeEvaluator):
    """The `Evaluator` of one program. Each part is built from those above it in `__init__`."""

    def __init__(self, program: Program, rule_of: RuleOf) -> None:
        self.program = program
        self.rule_of = rule_of
        self.memo = CycleSafeMemo()
        self._denoted: dict[Module, dict[object, Value]] = {}
        visibility = Visibility(program, rule_of)
        self.hierarchies = TypeHierarchies(self, visibility)
        self._type_arguments = TypeArguments(program, visibility)
        guesses = Guesses(self)
        self._names = Names(self, visibility, rule_of)
        self._namespaces = namespaces = Namespaces(program, self._names, rule_of)
        added = ExtensionMethods(self, namespaces, rule_of)
        self.members = Members(self, visibility, self._names, namespaces, added, guesses)
        self._bare_names = BareNames(self, self._names, namespaces, self.members, guesses)
        self._callees = Callees(self, visibility, self.members, added)
        self._types = ValueTypes(self, self.members)
        self._inference = Inference(self, self.members)

    def forget(self, module: Module) -> None:
        """Free what is cached about a file's expressions, once its edges have been made."""
        self._denoted.pop(module, None)

    def trim(self) -> None:
        """Free the caches that are quick to fill again."""
        self._denoted = {}
        self._names.clear()
        self._namespaces.clear()
        self.program.trim()

    def free(self) -> None:
        """Free all that is cached or unpacked. No value that it gave may be used afterwards."""
        self.trim()
        self.memo.clear()
        self.program.unpacked.free()

    def denote(self, module: Module, expr: Expr, fuel: int = FUEL) -> Value:
        tag: str = expr[0]
        # Fuel does not matter to a name, and most look-ups have all of it.
        key: object = expr if fuel == FUEL or tag == x.NAME else (expr, fuel)
        denoted = self._denoted.get(module)
        if denoted is None:
            denoted = self._denoted[module] = {}
        known = denoted.get(key)
        if known is None:
            self.memo.descend()
            try:
                known = self._evaluate(module, tag, expr, fuel)
            finally:
                self.memo.ascend()
            if not self.memo.is_provisional:
                denoted[key] = known
        return known

    def member_of_type(self, asker: Module, owner: Value, name: str, want: int) -> Value | None:
        self.memo.descend()
        try:
            return self.members.of_type(asker, owner, name, want)
        finally:
            self.memo.ascend()

    def _values(self, module: Module, exprs: tuple[Expr, ...], fuel: int) -> list[Value]:
        return [self.value(module, expr, fuel) for expr in exprs]

    def _evaluate(self, module: Module, tag: str, expr: Expr, fuel: int) -> Value:
        if tag == x.NAME:
            return self._bare_names.lookup(module, expr[1], expr[2], expr[3])
        if tag == x.MEMBER:
            receiver = self.denote(module, expr[1], fuel)
            return self.members.lookup(module, receiver, expr[2], expr[3], fuel)
        if tag == x.CALL:
            callee = self.callee(module, expr, fuel)
            result = self._types.result(module, callee, expr[2], fuel)
            if expr[1][0] == x.APPLIED:
                result = result_given(result, callee, tuple(self._values(module, expr[1][2], fuel)))
            if module.semantics.infers_from_calls:
                return self._inference.result(module, expr, callee, result, fuel)
            return result
        if tag == x.SYMBOL:
            entity = module.entity(expr[1])
            return symbols([entity], Reason.SAME_FILE) if entity else UNKNOWN
        if tag == x.MODULE:
            return self._names.imported(module, expr[1])
        if tag in (x.SELF, x.SUPER):
            return self._types.own(module, expr, fuel)
        if tag == x.INSTANCE:
            arguments = tuple(self._values(module, expr[2], fuel))
            kind = self._type_arguments.taking(
                module, self.denote(module, expr[1], fuel), len(arguments)
            )
            made = self._types.instance(module, kind, arguments, fuel)
            return made.because(Reason.DECLARED_TYPE)
        return self._composite(module, tag, expr, fuel)

    def _composite(self, module: Module, tag: str, expr: Expr, fuel: int) -> Value:
        if tag == x.OUTSIDE:
            parts = tuple(self._values(module, expr[2], fuel))
            # An anonymous struct may fit any type, and may have more members than it lists.
            return UNKNOWN.with_parts(parts) if expr[1] == x.STRUCT else outside(expr[1], parts)
        if tag == x.APPLIED:
            return self._type_arguments.taking(
                module, self.denote(module, expr[1], fuel), len(expr[2])
            )
        if tag == x.GENERIC:
            return Value(Shape.GENERIC, name=expr[1], parts=(self.value(module, expr[2], fuel),))
        if tag == x.ELEMENT:
            collection = self.value(module, expr[1], fuel)
            if module.semantics.iterator_methods:
                return indexed(self, module, collection)
            return element_or_instance(self.hierarchies, collection)
        if tag == x.HOLDER:
            holder = holder_of(self, self.value(module, expr[1], fuel))
            return holder or self.denote(module, expr[1], fuel)
        if tag == x.ITEM:
            return self._types.item(module, expr[1], expr[2], fuel)
        if tag in (x.PARAMETER, x.EXPECTED, x.LAMBDA):
            return self._inference.evaluate(module, expr, fuel)
        return self._wrapped(module, tag, expr, fuel)

    def _wrapped(self, module: Module, tag: str, expr: Expr, fuel: int) -> Value:
        if tag == x.CONTENT:
            return content_of(module, self.denote(module, expr[1], fuel))
        if tag == x.CLASS_OF:
            return class_of(self.value(module, expr[1], fuel))
        if tag == x.RESULT:
            return self._types.method_result(
                module, self.denote(module, expr[1], fuel), expr[2], fuel
            )
        if tag == x.VARIABLE:
            held = self.value(module, expr[1], fuel)
            return held.with_name(expr[2]) if held.shape is Shape.UNKNOWN else held
        if tag == x.LABELLED:
            return self.value(module, expr[2], fuel)
        if tag == x.FRAMEWORK:
            found = self.denote(module, expr[2], fuel)
            return found if found.shape is Shape.UNKNOWN else found.because(Reason(expr[1]))
        if tag == x.EITHER:
            return one_of(self._values(module, expr[1], fuel))
        return Value(Shape.UNKNOWN, name=expr[1])

    def held(self, value: Value, fuel: int) -> Value:
        if value.shape is Shape.MISSING:
            return outside_member(self.hierarchies, value)
        if value.shape is Shape.EITHER and any(part.shape is Shape.SYMBOLS for part in value.parts):
            return one_of([self.held(part, fuel) for part in value.parts])
        if value.shape is not Shape.SYMBOLS:
            return value
        entity = value.entities[0]
        if entity.kind is Kind.VARIANT and (owner := self.hierarchies.owner(entity)):
            return Value(Shape.INSTANCE, value.reason, (owner,))
        is_called = entity.kind in CALLABLES and entity.module.semantics.bare_calls
        if entity.kind in VALUES or entity.declaration.is_property or is_called:
            held = self._types.declared(entity, value, fuel)
            is_attribute = entity.kind is Kind.FIELD and bool(value.parts)
            return (
                self._types.through_descriptor(entity.module, held, fuel) if is_attribute else held
            )
        return value

    def callee(self, module: Module, call: Expr, fuel: int = FUEL) -> Value:
        return self._callees.of(module, call, fuel)

    def narrowed(
        self,
        module: Module,
        entities: tuple[Entity, ...],
        arguments: tuple[Expr, ...] | None,
        fuel: int = FUEL,
    ) -> tuple[Entity, ...]:
        return self._callees.narrowed(module, entities, arguments, fuel)
