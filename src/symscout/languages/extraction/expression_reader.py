"""Read captured nodes as expressions, with local variables replaced by what they hold."""

import re
from typing import Any, Final

from tree_sitter import Node

from symscout.core import expressions as x
from symscout.core.edges import Reason
from symscout.core.expressions import NOTHING, Expr
from symscout.languages.extraction.callbacks import Callbacks, CallbackTables
from symscout.languages.extraction.receivers import defined_on, likeliest_self, or_instance
from symscout.languages.parsing.derived_names import DerivedName, derived_names, is_derived
from symscout.languages.parsing.doc_types import more_exact
from symscout.languages.parsing.grammar import Captures, Pattern
from symscout.languages.parsing.outline import Outline
from symscout.languages.parsing.scopes import Binding, Scope, Scopes
from symscout.languages.parsing.source import key_of, operands
from symscout.languages.semantics import Semantics

# Substituting variables can double an expression at each step, so its size is capped.
_MOST_PARTS: Final = 60
_DEEPEST: Final = 100
_WANTS: Final = {
    "reference.call": x.WANT_CALLABLE,
    "reference.value": x.WANT_CALLABLE,
    "reference.type": x.WANT_TYPE,
}
_MOST_TYPE_ARGUMENTS: Final = 20
_MOST_ITEMS: Final = 12
_LONGEST_TYPE_NAME: Final = 30
# A whole path that a grammar gives as one word, as Perl's does.
_PATH: Final = re.compile(r"(\w[\w:]*)::(\w+)")

# The settings of a variable that stands for a parameter, or for a part of one.
_OF_CALLBACKS: Final = ("destructured", "implicit")
_OF_A_VALUE: Final = {"expression.element": x.ELEMENT, "expression.class": x.CLASS_OF}
_LINKS: Final = frozenset({x.MEMBER, x.RESULT, x.VARIABLE})
_LEAVES: Final = frozenset({x.NAME, x.UNKNOWN, x.SELF, x.SYMBOL})
# Bindings that name a symbol, where others hold a value.
_NAMING_FORMS: Final = frozenset({"import", "definition", "member"})


class _Match:
    def __init__(self, pattern: Pattern, captures: Captures) -> None:
        self.pattern = pattern
        self.captures = captures
        # The later match of its span, if its pattern adds a meaning to that one's.
        self.also: _Match | None = None


