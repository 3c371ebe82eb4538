"""Gather the places where a file refers to symbols, grouped so that each is resolved once."""

from array import array
from bisect import bisect_right
from collections import defaultdict
from collections.abc import Iterable

from tree_sitter import Node

from symscout.core import expressions as x
from symscout.core.edges import EdgeKind
from symscout.core.expressions import Expr
from symscout.core.facts import Alias, Interface, PackedLinks, Use, pack
from symscout.core.symbols import Kind
from symscout.languages.extraction.expression_reader import ExpressionReader, small
from symscout.languages.extraction.interface import InterfaceReader
from symscout.languages.parsing.bindings import Bindings
from symscout.languages.parsing.definitions import Definitions
from symscout.languages.parsing.grammar import Captures
from symscout.languages.parsing.outline import Outline, name_offset
from symscout.languages.parsing.scopes import Scope, Scopes
from symscout.languages.semantics import Semantics

_CALL, _TYPE, _IMPORT = EdgeKind.CALL.value, EdgeKind.TYPE.value, EdgeKind.IMPORT.value
_WANTS = {_CALL: x.WANT_CALLABLE, _TYPE: x.WANT_TYPE}


def read_links(outline: Outline, definitions: Definitions, semantics: Semantics) -> PackedLinks:
    scopes = Scopes(outline, definitions.of_block, semantics)
    bindings = Bindings(outline, scopes, semantics)
    expr_reader = ExpressionReader(outline, scopes, semantics)
    reader = InterfaceReader(expr_reader, bindings, definitions)
    packages = sorted(outline.nodes("package"), key=lambda node: node.start_byte)
    interface = reader.read(".".join(outline.dotted(node) for node in packages))
    if semantics.injected_from and bindings.injected:
        fixtures = Alias("", "", (x.MODULE, semantics.injected_from))
        interface = interface._replace(aliases=(*interface.aliases, fixtures))

    uses = _Uses(expr_reader, bindings)
    uses.add_declared(reader.inheritances)
    uses.add_references()
    uses.add_implied()
    return PackedLinks(pack(interface), pack(uses.all()), "\n".join(uses.mentions(interface)))


