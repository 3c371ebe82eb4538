"""What the expressions in a route's declaration stand for: variables, paths and handlers."""

import re
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass

from tree_sitter import Node

from symscout.core.memory import weakly
from symscout.core.occurrences import Position
from symscout.core.routing import Handler
from symscout.core.strings import PartialString, joined
from symscout.core.symbols import TYPES, VALUES
from symscout.languages.parsing.blocks import Block
from symscout.languages.parsing.definitions import Definitions
from symscout.languages.parsing.outline import Outline
from symscout.languages.parsing.source import operands, truncated
from symscout.languages.parsing.strings import StringReader

Span = tuple[int, int]
_DEEPEST = 8
_LONGEST_CODE = 80
_NAME = re.compile(rb"[:\\]?(?:[\w$]+(?:\.|::|\\))*([\w$]+)")


@dataclass(slots=True, eq=False)
class RouteMatch:
    """One match of a framework's query."""

    subject: str
    # Empty for a pattern that all of a language's frameworks share.
    framework: str
    settings: dict[str, str | None]
    node: Node
    parts: dict[str, Node]


class RouteExpressionReader:
    def __init__(self, outline: Outline, definitions: Definitions, found: list[RouteMatch]) -> None:
        self._outline = outline
        self._source = outline.source
        self._strings = StringReader(outline.source, weakly(self._string_named))
        # The slots of definitions, by the offset of their names.
        self.slots = {block.name_offset: d.slot for block, d in definitions.of_block.items()}
        # What the variables of a loop hold in the iteration that is being read.
        self.bound: dict[str, Node] = {}
        self.forms: dict[Span, RouteMatch] = {}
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
                text = self._source.text_of(name).lstrip(":").partition(":")[0]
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
        name = self._source.text_of(node).lstrip(":") if self.site(node) else None
        return self._value_named(name, node) if name else None

    def _value_named(self, name: str, use: Node) -> Node | None:
        """What a variable was last given before this use. A function may use a later one."""
        for depth, scope in enumerate(self._scopes(use)):
            values = self._variables.get((scope, name), [])
            before = [v for v in values if v.end_byte <= use.start_byte]
            after = [v for v in values if v.start_byte >= use.end_byte]
            if before:
                return max(before, key=lambda value: value.end_byte)
            if after and depth:
                return min(after, key=lambda value: value.end_byte)
        return None

    def _string_named(self, name: str, use: Node) -> Node | None:
        """A class's constant is left to the graph, since several classes may have its name."""
        value = self.bound.get(name) or self._value_named(name, use)
        block = self._outline.nest.at(value.start_byte) if value else None
        is_member = block and block.kind in VALUES and block.outer and block.outer.kind in TYPES
        return None if is_member else value

    def site(self, node: Node) -> Position | None:
        """Where the last name of `a.b.c` is. None for any other expression."""
        name = _NAME.fullmatch(self._source.data, *node.byte_range)
        return self._source.position(name.start(1)) if name else None

    def origins(self, node: Node) -> tuple[Position, ...]:
        """A name's site; then its module's, since a nameless default export has no edge."""
        site = self.site(node)
        return tuple(filter(None, (site, site and self._modules.get(self._source.text_of(node)))))

    def code(self, node: Node) -> str:
        return truncated(self._outline.trivia.signature(*node.byte_range), _LONGEST_CODE)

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
        if not form and (site := self.site(node)):
            yield site
        elif form and form.subject in ("call", "same") and depth:
            wrapped = form.parts.get("handler")
            if not (wrapped and self._is_function(wrapped)):
                for part in filter(None, (wrapped, form.parts["value"])):
                    yield from self._names_in(part, depth - 1)

    def paths(self, node: Node) -> list[PartialString]:
        return self._strings.read(node)

    def text(self, match: RouteMatch, part: str) -> str:
        """The first string that a part stands for; empty if the match lacks that part."""
        paths = self.paths(match.parts[part]) if part in match.parts else []
        return paths[0].text if paths else ""

    def segments(self, arguments: Node) -> PartialString:
        """The path that the strings among some arguments spell, one segment each."""
        found = [path.optional() for node in operands(arguments) for path in self.paths(node)[:1]]
        # The dot keeps the path from ending in a slash if the last argument is no string.
        return joined([*found, PartialString(".")], "/")
