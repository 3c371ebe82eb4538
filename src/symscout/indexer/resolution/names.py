"""Look a name up in modules and namespaces: own definitions, imports, then wildcards."""

from collections.abc import Mapping
from typing import TYPE_CHECKING

from symscout.core import expressions as x
from symscout.core.edges import Reason
from symscout.core.symbols import Kind
from symscout.indexer.resolution.program import Entity, Module, namespace_prefix
from symscout.indexer.resolution.values import (
    UNKNOWN,
    Shape,
    Value,
    choose,
    guessed,
    is_choice,
    outside,
    symbols,
)
from symscout.indexer.resolution.wildcards import Wildcards
from symscout.languages.imports import ImportRule, Layout, Target

if TYPE_CHECKING:
    from symscout.indexer.resolution.resolver import Resolver

_SEPARATORS = str.maketrans({"\\": ".", ":": "."})
_FEW = 4


class Names:
    def __init__(self, resolver: "Resolver", layout: Layout) -> None:
        self._resolver = resolver
        self._program = resolver.program
        self._layout = layout
        self._wildcards = Wildcards(resolver)
        self._submodules: dict[tuple[str, str], Target | None] = {}
        self._chosen: dict[tuple[Module, str, int], list[Entity]] = {}
        self._aliases: dict[Module, Mapping[tuple[str, str], list[x.Expr]]] = {}
        self._rules: dict[type[ImportRule], ImportRule] = {}

    def rule(self, module: Module) -> ImportRule:
        kind = module.semantics.imports
        if kind not in self._rules:
            self._rules[kind] = kind(self._layout)
        return self._rules[kind]

    def lookup(self, module: Module, name: str, want: int, context: tuple[x.Expr, ...]) -> Value:
        """A name that no function binds. One that nothing defines may still start a namespace."""
        resolver, semantics = self._resolver, module.semantics
        if semantics.flat_modules and want == x.WANT_TYPE:
            return self._flat_module(module, name, context)
        if semantics.loads_files and (loaded := self._in_scripts(module, name, want)):
            return loaded
        scope = ""
        for expr in context:
            around = resolver.denote(module, expr)
            if found := resolver.members.in_context(module, around, name, want):
                return found
            if not scope and around.entities and around.entities[0].kind is Kind.MODULE:
                scope = around.entities[0].declaration.qualified_name
        found = self.in_module(module, module, "", name, want)
        if found is None and semantics.global_names and not semantics.flat_modules:
            found = self._in_outer_namespaces(module, scope, name, want)
        if found is None and semantics.lexical_imports:
            found = self._at(module, self._locate(module, name))
        if found is None and want == x.WANT_CALLABLE:
            found = self._macro(module, name)
        if found is None and name in semantics.builtins:
            return outside(name)
        is_open = found is None or found.shape is Shape.NAMESPACE
        if is_open and semantics.lambda_receivers and want == x.WANT_CALLABLE:
            guess = resolver.guesses.member(module, UNKNOWN, name, want)
            is_imported = found and any(
                found.name.startswith(e.module.prefix.partition(":")[2]) for e in guess.entities
            )
            if guess.entities and (found is None or is_imported):
                return guess
        return found or Value(Shape.NAMESPACE, Reason.SAME_PACKAGE, name=name, module=module)

    def _macro(self, asker: Module, name: str) -> Value | None:
        """A macro is in scope wherever its text was read first, which imports do not show."""
        namesakes = self._program.by_name.get((asker.semantics.family, name), ())
        macros = choose([e for e in namesakes if e.kind is Kind.MACRO], x.WANT_CALLABLE, asker)
        return symbols(macros, Reason.SAME_PACKAGE) if macros else None

    def _flat_module(self, module: Module, name: str, context: tuple[x.Expr, ...]) -> Value:
        """A module's whole name, unless it starts with an alias or a module nested in this file."""
        head, dot, rest = name.partition(".")
        around = (self._resolver.denote(module, expr).entities for expr in context)
        for scope in (*(found[0].declaration.qualified_name for found in around if found), ""):
            if targets := module.aliases.get((scope, head)):
                return self._namespace(module, f"{targets[0][1]}{dot}{rest}")
            nested = self._program.named(f"{module.prefix}{scope}.{head}{dot}{rest}")
            if found := [e for e in nested if e.module is module and e.kind is Kind.MODULE]:
                return symbols(found, Reason.SAME_FILE)
        return self._namespace(module, name)

    def declared(self, asker: Module, full_name: str, want: int) -> list[Entity]:
        """A module may be reopened in a thousand files, so a choice among many is remembered."""
        named, key = self._program.named(full_name), (asker, full_name, want)
        if len(named) > _FEW and key in self._chosen:
            return self._chosen[key]
        visible = [entity for entity in named if not entity.declaration.is_local]
        found = self._resolver.visibility.choose(visible, want, asker) if visible else []
        if len(named) > _FEW:
            self._chosen[key] = found
        return found

    def _in_scripts(self, module: Module, name: str, want: int) -> Value | None:
        """A global of this file or of one that it loads. That of any other file is a guess."""
        named = self._program.named(module.prefix + name)
        named = [entity for entity in named if not entity.declaration.is_local]
        targets = [target for target, _ in self._wildcards.targets(module, "", passed_on=False)]
        loaded = {each.module for each in targets if each.reason < Reason.ONE_OF_SEVERAL}
        for reason, entities in (
            (Reason.SAME_FILE, [e for e in named if e.module is module]),
            (Reason.IMPORTED, [e for e in named if e.module in loaded]),
            (Reason.ONLY_NAME, [e for e in named if not e.module.is_test]),
            (Reason.ONLY_NAME, named if module.is_test else []),
        ):
            if found := choose(entities, want, module):
                return symbols(found, reason)
        # Only a test defines it, as a stand-in for an outside command.
        return outside(name) if named else None

    def _in_outer_namespaces(
        self, module: Module, scope: str, name: str, want: int
    ) -> Value | None:
        namespace = f"{module.prefix.partition(':')[2]}{scope}".removesuffix(".")
        while namespace:
            namespace = namespace.rpartition(".")[0]
            if found := self.in_namespace(module, namespace, name, want):
                return found
        return None

    def imported(self, module: Module, text: str) -> Value:
        """What an import's text names."""
        return self._at(module, self._locate(module, text)) or outside(text).because(
            Reason.IMPORTED
        )

    def _locate(self, module: Module, text: str) -> Target | None:
        if text not in module.located:
            module.located[text] = self.rule(module).locate(text, module.path)
        return module.located[text]

    def _submodule(self, module: Module, path: str, name: str) -> Target | None:
        if (path, name) not in self._submodules:
            self._submodules[path, name] = self.rule(module).submodule(path, name)
        return self._submodules[path, name]

    def _at(self, asker: Module, target: Target | None) -> Value | None:
        if target is None:
            return None
        if target.candidates:
            return guessed([self._value(asker, each) for each in target.candidates])
        return self._value(asker, target)

    def _value(self, asker: Module, target: Target) -> Value:
        if target.namespace is not None:
            return self._namespace(asker, target.namespace)
        if module := self._program.modules.get(target.path):
            return Value(Shape.MODULE, Reason.IMPORTED, module=module)
        file, _, scope = target.path.rpartition("#")
        if module := self._program.modules.get(file):
            return Value(Shape.MODULE, Reason.IMPORTED, name=scope, module=module)
        return Value(Shape.MODULE, Reason.IMPORTED, name=target.path)

    def _namespace(self, asker: Module, written: str) -> Value:
        """A path may lead through namespaces into a type, as a static import's does."""
        path = ".".join(filter(None, written.translate(_SEPARATORS).split(".")))
        declared = self._program.named(namespace_prefix(asker.semantics, "") + path)
        visibility = self._resolver.visibility
        if types := visibility.choose(declared, x.WANT_TYPE, asker):
            return visibility.value(types, Reason.IMPORTED, asker)
        return Value(Shape.NAMESPACE, Reason.IMPORTED, name=path)

    def in_namespace(self, asker: Module, namespace: str, name: str, want: int) -> Value | None:
        if not asker.semantics.global_names:
            return None
        found = self.declared(asker, namespace_prefix(asker.semantics, namespace) + name, want)
        return self._resolver.visibility.value(found, Reason.SAME_PACKAGE, asker) if found else None

    def member(self, asker: Module, owner: Value, name: str, want: int) -> Value | None:
        """A member of a module, or of a folder that stands for one."""
        if owner.module is None:
            return self._at(asker, self._submodule(asker, owner.name, name))
        found = self.in_module(asker, owner.module, owner.name, name, want)
        if found is None and asker is owner.module:
            # `from . import child`, in the package's own file.
            return self._at(asker, self._submodule(asker, asker.path, name))
        return found

    def in_module(
        self, asker: Module, module: Module, scope: str, name: str, want: int
    ) -> Value | None:
        own = self.own(asker, module, scope, name, want)
        return own or self._wildcards.lookup(asker, module, scope, name, want)

    def own(self, asker: Module, module: Module, scope: str, name: str, want: int) -> Value | None:
        """What a module defines or imports by name."""
        if name == module.semantics.parent_module and scope:
            return Value(Shape.MODULE, name=scope.rpartition(".")[0], module=module)
        full_name = f"{module.prefix}{scope}.{name}" if scope else module.prefix + name
        found = self.declared(asker, full_name, want)
        if found and found[0].module is module:
            return symbols(found, Reason.SAME_FILE)
        child = None
        if asker is not module or module.semantics.lexical_imports:
            child = self._at(
                asker,
                self._submodule(module, f"{module.path}#{scope}" if scope else module.path, name),
            )
        # In `use id::id` the first is the module, though the import binds the same name.
        if child and want == x.WANT_TYPE and module.semantics.lexical_imports:
            return child
        if aliased := self._aliased(module, scope, name, want):
            return aliased.because(Reason.IMPORTED if asker is module else Reason.RE_EXPORTED)
        if found:
            return self._resolver.visibility.value(found, Reason.SAME_PACKAGE, asker)
        return child

    def _aliased(self, module: Module, scope: str, name: str, want: int) -> Value | None:
        targets = self._aliases_of(module).get((scope, name))
        if not targets:
            return None

        def follow() -> Value:
            # Of the alternatives in `try: import a / except: import b`, one of ours is of most use.
            options = [self._resolver.denote(module, x.wanting(target, want)) for target in targets]
            ours = (o for o in options if o.shape in (Shape.SYMBOLS, Shape.MODULE) or is_choice(o))
            return next(ours, options[0])

        return self._resolver.guarded((module, scope, name, want), follow, None)

    def _aliases_of(self, module: Module) -> Mapping[tuple[str, str], list[x.Expr]]:
        """In Go, the name that an import binds is known only once its package is found."""
        if not module.semantics.packages_name_themselves:
            return module.aliases
        if module not in self._aliases:
            aliases: dict[tuple[str, str], list[x.Expr]] = {}
            for alias in module.interface.aliases:
                target = self._locate(module, alias.target[1]) if alias.is_implied else None
                declared = self.rule(module).bound_name(target) if target else None
                # A name that a package declares comes before one guessed from an outside path.
                named = aliases.setdefault((alias.scope, declared or alias.name), [])
                named.insert(0 if declared else len(named), alias.target)
            self._aliases[module] = aliases
        return self._aliases[module]
