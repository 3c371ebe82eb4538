"""Find the functions that take the value before the dot as their first argument."""

from collections.abc import Callable

from symscout.core import expressions as x
from symscout.core.edges import Reason
from symscout.core.expressions import Expr
from symscout.core.symbols import CALLABLES
from symscout.indexer.resolution.fits import extends, may_extend
from symscout.indexer.resolution.modules import Entity, Module, RuleOf
from symscout.indexer.resolution.namespaces import Namespaces
from symscout.indexer.resolution.overloads import labelled_values, refuses
from symscout.indexer.resolution.type_hierarchy import TypeEvaluator
from symscout.indexer.resolution.values import UNKNOWN, Shape, Value, symbols

# Gives the overloads that a call fits, with so much fuel.
_Narrow = Callable[[Module, Expr, int], Value]


class ExtensionMethods:
    def __init__(self, evaluator: TypeEvaluator, namespaces: Namespaces, rule_of: RuleOf) -> None:
        self._evaluator = evaluator
        self._program = evaluator.program
        self._namespaces = namespaces
        self._rule_of = rule_of

    def lookup(self, asker: Module, receiver: Value, name: str) -> Value | None:
        evaluator, semantics = self._evaluator, asker.semantics
        namesakes = self._program.receiver_methods(semantics.family, name)
        namesakes = [method for method in namesakes if not method.declaration.receiver]
        if not namesakes or receiver.shape is Shape.SYMBOLS:
            return None
        reason = max(receiver.reason, Reason.DECLARED_TYPE)
        fitting = [method for method in namesakes if extends(evaluator, method, receiver)]
        in_scope = [method for method in namesakes if self._namespaces.is_in_scope(asker, method)]
        in_scope = self._reachable(asker, in_scope) or in_scope
        if found := [method for method in in_scope if method in fitting]:
            return symbols(found, reason)
        has_rivals = self._program.count_namesakes(semantics.family, name) > len(namesakes)
        if name in semantics.common_members or (has_rivals and receiver.shape is Shape.UNKNOWN):
            return None
        # Most extensions are of a library's types, and it is not known how those derive.
        if found := [method for method in in_scope if may_extend(evaluator, method, receiver)]:
            return symbols(found, Reason.EXTENSION_IN_SCOPE)
        # A package can add imports to the projects that use it.
        found = self._reachable(asker, fitting)
        return symbols(found, Reason.ONLY_NAME) if found else None

    def _reachable(self, asker: Module, methods: list[Entity]) -> list[Entity]:
        rule = self._rule_of(asker)
        return [method for method in methods if rule.can_reach(asker.path, method.module.path)]

    def reconsidered(
        self, asker: Module, found: Value, call: Expr, fuel: int, narrow: _Narrow
    ) -> Value:
        """A type's own method comes first, but only if it takes the arguments."""
        named = x.unapplied(call[1])
        if (
            named[0] != x.MEMBER
            or call[2] is None
            or not self._program.receiver_methods(asker.semantics.family, named[2])
        ):
            return found
        if found.shape is not Shape.MISSING and not self._refuses(asker, found, call[2], fuel):
            return found
        added = narrow(asker, (x.CALL, x.wanting(call[1], x.WANT_EXTENSION), call[2]), fuel)
        if added.shape is Shape.SYMBOLS and not self._refuses(asker, added, call[2], fuel):
            return added
        if found.reason >= Reason.EXTENSION_IN_SCOPE and found.shape is Shape.SYMBOLS:
            return Value(Shape.MISSING, Reason.SAME_NAME, parts=(UNKNOWN,))
        return found

    def _refuses(self, asker: Module, found: Value, arguments: tuple[Expr, ...], fuel: int) -> bool:
        if found.shape is not Shape.SYMBOLS or found.entities[0].kind not in CALLABLES:
            return False
        given = labelled_values(self._evaluator, asker, arguments, fuel)
        return all(refuses(self._evaluator, method, given) for method in found.entities)
