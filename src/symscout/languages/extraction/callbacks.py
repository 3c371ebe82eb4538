"""Read what the place where an anonymous function is written says of its parameters."""

from typing import Final

from tree_sitter import Node

from symscout.core import expressions as x
from symscout.core.expressions import NOTHING, Expr
from symscout.languages.extraction.expression_parts import either
from symscout.languages.extraction.reader import Reader
from symscout.languages.parsing.grammar import Captures, Pattern
from symscout.languages.parsing.scopes import Binding, Scope
from symscout.languages.parsing.source import key_of, operands
from symscout.languages.standard_calls import Role

# The nodes that may lie between an argument and its call, and between a value and its declaration.
_MOST_WRAPPERS: Final = 5
_MOST_STEPS: Final = 8
# Each item of a list of arguments or parameters is sought among the others.
_LONGEST_LIST: Final = 32
_FEW_ARGUMENTS: Final = 5
_MOST_RESULTS: Final = 3
# The sizes of what a lambda returns, of its receiver, and of all that stands around a name.
_LARGEST_RESULT: Final = 40
_LARGEST_RECEIVER: Final = 60
_LONGEST_CONTEXT: Final = 10
_LARGEST_PARAMETER: Final = 24
_MOST_PARAMETERS: Final = 20
_ENDS: Final = ("type", "receiver")
_THIS: Final = (x.OUTSIDE, "this", ())


