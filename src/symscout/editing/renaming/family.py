"""The definitions that must keep one name: overloads, stubs, constructors and overrides."""

import posixpath
import re
from collections.abc import Iterable
from functools import cached_property
from itertools import chain

from symscout.core.facts import Declaration, Interface, Side
from symscout.core.paths import folders_above
from symscout.core.symbols import CALLABLES, LABELS, TYPES, Kind, Symbol, qualified
from symscout.editing.renaming.naming import NAMING
from symscout.indexer.resolution.modules import MEMBERS
from symscout.languages.registry import SEMANTICS
from symscout.view.context import Context

# A stub file declares what the file of the same stem defines.
_EXTENSION = re.compile(r"\.pyi?$|(?:\.d)?\.[cm]?[jt]sx?$")
# One import names the file of each platform.
_PLATFORM = re.compile(r"\.(?:android|ios|native|web)(?=\.[jt]sx?$)")
_EXTENDS = re.compile(r"[(,]\s*(?:ref |in )?this\s+\w|\bimplicit\b.*\bclass\b|^extension\b")
_MODIFIER = r"\b(?:private|protected|public|readonly) "
_PACKAGE_NAME = re.compile(r'"name"\s*:\s*"([^"]+)"')
_ABSTRACT = frozenset({Kind.INTERFACE, Kind.TYPE})

# Where a name lives (a file or a namespace), and the qualified name of its owner there.
Home = tuple[str, str]


