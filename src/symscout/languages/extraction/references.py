"""Gather the places where a file refers to symbols, grouped so that each is resolved once."""

from collections.abc import Iterable
from typing import Final

from tree_sitter import Node

from symscout.core import expressions as x
from symscout.core.edges import EdgeKind
from symscout.core.expressions import Expr
from symscout.core.facts import Alias, Interface, PackedLinks
from symscout.core.packed_interface import pack_interface
from symscout.core.packed_uses import pack_uses
from symscout.core.symbols import TYPES, Kind
from symscout.languages.extraction.accessors import Accessor
from symscout.languages.extraction.arguments import arguments_of
from symscout.languages.extraction.constness import receiver_access
from symscout.languages.extraction.expression_parts import attributed
from symscout.languages.extraction.expression_reader import ExpressionReader
from symscout.languages.extraction.implied_calls import implied_calls
from symscout.languages.extraction.interface import InterfaceReader
from symscout.languages.extraction.type_expressions import name_of_type, with_generics
from symscout.languages.parsing.bindings import Bindings
from symscout.languages.parsing.definitions import Definitions
from symscout.languages.parsing.derived_names import derived_names, is_derived
from symscout.languages.parsing.grammar import Captures, Pattern
from symscout.languages.parsing.outline import Outline
from symscout.languages.parsing.scopes import Scope, Scopes
from symscout.languages.parsing.source import key_of, span_of
from symscout.languages.semantics import Semantics

_CALL: Final = EdgeKind.CALL.value
_TYPE: Final = EdgeKind.TYPE.value
_IMPORT: Final = EdgeKind.IMPORT.value
_OVERRIDE: Final = EdgeKind.OVERRIDE.value
_WANTS: Final = {_CALL: x.WANT_CALLABLE, EdgeKind.VALUE.value: x.WANT_CALLABLE, _TYPE: x.WANT_TYPE}
_READ: Final = EdgeKind.READ.value
_TYPE_KINDS: Final = " ".join(sorted(TYPES | {Kind.MODULE}))

# The offsets of bare names, by scope and then by spelling.
_Names = dict[Scope, dict[bytes, list[int]]]


def read_links(outline: Outline, definitions: Definitions, semantics: Semantics) -> PackedLinks:
    scopes = Scopes(outline, definitions.of_block, semantics)
    bindings = Bindings(outline, scopes, semantics)
    expr_reader = ExpressionReader(outline, scopes, semantics)
    reader = InterfaceReader(expr_reader, bindings, definitions)
    interface = reader.read(scopes.namespaces.package)
    if semantics.injected_from and bindings.injected:
        fixtures = Alias("", "", (x.MODULE, semantics.injected_from))
        interface = interface._replace(aliases=(*interface.aliases, fixtures))

    uses = _Uses(expr_reader, bindings)
    uses.add_declared(reader.inheritances)
    uses.add_accessors(reader.accessors)
    uses.add_keys()
    uses.add_references()
    uses.add_implied()
    return PackedLinks(
        pack_interface(interface), uses.packed(), "\n".join(uses.mentions(interface))
    )


