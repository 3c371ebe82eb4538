"""Read the addresses that an expression may make."""

import re

from tree_sitter import Node

from symscout.core.strings import MOST_STRINGS, Hole, PartialString, joined, substituted
from symscout.languages.http.syntax import (
    CallParts,
    call_parts,
    is_function,
    keyed_arguments,
    parameters_of,
    result_of,
    unwrapped,
)
from symscout.languages.http.variables import Variables
from symscout.languages.parsing.source import Source, operands
from symscout.languages.parsing.strings import StringReader

_CHOICE = re.compile(r"(?:ternary|conditional)_expression")
_FALLBACKS = ("||", "??", "or")
# What makes an address from a string, and the position of the base that it may take.
_ADDRESS_MAKERS = {"URL": 1, "Uri": 0, "new": 0, "create": 0, "urljoin": 0, "HttpMethod": 0}


class AddressReader(StringReader):
    """It also reads each side of a condition, a setting's default, `new URL(path, base)`, and
    a call of one of the file's functions that only returns a string.
    """

    def __init__(self, source: Source, variables: Variables) -> None:
        super().__init__(source, variables.value_of)
        self._variables = variables

    def _built(self, node: Node) -> list[PartialString] | None:
        inner = operands(node)
        if _CHOICE.fullmatch(node.type) and len(inner) == 3:
            first = inner[0] if node.children[1].type == "if" else inner[1]
            return [*self._read(first), *self._read(inner[2])][:MOST_STRINGS]
        if len(node.children) == 3 and node.children[1].type in _FALLBACKS:
            defaults = self._read(inner[-1])
            return defaults if all("/" in each.text for each in defaults) else self._read(inner[0])
        call = call_parts(node)
        if not (call and call.arguments and self._text(call.name) in _ADDRESS_MAKERS):
            return super()._built(node) or (self._returned(node, call) if call else None)
        parts = [
            self._read(each) for each in call.arguments[:2] if "UriKind" not in self._text(each)
        ]
        if len(parts) < 2 or not all(parts):
            return parts[0] if parts else None
        base = parts.pop(_ADDRESS_MAKERS[self._text(call.name)])[0]
        return [joined([base, path], "/") for path in parts[0]]

    def _returned(self, node: Node, call: CallParts) -> list[PartialString] | None:
        function = self._function_of(call)
        arguments = keyed_arguments(call.arguments, self._source)
        if function is None:
            return self._imported(node, call, arguments)
        if not (is_function(function) and (result := result_of(function))):
            return None
        values = {
            f"${{{name}}}": value
            for name, parameter in parameters_of(function, self._source).items()
            if (given := arguments.get(name) or arguments.get(str(parameter.position)))
            for value in self._read(given)[:1]
        }
        found = [substituted(each, values) for each in self._read(result)]
        return found if all("/" in each.text for each in found) else None

    def _imported(
        self, node: Node, call: CallParts, arguments: dict[str, Node]
    ) -> list[PartialString] | None:
        """A hole that names the function, unless an argument may be a fixed part of the path."""
        if call.callee is None or any("string" in each.type for each in arguments.values()):
            return None
        hole = next(iter(self._named(call.callee, call.callee.end_byte)), PartialString()).only_hole
        shown = self._unknown(node).text
        return [PartialString.of(Hole(shown, hole.steps, is_call=True))] if hole else None

    def _function_of(self, call: CallParts) -> Node | None:
        name = self._text(call.name)
        if call.receiver is None or self._text(call.receiver) in ("this", "self"):
            return self._variables.value_of(name, call.name) or self._variables.function_named(name)
        holder = self._variables.value_of(self._text(call.receiver), call.name)
        return self._property(unwrapped(holder), name) if holder else None
