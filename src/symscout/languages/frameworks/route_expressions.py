"""What the expressions in a route's declaration stand for: variables, paths and handlers."""

import re
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import islice, product

from tree_sitter import Node

from symscout.core.occurrences import Position
from symscout.core.routing import Handler, Path
from symscout.languages.parsing.blocks import Block
from symscout.languages.parsing.definitions import Definitions
from symscout.languages.parsing.outline import Outline

Span = tuple[int, int]
_DEEPEST = 8
_MOST_PATHS = 16
_LONGEST_CODE = 80
_NAME = re.compile(rb"(?:[\w$]+(?:\.|::))*([\w$]+)")
_STRING = re.compile(r"""([a-zA-Z]{0,2})#*(["'`])((?:\\.|(?!\2).)*)\2#*""")
_INTERPOLATION = re.compile(r"[$#]\{|\$[a-zA-Z]|\\\(")


@dataclass(slots=True, eq=False)
class Found:
    """One match of a framework's query."""

    subject: str
    # Empty for a pattern that all of a language's frameworks share.
    framework: str
    settings: dict[str, str | None]
    node: Node
    parts: dict[str, Node]


def slot_at(outline: Outline, definitions: Definitions, offset: int) -> int:
    """The slot of the innermost definition around an offset; 0 for the file."""
    block: Block | None = outline.nest.at(offset)
    while block and block not in definitions.of_block:
        block = block.outer
    return definitions.of_block[block].slot if block else 0


class RouteExpressionReader:
    def __init__(self, outline: Outline, definitions: Definitions, found: list[Found]) -> None:
        self._outline = outline
        self._source = outline.source
        # The slots of definitions, by the offset of their names.
        self.slots = {block.name_offset: d.slot for block, d in definitions.of_block.items()}
        self.forms: dict[Span, Found] = {}
        self._variables: defaultdict[tuple[Block, str], list[Node]] = defaultdict(list)
        self._modules: dict[str, Position] = {}
        for match in found:
            if match.subject == "module" and (alias := match.parts.get("alias")):
                module = self._source.position(match.parts["name"].start_byte)
                self._modules[self._source.text_of(alias)] = module
            elif match.subject in ("same", "call", "function", "module"):
                self.forms.setdefault(match.node.byte_range, match)
            elif match.subject in ("variable", "router") and (name := match.parts.get("name")):
                # A parameter may be captured with its type.
                text = self._source.text_of(name).partition(":")[0]
                # A field such as `self.app` is set in one method and used in others.
                scope = outline.root if "." in text else next(self._scopes(name))
                self._variables[scope, text].append(match.parts.get("value", match.node))

    def _scopes(self, node: Node) -> Iterator[Block]:
        block: Block | None = self._outline.nest.at(node.start_byte)
        while block:
            if block.holds_locals or block is self._outline.root:
                yield block
            block = block.outer

    def value_of(self, node: Node) -> Node | None:
        """What a variable was last given before this use. A function may use a later one."""
        if not self.site(node):
            return None
        name = self._source.text_of(node)
        for depth, scope in enumerate(self._scopes(node)):
            values = self._variables.get((scope, name), [])
            before = [v for v in values if v.end_byte <= node.start_byte]
            after = [v for v in values if v.start_byte >= node.end_byte]
            if before:
                return max(before, key=lambda value: value.end_byte)
            if after and depth:
                return min(after, key=lambda value: value.end_byte)
        return None

    def site(self, node: Node) -> Position | None:
        """Where the last name of `a.b.c` is. None for any other expression."""
        name = _NAME.fullmatch(self._source.data, *node.byte_range)
        return self._source.position(name.start(1)) if name else None

    def origins(self, node: Node) -> tuple[Position, ...]:
        """A name's site; then its module's, since a nameless default export has no edge."""
        site = self.site(node)
        return tuple(filter(None, (site, site and self._modules.get(self._source.text_of(node)))))

    def code(self, node: Node) -> str:
        text = self._outline.trivia.signature(*node.byte_range)
        return text if len(text) <= _LONGEST_CODE else text[: _LONGEST_CODE - 1] + "…"

    def handler(self, node: Node | None) -> Handler:
        if node is None or self._is_function(node):
            return Handler()
        if node.start_byte in self.slots and self.site(node):
            return Handler(self.code(node), self.slots[node.start_byte])
        return Handler(self.code(node), sites=tuple(self._names_in(node, _DEEPEST)))

    def _is_function(self, node: Node) -> bool:
        form = self.forms.get(node.byte_range)
        return form is not None and form.subject == "function"

    def _names_in(self, node: Node, depth: int) -> Iterator[Position]:
        """In `wrap(handler)` the argument comes first. A wrapped closure has no name at all."""
        form = self.forms.get(node.byte_range)
        if site := self.site(node):
            yield site
        elif form and form.subject in ("call", "same") and depth:
            wrapped = form.parts.get("handler")
            if not (wrapped and self._is_function(wrapped)):
                for part in filter(None, (wrapped, form.parts["value"])):
                    yield from self._names_in(part, depth - 1)

    def paths(self, node: Node, depth: int = _DEEPEST) -> list[Path]:
        """A string, a constant, a sum of them, or a list of any of these."""
        text = self._source.text_of(node)
        if string := _STRING.fullmatch(text):
            is_formatted = "f" in string[1].lower() and "{" in text
            return [Path(string[3], not (is_formatted or _INTERPOLATION.search(text)))]
        if re.fullmatch(r":\w+", text):
            return [Path(text[1:])]
        if depth and text.startswith(("[", "{")):
            return [path for item in node.named_children for path in self.paths(item, depth - 1)]
        if depth and node.child_count == 3 and self._source.text_of(node.children[1]) == "+":
            sums = product(*(self.paths(side, depth - 1) for side in node.children[::2]))
            return [
                Path(left.text + right.text, left.is_literal and right.is_literal)
                for left, right in islice(sums, _MOST_PATHS)
            ]
        if depth and (value := self.value_of(node)):
            paths = self.paths(value, depth - 1)
            if all(path.is_literal for path in paths):
                return paths
        return [Path(f"${{{self.code(node)}}}", is_literal=False)]

    def segments(self, arguments: Node) -> Path:
        """The path that the strings among some arguments spell, one segment each."""
        strings = (_STRING.fullmatch(self._source.text_of(n)) for n in arguments.named_children)
        return Path("/".join(string[3] for string in strings if string))