class _Uses:
    def __init__(self, expr_reader: ExpressionReader, bindings: Bindings) -> None:
        self._expr_reader = expr_reader
        self._bindings = bindings
        self._source = expr_reader.outline.source
        # By kind, expression and name, and then by slot.
        self._offsets: dict[tuple[str, Expr, str], dict[int, list[int]]] = {}
        # Names that are accounted for. The first pattern to claim one wins.
        self._claimed = set(bindings.introduced)
        # The other names in an import are steps on the way, not uses.
        self._in_import = bindings.in_import
        self._has_frameworks = any(each.reason for each, _ in expr_reader.outline.groups(""))

    def packed(self) -> bytes:
        return pack_uses(self._offsets, self._source.line_starts)

    def mentions(self, interface: Interface) -> Iterable[str]:
        """An expression's parts are uses in their own right, so its last name is enough."""
        names = (
            x.steps_of(
                {name for kind, e, name in self._offsets if kind != _IMPORT or e[0] == x.IMPLIED}
            )
            | self._bindings.keys
        )
        names |= x.names_in(
            tuple(site[1] for found in self._bindings.imports for site in found.sites)
        )
        names |= x.names_in(tuple(extension.target for extension in interface.extensions))
        return sorted(names)

    def _add(
        self, offset: int, kind: str, expr: Expr, name: str, source: Scope | None = None
    ) -> None:
        self._claimed.add(offset)
        slot = (source or self._expr_reader.scopes.at(offset)).slot
        self._places(kind, expr, name, slot).append(offset)

    def _places(self, kind: str, expr: Expr, name: str, slot: int) -> list[int]:
        return self._offsets.setdefault((kind, expr, name), {}).setdefault(slot, [])

    def add_accessors(self, accessors: list[Accessor]) -> None:
        """Each uses its field, at the place where that is declared."""
        for each in accessors:
            kind = EdgeKind.READ if each.result else EdgeKind.WRITE
            field = (x.SYMBOL, each.field.slot)
            self._places(kind.value, field, each.field.name, each.slot).append(each.offset)

    def add_declared(self, inheritances: list[tuple[Node, Expr, Expr]]) -> None:
        """The references that declarations make: imports, bases, overrides and constructions."""
        for found in self._bindings.imports:
            for node, target in found.sites:
                if (offset := node.start_byte) not in self._claimed:
                    name = target[1] if target[0] == x.MODULE else self._source.text_of(node)
                    self._add(offset, _IMPORT, target, name)
        for node, own, base in inheritances:
            question: Expr = (x.INHERITS, own, base)
            self._add(node.start_byte, EdgeKind.INHERIT.value, question, self._source.text_of(node))
        for block, scope in self._expr_reader.scopes.of.items():
            is_static = block.container and self._expr_reader.semantics.static_extensions
            if scope.definition and scope.definition.kind is Kind.METHOD and not is_static:
                question = (x.OVERRIDES, scope.slot)
                self._add(block.name_offset, _OVERRIDE, question, block.name)
        for binding in self._bindings.injected:
            fixture = (x.NAME, binding.name, x.WANT_CALLABLE, ())
            self._add(binding.offset, EdgeKind.VALUE.value, fixture, binding.name)
        for captures in self._expr_reader.outline.each("expression.new"):
            self._add_construction(captures)

    def _add_construction(self, captures: Captures) -> None:
        node = captures["type"][0]
        made, head = self._expr_reader.type(node), self._expr_reader.matches.head(node)
        is_named = made[0] == x.INSTANCE and made[1][0] != x.OUTSIDE
        if head and is_named and head.start_byte not in self._claimed:
            call = (
                x.CALL,
                name_of_type(self._expr_reader, made),
                arguments_of(self._expr_reader, captures),
            )
            self._add(head.start_byte, _CALL, call, self._source.text_of(head))

    def add_keys(self) -> None:
        """The members that a framework's pattern takes out of a value by destructuring."""
        for pattern, group in self._expr_reader.outline.groups("binding.variable"):
            for captures in group if pattern.reason else []:
                if key := captures.get("key"):
                    name = self._source.text_of(key[0])
                    member = self._expr_reader.member(captures["value"][0], name, x.WANT_ANY)
                    use = (x.ONLY, attributed(member, pattern.reason), "", "")
                    self._add(key[0].start_byte, _READ, use, name)

    def add_references(self) -> None:
        expr_reader = self._expr_reader
        for pattern, group in expr_reader.outline.groups("reference."):
            kind = pattern.subject.removeprefix("reference.")
            if is_derived(pattern):
                for captures in group:
                    self._add_derived(pattern, kind, captures)
                continue
            is_special = "suffix" in pattern.settings or pattern.reason is not None
            has_arguments = kind == _CALL or "arity" in group[0]
            needs_match = is_special or (has_arguments and expr_reader.semantics.overloads)
            if (plain := expr_reader.matches.words.get(pattern)) is None:
                plain = []
                for captures in group:
                    node = captures["name"][0]
                    if needs_match or "receiver" in captures or "generics" in captures:
                        self._add_one(node, pattern, kind, captures)
                    else:
                        plain.append(key_of(node))
            self._add_plain(sorted(plain), kind)

    def add_implied(self) -> None:
        for offset, name, call in implied_calls(self._expr_reader):
            self._add(offset, _IMPORT if name == x.DEFAULT_EXPORT else _CALL, call, name)

    def _add_one(self, node: Node, pattern: Pattern, kind: str, captures: Captures) -> None:
        offset: int = node.start_byte
        if offset in self._claimed or self._in_import.at(offset):
            return
        expr_reader = self._expr_reader
        name = self._source.name(offset, node.end_byte) + (pattern.settings.get("suffix") or "")
        kind = _TYPE if offset in expr_reader.type_names else kind
        want = _WANTS.get(kind, x.WANT_ANY)
        expr: Expr | None
        if receiver := captures.get("receiver"):
            expr = expr_reader.member(receiver[0], name, want, "holder" in captures)
        else:
            expr = expr_reader.symbol(expr_reader.scopes.at(offset), name, offset, want)
        self._claimed.add(offset)
        if expr:
            self._add(offset, kind, self._use(expr, pattern, kind, captures), name)
        elif kind == _CALL and (operator := expr_reader.semantics.call_operator):
            held = expr_reader.variable(expr_reader.scopes.at(offset), name, offset)
            if held[0] not in (x.UNKNOWN, x.OUTSIDE):
                called = (x.IMPLIED, held, operator, arguments_of(expr_reader, captures))
                self._add(offset, kind, called, operator)
        elif self._has_frameworks:
            self._add_framework_value(expr_reader.scopes.at(offset), name, offset, kind)

    def _add_framework_value(self, scope: Scope, name: str, offset: int, kind: str) -> None:
        """A use of a local that holds a store's action, say, is a use of that action."""
        if kind in (_CALL, _READ) and (
            held := self._expr_reader.framework_value(scope, name, offset)
        ):
            use = (x.CALL, held, None) if kind == _CALL else held
            kinds = "function method field class" if kind == _CALL else "function method"
            self._add(offset, kind, (x.ONLY, use, kinds, ""), name)

    def _use(self, named: Expr, pattern: Pattern, kind: str, captures: Captures) -> Expr:
        expr = attributed(with_generics(self._expr_reader, named, captures), pattern.reason)
        if kind == _CALL:
            arguments = arguments_of(self._expr_reader, captures)
            if arguments is not None and self._expr_reader.semantics.ranks_conversions:
                arguments += receiver_access(self._expr_reader, captures)
            expr = (x.CALL, expr, arguments)
        elif arity := captures.get("arity"):
            expr = (x.CALL, expr, (x.NOTHING,) * int(self._source.text_of(arity[0])))
        settings = pattern.settings
        if "only" in settings:
            return (x.ONLY, expr, settings["only"] or "", settings.get("otherwise") or "")
        return expr

    def _add_derived(self, pattern: Pattern, kind: str, captures: Captures) -> None:
        """Each step of a path is a use of its own, so that renaming any of them finds it."""
        node = (captures.get("name") or captures[pattern.subject])[0]
        owners = _TYPE_KINDS if pattern.settings.get("only") else ""
        # A word that defines a method may also name what that method uses.
        source = self._expr_reader.scopes.named_at(node.start_byte)
        for name in derived_names(self._source, node, pattern):
            steps = self._expr_reader.steps(name, captures, _WANTS.get(kind, x.WANT_ANY))
            for step, expr in zip(name.steps, steps, strict=False):
                if step.offset in self._claimed:
                    continue
                if step == name.steps[-1]:
                    use = self._use(expr, pattern, kind, captures)
                    self._add(step.offset, kind, use, step.name, source)
                else:
                    use = (x.ONLY, attributed(expr, pattern.reason), owners, "")
                    self._add(step.offset, _READ, use, step.name)

    def _add_plain(self, spans: list[int], kind: str) -> None:
        """Bare names are most of a file, so each is looked up once for each scope that has it."""
        data, scopes = self._source.data, self._expr_reader.scopes
        type_names = self._expr_reader.type_names
        types: _Names = {}
        others: _Names = {}
        for span in spans:
            offset, end = span_of(span)
            if offset in self._claimed:
                continue
            self._claimed.add(offset)
            if not self._in_import.at(offset):
                names = types if offset in type_names else others
                spellings = names.setdefault(scopes.at(offset), {})
                spellings.setdefault(data[offset:end], []).append(offset)
        self._add_names(types, _TYPE)
        self._add_names(others, kind)

    def _add_names(self, names: _Names, kind: str) -> None:
        for scope, spellings in names.items():
            for spelt, places in spellings.items():
                self._add_name(scope, spelt.decode("utf-8", "replace").strip("`"), places, kind)

    def _add_name(self, scope: Scope, name: str, places: list[int], kind: str) -> None:
        expr_reader, want = self._expr_reader, _WANTS.get(kind, x.WANT_ANY)
        expr = expr_reader.symbol(scope, name, places[0], want)
        if (
            len(places) > 1
            and name in expr_reader.scopes.bound
            and expr != expr_reader.symbol(scope, name, places[-1], want)
        ):
            # A variable of this name is declared between the two.
            for place in places:
                self._add_name(scope, name, [place], kind)
        elif expr:
            used = (x.CALL, expr, None) if kind == _CALL else expr
            self._places(kind, used, name, scope.slot).extend(places)
        elif self._has_frameworks:
            for place in places:
                self._add_framework_value(scope, name, place, kind)