class Callbacks:
    def __init__(self, reader: Reader) -> None:
        self._reader = reader
        self._tables = reader.callback_tables

    def parameter(self, binding: Binding) -> Expr:
        """What a parameter holds whose type is not written."""
        scope = self._tables.function_at(binding.offset)
        function = self._tables.functions.get(scope)
        if function is None or "rest" in binding.captures:
            return NOTHING
        node, otherwise = function["expression.function"][0], (x.UNKNOWN, binding.name)
        if "implicit" in binding.settings:
            # A lambda that is given nothing leaves the name to the one around it.
            outer = self._reader.variable(scope.outer, binding.name, node.start_byte)
            place = x.FIRST_PARAMETER + int(binding.settings["implicit"] or 0)
            return self._part(node, place, otherwise if outer == NOTHING else outer)
        listed = function.get("parameters")
        if not listed or not listed[0].start_byte <= binding.offset < listed[0].end_byte:
            return NOTHING
        if listed[0].named_child_count > _LONGEST_LIST:
            return NOTHING
        before = sum(each.end_byte <= binding.offset for each in self._parameters(function))
        return self._part(node, x.FIRST_PARAMETER + before, otherwise)

    def _part(self, function: Node, place: int, otherwise: Expr) -> Expr:
        expected = self._expected_of(function, _MOST_STEPS)
        return NOTHING if expected == NOTHING else (x.PARAMETER, expected, place, otherwise)

    def _expected_of(self, node: Node, steps: int) -> Expr:
        """A value of the type that is expected where a node stands."""
        span = key_of(node)
        if span not in self._tables.expected and steps:
            self._tables.expected[span] = NOTHING
            place = self._tables.places.get(span)
            found = self._declared(*place, steps - 1) if place else self._as_argument(node)
            self._tables.expected[span] = found
        return self._tables.expected.get(span, NOTHING)

    def _declared(self, pattern: Pattern, captures: Captures, steps: int) -> Expr:
        reader = self._reader
        if "type" in captures:
            return reader.type(captures["type"][0])
        if "returned" in pattern.settings:
            return self._returned(self._tables.function_at(captures["within"][0].start_byte), steps)
        if "value" in captures:
            whole = reader.value(captures["value"][0])
            if whole != NOTHING and "first-parameter" in pattern.settings:
                whole = (x.PARAMETER, whole, x.FIRST_PARAMETER, NOTHING)
        else:
            whole = self._expected_of(captures["within"][0], steps)
        if whole != NOTHING and (key := captures.get("key")):
            return (x.MEMBER, whole, reader.outline.source.text_of(key[0]), x.WANT_ANY)
        return (x.ELEMENT, whole) if whole != NOTHING and "each" in pattern.settings else whole

    def _returned(self, scope: Scope, steps: int) -> Expr:
        if written := self._tables.returns.get(scope):
            return self._reader.type(written)
        function = self._tables.functions.get(scope)
        whole = (
            self._expected_of(function["expression.function"][0], steps) if function else NOTHING
        )
        return NOTHING if whole == NOTHING else (x.PARAMETER, whole, x.RETURNED, NOTHING)

    def _as_argument(self, node: Node) -> Expr:
        reader, around = self._reader, node.parent
        for _ in range(_MOST_WRAPPERS):
            if around is None:
                break
            if around.named_child_count > _LONGEST_LIST:
                break
            if found := reader.matches.call_at(around):
                for position, argument in enumerate(reader.matches.argument_nodes(found)):
                    if key_of(reader.matches.unwrapped(argument)) == key_of(node):
                        call = reader.plain_call(around)
                        return NOTHING if call == NOTHING else (x.EXPECTED, _short(call), position)
                break
            around = around.parent
        return NOTHING

    def with_result(self, node: Node, plain: Expr) -> Expr:
        """A lambda that is an argument, with what it returns. Any other stays `plain`."""
        scope = self._reader.scopes.at(node.start_byte)
        function = self._tables.functions.get(scope)
        if function is None or key_of(function["expression.function"][0]) != key_of(node):
            return plain
        if written := self._tables.returns.get(scope):
            result = self._reader.type(written)
        else:
            nodes = function.get("value") or self._tables.results.get(scope, [])
            result = either([self._reader.value(each) for each in nodes[:_MOST_RESULTS]])
        if result == NOTHING:
            return plain
        # Each step of a chain would otherwise repeat all those before it.
        if (expected := self._tables.expected.get(key_of(node), NOTHING)) != NOTHING:
            result = x.replaced(result, expected, x.OWN_TYPE)
        return (x.LAMBDA, result) if x.is_within(result, _LARGEST_RESULT) else plain

    def context(self, scope: Scope) -> tuple[Expr, ...]:
        """The types around a scope, with the receivers that its lambdas may have."""
        pending: list[Scope] = []
        inner = scope
        while inner.outer and inner not in self._tables.contexts:
            pending.append(inner)
            inner = inner.outer
        context, known = self._tables.contexts.get(inner, ()), len(inner.context)
        while pending:
            inner = pending.pop()
            context = (*inner.context[: len(inner.context) - known], *context)
            if extended := self._declared_receiver(inner):
                context = (extended, *context[1 if inner.definition else 0 :])
            if len(context) < _LONGEST_CONTEXT and (this := self._receiver(inner, context)):
                context = (this, *context)
            self._tables.contexts[inner], known = context, len(inner.context)
        return context

    def _declared_receiver(self, scope: Scope) -> Expr | None:
        """An anonymous object's base, or an extension's type if that is more than a name."""
        node = self._tables.extended.get(scope)
        declared = self._reader.type(node) if node else NOTHING
        if declared[0] not in (x.GENERIC, x.INSTANCE):
            return None
        is_name = declared[0] == x.INSTANCE and declared[1][0] == x.NAME and not declared[2]
        is_kept = not (is_name and scope.definition) and x.is_within(declared, _LARGEST_RECEIVER)
        return declared if is_kept else None

    def _receiver(self, scope: Scope, context: tuple[Expr, ...]) -> Expr | None:
        function = (
            self._tables.functions.get(scope) if self._reader.semantics.lambda_receivers else None
        )
        this = self._part(function["expression.function"][0], x.THIS, NOTHING) if function else None
        if this is None or this == NOTHING or self._has_no_receiver(this[1]):
            return None
        if context:
            this = x.replaced(this, context, x.OUTER_CONTEXT)
        return this if x.is_within(this, _LARGEST_RECEIVER) else None

    def _has_no_receiver(self, expected: Expr) -> bool:
        named = x.unapplied(expected[1][1]) if expected[0] == x.EXPECTED else NOTHING
        if named[0] != x.MEMBER:
            return False
        standard = self._reader.semantics.standard_calls.get(named[2])
        return standard is not None and bool(standard.takes) and standard.this is Role.NONE

    def this(self, scope: Scope, own: Expr) -> Expr:
        """The receiver of the innermost lambda that has one, else `own`."""
        context = self.context(scope)
        count = 0
        while count < len(context) and context[count][0] == x.PARAMETER:
            count += 1
        if count < len(context) and context[count][0] in x.DECLARED:
            own = context[count]
        for at in range(count - 1, -1, -1):
            own = (x.PARAMETER, x.in_context(context, at)[1], x.THIS, own)
        return own

    def signature(self, captures: Captures) -> Expr:
        """A function type."""
        read = self._reader.type
        ends = [read(captures[part][0]) if part in captures else NOTHING for part in _ENDS]
        parts = [*ends, *map(read, self._parameters(captures)[:_MOST_PARAMETERS])]
        return (x.OUTSIDE, x.FUNCTION, tuple([_trimmed(part) for part in parts]))

    def _parameters(self, function: Captures) -> list[Node]:
        """TypeScript lists the receiver among them, which is captured as the type `this`."""
        listed = operands(function["parameters"][0]) if "parameters" in function else []
        return listed[1:] if listed and self._reader.value(listed[0]) == _THIS else listed


def _short(call: Expr) -> Expr:
    """Of many arguments, the first two are the likeliest to give a callback its types."""
    arguments = call[2]
    if len(arguments) <= _FEW_ARGUMENTS:
        return call
    kept = [at < 2 or a[0] == x.LABELLED or x.is_lambda(a) for at, a in enumerate(arguments)]
    return (x.CALL, call[1], tuple([a if kept[at] else NOTHING for at, a in enumerate(arguments)]))


def _trimmed(declared: Expr, depth: int = 3) -> Expr:
    """A type that is too large, less its type arguments."""
    if x.is_within(declared, _LARGEST_PARAMETER):
        return declared
    if declared[0] == x.INSTANCE:
        return (x.INSTANCE, declared[1], ())
    if depth and declared[0] in (x.OUTSIDE, x.EITHER):
        return (*declared[:-1], tuple([_trimmed(part, depth - 1) for part in declared[-1]]))
    return declared if declared[0] == x.GENERIC else NOTHING