class Family:
    def __init__(self, context: Context, symbol: Symbol) -> None:
        self._context, self._graph = context, context.graph
        self._interfaces: dict[str, Interface] = {}
        self.symbol = symbol
        self.semantics, self.naming = SEMANTICS[symbol.language], NAMING[symbol.language]
        self.word = self.naming.bare(symbol.name)
        self.namesakes = {other.key: other for other in self.called(self.word)}
        self.members: dict[int, Symbol] = {}
        # The types that have a member, and all that inherit from them or share a subtype with them.
        self.types: dict[int, Symbol] = {}
        self.add(symbol)

    def called(self, word: str) -> list[Symbol]:
        """The symbols that a word could name in this language."""
        marks = f"{self.naming.sigils}~"
        names = {word, *(mark + word for mark in marks), *(word + mark for mark in marks)}
        return [
            symbol
            for symbol in self._context.index.symbols_named(names)
            if self.is_usable_from(symbol.language) and symbol.kind not in (*LABELS, Kind.TEST)
        ]

    def is_usable_from(self, language: str) -> bool:
        return language in SEMANTICS and SEMANTICS[language].family == self.semantics.family

    @cached_property
    def is_member(self) -> bool:
        return is_member(self.symbol)

    @cached_property
    def is_local(self) -> bool:
        """Whether it is defined inside a function, where only a bare name can reach it."""
        declaration = self.declaration(self.symbol)
        return bool(declaration and declaration.is_local) and not self.is_member

    @cached_property
    def is_extension(self) -> bool:
        """Whether it is written to be called on a type that does not declare it."""
        symbol = self.symbol
        if _EXTENDS.search(symbol.signature):
            return True
        if not (self.is_member and self.semantics.extends_outside_types):
            return False
        owner = self.owner(symbol)
        return owner is None or bool(_EXTENDS.search(owner.signature))

    @cached_property
    def is_associated(self) -> bool:
        """Whether it is a trait's type or constant, which any generic parameter may lead to."""
        nested = (s for s in self.members.values() if _is_nested(s) and not is_member(s))
        return any(owner and owner.kind is Kind.TRAIT for owner in map(self.owner, nested))

    @cached_property
    def has_getter(self) -> bool:
        """Whether it is a field that its type offers through a method written by hand."""
        stem, home = self.word[:1].upper() + self.word[1:], self.home(self.symbol)
        getters = (*self.called(f"get{stem}"), *self.called(f"is{stem}"))
        return self.symbol.kind is Kind.FIELD and home in map(self.home, getters)

    @cached_property
    def promoting_constructors(self) -> list[Symbol]:
        """The constructors whose parameter declares the field: `constructor(private name)`."""
        if self.symbol.kind is not Kind.FIELD:
            return []
        promoted = re.compile(rf"{_MODIFIER}[^,()]*\b{re.escape(self.word)}\b[^(]*[,)]")
        return [
            symbol
            for symbol in self._context.index.symbols_in(self.symbol.path)
            if symbol.kind is Kind.CONSTRUCTOR and promoted.search(symbol.signature)
            if self.home(symbol) == self.home(self.symbol)
        ]

    @cached_property
    def holders(self) -> frozenset[str]:
        """The names that may qualify it: its types, files, folders and packages."""
        symbols = (*self.members.values(), *self.types.values())
        steps = (re.split(r"[/.]", f"{s.path}.{self.home(s)[1]}") for s in symbols)
        folders = {folder for symbol in symbols for folder in folders_above(symbol.path)}
        manifests = (posixpath.join(folder, "package.json") for folder in {"", *folders})
        files = self._context.index.files
        texts = (self._context.text(p) for p in manifests if p in files and not files[p].skipped)
        names = (found[1] for found in map(_PACKAGE_NAME.search, texts) if found)
        return frozenset(chain(*steps, names, (s.name for s in self.types.values()))) - {""}

    def add(self, symbol: Symbol) -> None:
        pending = [symbol]
        while pending:
            if (found := pending.pop()).key not in self.members:
                self.members[found.key] = found
                pending += self._related(found)

    def _related(self, symbol: Symbol) -> Iterable[Symbol]:
        graph, homes = self._graph, {self.home(symbol)}
        steps = (*graph.overridden.get(symbol.key, ()), *graph.overrides.get(symbol.key, ()))
        if is_member(symbol) and (owner := self.owner(symbol)):
            related = self._context.index.symbols_by_key(self.relatives(owner))
            self.types |= related
            homes.update(map(self.inside, related.values()))
        for other in self.namesakes.values():
            is_paired = self._implements(symbol, other) or self._implements(other, symbol)
            if is_paired or other.key in steps or self._is_alike(symbol, other, homes):
                yield other

    def _implements(self, item: Symbol, wanted: Symbol) -> bool:
        """Whether a type or constant is the one that a trait asks for. Methods have edges."""
        if is_member(item) or item.kind is not wanted.kind or not _is_nested(wanted):
            return False
        trait, owner = self.owner(wanted), self.owner(item)
        if trait is None or trait.kind not in (Kind.TRAIT, Kind.INTERFACE):
            return False
        if self.semantics.lexical_imports:
            declaration = self.declaration(item)
            return bool(declaration and _spells(declaration.implements, trait.name))
        is_subtype = owner and trait.key in self._graph.closure(self._graph.supertypes, [owner.key])
        return bool(is_subtype) and item.language in ("scala", "swift")

    def may_override(self, namesake: Symbol) -> bool:
        """Whether a constant or type of the same name is in a base type or a subtype."""
        if namesake.kind is not self.symbol.kind or not _is_nested(namesake):
            return False
        theirs = self.owner(namesake)
        return bool(theirs and theirs.key in self._owners_relatives)

    @cached_property
    def _owners_relatives(self) -> set[int]:
        owner = self.owner(self.symbol) if _is_nested(self.symbol) else None
        return self.relatives(owner) - {owner.key} if owner else set()

    def relatives(self, owner: Symbol) -> set[int]:
        graph = self._graph
        below = {owner.key} | graph.closure(graph.subtypes, [owner.key])
        return below | graph.closure(graph.supertypes, below)

    def _are_on_opposite_sides(self, one: Symbol, other: Symbol) -> bool:
        declared = filter(None, map(self.declaration, (one, other)))
        return {each.side for each in declared} == {Side.CLASS, Side.INSTANCE}

    def _is_alike(self, symbol: Symbol, other: Symbol, homes: set[Home]) -> bool:
        if other.kind is Kind.CONSTRUCTOR or other.name.startswith("~"):
            return symbol.kind in TYPES and self.home(other) == self.inside(symbol)
        if self.home(other) not in homes or is_member(other) != is_member(symbol):
            return False
        if self.semantics.class_side and self._are_on_opposite_sides(symbol, other):
            return False
        if self.semantics.lexical_imports and is_member(symbol):
            # A type has a method of its own and one for each trait, and they are all apart.
            return symbol.kind is other.kind and self.trait_of(symbol) == self.trait_of(other)
        if other.name != symbol.name:
            # Ruby's `name=` goes with `name`, and so does `@name` if an attribute offers it.
            kinds = {symbol.kind, other.kind}
            return "=" in other.name + symbol.name or kinds == {Kind.FIELD}
        is_apart = self.semantics.separate_calls and not self.semantics.bare_calls
        if is_apart and (owner := self.owner(symbol if symbol.kind is Kind.FIELD else other)):
            # A component of a Java record is also the method that reads it.
            is_apart = "record" not in owner.signature.split()
        return not is_apart or (symbol.kind in CALLABLES) == (other.kind in CALLABLES)

    def trait_of(self, method: Symbol) -> object:
        """What the block around a method implements. A trait's own methods have the trait."""
        declaration = self.declaration(method)
        if declaration and declaration.implements:
            return declaration.implements[1]
        return None if method.key not in self._graph.overrides else method.key

    def _interface(self, path: str) -> Interface:
        if path not in self._interfaces:
            self._interfaces[path] = self._context.index.interface_of(path)
        return self._interfaces[path]

    def declaration(self, symbol: Symbol) -> Declaration | None:
        slot = symbol.key - self._context.index.file_key(symbol.path)
        return next((d for d in self._interface(symbol.path).declarations if d.slot == slot), None)

    def namespace(self, path: str) -> str:
        semantics = self.semantics
        if semantics.global_names and not semantics.loads_files:
            return semantics.imports.package(path, self._interface(path).package)
        return _EXTENSION.sub("", path)

    def home(self, symbol: Symbol) -> Home:
        is_kept = symbol.path.endswith(self.semantics.unit_suffixes) and not (
            symbol.exported
            or symbol.kind in (Kind.METHOD, Kind.CONSTRUCTOR)
            or self._is_added(symbol)
        )
        owner = symbol.qualified_name.removesuffix(symbol.name).removesuffix(".")
        declaration = self.declaration(symbol) if self.semantics.nested_namespaces else None
        inner = declaration.namespace if declaration else ""
        path = _PLATFORM.sub("", symbol.path) if symbol.exported else symbol.path
        return symbol.path if is_kept else qualified(self.namespace(path), inner), owner

    def _is_added(self, symbol: Symbol) -> bool:
        """Whether it is written outside the type or namespace that it belongs to."""
        return "." in symbol.qualified_name and symbol.parent is None

    def inside(self, owner: Symbol) -> Home:
        return self.home(owner)[0], owner.qualified_name

    def owner(self, member: Symbol) -> Symbol | None:
        """Its type, which may be declared in another file."""
        index, home = self._context.index, self.home(member)
        parent = index.symbol_by_key(member.parent or 0)
        if parent and parent.qualified_name == home[1]:
            return parent
        named = index.symbols_named([home[1].rpartition(".")[2]])
        types = [s for s in named if s.kind in TYPES and self.is_usable_from(s.language)]
        return next((found for found in types if self.inside(found) == home), None)

    def may_stand_for(self, namesake: Symbol) -> bool:
        """Whether an interface that needs no declaring may tie another member to these."""
        if not (self.naming.is_duck_typed or self.semantics.structural_interfaces):
            return False
        theirs = self.owner(namesake)
        owners = filter(None, map(self.owner, self.members.values()))
        pairs = [(own, theirs) for own in owners if theirs]
        return any(self._may_satisfy(*pair) or self._may_satisfy(*pair[::-1]) for pair in pairs)

    def _may_satisfy(self, owner: Symbol, wanted: Symbol) -> bool:
        outside = self._graph.outside_bases
        if not self.semantics.structural_interfaces:
            return wanted.kind in _ABSTRACT or "Protocol" in outside.get(wanted.key, ())
        # The graph matches concrete types to interfaces, as far as it knows their methods.
        is_known = owner.kind is not Kind.INTERFACE and outside.keys().isdisjoint(
            self.relatives(owner)
        )
        return wanted.kind is Kind.INTERFACE and not is_known


def _is_nested(symbol: Symbol) -> bool:
    return "." in symbol.qualified_name


def _spells(expr: object, name: str) -> bool:
    return any(_spells(part, name) for part in expr) if isinstance(expr, tuple) else expr == name


def is_member(symbol: Symbol) -> bool:
    return symbol.kind in MEMBERS
