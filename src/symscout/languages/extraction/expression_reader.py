"""Read captured nodes as expressions, with local variables replaced by what they hold."""

import re
from typing import Final

from tree_sitter import Node

from symscout.core import expressions as x
from symscout.core.expressions import NOTHING, Expr
from symscout.languages.extraction.arguments import (
    arguments_of,
    arguments_with_results,
    expected_at,
    plain_call,
)
from symscout.languages.extraction.callbacks import Callbacks
from symscout.languages.extraction.expression_parts import (
    MOST_PARTS,
    attributed,
    either,
    inside,
    names_its_types,
    small,
)
from symscout.languages.extraction.reader import Reader
from symscout.languages.extraction.receivers import defined_on, likeliest_self, or_instance
from symscout.languages.extraction.span_matches import DEEPEST, name_in
from symscout.languages.extraction.type_expressions import applied, type_at, with_generics
from symscout.languages.extraction.variables import value_of
from symscout.languages.parsing.derived_names import DerivedName, derived_names, is_derived
from symscout.languages.parsing.grammar import Captures, Pattern
from symscout.languages.parsing.outline import Outline
from symscout.languages.parsing.scopes import NAMING_FORMS, Binding, Scope, Scopes
from symscout.languages.parsing.source import key_of, operands
from symscout.languages.semantics import Semantics

_WANTS: Final = {
    "reference.call": x.WANT_CALLABLE,
    "reference.value": x.WANT_CALLABLE,
    "reference.type": x.WANT_TYPE,
}
_MOST_ITEMS: Final = 12
# A whole path that a grammar gives as one word, as Perl's does.
_PATH: Final = re.compile(r"(\w[\w:]*)::(\w+)")

_OF_A_VALUE: Final = {
    "expression.content": x.CONTENT,
    "expression.element": x.ELEMENT,
    "expression.class": x.CLASS_OF,
}


