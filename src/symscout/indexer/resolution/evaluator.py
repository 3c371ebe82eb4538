"""What the parts of the resolver may ask of the whole.

Resolution is recursive: finding a member needs the type's bases, which are expressions that may
name members in turn. The parts call back through this protocol, and `Resolver` implements it.
"""

from typing import Protocol

from symscout.core.expressions import Expr
from symscout.indexer.resolution.memo import CycleSafeMemo
from symscout.indexer.resolution.program import Module, Program
from symscout.indexer.resolution.values import Value


class Evaluator(Protocol):
    program: Program
    memo: CycleSafeMemo

    def denote(self, module: Module, expr: Expr, fuel: int = ...) -> Value:
        """What an expression names: a variable is that variable, not yet what it holds."""

    def held(self, value: Value, fuel: int) -> Value:
        """What a variable, field or property holds. Anything else is its own value."""

    def value(self, module: Module, expr: Expr, fuel: int = ...) -> Value:
        """What is held by the thing that an expression names."""

    def member_of_type(self, asker: Module, owner: Value, name: str, want: int) -> Value | None:
        """A member that a type declares or inherits."""
