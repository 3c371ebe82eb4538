"""Routes that are declared in a loop over a list or a map that the file spells out."""

from tree_sitter import Node

from symscout.languages.frameworks.route_expressions import RouteExpressionReader, RouteMatch
from symscout.languages.parsing.source import NestedSpans, operands, outer_first
from symscout.languages.parsing.strings import is_list

_MOST_ITEMS = 256


class Loops:
    def __init__(self, found: list[RouteMatch], expr_reader: RouteExpressionReader) -> None:
        self._expr_reader = expr_reader
        loops = {m.node.byte_range: m for m in reversed(found) if m.subject == "loop"}
        spans = outer_first((*span, loop) for span, loop in loops.items())
        self._loops: NestedSpans[RouteMatch | None] = NestedSpans(spans, None)

    def iterations(self, entry: RouteMatch) -> list[dict[str, Node]]:
        """What the variables of the loop around an entry hold each time; with no loop, nothing."""
        loop = self._loops.at(entry.node.start_byte)
        if loop is None or "passes" in entry.settings:
            return [{}]
        source = self._expr_reader.value_of(loop.parts["value"]) or loop.parts["value"]
        items = operands(source) if is_list(source) else []
        if not 0 < len(items) <= _MOST_ITEMS:
            return [{}]
        name, key = self._expr_reader.code(loop.parts["name"]), loop.parts.get("key")
        iterations = []
        for item in items:
            sides = operands(item) if item.type == "array_element_initializer" else [item]
            iterations.append({name: sides[-1]})
            if key and len(sides) == 2:
                iterations[-1][self._expr_reader.code(key)] = sides[0]
        return iterations
