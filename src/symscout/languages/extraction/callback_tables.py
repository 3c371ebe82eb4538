"""What a file's matches say of its anonymous functions, and what has been read of them."""

from tree_sitter import Node

from symscout.core.expressions import Expr
from symscout.languages.parsing.grammar import Captures, Pattern
from symscout.languages.parsing.outline import Outline
from symscout.languages.parsing.scopes import Scope, Scopes
from symscout.languages.parsing.source import key_of


class CallbackTables:
    def __init__(self, outline: Outline, scopes: Scopes) -> None:
        self._scopes = scopes
        self.functions: dict[Scope, Captures] = {}
        self.places: dict[int, tuple[Pattern, Captures]] = {}
        self.results: dict[Scope, list[Node]] = {}
        self.returns: dict[Scope, Node] = {}
        self.expected: dict[int, Expr] = {}
        self.contexts: dict[Scope, tuple[Expr, ...]] = {}
        for captures in outline.each("expression.function"):
            scope = scopes.at(captures["expression.function"][0].start_byte)
            self.functions.setdefault(scope, captures)
        self.extended = {scopes.at(node.start_byte): node for node in outline.nodes("extends")}
        if self.functions:
            for pattern, captures in outline.matching("expected"):
                self.places.setdefault(key_of(captures["expected"][0]), (pattern, captures))
            for node in outline.nodes("returns"):
                self.returns.setdefault(self.function_at(node.start_byte), node)
            for node in outline.nodes("result"):
                self.results.setdefault(self.function_at(node.start_byte), []).append(node)

    def function_at(self, offset: int) -> Scope:
        return self._scopes.at(offset).past_plain_blocks
