"""Gather the places where a file refers to symbols, grouped so that each is resolved once."""

from collections import defaultdict
from collections.abc import Iterable

from tree_sitter import Node

from symscout.core import expressions as x
from symscout.core.edges import EdgeKind
from symscout.core.expressions import Expr
from symscout.core.facts import Alias, Interface, PackedLinks, Use, pack
from symscout.core.symbols import Kind
from symscout.languages.bindings import Bindings
from symscout.languages.definitions import Definitions
from symscout.languages.grammar import Captures
from symscout.languages.interface import InterfaceReader
from symscout.languages.outline import Outline, name_offset
from symscout.languages.scopes import Scopes
from symscout.languages.semantics import Semantics
from symscout.languages.source import Nest
from symscout.languages.terms import Match, Terms

_CALL, _TYPE = EdgeKind.CALL.value, EdgeKind.TYPE.value
_WANTS = {_CALL: x.WANT_CALLABLE, _TYPE: x.WANT_TYPE}


def read_links(outline: Outline, definitions: Definitions, semantics: Semantics) -> PackedLinks:
    scopes = Scopes(outline, definitions.of_block, semantics)
    bindings = Bindings(outline, scopes, semantics)
    terms = Terms(outline, scopes, semantics, _matches_by_span(outline))
    reader = InterfaceReader(terms, bindings, definitions)
    packages = sorted(outline.nodes("package"), key=lambda node: node.start_byte)
    interface = reader.read(".".join(outline.dotted(node) for node in packages))
    if semantics.injected_from and bindings.injected:
        fixtures = Alias("", "", (x.MODULE, semantics.injected_from))
        interface = interface._replace(aliases=(*interface.aliases, fixtures))

    uses = _Uses(terms, bindings)
    uses.add_declared(reader.inheritances)
    uses.add_references()
    return PackedLinks(pack(interface), pack(uses.all()), "\n".join(uses.mentions(interface)))


def _matches_by_span(outline: Outline) -> dict[tuple[int, int], Match]:
    matches: dict[tuple[int, int], Match] = {}
    for pattern, captures in outline.matching("reference.", "expression."):
        span = captures[pattern.subject][0].byte_range
        inner = captures.get("value") or captures.get("type")
        # A wrapper with no text of its own would hide what it wraps.
        if span not in matches and not (inner and inner[0].byte_range == span):
            matches[span] = pattern, captures
    return matches


class _Uses:
    def __init__(self, terms: Terms, bindings: Bindings) -> None:
        self._terms = terms
        self._bindings = bindings
        self._source = terms.outline.source
        self._sites: defaultdict[tuple[int, str, Expr, str], list[int]] = defaultdict(list)
        # Names that are accounted for. The first pattern to claim one wins.
        self._claimed = set(bindings.introduced)

    def all(self) -> list[Use]:
        return [(*use, sorted(sites)) for use, sites in self._sites.items()]

    def mentions(self, interface: Interface) -> Iterable[str]:
        """An expression's parts are uses in their own right, so its last name is enough."""
        names = {name for *_, name in self._sites}
        names.update(self._bindings.keys)
        for found in self._bindings.imports:
            names.update(x.names_in(found.target))
        for extension in interface.extensions:
            names.update(x.names_in(extension.target))
        return sorted(names)

    def _add(self, offset: int, kind: str, expr: Expr, name: str, slot: int | None = None) -> None:
        self._claimed.add(offset)
        line = self._source.line_at(offset)
        slot = self._terms.scopes.at(offset).slot if slot is None else slot
        self._sites[slot, kind, expr, name].append(
            line << 32 | offset - self._source.line_starts[line - 1]
        )

    def add_declared(self, inheritances: list[tuple[Node, Expr, Expr]]) -> None:
        """The references that declarations make: imports, bases, overrides and constructions."""
        text_of = self._source.text_of
        for found in self._bindings.imports:
            for node, target in found.sites:
                if node.start_byte not in self._claimed:
                    name = target[1] if target[0] == x.MODULE else text_of(node)
                    self._add(node.start_byte, EdgeKind.IMPORT.value, target, name)
        for node, own, base in inheritances:
            self._add(
                node.start_byte, EdgeKind.INHERIT.value, (x.INHERITS, own, base), text_of(node)
            )
        for block, scope in self._terms.scopes.of.items():
            if scope.definition and scope.definition.kind is Kind.METHOD:
                question = (x.OVERRIDES, scope.slot)
                self._add(name_offset(block), EdgeKind.OVERRIDE.value, question, block.name)
        for binding in self._bindings.injected:
            fixture = (x.NAME, binding.name, x.WANT_CALLABLE, ())
            self._add(
                binding.captures["name"][0].start_byte, EdgeKind.VALUE.value, fixture, binding.name
            )
        for captures in self._terms.outline.each("expression.new"):
            self._add_construction(captures)

    def _add_construction(self, captures: Captures) -> None:
        node = captures["type"][0]
        made, head = self._terms.type(node), self._terms.head(node)
        if head and made[0] == x.INSTANCE and head.start_byte not in self._claimed:
            call = (x.CALL, made[1], self._terms.arguments(captures))
            self._add(head.start_byte, _CALL, call, self._source.text_of(head))

    def add_references(self) -> None:
        terms, claimed = self._terms, self._claimed
        in_import = Nest(
            ((*span, True) for span in sorted({i.span for i in self._bindings.imports})), False
        ).at
        for pattern, captures in terms.outline.matching("reference."):
            node = captures["name"][0]
            offset, end = node.byte_range
            if offset in claimed or in_import(offset):
                continue
            claimed.add(offset)
            name = self._source.text(offset, end)
            kind = _TYPE if offset in terms.type_names else pattern.subject[len("reference.") :]
            if "receiver" in captures:
                expr = terms.named(captures, f"reference.{kind}")
            else:
                expr, is_use = terms.name(name, offset, _WANTS.get(kind, x.WANT_ANY))
                if not is_use:
                    continue
            if kind == _CALL:
                expr = (x.CALL, expr, terms.arguments(captures))
            self._add(offset, kind, expr, name)
