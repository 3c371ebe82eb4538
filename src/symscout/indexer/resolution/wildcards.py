"""Follow imports of all a module's names, and those that the module passes on in turn."""

from collections.abc import Iterator
from itertools import islice
from typing import TYPE_CHECKING

from symscout.core import expressions as x
from symscout.core.edges import Reason
from symscout.core.symbols import Kind
from symscout.indexer.resolution.program import Module
from symscout.indexer.resolution.values import Shape, Value, guessed, is_choice

if TYPE_CHECKING:
    from symscout.indexer.resolution.resolver import Resolver

_MOST_WILDCARDS = 2000


class Wildcards:
    def __init__(self, resolver: "Resolver") -> None:
        self._resolver = resolver

    def lookup(
        self, asker: Module, module: Module, scope: str, name: str, want: int
    ) -> Value | None:
        """A name that one of a module's wildcards brings in."""
        for target, is_direct in self.targets(module, scope, passed_on=asker is not module):
            if found := self._through(asker, target, name, want):
                is_plain = is_direct and asker is module
                found = found.because(Reason.IMPORTED if is_plain else Reason.RE_EXPORTED)
                return guessed([found]) if target.reason is Reason.ONE_OF_SEVERAL else found
        return None

    def _through_candidates(
        self, asker: Module, target: Value, name: str, want: int
    ) -> Value | None:
        def look(option: Value) -> Value | None:
            if option.shape is Shape.MODULE and option.module:
                return self._resolver.names.in_module(asker, option.module, option.name, name, want)
            return self._through(asker, option, name, want)

        def gather() -> Value | None:
            found = list(filter(None, map(look, target.parts)))
            return guessed(found) if found else None

        return self._resolver.guarded((asker, target, name, want), gather, None)

    def _through(self, asker: Module, target: Value, name: str, want: int) -> Value | None:
        if is_choice(target):
            return self._through_candidates(asker, target, name, want)
        if target.shape is Shape.MODULE and target.module and name != x.DEFAULT_EXPORT:
            return self._resolver.names.own(asker, target.module, target.name, name, want)
        if target.shape is Shape.NAMESPACE:
            return self._resolver.names.in_namespace(asker, target.name, name, want)
        if target.shape is Shape.SYMBOLS and asker.semantics.flat_modules:
            # A module may import itself, in a macro; what it imports is not passed on.
            inner = target.entities[0]
            return self._resolver.names.own(
                asker, inner.module, inner.declaration.qualified_name, name, want
            )
        if target.shape is Shape.SYMBOLS:
            return self._resolver.members.of_type(asker, target, name, want)
        return None

    def targets(self, module: Module, scope: str, passed_on: bool) -> list[tuple[Value, bool]]:
        """Everything whose names a module takes in, nearest first, and whether it does directly."""
        if scope not in module.wildcards:
            return []

        def close() -> list[tuple[Value, bool]]:
            reached = [(found, True) for found in self._direct_targets(module, scope, passed_on)]
            seen = {(module, scope)}
            for target, _ in islice(reached, _MOST_WILDCARDS):
                if target.shape is Shape.MODULE and target.module:
                    further = self._direct_targets(target.module, target.name, True)
                    is_new = (target.module, target.name) not in seen
                    reached += [(o.because(target.reason), False) for o in further if is_new]
                    seen.add((target.module, target.name))
            distinct: dict[object, tuple[Value, bool]] = {}
            for target, is_direct in reached:
                distinct.setdefault(
                    (target.module, target.name, target.entities, target.parts), (target, is_direct)
                )
            return list(distinct.values())

        return self._resolver.guarded((module, scope, passed_on), close, [])

    def _direct_targets(self, module: Module, scope: str, passed_on: bool) -> Iterator[Value]:
        for alias in module.wildcards.get(scope, ()):
            if alias.is_passed_on or not passed_on:
                target = self._resolver.denote(module, alias.target)
                inner = target.entities[0] if target.shape is Shape.SYMBOLS else None
                if inner and inner.kind is Kind.MODULE and not module.semantics.global_names:
                    target = Value(
                        Shape.MODULE, name=inner.declaration.qualified_name, module=inner.module
                    )
                yield target