class ExpressionReader:
    def __init__(self, outline: Outline, scopes: Scopes, semantics: Semantics) -> None:
        self.outline = outline
        self.scopes = scopes
        self.semantics = semantics
        # Offsets of the names that were found to stand for types.
        self.type_names: set[int] = set()
        # Where the `const` declarations start, and the names of `const` members.
        self.readonly: set[int] = {node.start_byte for node in outline.nodes("readonly")}
        # For each pattern that captures nothing but a name: the keys of its spans.
        self.words: dict[Pattern, list[int]] = {}
        # The match that says what each span is. Earlier patterns are entered last, and so win.
        self._matches: dict[int, _Match] = {}
        for pattern, group in outline.groups("reference.", "expression.")[::-1]:
            # A use that may turn out to be a plain read leaves its span's meaning to the language.
            if "otherwise" not in pattern.settings:
                self._enter(pattern, group)
        self._values: dict[int, Expr] = {}
        self._receivers: dict[int, Expr] = {}
        self._depth = 0
        self._callback_tables = CallbackTables(outline, scopes)

    @property
    def _callbacks(self) -> Callbacks:
        """Keeping one would make a cycle, and leave all of a file's matches to the collector."""
        return Callbacks(self, self._callback_tables)

    def _enter(self, pattern: Pattern, group: list[Captures]) -> None:
        subject = pattern.subject
        is_reference = subject.startswith("reference.")
        if is_reference and "name" not in group[0]:
            match = _Match(pattern, {})
            self.words[pattern] = spans = [key_of(captures[subject][0]) for captures in group]
            for span in spans:
                self._matches[span] = match
            return
        for captures in group[::-1]:
            span = key_of(captures[subject][0])
            # A wrapper with no text of its own would hide what it wraps.
            inner = None if is_reference else captures.get("value") or captures.get("type")
            if not inner or key_of(inner[0]) != span:
                match = _Match(pattern, captures)
                if "also" in pattern.settings:
                    match.also = self._matches.get(span)
                self._matches[span] = match

    def value(self, node: Node) -> Expr:
        span = key_of(node)
        if (known := self._values.get(span)) is None:
            if (match := self._matches.get(span)) is None or self._depth > _DEEPEST:
                return NOTHING
            self._values[span] = NOTHING
            self._depth += 1
            known = self._read(node, match.pattern, match.captures)
            known = attributed(known, match.pattern.reason)
            if also := match.also:
                known = known if _names_its_types(known) else NOTHING
                known = either([known, self._read(node, also.pattern, also.captures)])
            self._values[span] = known
            self._depth -= 1
        return known

    def _read(self, node: Node, pattern: Pattern, captures: Captures) -> Expr:
        subject = pattern.subject
        if subject.startswith("reference."):
            named = self._named(node, pattern, captures, _WANTS.get(subject, x.WANT_ANY))
            named = self.with_generics(named, captures)
            if subject == "reference.call":
                if named[0] == x.NAME and self._is_plain_builtin(named[1]):
                    return (x.CALL, named, self.arguments(captures))
                return (x.CALL, named, self._arguments_with_results(captures))
            return named
        if subject == "expression.operator":
            name = (pattern.settings.get("names") or "").split()[0]
            method = self.member(captures["receiver"][0], name, x.WANT_CALLABLE)
            return (x.CALL, method, self.arguments(captures))
        if subject in ("expression.same", "expression.generic"):
            inner = self.value((captures.get("value") or captures["type"])[0])
            member = pattern.settings.get("member")
            return (x.MEMBER, inner, member, x.WANT_ANY) if member else inner
        if subject in ("expression.cast", "expression.new"):
            made = self._applied(self.type(captures["type"][0]), captures.get("generics"))
            return _inside(pattern.settings.get("inside"), made)
        if subject in _OF_A_VALUE:
            return (_OF_A_VALUE[subject], self.value(captures["value"][0]))
        if subject == "expression.returned":
            function = self.scopes.at(node.start_byte).function
            return (x.CALL, (x.SYMBOL, function.slot), None) if function else NOTHING
        if subject == "expression.argument":
            expected = self._expected(node, captures, "literals-only" in pattern.settings)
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
        return self._compound(node, pattern, captures, as_type=False)

    def _expected(self, node: Node, captures: Captures, literals_only: bool) -> Expr:
        """The type that a call or a construction expects of the argument around a node."""
        listed = captures["arguments"][0]
        if listed.named_child_count > _MOST_PARTS:
            return NOTHING
        if literals_only and self.call_at(captures["value"][0]):
            call = self.plain_call(captures["value"][0], literals_only)
        elif "value" in captures:
            call = self.value(captures["value"][0])
        elif (made := self.type(captures["type"][0]))[0] == x.INSTANCE:
            call = (x.CALL, self.name_of_type(made), self.arguments(captures))
        else:
            return NOTHING
        position = sum(each.end_byte <= node.start_byte for each in operands(listed))
        return small((x.EXPECTED, call, position)) if call[0] == x.CALL else NOTHING

    def _result(self, node: Node, pattern: Pattern, captures: Captures) -> Expr:
        name = pattern.settings.get("name") or self.outline.source.text_of(captures["name"][0])
        written, scope = captures.get("receiver"), self.scopes.at(node.start_byte)
        receiver = small(self.value(written[0])) if written else likeliest_self(scope)
        gives = x.ELEMENT if "element" in pattern.settings else x.SELF
        return (x.RESULT, (x.MEMBER, receiver, name, x.WANT_CALLABLE), gives)

    def _compound(self, node: Node, pattern: Pattern, captures: Captures, as_type: bool) -> Expr:
        read = self.type if as_type else self.value
        if pattern.subject == "expression.either":
            return either([read(option) for option in captures["value"]])
        if pattern.subject == "expression.function":
            listed = captures.get("parameters") if "counted" in pattern.settings else None
            return (x.OUTSIDE, x.FUNCTION, self._untyped(listed[0]) if listed else ())
        if pattern.subject == "expression.signature":
            return self._callbacks.signature(captures)
        if pattern.subject == "expression.typeof":
            return self._type_of(pattern, captures)
        if pattern.subject == "expression.tuple":
            return (x.OUTSIDE, x.TUPLE, tuple(map(read, operands(node)[:_MOST_ITEMS])))
        inside = (*map(self.type, captures.get("type", ())), *map(read, captures.get("value", ())))
        return (x.OUTSIDE, pattern.settings.get("type") or x.LIST, inside)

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
        count = min(len(operands(listed)) or int(is_single), _MOST_PARTS)
        return (NOTHING,) * (x.FIRST_PARAMETER + count)

    def type(self, node: Node) -> Expr:
        """A value of the type that a node spells."""
        match = self._matches.get(key_of(node))
        if match is None or self._depth > _DEEPEST:
            text = self.outline.source.text(
                node.start_byte, min(node.end_byte, node.start_byte + 99)
            )
            is_primitive = text.isidentifier() and len(text) <= _LONGEST_TYPE_NAME
            return (x.OUTSIDE, text, ()) if is_primitive else NOTHING
        self._depth += 1
        found = self._read_type(node, match.pattern, match.captures)
        self._depth -= 1
        return found

    def _read_type(self, node: Node, pattern: Pattern, captures: Captures) -> Expr:
        subject = pattern.subject
        if subject.startswith("reference."):
            self.type_names.add(name_in(node, captures).start_byte)
            named = self._named(node, pattern, captures, x.WANT_TYPE)
            if named[0] in (x.GENERIC, x.SELF):
                return named
            return self._applied((x.INSTANCE, named, ()), captures.get("generics"))
        if subject == "expression.same":
            return _inside(pattern.settings.get("inside"), self.type(captures["value"][0]))
        if subject in ("expression.generic", "expression.element"):
            head = self.type((captures.get("type") or captures["value"])[0])
            listed = captures.get("arguments")
            return self._applied(head, listed or [node], skip=0 if listed else 1)
        if subject in ("expression.cast", "expression.new", "expression.module"):
            return NOTHING
        return self._compound(node, pattern, captures, as_type=True)

    def _applied(self, head: Expr, listed: list[Node] | None, skip: int = 0) -> Expr:
        """A type with the arguments that are the children of a node."""
        if head[0] != x.INSTANCE or not listed:
            return head
        return (x.INSTANCE, head[1], self._types(listed[0], skip))

    def _types(self, listed: Node, skip: int = 0) -> tuple[Expr, ...]:
        nodes = operands(listed)[skip : skip + _MOST_TYPE_ARGUMENTS]
        if not nodes and self.semantics.reified_generics:
            # `Map<,>` has two, though it names neither.
            return (NOTHING,) * (1 + self.outline.source.text_of(listed).count(","))
        return tuple(map(self.type, nodes))

    def with_generics(self, named: Expr, captures: Captures) -> Expr:
        """What a reference names, with the type arguments that it writes."""
        listed = captures.get("generics")
        return (x.APPLIED, named, self._types(listed[0])) if listed else named

    def name_of_type(self, instance: Expr) -> Expr:
        """What names the type of an `INSTANCE`."""
        named: Expr = instance[1]
        is_applied = instance[2] and self.semantics.reified_generics
        return (x.APPLIED, named, (NOTHING,) * len(instance[2])) if is_applied else named

    def head(self, node: Node) -> Node | None:
        """The base name of a type: `Map` in `&util.Map<K, V>`."""
        for _ in range(_DEEPEST):
            if (match := self._matches.get(key_of(node))) is None:
                break
            pattern, captures = match.pattern, match.captures
            if pattern.subject.startswith("reference."):
                return name_in(node, captures)
            if pattern.subject not in (
                "expression.same",
                "expression.generic",
                "expression.element",
            ):
                break
            node = (captures.get("value") or captures["type"])[0]
        return None

    def _named(self, node: Node, pattern: Pattern, captures: Captures, want: int) -> Expr:
        """What the name in a reference denotes."""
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
        if binding and binding.form not in _NAMING_FORMS:
            return self.bound(binding)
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
        """What a local variable holds."""
        binding = self._binding(scope, name, offset, x.WANT_ANY) if scope else None
        return self.bound(binding) if binding and binding.form not in _NAMING_FORMS else NOTHING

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

    def handed_out(self, scope: Scope, name: str, offset: int) -> Expr | None:
        """What a local variable stands for, if a framework has put something with a name in it."""
        binding = self._binding(scope, name, offset, x.WANT_ANY)
        if not binding or binding.form != "variable":
            return None
        held = inner = self.bound(binding)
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
        held = self.bound(binding)
        named = held[1] if held[0] == x.INSTANCE else held
        return named[0] in (x.NAME, x.OUTSIDE) and named[1] in self.semantics.uncallable_types

    def _symbol(self, scope: Scope, name: str, want: int, binding: Binding | None) -> Expr | None:
        if binding:
            return x.wanting(self.bound(binding), want) if binding.form in _NAMING_FORMS else None
        if "::" in name and (whole := self._path(scope, name, want)):
            return whole
        if name in self.scopes.keywords:
            return None
        has_receivers = self.semantics.lambda_receivers or self.semantics.anonymous_classes
        if has_receivers and want != x.WANT_TYPE:
            return (x.NAME, name, want, self._callbacks.context(scope))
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
        return self._callbacks.this(scope, own) if is_rebound else own

    def bound(self, binding: Binding) -> Expr:
        if binding.expr is None:
            # A placeholder while it is computed, so that `x = f(x)` in a loop does not recurse
            # forever.
            binding.expr = (x.UNKNOWN, binding.name)
            if self._depth <= _DEEPEST:
                self._depth += 1
                held = small(self.held(binding))
                if is_vague(held):
                    held = small(either([self.bound(each) for each in binding.fallbacks[:3]]))
                elif self.semantics.names_suggest_types and held[0] not in (x.INSTANCE, x.OUTSIDE):
                    held = (x.VARIABLE, held, binding.name)
                self._depth -= 1
                binding.expr = binding.expr if is_vague(held) else held
        return binding.expr

    def held(self, binding: Binding) -> Expr:
        if binding.form == "result" and "value" not in binding.captures:
            own = self.scopes.at(binding.offset).self_type
            return (x.SELF, own) if own else NOTHING
        return attributed(self._held(binding), binding.reason)

    def _held(self, binding: Binding) -> Expr:
        captures, form = binding.captures, binding.form
        declared = self.type(captures["type"][0]) if "type" in captures else None
        if binding.documented:
            return more_exact(declared, binding.documented)
        if form == "generic":
            return (x.GENERIC, binding.name, declared or NOTHING)
        if declared and form == "variable" and "pointer" in captures:
            return _inside(x.POINTER, declared)
        if declared and declared[:2] == (x.OUTSIDE, "var"):
            declared = None
        if declared and "destructured" not in binding.settings:
            return (x.OUTSIDE, x.LIST, (declared,)) if "rest" in captures else declared
        if form == "injected":
            return (x.CALL, (x.NAME, binding.name, x.WANT_CALLABLE, ()), None)
        if declared or "value" in captures:
            return self._taken(binding, declared or self.value(captures["value"][0]))
        if form != "parameter" and binding.settings.keys().isdisjoint(_OF_CALLBACKS):
            return NOTHING
        value = self._callbacks.parameter(binding)
        return value if value == NOTHING or form == "parameter" else self._taken(binding, value)

    def _taken(self, binding: Binding, value: Expr) -> Expr:
        """The part of a value that a binding takes."""
        captures = binding.captures
        if "called" in binding.settings:
            value = (x.CALL, value, None)
        if "each" in binding.settings:
            value = (x.ELEMENT, value)
        if key := captures.get("key"):
            return (x.MEMBER, value, self.outline.source.text_of(key[0]), x.WANT_ANY)
        if (group := captures.get("items")) and len(items := operands(group[0])) > 1:
            offset = captures["name"][0].start_byte
            return (x.ITEM, value, sum(item.end_byte <= offset for item in items))
        return value

    def arguments(self, captures: Captures) -> tuple[Expr, ...] | None:
        if not self.semantics.overloads or not ("arguments" in captures or "argument" in captures):
            return None
        return tuple([self._argument(node) for node in self.argument_nodes(captures)])

    def _is_plain_builtin(self, name: str) -> bool:
        """Nothing follows from the arguments of `expect`, which tests call on every line."""
        return name in self.semantics.builtins and name not in self.semantics.standard_calls

    def _arguments_with_results(self, captures: Captures) -> tuple[Expr, ...] | None:
        """A call's result may rest on its arguments, and on what its lambdas return."""
        if not (self.semantics.infers_from_calls and (nodes := self.argument_nodes(captures))):
            return self.arguments(captures)
        if len(nodes) > _MOST_PARTS:
            return self.arguments(captures)
        found: list[Expr] = []
        for node in nodes:
            argument = self._argument(node)
            if argument[0] == x.LABELLED:
                value = self._callbacks.with_result(self.unwrapped(node), argument[2])
                argument = (x.LABELLED, argument[1], value)
            elif x.is_lambda(argument):
                argument = self._callbacks.with_result(self.unwrapped(node), argument)
            found.append(argument)
        return tuple(found)

    def call_at(self, node: Node) -> Captures | None:
        match = self._matches.get(key_of(node))
        is_call = match and match.pattern.subject in ("reference.call", "expression.new")
        return match.captures if match and is_call else None

    def plain_call(self, node: Node, literals_only: bool = False) -> Expr:
        """The call or construction at a node, without the results of its lambdas."""
        match = self._matches[key_of(node)]
        captures = match.captures
        if "type" in captures:
            made = self._applied(self.type(captures["type"][0]), captures.get("generics"))
            if made[0] != x.INSTANCE:
                return NOTHING
            named = (x.APPLIED, made[1], made[2]) if made[2] else made[1]
        else:
            named = self._named(node, match.pattern, captures, x.WANT_CALLABLE)
            named = self.with_generics(named, captures)
        if named[0] == x.UNKNOWN:
            return NOTHING
        nodes = self.argument_nodes(captures)
        return (x.CALL, named, tuple([self._argument(each, literals_only) for each in nodes]))

    def unwrapped(self, node: Node) -> Node:
        """Without the brackets or label around it."""
        while (match := self._matches.get(key_of(node))) and (
            match.pattern.subject == "expression.same"
        ):
            node = match.captures["value"][0]
        return node

    def either_of(self, nodes: list[Node]) -> Expr:
        return either([self.value(node) for node in nodes])

    def argument_nodes(self, captures: Captures) -> list[Node]:
        # Beside a list there may be a single argument, such as a trailing lambda.
        nodes = [
            node
            for part in captures.get("arguments", [])
            for node in ([part] if self._is_argument(part) else operands(part))
        ]
        return nodes + captures.get("argument", [])

    def _is_argument(self, part: Node) -> bool:
        """A list without brackets has the span of its only item, and is still a list."""
        only = part.named_child(0) if part.named_child_count == 1 else None
        span = key_of(part)
        return span in self._matches and not (only and key_of(only) == span)

    def _argument(self, node: Node, literals_only: bool = False) -> Expr:
        """Where arguments take their types from the call, the call cannot rest on theirs."""
        inner = self._matches.get(key_of(self.unwrapped(node))) if literals_only else None
        is_hidden = inner is not None and inner.pattern.subject != "expression.builtin"
        value = NOTHING if is_hidden else small(self.value(node), 12)
        match = self._matches.get(key_of(node))
        if match and "labelled" in match.pattern.settings:
            label = match.pattern.settings["labelled"]
            return (x.LABELLED, label or self.outline.source.text_of(operands(node)[0]), value)
        return value

    def module(self, node: Node) -> Expr:
        # In a type, a whole `import("path")` may be one node.
        path = self.outline.source.text_of(node).removeprefix("import(").strip("\"'`<>)")
        return (x.MODULE, self.scopes.at(node.start_byte).spelt_out(path, self.semantics))


