"""Look up a name that has no receiver, from the innermost scope outwards."""

from typing import Final

from symscout.core import expressions as x
from symscout.core.edges import Reason
from symscout.core.symbols import Kind
from symscout.indexer.resolution.evaluator import Evaluator
from symscout.indexer.resolution.guesses import Guesses
from symscout.indexer.resolution.members import Members
from symscout.indexer.resolution.modules import Module
from symscout.indexer.resolution.names import Names
from symscout.indexer.resolution.namespaces import Namespaces
from symscout.indexer.resolution.self_types import self_type_member
from symscout.indexer.resolution.values import (
    FOREIGN,
    UNKNOWN,
    Shape,
    Value,
    choose,
    outside,
    symbols,
)
from symscout.indexer.resolution.wildcards import wildcard_targets

# Each name is sought in all the types around it, and in their ancestors.
_MOST_SCOPES: Final = 32


class BareNames:
    def __init__(
        self,
        evaluator: Evaluator,
        names: Names,
        namespaces: Namespaces,
        members: Members,
        guesses: Guesses,
    ) -> None:
        self._evaluator = evaluator
        self._program = evaluator.program
        self._names = names
        self._namespaces = namespaces
        self._members = members
        self._guesses = guesses

    def lookup(self, module: Module, name: str, want: int, context: tuple[x.Expr, ...]) -> Value:
        """A name that no function binds. One that nothing defines may still start a namespace."""
        semantics = module.semantics
        if semantics.flat_modules and want == x.WANT_TYPE:
            return self._flat_module(module, name, context)
        if semantics.class_side and not x.is_constant(name, want):
            return self._on_self(module, name, want, context)
        if semantics.loads_files and (loaded := self._in_scripts(module, name, want)):
            return loaded
        return self._in_scopes(module, name, want, context)

    def _in_scopes(
        self, module: Module, name: str, want: int, context: tuple[x.Expr, ...]
    ) -> Value:
        semantics, scope = module.semantics, ""
        for position, expr in enumerate(context[:_MOST_SCOPES]):
            if expr[0] == x.MODULE:
                scope = expr[1]
                break
            around = self._evaluator.denote(module, x.in_context(context, position))
            if found := self._members.in_context(module, around, name, want):
                return found
            if (
                semantics.self_types
                and want != x.WANT_TYPE
                and (found := self_type_member(self._evaluator, module, around, name, want))
            ):
                return found
            if not scope and around.entities and around.entities[0].kind is Kind.MODULE:
                scope = around.entities[0].declaration.qualified_name
        if semantics.nested_namespaces:
            return self._namespaces.lookup(module, scope, name, want)
        return self._at_top_level(module, scope, name, want)

    def _at_top_level(self, module: Module, scope: str, name: str, want: int) -> Value:
        semantics = module.semantics
        found = self._names.in_module(module, module, "", name, want)
        if found is None and semantics.global_names and not semantics.flat_modules:
            found = self._in_outer_namespaces(module, scope, name, want)
        if found is None and semantics.lexical_imports:
            found = self._names.import_target(module, name)
        if found is None and want == x.WANT_CALLABLE:
            found = self._macro(module, name)
        if found is None and name in semantics.builtins:
            return outside(name)
        found = found or self._names.auto_imported(module, name, want)
        is_open = found is None or found.shape is Shape.NAMESPACE
        if is_open and semantics.lambda_receivers and want == x.WANT_CALLABLE:
            guess = self._guesses.member(module, UNKNOWN, name, want)
            is_imported = found and any(
                found.name.startswith(e.module.package_prefix) for e in guess.entities
            )
            if guess.entities and (found is None or is_imported):
                return guess
        return found or Value(Shape.NAMESPACE, Reason.SAME_PACKAGE, name=name, module=module)

    def _on_self(self, module: Module, name: str, want: int, context: tuple[x.Expr, ...]) -> Value:
        """A member of what `self` may be, or a function of the top level."""
        selves = [self._evaluator.denote(module, expr) for expr in context]
        for each in selves:
            if found := self._members.in_context(module, each, name, want):
                return found
        if found := self._names.in_module(module, module, "", name, want):
            return found
        if name in module.semantics.builtins:
            return outside(name)
        instances = [each for each in selves[:1] if each.shape is Shape.INSTANCE]
        # In a mixin, or outside any type, `self` may be anything.
        is_open = not selves or any(each.entities[0].kind is Kind.MODULE for each in instances)
        for each in [*instances, FOREIGN] if is_open else instances:
            if (guess := self._guesses.member(module, each, name, want)).shape is not Shape.MISSING:
                return guess
        return Value(Shape.NAMESPACE, Reason.SAME_PACKAGE, name=name, module=module)

    def _macro(self, asker: Module, name: str) -> Value | None:
        """A macro is in scope wherever its text was read first, which imports do not show."""
        macros = choose(self._program.macros(asker.semantics.family, name), x.WANT_CALLABLE, asker)
        return symbols(macros, Reason.SAME_PACKAGE) if macros else None

    def _flat_module(self, module: Module, name: str, context: tuple[x.Expr, ...]) -> Value:
        """A module's whole name, unless it starts with an alias or a module nested in this file."""
        head, dot, rest = name.partition(".")
        around = [self._evaluator.denote(module, expr).entities for expr in context]
        for scope in (*(found[0].declaration.qualified_name for found in around if found), ""):
            if targets := module.links.aliases.get((scope, head)):
                return self._names.namespace(module, f"{targets[0][1]}{dot}{rest}")
            nested = self._program.named(f"{module.prefix}{scope}.{head}{dot}{rest}")
            if found := [e for e in nested if e.module is module and e.kind is Kind.MODULE]:
                return symbols(found, Reason.SAME_FILE)
        return self._names.namespace(module, name)

    def _in_scripts(self, module: Module, name: str, want: int) -> Value | None:
        """A global of this file or of one that it loads. That of any other file is a guess."""
        named = self._program.named(module.prefix + name)
        named = [entity for entity in named if not entity.declaration.is_local]
        targets = [
            target for target, _ in wildcard_targets(self._evaluator, module, "", passed_on=False)
        ]
        loaded = {each.module for each in targets if each.reason < Reason.ONE_OF_SEVERAL}
        for reason, entities in (
            (Reason.SAME_FILE, [e for e in named if e.module is module]),
            (Reason.IMPORTED, [e for e in named if e.module in loaded]),
            (Reason.ONLY_NAME, [e for e in named if not e.module.is_test]),
            (Reason.ONLY_NAME, named if module.is_test else []),
        ):
            if found := choose(entities, want, module):
                return symbols(found, reason)
        # Only a test defines it, as a substitute for an outside command.
        return outside(name) if named else None

    def _in_outer_namespaces(
        self, module: Module, scope: str, name: str, want: int
    ) -> Value | None:
        namespace = f"{module.package_prefix}{scope}".removesuffix(".")
        while namespace:
            namespace = namespace.rpartition(".")[0]
            if found := self._names.in_namespace(module, namespace, name, want):
                return found
        return None
