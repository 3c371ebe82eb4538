"""Every file's interface, indexed by the names under which its declarations can be found."""

from collections import defaultdict
from collections.abc import Callable
from dataclasses import dataclass, field
from typing import Any, NamedTuple

from symscout.core.expressions import LIST, Expr
from symscout.core.facts import Alias, Declaration, Extension, Interface
from symscout.core.symbols import Kind
from symscout.languages.imports import ImportRule, Target
from symscout.languages.semantics import Semantics

MEMBERS = frozenset({Kind.METHOD, Kind.FIELD, Kind.VARIANT})


@dataclass(slots=True, eq=False)
class Module:
    """One file."""

    key: int
    path: str
    semantics: Semantics
    is_test: bool
    # What goes before a qualified name to make it unique in the program.
    prefix: str
    interface: Interface
    entities: "dict[int, Entity]" = field(default_factory=dict)
    aliases: dict[tuple[str, str], list[Expr]] = field(default_factory=dict)
    wildcards: dict[str, list[Alias]] = field(default_factory=dict)
    # Where each of its imports leads, by the import's text.
    located: dict[str, Target | None] = field(default_factory=dict)
    folder: str = field(init=False)

    def __post_init__(self) -> None:
        self.folder = self.path.rpartition("/")[0]


# Gives the rule by which a file's imports are located.
RuleOf = Callable[[Module], ImportRule]


@dataclass(slots=True, eq=False)
class Entity:
    """One declaration."""

    key: int
    module: Module
    declaration: Declaration
    kind: Kind
    full_name: str

    @property
    def name(self) -> str:
        return self.declaration.name

    @property
    def container(self) -> str:
        return self.full_name[: -len(self.name) - 1]

    @property
    def is_reopened(self) -> bool:
        """Whether every declaration of its full name is a part of one module."""
        return self.kind is Kind.MODULE and self.module.semantics.imports.reopens_modules


class Addition(NamedTuple):
    module: Module
    extension: Extension


def namespace_prefix(semantics: Semantics, namespace: str) -> str:
    return f"{semantics.family}:{namespace}." if namespace else f"{semantics.family}:"


def _leaked_name(declaration: Declaration) -> str | None:
    *outer, name = declaration.qualified_name.split(".")
    if outer and declaration.kind is Kind.VARIANT:
        return ".".join((*outer[:-1], name))
    return name if outer and declaration.kind is Kind.MACRO else None


class Program:
    """Files are added in order of path, and every list keeps that order."""

    def __init__(self) -> None:
        self.modules: dict[str, Module] = {}
        # A type's members are those whose full names extend its own, wherever they are written.
        self.by_full_name: defaultdict[str, list[Entity]] = defaultdict(list)
        # By family and bare name, for references that cannot be resolved any better.
        self.by_name: defaultdict[tuple[str, str], list[Entity]] = defaultdict(list)
        self.extensions_of: defaultdict[tuple[str, str], list[Addition]] = defaultdict(list)
        self.constructors: defaultdict[str, list[Entity]] = defaultdict(list)
        self.receiver_methods: defaultdict[tuple[str, str], list[Entity]] = defaultdict(list)
        self.extensions_at: defaultdict[str, list[Addition]] = defaultdict(list)

    def add(
        self, key: int, path: str, semantics: Semantics, is_test: bool, interface: Interface
    ) -> None:
        prefix = f"{path}:"
        if semantics.global_names:
            prefix = namespace_prefix(semantics, semantics.imports.package(path, interface.package))
        module = self.modules[path] = Module(key, path, semantics, is_test, prefix, interface)
        for declaration in interface.declarations:
            full_name = prefix + declaration.qualified_name
            entity = Entity(
                key + declaration.slot, module, declaration, declaration.kind, full_name
            )
            module.entities[declaration.slot] = entity
            self.by_full_name[full_name].append(entity)
            self.by_name[semantics.family, declaration.name].append(entity)
            if semantics.leaks_names and (leaked := _leaked_name(declaration)):
                self.by_full_name[prefix + leaked].append(entity)
            is_default = semantics.default_constructor in ("", declaration.name)
            if declaration.kind is Kind.CONSTRUCTOR and is_default:
                self.constructors[entity.container].append(entity)
            if declaration.parameters and declaration.parameters[0].is_receiver:
                self.receiver_methods[semantics.family, declaration.name].append(entity)
        for alias in interface.aliases:
            if alias.name:
                module.aliases.setdefault((alias.scope, alias.name), []).append(alias.target)
            else:
                module.wildcards.setdefault(alias.scope, []).append(alias)
        for extension in interface.extensions:
            self.extensions_at[prefix + extension.prefix].append(Addition(module, extension))
            name = LIST if extension.prefix.endswith("]") else extension.prefix.rpartition(".")[2]
            self.extensions_of[semantics.family, name].append(Addition(module, extension))

    def replace(self, old: "Program", new: "Program") -> None:
        """Take out the files of one program, and put in those of another."""
        for path in old.modules:
            del self.modules[path]
        # The other files' imports may have led to these.
        for module in self.modules.values():
            module.located.clear()
        self.modules |= new.modules
        for own, going, coming in zip(self._lists(), old._lists(), new._lists(), strict=True):
            for key in going.keys() | coming.keys():
                items = [item for item in own.pop(key, ()) if item.module.path not in old.modules]
                if items := items + coming.get(key, []):
                    own[key] = sorted(items, key=lambda item: item.module.path)

    def _lists(self) -> list[dict[Any, list[Any]]]:
        return [
            self.by_full_name,
            self.by_name,
            self.extensions_of,
            self.extensions_at,
            self.constructors,
            self.receiver_methods,
        ]

    def interface(self, path: str) -> Interface:
        module = self.modules.get(path)
        return module.interface if module else Interface()

    def named(self, full_name: str) -> list[Entity]:
        return self.by_full_name.get(full_name, [])
