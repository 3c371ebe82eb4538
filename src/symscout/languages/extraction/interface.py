"""Gather what other files can know of this one: its declarations, aliases and extensions."""

from collections import defaultdict
from typing import Final

from tree_sitter import Node

from symscout.core import expressions as x
from symscout.core.expressions import Expr
from symscout.core.facts import Alias, Declaration, Extension, Interface, Parameter, Side
from symscout.core.symbols import CALLABLES, Definition, Kind
from symscout.languages.extraction.accessors import Accessor, define_accessors
from symscout.languages.extraction.augmentations import augmentations
from symscout.languages.extraction.expression_parts import attributed, either, is_vague, small
from symscout.languages.extraction.expression_reader import ExpressionReader
from symscout.languages.extraction.type_expressions import name_of_type
from symscout.languages.extraction.variables import held_by
from symscout.languages.parsing.bindings import Bindings
from symscout.languages.parsing.definitions import Definitions
from symscout.languages.parsing.doc_types import more_exact
from symscout.languages.parsing.scopes import Binding, Scope

# How many of the values that a function returns, or a field is given, are looked at.
_MOST_VALUES: Final = 3
_MOST_SIGNATURES: Final = 32


class InterfaceReader:
    def __init__(
        self, expr_reader: ExpressionReader, bindings: Bindings, definitions: Definitions
    ) -> None:
        self._expr_reader = expr_reader
        self._bindings = bindings
        self._definitions = definitions
        self._declared: dict[int, Expr] = {}
        self._inferred: defaultdict[int, list[Expr]] = defaultdict(list)
        self._bases: defaultdict[Scope, list[Expr]] = defaultdict(list)
        self._implemented: dict[int, Expr] = {}
        self._extended: dict[int, Expr] = {}
        # By slot, the form of the binding that says what it holds or gives.
        self._forms: dict[int, str] = {}
        # Each base as written: its node, the type that has it, and what it names.
        self.inheritances: list[tuple[Node, Expr, Expr]] = []
        self.accessors: list[Accessor] = []
        self._static: set[int] = {n.start_byte for n in expr_reader.outline.nodes("side.class")}

    def read(self, package: str) -> Interface:
        self._read_signatures()
        self._read_callables()
        for node in self._expr_reader.outline.nodes("extends"):
            if extension := self._expr_reader.scopes.at(node.start_byte).definition:
                self._extended[extension.slot] = self._expr_reader.type(node)
        self._read_attributes()
        self.accessors = list(define_accessors(self._expr_reader, self._definitions))
        self._declared.update((each.slot, each.result) for each in self.accessors if each.result)
        self._read_mixins()
        self._read_doc_types()
        scopes = self._expr_reader.scopes.of.values()
        owners = {scope.definition.slot: scope for scope in scopes if scope.definition}
        declarations = tuple(
            self._declaration(definition, owners.get(definition.slot))
            for definition in self._definitions.found
            if definition.kind is not Kind.TEST
        )
        extensions = dict.fromkeys(
            [
                Extension(scope.block.prefix, scope.self_type, tuple(self._bases_of(scope)))
                for scope in scopes
                if scope.block.owner and scope.self_type
            ]
        )
        aliases = dict.fromkeys((*self._bindings.aliases, *self._exports(), *self._properties()))
        if self._expr_reader.semantics.merges_declarations:
            extensions.update(dict.fromkeys(augmentations(aliases, declarations)))
        inclusions = {found.inclusion for found in self._bindings.imports if found.inclusion}
        return Interface(
            package, declarations, tuple(aliases), tuple(extensions), tuple(sorted(inclusions))
        )

    def _bases_of(self, scope: Scope) -> list[Expr]:
        return [] if scope.definition else self._bases.get(scope, [])

    def _read_signatures(self) -> None:
        expr_reader = self._expr_reader
        for pattern, captures in expr_reader.outline.matching("returns"):
            for node in captures["returns"]:
                if owner := expr_reader.scopes.at(node.start_byte).function:
                    returned = attributed(expr_reader.type(node), pattern.reason)
                    self._declared.setdefault(owner.slot, returned)
        for node in expr_reader.outline.nodes("implements"):
            self._implemented[expr_reader.scopes.at(node.start_byte).slot] = expr_reader.type(node)
        for node in sorted(expr_reader.outline.nodes("result"), key=lambda node: node.start_byte):
            owner = expr_reader.scopes.at(node.start_byte).function
            if owner and owner.slot not in self._declared:
                self._infer(owner.slot, node)
        sides = expr_reader.scopes.sides
        for node in sorted(
            set(expr_reader.outline.nodes("base")), key=lambda node: node.start_byte
        ):
            scope = expr_reader.scopes.at(node.start_byte)
            body = scope.block.captures.get("body")
            is_mixin = bool(body and body[0].start_byte <= node.start_byte)
            # An embedded field is a definition of its own, but its type is the struct's base.
            # A mixin's hook names a base for the classes that include it.
            while scope.outer and (
                scope.block.kind is Kind.FIELD or (sides and scope.block.kind is Kind.METHOD)
            ):
                scope = scope.outer
            base, head = expr_reader.type(node), expr_reader.matches.head(node)
            if base[0] == x.INSTANCE and head and scope.self_type:
                base = self._bindings.doc_types.with_arguments(scope, base)
                if is_mixin:
                    # It may be declared in the body too, and it hides the bases named before it.
                    is_extended = sides and sides.at(node.start_byte) is Side.CLASS
                    self._bases[scope].insert(0, (x.CLASS_OF, base) if is_extended else base)
                else:
                    self._bases[scope].append(base := _outside_context(base, scope.self_type))
                self.inheritances.append((head, scope.self_type, name_of_type(expr_reader, base)))
        for slot, binding in self._bindings.values:
            self._hold(slot, binding)
            self._forms[slot] = binding.form

    def _read_callables(self) -> None:
        """A type whose values can be called stands for its signatures."""
        found: dict[int, list[Node]] = {}
        single: set[int] = set()
        for pattern, captures in self._expr_reader.outline.matching("callable"):
            node = captures["callable"][0]
            scope = self._expr_reader.scopes.at(node.start_byte)
            if "annotation" in pattern.settings and scope.block.kind in CALLABLES:
                self._bases[scope].append(self._expr_reader.type(node))
            owner = scope if scope.is_type else scope.outer
            if owner and owner.is_type and "annotation" not in pattern.settings:
                found.setdefault(owner.slot, []).append(node)
                if "only" in pattern.settings:
                    single.add(owner.slot)
        for slot, nodes in found.items():
            if len(nodes) == 1 or slot not in single:
                signatures = [self._expr_reader.type(node) for node in nodes[:_MOST_SIGNATURES]]
                self._declared[slot] = either(signatures)

    def _infer(self, slot: int, node: Node) -> None:
        values = self._inferred[slot]
        if len(values) < _MOST_VALUES and not is_vague(
            value := _small_branches(self._expr_reader.value(node))
        ):
            values.append(value)

    def _hold(self, slot: int, binding: Binding) -> None:
        held = small(held_by(self._expr_reader, binding))
        if "type" in binding.captures:
            self._declared.setdefault(slot, held)
        elif not is_vague(held) and len(self._inferred[slot]) < _MOST_VALUES:
            self._inferred[slot].append(held)

    def _read_attributes(self) -> None:
        """`self.x = 1` makes a field, unless the type declares one."""
        for scope, binding in self._bindings.attributes:
            receiver = binding.captures.get("receiver")
            own = scope.self_type
            if (
                own
                and own[0] == x.SYMBOL
                and (not receiver or self._expr_reader.value(receiver[0])[0] == x.SELF)
            ):
                field = self._definitions.member(own[1], binding.name, binding.captures["name"][0])
                if field.kind in (Kind.FIELD, Kind.CONSTANT):
                    self._hold(field.slot, binding)
                if reader := self._definitions.reader_of(field):
                    self._hold(reader.slot, binding)

    def _exports(self) -> list[Alias]:
        scope_at = self._expr_reader.scopes.at
        return [
            Alias(
                scope_at(binding.offset).module,
                binding.name,
                small(held_by(self._expr_reader, binding)),
            )
            for binding in self._bindings.exports
        ]

    def _properties(self) -> list[Alias]:
        """Names for what is defined elsewhere, in the scope of the symbol that has them."""
        expr_reader, aliases = self._expr_reader, []
        for binding in self._bindings.properties:
            scope = expr_reader.scopes.at(binding.offset)
            if receiver := binding.captures.get("receiver"):
                owner = "" if scope.is_local else expr_reader.outline.source.text_of(receiver[0])
            else:
                definition = scope.function.definition if scope.function else None
                owner = definition.qualified_name if definition else ""
            if owner and not is_vague(held := small(held_by(expr_reader, binding))):
                aliases.append(Alias(owner, binding.name, held))
        return aliases

    def _read_mixins(self) -> None:
        """A variable or a class may take in the members of something else, with no edge."""
        for node in self._expr_reader.outline.nodes("mixin"):
            scope = self._expr_reader.scopes.at(node.start_byte)
            while scope.outer and (not scope.definition or _is_class_method(scope)):
                scope = scope.outer
            self._bases[scope].append((x.SELF, self._expr_reader.value(node)))

    def _read_doc_types(self) -> None:
        for slot, documented in self._bindings.doc_types.declared.items():
            self._declared[slot] = more_exact(self._declared.get(slot), documented)
        for scope, mixin in self._bindings.doc_types.mixins:
            self._bases[scope].append(mixin)

    def _declaration(self, definition: Definition, scope: Scope | None) -> Declaration:
        slot, outer = definition.slot, scope.outer if scope else None
        inferred, namespaces = self._inferred.get(slot), self._expr_reader.scopes.namespaces
        implemented = self._bases_of(outer) if outer and outer.block.owner else None
        is_opened_by_macro = definition.is_stub and definition.kind is Kind.MODULE
        is_member = scope is not None and "member" in scope.block.marks
        form = self._forms.get(slot)
        return Declaration(
            slot,
            definition.name,
            definition.qualified_name,
            definition.kind,
            definition.exported,
            definition.is_stub,
            is_local=bool(outer and outer.is_local) and not (is_opened_by_macro or is_member),
            is_implicit=definition.is_implicit,
            is_property=bool(scope and "property" in scope.block.marks),
            type=self._declared.get(slot) or (either(inferred) if inferred else None),
            bases=tuple(self._bases.get(scope, ())) if scope else (),
            generics=tuple(self._bindings.generics.get(slot, ())),
            parameters=tuple(map(self._parameter, self._bindings.parameters.get(slot, ()))),
            implements=implemented[0] if implemented else self._implemented.get(slot),
            owner_arity=len(self._bindings.generics.get(outer.slot, ())) if outer else 0,
            namespace=namespaces.below_package(scope.block.head) if scope else "",
            is_readonly=bool(scope and scope.block.name_offset in self._expr_reader.readonly),
            owner_slot=outer.slot if outer and self._expr_reader.semantics.ranks_conversions else 0,
            receiver=self._extended.get(slot),
            side=self._side(definition, scope) if scope else Side.BOTH,
            is_alias=form == "alias",
            is_delegate=form == "delegate",
        )

    def _side(self, definition: Definition, scope: Scope) -> Side:
        if sides := self._expr_reader.scopes.sides:
            return sides.of(definition, scope.block)
        return Side.CLASS if scope.block.name_offset in self._static else Side.BOTH

    def _parameter(self, binding: Binding) -> Parameter:
        captures = binding.captures
        semantics = self._expr_reader.semantics
        is_needed = (semantics.overloads or semantics.infers_from_calls) and "type" in captures
        declared = self._expr_reader.type(captures["type"][0]) if is_needed else None
        label = (
            self._expr_reader.outline.source.text_of(captures["key"][0])
            if "key" in captures
            else ""
        )
        is_optional, is_rest = "optional" in captures, "rest" in captures
        return Parameter(
            binding.name,
            declared,
            is_optional,
            is_rest,
            label,
            "receiver" in captures,
            "pointer" in captures,
        )


def _is_class_method(scope: Scope) -> bool:
    return scope.block.kind is Kind.METHOD and scope.outer is not None and scope.outer.is_type


def _small_branches(result: Expr) -> Expr:
    """One long branch of a conditional does not hide what the others give."""
    branches = result[1][:_MOST_VALUES] if result[0] == x.EITHER else (result,)
    return either([small(branch, 12) for branch in branches])


def _outside_context(base: Expr, own: Expr) -> Expr:
    """A base is named from outside its subtype: looking inside would need the base itself."""

    def lift(expr: Expr) -> Expr:
        if expr[0] in (x.INSTANCE, x.OUTSIDE):
            head = lift(expr[1]) if expr[0] == x.INSTANCE else expr[1]
            return (expr[0], head, tuple(map(lift, expr[2])))
        if expr[0] == x.MEMBER:
            return (x.MEMBER, lift(expr[1]), *expr[2:])
        if expr[0] == x.NAME and expr[3][:1] == (own,):
            return (*expr[:3], expr[3][1:])
        return expr

    return lift(base)