class ExpressionReader(Reader):
    def __init__(self, outline: Outline, scopes: Scopes, semantics: Semantics) -> None:
        super().__init__(outline, scopes, semantics)
        self._values: dict[int, Expr] = {}
        self._receivers: dict[int, Expr] = {}

    def value(self, node: Node) -> Expr:
        span = key_of(node)
        if (known := self._values.get(span)) is None:
            if (match := self.matches.by_span.get(span)) is None or self.depth > DEEPEST:
                return NOTHING
            self._values[span] = NOTHING
            self.depth += 1
            known = self._read(node, match.pattern, match.captures)
            known = attributed(known, match.pattern.reason)
            if also := match.also:
                known = known if names_its_types(known) else NOTHING
                known = either([known, self._read(node, also.pattern, also.captures)])
            self._values[span] = known
            self.depth -= 1
        return known

    def _read(self, node: Node, pattern: Pattern, captures: Captures) -> Expr:
        subject = pattern.subject
        if subject.startswith("reference."):
            named = self.named(node, pattern, captures, _WANTS.get(subject, x.WANT_ANY))
            named = with_generics(self, named, captures)
            if subject == "reference.call":
                if named[0] == x.NAME and self._is_plain_builtin(named[1]):
                    return (x.CALL, named, arguments_of(self, captures))
                return (x.CALL, named, arguments_with_results(self, captures))
            return named
        if subject == "expression.operator":
            name = (pattern.settings.get("names") or "").split()[0]
            method = self.member(captures["receiver"][0], name, x.WANT_CALLABLE)
            return (x.CALL, method, arguments_of(self, captures))
        if subject in ("expression.same", "expression.generic"):
            inner = self.value((captures.get("value") or captures["type"])[0])
            member = pattern.settings.get("member")
            return (x.MEMBER, inner, member, x.WANT_ANY) if member else inner
        if subject in ("expression.cast", "expression.new"):
            made = applied(self, self.type(captures["type"][0]), captures.get("generics"))
            return inside(pattern.settings.get("inside"), made)
        if subject in _OF_A_VALUE:
            return (_OF_A_VALUE[subject], self.value(captures["value"][0]))
        if subject == "expression.returned":
            function = self.scopes.at(node.start_byte).function
            return (x.CALL, (x.SYMBOL, function.slot), None) if function else NOTHING
        if subject == "expression.argument":
            expected = expected_at(self, node, captures, "literals-only" in pattern.settings)
            return (x.ELEMENT, expected) if "each" in pattern.settings else expected
        if subject == "expression.result":
            return self._result(node, pattern, captures)
        return self._in_place(node, pattern, captures)

    def _in_place(self, node: Node, pattern: Pattern, captures: Captures) -> Expr:
        """An expression that wraps no single value."""
        subject = pattern.subject
        if subject == "expression.super":
            own = self.scopes.at(node.start_byte).self_type
            return (x.SUPER, own) if own else NOTHING
        if subject == "expression.own":
            slot = self.scopes.at(node.start_byte).slot
            return (x.SELF, (x.SYMBOL, slot)) if slot else NOTHING
        if subject == "expression.module":
            return self.module(captures["module"][0])
        return self.compound(node, pattern, captures, as_type=False)

    def _result(self, node: Node, pattern: Pattern, captures: Captures) -> Expr:
        name = pattern.settings.get("name") or self.outline.source.text_of(captures["name"][0])
        written, scope = captures.get("receiver"), self.scopes.at(node.start_byte)
        receiver = small(self.value(written[0])) if written else likeliest_self(scope)
        gives = x.ELEMENT if "element" in pattern.settings else x.SELF
        return (x.RESULT, (x.MEMBER, receiver, name, x.WANT_CALLABLE), gives)

    def compound(self, node: Node, pattern: Pattern, captures: Captures, as_type: bool) -> Expr:
        read = self.type if as_type else self.value
        if pattern.subject == "expression.either":
            return either([read(option) for option in captures["value"]])
        if pattern.subject == "expression.function":
            listed = captures.get("parameters") if "counted" in pattern.settings else None
            return (x.OUTSIDE, x.FUNCTION, self._untyped(listed[0]) if listed else ())
        if pattern.subject == "expression.signature":
            return Callbacks(self).signature(captures)
        if pattern.subject == "expression.typeof":
            return self._type_of(pattern, captures)
        if pattern.subject == "expression.tuple":
            return (x.OUTSIDE, x.TUPLE, tuple(map(read, operands(node)[:_MOST_ITEMS])))
        parts = (*map(self.type, captures.get("type", ())), *map(read, captures.get("value", ())))
        return (x.OUTSIDE, pattern.settings.get("type") or x.LIST, parts)

    def _type_of(self, pattern: Pattern, captures: Captures) -> Expr:
        """A type that is given as that of a value, of a member, or of a call's result."""
        is_value = "value" in captures
        whole = self.value(captures["value"][0]) if is_value else self.type(captures["type"][0])
        if key := captures.get("key"):
            whole = (x.MEMBER, whole, self.outline.source.text_of(key[0]), x.WANT_ANY)
        return small((x.CALL, whole, None) if "called" in pattern.settings else whole)

    def _untyped(self, listed: Node) -> tuple[Expr, ...]:
        """The parts of a signature of which only the number of parameters is known."""
        is_single = not self.outline.source.data.startswith(b"(", listed.start_byte)
        count = min(len(operands(listed)) or int(is_single), MOST_PARTS)
        return (NOTHING,) * (x.FIRST_PARAMETER + count)

    def type(self, node: Node) -> Expr:
        return type_at(self, node)

    def plain_call(self, node: Node) -> Expr:
        return plain_call(self, node)

    def named(self, node: Node, pattern: Pattern, captures: Captures, want: int) -> Expr:
        word = name_in(node, captures)
        if pattern.settings and is_derived(pattern):
            names = derived_names(self.outline.source, word, pattern)
            steps = self.steps(names[0], captures, want) if names else []
            return steps[-1] if steps else NOTHING
        offset: int = word.start_byte
        name = self.outline.source.name(offset, word.end_byte)
        if receiver := captures.get("receiver"):
            return self.member(receiver[0], name, want, "holder" in captures)
        scope = self.scopes.at(offset)
        binding = self._binding(scope, name, offset, want)
        if binding and binding.form not in NAMING_FORMS:
            return value_of(self, binding)
        return self._symbol(scope, name, want, binding) or self._keyword(name, scope, want)

    def steps(self, name: DerivedName, captures: Captures, want: int) -> list[Expr]:
        """What each step of a name denotes; nothing if the first is a local variable."""
        offset, first = name.steps[0]
        start: Expr | None
        if name.module:
            start = (x.MEMBER, (x.MODULE, name.module), first, x.WANT_ANY)
        elif receiver := captures.get("receiver"):
            start = self.member(receiver[0], first, x.WANT_ANY)
            if name.is_of_instance:
                start = (x.MEMBER, or_instance(start[1]), first, x.WANT_ANY)
        elif name.is_of_instance:
            start = (x.NAME, first, x.WANT_ANY, defined_on(self.scopes, offset))
        else:
            head = want if len(name.steps) == 1 else x.WANT_ANY
            start = self.symbol(self.scopes.at(offset), first, offset, head)
        if start is None:
            return []
        found = [start]
        for step in name.steps[1:]:
            found.append((x.MEMBER, found[-1], step.name, x.WANT_ANY))
        return [*found[:-1], x.wanting(found[-1], want)]

    def variable(self, scope: Scope | None, name: str, offset: int) -> Expr:
        binding = self._binding(scope, name, offset, x.WANT_ANY) if scope else None
        return value_of(self, binding) if binding and binding.form not in NAMING_FORMS else NOTHING

    def member(self, receiver: Node, name: str, want: int, of_holder: bool = False) -> Expr:
        if "::" in name and (whole := self._path(self.scopes.at(receiver.start_byte), name, want)):
            return whole
        span = key_of(receiver)
        if (owner := self._receivers.get(span)) is None:
            owner = small(self.value(receiver))
            # An unknown may be the placeholder of a value that is still being read.
            if owner[0] != x.UNKNOWN:
                self._receivers[span] = owner
        return (x.MEMBER, (x.HOLDER, owner) if of_holder else owner, name, want)

    def _path(self, scope: Scope, name: str, want: int) -> Expr | None:
        if not (path := _PATH.fullmatch(name)):
            return None
        is_super = path[1] in self.semantics.super_names
        owner = self._keyword(path[1], scope, want) if is_super else (x.MODULE, path[1])
        return (x.MEMBER, owner, path[2], want)

    def symbol(self, scope: Scope, name: str, offset: int, want: int) -> Expr | None:
        """What a bare name denotes, unless it is a variable or a keyword."""
        return self._symbol(scope, name, want, self._binding(scope, name, offset, want))

    def framework_value(self, scope: Scope, name: str, offset: int) -> Expr | None:
        """What a local variable stands for, if a framework has put something with a name in it."""
        binding = self._binding(scope, name, offset, x.WANT_ANY)
        if not binding or binding.form != "variable":
            return None
        held = inner = value_of(self, binding)
        while inner[0] == x.FRAMEWORK:
            inner = inner[2]
        return held if inner is not held and inner[0] in (x.MEMBER, x.NAME, x.SYMBOL) else None

    def _binding(self, scope: Scope, name: str, offset: int, want: int) -> Binding | None:
        if name not in self.scopes.bound:
            return None
        binding = scope.lookup(name, offset, want, self.semantics)
        if binding and want == x.WANT_CALLABLE and self.semantics.call_operator:
            return None if self._is_plain_data(binding) else binding
        return None if binding and binding.form == "outer" else binding

    def _is_plain_data(self, binding: Binding) -> bool:
        """A variable that cannot be called does not hide a function of its name."""
        held = value_of(self, binding)
        named = held[1] if held[0] == x.INSTANCE else held
        return named[0] in (x.NAME, x.OUTSIDE) and named[1] in self.semantics.uncallable_types

    def _symbol(self, scope: Scope, name: str, want: int, binding: Binding | None) -> Expr | None:
        if binding:
            return (
                x.wanting(value_of(self, binding), want) if binding.form in NAMING_FORMS else None
            )
        if "::" in name and (whole := self._path(scope, name, want)):
            return whole
        if name in self.scopes.keywords:
            return None
        has_receivers = self.semantics.lambda_receivers or self.semantics.anonymous_classes
        if has_receivers and want != x.WANT_TYPE:
            return (x.NAME, name, want, Callbacks(self).context(scope))
        is_on_self = self.semantics.class_side and not x.is_constant(name, want)
        return (x.NAME, name, want, scope.selves if is_on_self else scope.context)

    def _keyword(self, name: str, scope: Scope, want: int) -> Expr:
        if self.semantics.class_side and want != x.WANT_TYPE:
            # As a value, the word for the type is the method that makes one.
            itself = likeliest_self(scope)
            return (x.ELEMENT, itself) if name in self.semantics.self_type_names else itself
        if name in self.semantics.self_type_names:
            return scope.self_type or NOTHING
        tag = x.SUPER if name in self.semantics.super_names else x.SELF
        own: Expr = (tag, scope.self_type) if scope.self_type else NOTHING
        is_rebound = tag == x.SELF and self.semantics.lambda_receivers
        return Callbacks(self).this(scope, own) if is_rebound else own

    def _is_plain_builtin(self, name: str) -> bool:
        """Nothing follows from the arguments of `expect`, which tests call on every line."""
        return name in self.semantics.builtins and name not in self.semantics.standard_calls

    def module(self, node: Node) -> Expr:
        # In a type, a whole `import("path")` may be one node.
        path = self.outline.source.text_of(node).removeprefix("import(").strip("\"'`<>)")
        return (x.MODULE, self.scopes.at(node.start_byte).spelt_out(path, self.semantics))