class _Uses:
    def __init__(self, expr_reader: ExpressionReader, bindings: Bindings) -> None:
        self._expr_reader = expr_reader
        self._bindings = bindings
        self._source = expr_reader.outline.source
        # By kind, expression and name, and then by slot.
        self._offsets: defaultdict[tuple[str, Expr, str], dict[int, list[int]]] = defaultdict(dict)
        # Names that are accounted for. The first pattern to claim one wins.
        self._claimed = set(bindings.introduced)
        # The other names in an import are steps on the way, not uses.
        self._in_import = bindings.in_import

    def all(self) -> list[Use]:
        starts = self._source.line_starts
        # Adding an offset to its line's base gives `line << 32 | column`.
        bases = [0, *((line << 32) - start for line, start in enumerate(starts, 1))]
        uses = []
        for use, by_slot in self._offsets.items():
            sites = {}
            for slot, offsets in by_slot.items():
                places = [bases[bisect_right(starts, offset)] + offset for offset in offsets]
                sites[slot] = bytearray(array("Q", places))
            uses.append((*use, sites))
        return uses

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

    def _add(self, offset: int, kind: str, expr: Expr, name: str) -> None:
        self._claimed.add(offset)
        slot = self._expr_reader.scopes.at(offset).slot
        self._offsets[kind, expr, name].setdefault(slot, []).append(offset)

    def add_declared(self, inheritances: list[tuple[Node, Expr, Expr]]) -> None:
        """The references that declarations make: imports, bases, overrides and constructions."""
        text_of = self._source.text_of
        for found in self._bindings.imports:
            for node, target in found.sites:
                if node.start_byte not in self._claimed:
                    name = target[1] if target[0] == x.MODULE else text_of(node)
                    self._add(node.start_byte, _IMPORT, target, name)
        for node, own, base in inheritances:
            question: Expr = (x.INHERITS, own, base)
            self._add(node.start_byte, EdgeKind.INHERIT.value, question, text_of(node))
        for block, scope in self._expr_reader.scopes.of.items():
            is_static = block.container and self._expr_reader.semantics.static_extensions
            if scope.definition and scope.definition.kind is Kind.METHOD and not is_static:
                question = (x.OVERRIDES, scope.slot)
                self._add(name_offset(block), EdgeKind.OVERRIDE.value, question, block.name)
        for binding in self._bindings.injected:
            fixture = (x.NAME, binding.name, x.WANT_CALLABLE, ())
            offset = binding.captures["name"][0].start_byte
            self._add(offset, EdgeKind.VALUE.value, fixture, binding.name)
        for captures in self._expr_reader.outline.each("expression.new"):
            self._add_construction(captures)

    def _add_construction(self, captures: Captures) -> None:
        node = captures["type"][0]
        made, head = self._expr_reader.type(node), self._expr_reader.head(node)
        if head and made[0] == x.INSTANCE and head.start_byte not in self._claimed:
            call = (x.CALL, made[1], self._expr_reader.arguments(captures))
            self._add(head.start_byte, _CALL, call, self._source.text_of(head))

    def add_references(self) -> None:
        expr_reader = self._expr_reader
        for pattern, group in expr_reader.outline.groups("reference."):
            kind = pattern.subject.removeprefix("reference.")
            suffix = pattern.settings.get("suffix") or ""
            plain = dict(expr_reader.words.get(pattern, ()))
            for captures in () if plain else group:
                offset, end = captures["name"][0].byte_range
                if (
                    suffix
                    or "receiver" in captures
                    or (kind == _CALL and expr_reader.semantics.overloads)
                ):
                    self._add_one(offset, self._source.name(offset, end) + suffix, kind, captures)
                else:
                    plain[offset] = end
            fresh = [offset for offset in plain if offset not in self._claimed]
            self._claimed.update(fresh)
            offsets = self._in_import.split(fresh).get(False, [])
            if types := expr_reader.type_names.intersection(offsets):
                self._add_plain(types, plain, _TYPE)
                offsets = [offset for offset in offsets if offset not in types]
            self._add_plain(offsets, plain, kind)

    def add_implied(self) -> None:
        """The uses that never spell a name: hooks, constructors and default exports."""
        expr_reader = self._expr_reader
        for pattern, captures in expr_reader.outline.matching("implied"):
            offset, settings = captures["implied"][0].start_byte, pattern.settings
            scope = expr_reader.scopes.at(offset)
            if "receiver" in captures:
                receiver = small(expr_reader.value(captures["receiver"][0]))
            elif scope.self_type:
                receiver = (x.SUPER if "super" in settings else x.SELF, scope.self_type)
            elif scope.context:
                receiver = scope.context[0]
            else:
                continue
            names = settings.get("names") or ""
            if "same-name" in settings:
                if scope.function is None:
                    continue
                names = scope.function.block.name
            arguments = () if "no-arguments" in settings else expr_reader.arguments(captures)
            for name in names.split() or [""]:
                kind = _IMPORT if name == x.DEFAULT_EXPORT else _CALL
                self._add(offset, kind, (x.IMPLIED, receiver, name, arguments), name)

    def _add_one(self, offset: int, name: str, kind: str, captures: Captures) -> None:
        if offset in self._claimed or self._in_import.at(offset):
            return
        expr_reader = self._expr_reader
        kind = _TYPE if offset in expr_reader.type_names else kind
        want = _WANTS.get(kind, x.WANT_ANY)
        expr: Expr | None
        if receiver := captures.get("receiver"):
            expr = expr_reader.member(receiver[0], name, want)
        else:
            expr = expr_reader.symbol(expr_reader.scopes.at(offset), name, offset, want)
        self._claimed.add(offset)
        if expr:
            call = (x.CALL, expr, expr_reader.arguments(captures))
            self._add(offset, kind, call if kind == _CALL else expr, name)

    def _add_plain(self, offsets: Iterable[int], ends: dict[int, int], kind: str) -> None:
        """Bare names are most of a file, so each is looked up once for each scope that has it."""
        data = self._source.data
        for scope, inside in self._expr_reader.scopes.nest.split(offsets).items():
            groups = defaultdict(list)
            for offset in inside:
                groups[data[offset : ends[offset]]].append(offset)
            for spelt, places in groups.items():
                self._add_name(scope, spelt.decode(errors="replace").strip("`"), places, kind)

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
            use = kind, (x.CALL, expr, None) if kind == _CALL else expr, name
            self._offsets[use].setdefault(scope.slot, []).extend(places)
