"""Look a name up in modules and namespaces: own definitions, imports, then wildcards."""

from functools import partial
from typing import Final

from symscout.core import expressions as x
from symscout.core.edges import Reason
from symscout.indexer.resolution.evaluator import Evaluator
from symscout.indexer.resolution.modules import Entity, Module, RuleOf, namespace_prefix
from symscout.indexer.resolution.values import Shape, Value, guessed, is_choice, outside, symbols
from symscout.indexer.resolution.visibility import Visibility
from symscout.indexer.resolution.wildcards import wildcard_targets
from symscout.languages.imports import Target

_FEW: Final = 4


class Names:
    def __init__(self, evaluator: Evaluator, visibility: Visibility, rule_of: RuleOf) -> None:
        self._evaluator = evaluator
        self._program = evaluator.program
        self._visibility = visibility
        self._rule_of = rule_of
        self._submodules: dict[tuple[str, str], Target | None] = {}
        self._chosen: dict[tuple[Module, str, int], list[Entity]] = {}
        self._aliases: dict[Module, dict[tuple[str, str], list[x.Expr]]] = {}

    def clear(self) -> None:
        self._submodules, self._chosen, self._aliases = {}, {}, {}

    def _declared(self, asker: Module, full_name: str, want: int) -> list[Entity]:
        """A module may be reopened in a thousand files, so a choice among many is remembered."""
        named = self._program.named(full_name)
        if not named:
            return named
        if len(named) > _FEW and (asker, full_name, want) in self._chosen:
            return self._chosen[asker, full_name, want]
        visible = [entity for entity in named if not entity.declaration.is_local]
        found = self._visibility.choose(visible, want, asker) if visible else []
        if len(named) > _FEW:
            self._chosen[asker, full_name, want] = found
        return found

    def imported(self, module: Module, text: str) -> Value:
        """What an import's text names, in the repository or outside it."""
        return self.import_target(module, text) or outside(text).because(Reason.IMPORTED)

    def import_target(self, module: Module, text: str) -> Value | None:
        """None if the import leads out of the repository."""
        return self._at(module, self.locate(module, text))

    def auto_imported(self, asker: Module, name: str, want: int) -> Value | None:
        """What a bare name means by a build tool's convention."""
        for path, export, is_sure in self._rule_of(asker).auto_imports(name, asker.path):
            module = self._program.modules.get(path)
            if module is None or module is asker:
                continue
            found = self.in_module(asker, module, "", export, want)
            if not found or found.shape is not Shape.SYMBOLS:
                continue
            if export == x.DEFAULT_EXPORT or found.entities[0].declaration.exported:
                return found.because(Reason.AUTO_IMPORTED if is_sure else Reason.ONLY_NAME)
        return None

    def locate(self, module: Module, text: str) -> Target | None:
        if text not in module.located:
            module.located[text] = self._rule_of(module).locate(text, module.path)
        return module.located[text]

    def _submodule(self, module: Module, path: str, name: str) -> Target | None:
        if (path, name) not in self._submodules:
            self._submodules[path, name] = self._rule_of(module).submodule(path, name)
        return self._submodules[path, name]

    def _at(self, asker: Module, target: Target | None) -> Value | None:
        if target is None:
            return None
        if target.candidates:
            return guessed([self._value(asker, each) for each in target.candidates])
        return self._value(asker, target)

    def _value(self, asker: Module, target: Target) -> Value:
        if target.namespace is not None:
            return self.namespace(asker, target.namespace)
        if module := self._program.module(target.path):
            return Value(Shape.MODULE, Reason.IMPORTED, module=module)
        file, _, scope = target.path.rpartition("#")
        if module := self._program.module(file):
            return Value(Shape.MODULE, Reason.IMPORTED, name=scope, module=module)
        return Value(Shape.MODULE, Reason.IMPORTED, name=target.path)

    def namespace(self, asker: Module, written: str) -> Value:
        """A path may lead through namespaces into a type, as a static import's does."""
        steps = written.replace("\\", ".").replace(":", ".").split(".")
        path = ".".join([step for step in steps if step])
        declared = self._program.named(namespace_prefix(asker.semantics, "") + path)
        if types := self._visibility.choose(declared, x.WANT_TYPE, asker):
            return self._visibility.value(types, Reason.IMPORTED, asker)
        return Value(Shape.NAMESPACE, Reason.IMPORTED, name=path)

    def in_namespace(self, asker: Module, namespace: str, name: str, want: int) -> Value | None:
        if not asker.semantics.global_names:
            return None
        found = self._declared(asker, namespace_prefix(asker.semantics, namespace) + name, want)
        return self._visibility.value(found, Reason.SAME_PACKAGE, asker) if found else None

    def member(self, asker: Module, owner: Value, name: str, want: int) -> Value | None:
        """A member of a module, or of a folder that stands for one."""
        if owner.module is None:
            return self._at(asker, self._submodule(asker, owner.name, name))
        found = self.in_module(asker, owner.module, owner.name, name, want)
        if found is None and asker is owner.module:
            # `from . import child`, in the package's own file.
            return self._at(asker, self._submodule(asker, asker.path, name))
        if found is None and name != x.DEFAULT_EXPORT:
            return self._from_other_sources(asker, owner.module, name, want)
        return found

    def _from_other_sources(
        self, asker: Module, module: Module, name: str, want: int
    ) -> Value | None:
        for target in self._rule_of(module).other_sources(module.path, name):
            other = self._program.module(target.path)
            if other and (found := self.in_module(asker, other, "", name, want)):
                return found.because(Reason.RE_EXPORTED)
        return None

    def in_module(
        self, asker: Module, module: Module, scope: str, name: str, want: int
    ) -> Value | None:
        own = self._own(asker, module, scope, name, want)
        return own or self._from_wildcards(asker, module, scope, name, want)

    def _from_wildcards(
        self, asker: Module, module: Module, scope: str, name: str, want: int
    ) -> Value | None:
        """A name that one of a module's wildcards brings in."""
        if scope not in module.links.wildcards:
            return None
        if asker is not module and not scope and module.path not in self._program.modules:
            likely = self._rule_of(module).passing_on(module.path, name)
            if likely is not None:
                return self._from_first(asker, likely, name, want)
        for target, is_direct in wildcard_targets(
            self._evaluator, module, scope, passed_on=asker is not module
        ):
            if found := self._through(asker, target, name, want):
                excluded = self._aliased(module, scope, x.EXCLUDED + name, want)
                # An exclusion takes out one overload, so the others still count.
                if excluded and excluded.entities == found.entities and len(found.entities) == 1:
                    continue
                is_plain = is_direct and asker is module
                found = found.because(Reason.IMPORTED if is_plain else Reason.RE_EXPORTED)
                return guessed([found]) if target.reason is Reason.ONE_OF_SEVERAL else found
        return None

    def _from_first(
        self, asker: Module, targets: list[Target], name: str, want: int
    ) -> Value | None:
        """Each module is read only if those before it lack the name."""
        for target in targets:
            if found := self._through(asker, self._value(asker, target), name, want):
                return found.because(Reason.RE_EXPORTED)
        return None

    def _through_candidates(
        self, asker: Module, target: Value, name: str, want: int
    ) -> Value | None:
        def look(option: Value) -> Value | None:
            if option.shape is Shape.MODULE and option.module:
                return self.in_module(asker, option.module, option.name, name, want)
            return self._through(asker, option, name, want)

        def gather() -> Value | None:
            found = list(filter(None, map(look, target.parts)))
            return guessed(found) if found else None

        return self._evaluator.memo.answer((asker, target, name, want), gather, None)

    def _through(self, asker: Module, target: Value, name: str, want: int) -> Value | None:
        if is_choice(target):
            return self._through_candidates(asker, target, name, want)
        if target.shape is Shape.MODULE and target.module and name != x.DEFAULT_EXPORT:
            return self._own(asker, target.module, target.name, name, want)
        if target.shape is Shape.NAMESPACE:
            return self.in_namespace(asker, target.name, name, want)
        if target.shape is Shape.SYMBOLS and asker.semantics.flat_modules:
            # A module may import itself, in a macro; what it imports is not passed on.
            inner = target.entities[0]
            return self._own(asker, inner.module, inner.declaration.qualified_name, name, want)
        if target.shape is Shape.SYMBOLS:
            # Where a class is an object, to take its names is to mix in its instances' methods.
            if asker.semantics.class_side:
                target = Value(Shape.INSTANCE, target.reason, target.entities)
            return self._evaluator.member_of_type(asker, target, name, want)
        return None

    def _own(self, asker: Module, module: Module, scope: str, name: str, want: int) -> Value | None:
        """What a module defines or imports by name."""
        if name == module.semantics.parent_module and scope:
            return Value(Shape.MODULE, name=scope.rpartition(".")[0], module=module)
        full_name = f"{module.prefix}{scope}.{name}" if scope else module.prefix + name
        found = self._declared(asker, full_name, want)
        if found and found[0].module is module and not self._is_renamed(asker, module, scope, name):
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
            return self._visibility.value(found, Reason.SAME_PACKAGE, asker)
        return child

    def _is_renamed(self, asker: Module, module: Module, scope: str, name: str) -> bool:
        """After `export { b as a }`, other files do not mean the module's own `a`."""
        if asker is module or not module.semantics.merges_declarations:
            return False
        targets = module.links.aliases.get((scope, name))
        return targets is not None and targets[0][0] == x.NAME and targets[0][1] != name

    def property_of(self, owner: Entity, name: str, want: int) -> Value | None:
        """What a function or an object has been given under this name."""
        return self._aliased(owner.module, owner.declaration.qualified_name, name, want)

    def _aliased(self, module: Module, scope: str, name: str, want: int) -> Value | None:
        targets = self._aliases_of(module).get((scope, name))
        if not targets:
            return None

        memo, key = self._evaluator.memo, (module, scope, name, want)
        known: Value | None = memo.known(key)
        return known or memo.answer(key, partial(self._follow, module, targets, want), None)

    def _follow(self, module: Module, targets: list[x.Expr], want: int) -> Value:
        # Of the alternatives in `try: import a / except: import b`, one of ours is of most use.
        options = [self._evaluator.denote(module, x.wanting(target, want)) for target in targets]
        for option in options:
            if option.shape in (Shape.SYMBOLS, Shape.MODULE) or is_choice(option):
                return option
        return options[0]

    def _aliases_of(self, module: Module) -> dict[tuple[str, str], list[x.Expr]]:
        """In Go, the name that an import binds is known only once its package is found."""
        if not module.semantics.packages_name_themselves:
            return module.links.aliases
        if module not in self._aliases:
            aliases: dict[tuple[str, str], list[x.Expr]] = {}
            for alias in module.links.in_order:
                is_open = alias.is_implied and alias.target[0] == x.MODULE
                target = self.locate(module, alias.target[1]) if is_open else None
                declared = self._rule_of(module).bound_name(target) if target else None
                # A name that a package declares comes before one guessed from an outside path.
                named = aliases.setdefault((alias.scope, declared or alias.name), [])
                named.insert(0 if declared else len(named), alias.target)
            self._aliases[module] = aliases
        return self._aliases[module]
