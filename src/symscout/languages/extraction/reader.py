"""What the parts of the `ExpressionReader` may ask of the whole.

Reading is recursive: a call has arguments, which are variables that hold calls. The parts are given
the reader and are not kept by it, since a cycle would leave a file's matches to the collector.
"""

from abc import ABC, abstractmethod

from tree_sitter import Node

from symscout.core.expressions import Expr
from symscout.languages.extraction.callback_tables import CallbackTables
from symscout.languages.extraction.span_matches import SpanMatches
from symscout.languages.parsing.grammar import Captures, Pattern
from symscout.languages.parsing.outline import Outline
from symscout.languages.parsing.scopes import Scope, Scopes
from symscout.languages.semantics import Semantics


class Reader(ABC):
    def __init__(self, outline: Outline, scopes: Scopes, semantics: Semantics) -> None:
        self.outline = outline
        self.scopes = scopes
        self.semantics = semantics
        # Offsets of the names that were found to stand for types.
        self.type_names: set[int] = set()
        # Where the `const` declarations start, and the names of `const` members.
        self.readonly: set[int] = {node.start_byte for node in outline.nodes("readonly")}
        self.matches = SpanMatches(outline)
        self.callback_tables = CallbackTables(outline, scopes)
        # How many expressions are being read, one inside another.
        self.depth = 0

    @abstractmethod
    def value(self, node: Node) -> Expr:
        """What a node stands for as a value."""

    @abstractmethod
    def type(self, node: Node) -> Expr:
        """A value of the type that a node spells."""

    @abstractmethod
    def named(self, node: Node, pattern: Pattern, captures: Captures, want: int) -> Expr:
        """What the name in a reference denotes."""

    @abstractmethod
    def compound(self, node: Node, pattern: Pattern, captures: Captures, as_type: bool) -> Expr:
        """A union, a tuple, a function or a literal, which may be a value or a type."""

    @abstractmethod
    def variable(self, scope: Scope | None, name: str, offset: int) -> Expr:
        """What a local variable holds."""

    @abstractmethod
    def plain_call(self, node: Node) -> Expr:
        """The call or construction at a node, without the results of its lambdas."""
