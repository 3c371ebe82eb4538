"""A resolver for a program with libraries, in which a language may know more than the index."""

from collections.abc import Callable
from typing import Protocol

from symscout.core.expressions import Expr
from symscout.indexer.resolution.modules import Module, RuleOf
from symscout.indexer.resolution.program import Program
from symscout.indexer.resolution.resolver import Resolver
from symscout.indexer.resolution.values import Value


class Refiner(Protocol):
    def refined(self, module: Module, expr: Expr, plain: Value, fuel: int) -> Value | None:
        """What an expression denotes, if that is not the `plain` value that the resolver found."""


class ExtendedResolver(Resolver):
    def __init__(
        self,
        program: Program,
        rule_of: RuleOf,
        refiners_for: Callable[[Resolver], dict[str, Refiner | None]],
    ) -> None:
        """The refiners go by family of languages."""
        super().__init__(program, rule_of)
        self._refiners = refiners_for(self)

    def _evaluate(self, module: Module, tag: str, expr: Expr, fuel: int) -> Value:
        plain = super()._evaluate(module, tag, expr, fuel)
        refiner = self._refiners.get(module.semantics.family)
        return (refiner.refined(module, expr, plain, fuel) if refiner else None) or plain
