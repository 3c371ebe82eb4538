"""What the parts of the resolver may ask of the whole.

Resolution is recursive: finding a member needs the type's bases, which are expressions that may
name members in turn. The parts call back through this class, and `Resolver` implements it. It is
no `Protocol`, since compiled code calls the methods of a base class directly.
"""

from abc import ABC, abstractmethod
from typing import Final

from symscout.core.expressions import Expr
from symscout.indexer.resolution.memo import CycleSafeMemo
from symscout.indexer.resolution.modules import Entity, Module
from symscout.indexer.resolution.program import Program
from symscout.indexer.resolution.values import Value

FUEL: Final = 4


class Evaluator(ABC):
    program: Program
    memo: CycleSafeMemo

    @abstractmethod
    def denote(self, module: Module, expr: Expr, fuel: int = FUEL) -> Value:
        """What an expression names: a variable is that variable, not yet what it holds."""

    @abstractmethod
    def held(self, value: Value, fuel: int) -> Value:
        """What a variable, field or property holds. Anything else is its own value."""

    @abstractmethod
    def callee(self, module: Module, call: Expr, fuel: int = FUEL) -> Value:
        """What a call calls, with overloads narrowed by its arguments."""

    @abstractmethod
    def narrowed(
        self,
        module: Module,
        entities: tuple[Entity, ...],
        arguments: tuple[Expr, ...] | None,
        fuel: int = FUEL,
    ) -> tuple[Entity, ...]:
        """The overloads that fit the arguments best."""

    @abstractmethod
    def member_of_type(self, asker: Module, owner: Value, name: str, want: int) -> Value | None:
        """A member that a type declares or inherits."""

    def value(self, module: Module, expr: Expr, fuel: int = FUEL) -> Value:
        """What is held by the thing that an expression names."""
        return self.held(self.denote(module, expr, fuel), fuel)