def _names_its_types(expr: Expr) -> bool:
    """False if a variable stands where a type should, so that a convention can say nothing."""
    types = [part[1] for part in x.parts(expr) if part[0] == x.INSTANCE]
    return all(each[0] in (x.NAME, x.MEMBER, x.SYMBOL) for each in types)


def attributed(expr: Expr, reason: Reason | None) -> Expr:
    """An expression that a pattern gave, marked with its framework's reason if it has one."""
    # A result may turn out to be that of the repository's own method.
    is_plain = is_vague(expr) or expr[0] == x.RESULT
    return expr if reason is None or is_plain else (x.FRAMEWORK, reason.value, expr)


def _inside(holder: str | None, value: Expr) -> Expr:
    """A value that a transparent type holds."""
    return (x.INSTANCE, (x.OUTSIDE, holder, ()), (value,)) if holder else value


def name_in(node: Node, captures: Captures) -> Node:
    """A reference with no `name` part is its own name."""
    return captures["name"][0] if captures else node


def small(expr: Expr, most: int = _MOST_PARTS) -> Expr:
    inner, room = expr, most
    # Most expressions are plain chains, which need no general walk.
    while most and (inner[0] in _LINKS or (inner[0] == x.CALL and not inner[2])):
        inner, most = inner[1], most - 1
    if most and inner[0] in _LEAVES:
        return expr
    if _room_left(inner, most) >= 0:
        return expr
    bare = _without_arguments(expr, room)
    return NOTHING if _room_left(bare, room) < 0 else bare


def _without_arguments(expr: Expr, steps: int) -> Expr:
    """Most chains of calls can be followed without them."""
    if not steps or expr[0] not in (x.MEMBER, x.CALL, x.APPLIED):
        return expr
    inner = _without_arguments(expr[1], steps - 1)
    return (x.CALL, inner, None) if expr[0] == x.CALL else (expr[0], inner, *expr[2:])


def _room_left(tree: tuple[Any, ...], room: int) -> int:
    """Take one for each expression in a nest of tuples, and stop once there is no room."""
    if tree and isinstance(tree[0], str):
        room -= 1
        # A context has a limit of its own.
        if tree[0] == x.NAME:
            return room
    for child in tree:
        if room >= 0 and isinstance(child, tuple):
            room = _room_left(child, room)
    return room


def is_vague(expr: Expr) -> bool:
    tag: str = expr[0]
    return tag == x.UNKNOWN or (tag == x.OUTSIDE and expr[1] == x.NULL)


def either(options: list[Expr]) -> Expr:
    known = tuple(dict.fromkeys([option for option in options if not is_vague(option)]))
    return (x.EITHER, known) if len(known) > 1 else known[0] if known else NOTHING
