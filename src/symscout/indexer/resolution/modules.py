"""A file's interface, of which only the parts that look-ups reach are unpacked."""

from collections.abc import Callable
from typing import Final, final

from symscout.core.expressions import Expr
from symscout.core.facts import Alias, Declaration, Extension, Interface
from symscout.core.packed_interface import InterfaceBody, PackedInterface, unpack_interface
from symscout.core.symbols import Kind
from symscout.languages.imports import ImportRule, Target
from symscout.languages.semantics import Semantics

MEMBERS: Final = frozenset({Kind.METHOD, Kind.FIELD, Kind.VARIANT})


def namespace_prefix(semantics: Semantics, namespace: str) -> str:
    return f"{semantics.family}:{namespace}." if namespace else f"{semantics.family}:"


@final
class Entity:
    """One declaration. While its module stays unpacked, there is only one such object."""

    __slots__ = ("declaration", "full_name", "key", "kind", "module", "name")

    def __init__(self, module: "Module", declaration: Declaration) -> None:
        self.key = module.key + declaration.slot
        self.module = module
        self.declaration = declaration
        self.kind = declaration.kind
        self.name = declaration.name
        self.full_name = module.prefix + declaration.name_in_package

    @property
    def container(self) -> str:
        return self.full_name[: -len(self.name) - 1]

    @property
    def arity(self) -> int:
        """What tells types of one full name apart, in a language that allows several."""
        return len(self.declaration.generics) if self.module.semantics.reified_generics else 0

    @property
    def is_reopened(self) -> bool:
        """Whether every declaration of its full name is a part of one module."""
        return self.module.semantics.imports.reopens_modules and self.kind is Kind.MODULE


@final
class Links:
    """A module's ties to what is declared elsewhere."""

    def __init__(self, aliases: list[Alias], extensions: list[Extension]) -> None:
        self.in_order = aliases
        self.extensions = extensions
        # By scope and name, and by scope.
        self.aliases: dict[tuple[str, str], list[Expr]] = {}
        self.wildcards: dict[str, list[Alias]] = {}
        for alias in aliases:
            if alias.name:
                self.aliases.setdefault((alias.scope, alias.name), []).append(alias.target)
            else:
                self.wildcards.setdefault(alias.scope, []).append(alias)


@final
class Unpacked:
    """The modules that have been unpacked, so that their memory can be counted and freed."""

    def __init__(self) -> None:
        self._modules: set[Module] = set()
        self._with_tables: list[Module] = []
        # Of their packed forms: of all, and of those that still hold their unpacked tables.
        self.size = 0
        self.size_of_tables = 0

    def add(self, module: "Module") -> None:
        size = len(module.packed.data)
        if module not in self._modules:
            self._modules.add(module)
            self.size += size
        self._with_tables.append(module)
        self.size_of_tables += size

    def drop_tables(self) -> None:
        """The entities that have been read from them stay valid."""
        for module in self._with_tables:
            module.drop_tables()
        self._with_tables, self.size_of_tables = [], 0

    def free(self) -> None:
        """Their entities must not be used afterwards, since new ones would not equal them."""
        self.drop_tables()
        for module in self._modules:
            module.free()
        self._modules, self.size = set(), 0


@final
class Module:
    """One file."""

    def __init__(
        self,
        key: int,
        path: str,
        semantics: Semantics,
        is_test: bool,
        packed: bytes,
        unpacked: Unpacked,
    ) -> None:
        self.key = key
        self.path = path
        self.folder = path.rpartition("/")[0]
        self.semantics = semantics
        self.is_test = is_test
        self.packed = PackedInterface(packed)
        # What goes before a qualified name to make it unique in the program.
        self.prefix = (
            namespace_prefix(semantics, semantics.imports.package(path, self.packed.package))
            if semantics.global_names
            else f"{path}:"
        )
        # Where each of its imports leads, by the import's text.
        self.located: dict[str, Target | None] = {}
        self._unpacked = unpacked
        self._body: InterfaceBody | None = None
        self._links: Links | None = None
        # By row, and the rows by slot.
        self._entities: dict[int, Entity] = {}
        self._rows: dict[int, int] = {}

    @property
    def package_prefix(self) -> str:
        """Its package with a dot after it; empty for the global one."""
        return self.prefix.partition(":")[2]

    def drop_tables(self) -> None:
        self._body, self._rows = None, {}

    def free(self) -> None:
        self._links, self._entities, self.located = None, {}, {}

    def _unpack(self) -> InterfaceBody:
        if self._body is None:
            self._body = InterfaceBody(self.packed)
            self._unpacked.add(self)
        return self._body

    @property
    def links(self) -> Links:
        if self._links is None:
            aliases, extensions = self._unpack().aliases_and_extensions()
            self._links = Links(aliases, extensions)
        return self._links

    def entity_at(self, row: int) -> Entity:
        entity = self._entities.get(row)
        if entity is None:
            entity = self._entities[row] = Entity(self, self._unpack().declaration(row))
        return entity

    def entity(self, slot: int) -> Entity | None:
        if not self._rows:
            self._rows = {each: row for row, each in enumerate(self._unpack().slots)}
        row = self._rows.get(slot)
        return None if row is None else self.entity_at(row)

    def entities(self) -> list[Entity]:
        return [self.entity_at(row) for row in range(len(self._unpack().slots))]

    def interface(self) -> Interface:
        """The whole of it, which is not kept."""
        return unpack_interface(self.packed.data)


# Gives the rule by which a file's imports are located.
RuleOf = Callable[[Module], ImportRule]
