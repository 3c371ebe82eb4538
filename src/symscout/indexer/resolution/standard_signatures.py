"""What a standard function hands to its callback and what it gives, by its language's table."""

from symscout.core import expressions as x
from symscout.core.edges import Reason
from symscout.core.expressions import Expr
from symscout.indexer.resolution.modules import Module
from symscout.indexer.resolution.signatures import Signatures, signature
from symscout.indexer.resolution.standard import element_of, is_map
from symscout.indexer.resolution.type_hierarchy import TypeEvaluator
from symscout.indexer.resolution.values import UNKNOWN, Shape, Value, one_of, outside
from symscout.languages.standard_calls import Role, StandardCall


class StandardSignatures:
    def __init__(self, evaluator: TypeEvaluator, signatures: Signatures) -> None:
        self._evaluator = evaluator
        self._signatures = signatures

    def argument(
        self, module: Module, call: Expr, callee: Value, position: int, fuel: int
    ) -> Value | None:
        standard = _standard(module, call, callee)
        if standard is None:
            return None
        if standard.last is not Role.NONE:
            is_last = position == len(call[2] or ()) - 1
            return self._type_in_role(standard.last if is_last else Role.NONE, module, call, fuel)
        parameters = [self._type_in_role(role, module, call, fuel) for role in standard.takes]
        return signature(UNKNOWN, self._type_in_role(standard.this, module, call, fuel), parameters)

    def result(self, module: Module, call: Expr, callee: Value, fuel: int) -> Value | None:
        standard = _standard(module, call, callee)
        found = (
            UNKNOWN if standard is None else self._type_in_role(standard.gives, module, call, fuel)
        )
        return None if found.shape is Shape.UNKNOWN else found.because(Reason.INFERRED_TYPE)

    def _type_in_role(self, role: Role, module: Module, call: Expr, fuel: int) -> Value:
        if role is Role.NONE:
            return UNKNOWN
        evaluator, named, arguments = self._evaluator, x.unapplied(call[1]), call[2] or ()
        if role is Role.FIRST_ARGUMENT:
            return evaluator.value(module, arguments[0], fuel) if arguments else UNKNOWN
        if role is Role.ARGUMENTS:
            listed = arguments[:3] if named is call[1] else call[1][2]
            return _collection(UNKNOWN, one_of([evaluator.value(module, e, fuel) for e in listed]))
        receiver = receiver_of(evaluator, module, call, fuel)
        if role is Role.RETURNED:
            return self._returned(module, receiver)
        if role in (Role.RESULT, Role.RESULTS):
            lambdas = [at for at, each in enumerate(arguments) if x.is_lambda(each)]
            last = x.given(call, (lambdas or [len(arguments) - 1])[0]) if arguments else x.NOTHING
            result = self._returned(module, evaluator.value(module, last, fuel))
            return result if role is Role.RESULT else _collection(receiver, result)
        return self._of_receiver(role, receiver)

    def _returned(self, module: Module, function: Value) -> Value:
        results = [each.parts[x.RETURNED] for each in self._signatures.of(module, function)]
        return one_of(results).because(function.reason) if results else UNKNOWN

    def _of_receiver(self, role: Role, receiver: Value) -> Value:
        if role is Role.RECEIVER:
            return receiver
        if is_map(receiver) and len(receiver.parts) == 2 and role in (Role.KEY, Role.ENTRY):
            return receiver.parts[0] if role is Role.KEY else outside(x.ENTRY, receiver.parts)
        element = element_of(self._evaluator.hierarchies, receiver)
        if element.shape is Shape.UNKNOWN:
            is_wrapped = role is Role.CONTENT and receiver.shape is Shape.INSTANCE
            return receiver if is_wrapped else UNKNOWN
        found = _collection(UNKNOWN, element) if role is Role.ELEMENTS else element
        return found.because(receiver.reason)


def receiver_of(evaluator: TypeEvaluator, module: Module, call: Expr, fuel: int) -> Value:
    """The value before the dot. Without one it is the innermost `this`, where lambdas have one."""
    named = x.unapplied(call[1])
    if named[0] == x.MEMBER:
        return evaluator.value(module, named[1], fuel)
    context = named[3] if named[0] == x.NAME and module.semantics.lambda_receivers else ()
    for position in range(len(context)):
        around = evaluator.denote(module, x.in_context(context, position))
        if around.shape is Shape.SYMBOLS:
            return Value(Shape.INSTANCE, Reason.OWN_MEMBER, around.entities[:1])
        if around.shape is not Shape.UNKNOWN:
            return around
    return UNKNOWN


def _standard(module: Module, call: Expr, callee: Value) -> StandardCall | None:
    """The table's entry, unless the repository defines what is called."""
    if callee.shape not in (Shape.MISSING, Shape.NAMESPACE, Shape.OUTSIDE):
        return None
    table, named = module.semantics.standard_calls, x.unapplied(call[1])
    if named[0] not in (x.NAME, x.MEMBER):
        return None
    name: str = named[1] if named[0] == x.NAME else named[2]
    owner = named[1] if named[0] == x.MEMBER else x.NOTHING
    return (table.get(f"{owner[1]}.{name}") if owner[0] == x.NAME else None) or table.get(name)


def _collection(like: Value, element: Value) -> Value:
    if element.shape is Shape.UNKNOWN:
        return UNKNOWN
    is_alike = like.shape is Shape.OUTSIDE and len(like.parts) == 1 and not is_map(like)
    return outside(like.name if is_alike else "List", (element,))
