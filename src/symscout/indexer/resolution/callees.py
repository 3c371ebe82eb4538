"""Find what a call calls, among all that its name denotes."""

from symscout.core import expressions as x
from symscout.core.edges import Reason
from symscout.core.expressions import Expr
from symscout.core.symbols import CALLABLES
from symscout.indexer.resolution.argument_lookup import with_associated
from symscout.indexer.resolution.extension_methods import ExtensionMethods
from symscout.indexer.resolution.guesses import plausible
from symscout.indexer.resolution.members import Members
from symscout.indexer.resolution.modules import Entity, Module
from symscout.indexer.resolution.overloads import (
    best_overloads,
    labelled_values,
    passes_receiver,
    same_signature,
)
from symscout.indexer.resolution.ranked_overloads import by_constness, ranked_overloads
from symscout.indexer.resolution.receivers import most_specific, on_outer_receiver
from symscout.indexer.resolution.standard_signatures import receiver_of
from symscout.indexer.resolution.type_arguments import can_infer_generics
from symscout.indexer.resolution.type_hierarchy import TypeEvaluator
from symscout.indexer.resolution.values import UNKNOWN, Shape, Value, is_choice
from symscout.indexer.resolution.visibility import Visibility


class Callees:
    def __init__(
        self,
        evaluator: TypeEvaluator,
        visibility: Visibility,
        members: Members,
        extension_methods: ExtensionMethods,
    ) -> None:
        self._evaluator = evaluator
        self._visibility = visibility
        self._members = members
        self._extension_methods = extension_methods

    def of(self, module: Module, call: Expr, fuel: int) -> Value:
        found = self._overload(module, call, fuel)
        if module.semantics.nested_namespaces:
            return self._extension_methods.reconsidered(module, found, call, fuel, self._overload)
        return found

    def _overload(self, module: Module, call: Expr, fuel: int) -> Value:
        callee = self._evaluator.denote(module, call[1], fuel)
        if module.semantics.ranks_conversions and call[2] and x.unapplied(call[1])[0] == x.NAME:
            name = x.unapplied(call[1])[1]
            given = [self._evaluator.value(module, each, fuel) for each in call[2]]
            callee = with_associated(self._evaluator, module, callee, name, given)
        if callee.shape is Shape.MODULE or (
            is_choice(callee) and callee.parts[0].shape is Shape.MODULE
        ):
            return self._members.lookup(module, callee, x.DEFAULT_EXPORT, x.WANT_CALLABLE, fuel)
        if callee.shape is Shape.SYMBOLS and callee.entities[0].kind in CALLABLES:
            return self._among(module, call, callee, fuel)
        return callee

    def _among(self, module: Module, call: Expr, callee: Value, fuel: int) -> Value:
        """Those of a name's functions that the call may mean."""
        named, arguments, entities = x.unapplied(call[1]), call[2], callee.entities
        if named is call[1] and module.semantics.reified_generics:
            entities = tuple([each for each in entities if can_infer_generics(each)])
        if arguments is not None and passes_receiver(
            self._evaluator, module, call, callee.entities[0], fuel
        ):
            arguments = (named[1], *arguments)
        found = self.narrowed(module, entities, arguments, fuel)
        if callee.reason is Reason.ONLY_NAME and module.semantics.bare_calls:
            found = plausible(self._evaluator, module, found, arguments, fuel)
        if len(found) > 1 and module.semantics.ranks_conversions:
            found = by_constness(self._evaluator, module, call, found)
        if len(found) > 1 and any(each.declaration.receiver for each in found):
            receiver = (
                callee.parts[0]
                if callee.parts
                else receiver_of(self._evaluator, module, call, fuel)
            )
            found = most_specific(self._evaluator, found, receiver)
        if module.semantics.lambda_receivers and named[0] == x.NAME and named[3]:
            outer = on_outer_receiver(self._evaluator, module, call, found, fuel)
            if outer is not None:
                return outer
        if not found:
            is_standard = callee.entities[0].name in module.semantics.standard_calls
            reason = Reason.OUTSIDE if is_standard else Reason.SAME_NAME
            return Value(Shape.MISSING, reason, parts=(UNKNOWN,))
        return callee if found is callee.entities else callee.with_entities(found)

    def narrowed(
        self,
        module: Module,
        entities: tuple[Entity, ...],
        arguments: tuple[Expr, ...] | None,
        fuel: int,
    ) -> tuple[Entity, ...]:
        semantics = module.semantics
        is_strict = semantics.strict_arguments or semantics.ranks_conversions
        if arguments is None or not semantics.overloads or len(entities) < (1 if is_strict else 2):
            return entities
        given = labelled_values(self._evaluator, module, arguments, fuel)
        if semantics.ranks_conversions:
            best = ranked_overloads(
                self._evaluator, module, entities, [value for label, value in given if not label]
            )
        else:
            best = best_overloads(self._evaluator, entities, given, is_strict)
        if len(best) > 1 and all(same_signature(best[0], entity) for entity in best):
            # Copies of one function: each file's private helper, or each platform's version.
            best = self._visibility.copies(best, module)
        return tuple(best)
