"""Read the addresses that an expression may make."""

import re

from tree_sitter import Node

from symscout.core.strings import MOST_STRINGS, PartialString, joined
from symscout.languages.http.syntax import call_parts
from symscout.languages.parsing.source import operands
from symscout.languages.parsing.strings import StringReader

_CHOICE = re.compile(r"(?:ternary|conditional)_expression")
_FALLBACKS = ("||", "??", "or")
# What makes an address from a string, and the position of the base that it may take.
_ADDRESS_MAKERS = {"URL": 1, "Uri": 0, "new": 0, "create": 0, "urljoin": 0, "HttpMethod": 0}


class AddressReader(StringReader):
    """It also reads each side of a condition, a setting's default, and `new URL(path, base)`."""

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
            return super()._built(node)
        parts = [
            self._read(each) for each in call.arguments[:2] if "UriKind" not in self._text(each)
        ]
        if len(parts) < 2 or not all(parts):
            return parts[0] if parts else None
        base = parts.pop(_ADDRESS_MAKERS[self._text(call.name)])[0]
        return [joined([base, path], "/") for path in parts[0]]
