"""Read from the syntax tree how each definition is tied to the code around it."""

import re
from collections.abc import Callable, Iterator
from functools import cache
from itertools import pairwise

from tree_sitter import Node

from symscout.core.extents import Extent, Layout, Sharing, Span
from symscout.core.symbols import VALUES
from symscout.languages.inspection.implied_values import ImpliedValues, as_member
from symscout.languages.parsing.blocks import Block
from symscout.languages.parsing.outline import Outline
from symscout.languages.parsing.source import operands
from symscout.languages.spec import LanguageSpec

# Haskell separates constructors with a bar, and R's grammar names its commas.
_COMMAS = frozenset({",", "|", "comma"})
_DECLARATOR_ENDS = frozenset(",;)]}") | {"::"}
_WORD = re.compile(r"\w+")
_ASSIGNMENTS = frozenset({"assignment", "assignment_expression"})
_GO_GROUPS = frozenset({"const_declaration", "var_declaration", "type_declaration"})
_GROUPS = _GO_GROUPS | {"lexical_declaration", "variable_declaration", "enum_case_definitions"}


class LayoutReader:
    def __init__(
        self,
        outline: Outline,
        blocks: list[Block],
        spec: LanguageSpec,
        position: Callable[[int], int],
    ) -> None:
        self._source, self._trivia, self._spec = outline.source, outline.trivia, spec
        self._position = position
        self._values = ImpliedValues(outline.source, blocks)
        # A statement may declare thousands of names, and a block hold as many statements.
        self._texts = cache(self._texts_of_operands)
        self._names = cache(self._names_of_declarators)
        self._runs = cache(_runs_of_statements)

    def extent(self, block: Block) -> Extent:
        assert block.node is not None
        node = as_member(block.node)
        layout = self._shared(block) or self._listed(block.start, block.end, node)
        group, inner_type = _group_of(node), _inner_type(block)
        statement = _qualifying_call(node)
        counted = self._values.counted_name(block)
        layout = layout._replace(
            group=group and self._documented(*group.byte_range),
            statement=statement and self._documented(*statement.byte_range),
            inner_type=inner_type and self._documented(*inner_type.byte_range),
            block=self._block(node, group),
            bottom=self._docstring_end(block, node),
            implied=self._values.of(block),
            counted_name_end=counted and self._position(counted.end_byte),
        )
        span = Span(*map(self._position, (block.comment_start, block.start, block.end)))
        return Extent(span, layout)

    def _documented(self, start: int, end: int) -> Span:
        start, top, _ = self._trivia.above(start)
        return Span(*map(self._position, (top, start, self._trivia.code_end(start, end))))

    def _listed(self, start: int, end: int, first: Node, last: Node | None = None) -> Layout:
        # In Zig, declarations follow the last field's comma.
        if first.type in ("Decl", "TestDecl"):
            return Layout()
        before = next((n for n in _earlier(first) if n.end_byte <= start), None)
        after = next((n for n in _later(last or first) if n.start_byte >= end), None)
        commas = (
            self._position(each.start_byte) if each and each.type in _COMMAS else None
            for each in (before, after)
        )
        return Layout(comma_before=next(commas), comma_after=next(commas))

    def _shared(self, block: Block) -> Layout | None:
        """None if its statement declares nothing else."""
        if (target := _captured(block, "target")) and target.parent:
            names = self._texts(target.parent)
            if len(names) > 1:
                return Layout(Sharing.JOINT, targets=names)
        first = _captured(block, "declarator")
        if chain := _chain(block):
            targets = tuple(self._source.text_of(left) for left, _ in chain)
            value = next((right for left, right in chain if left == first), None)
            if first is None or value is None:
                return Layout(Sharing.JOINT, targets=targets)
            start, end = map(self._position, (first.start_byte, value.start_byte))
            return Layout(Sharing.CHAIN, Span(start, start, end), targets)
        if first is None:
            return None
        last = _declarator_end(first)
        listed = self._listed(first.start_byte, last.end_byte, first, last)
        # A shell separates them with spaces.
        is_spaced = any(each and each.type == first.type for each in _beside(first))
        if listed == Layout() and not is_spaced:
            return None
        start, top, _ = self._trivia.above(first.start_byte)
        top = first.start_byte if start < first.start_byte or top < block.head else top
        part = Span(*map(self._position, (top, first.start_byte, last.end_byte)))
        parent = first.parent
        names = self._names(parent, first.type) if parent and parent.end_byte <= block.end else ()
        return listed._replace(sharing=Sharing.DECLARATORS, part=part, targets=names)

    def _names_of_declarators(self, parent: Node, own_type: str) -> tuple[str, ...]:
        """The first word of each."""
        children = [child for child in parent.children if not child.is_extra]
        words = (
            _WORD.search(self._source.text(child.start_byte, child.end_byte))
            for previous, child in pairwise([parent, *children])
            if child.type == own_type or previous.type == ","
        )
        return tuple(word[0] for word in words if word)

    def _texts_of_operands(self, parent: Node) -> tuple[str, ...]:
        named = parent.children_by_field_name("name") or operands(parent)
        return tuple(self._source.text_of(each) for each in named if each.is_named)

    def _block(self, node: Node, group: Node | None) -> tuple[int, int] | None:
        is_c_enum = node.type == "enumerator" and self._spec.name == "c"
        if not (group or is_c_enum or self._spec.empty_statement):
            return None
        while node.parent and node.parent.type == "decorated_definition":
            node = node.parent
        if node.parent is None or node.parent.parent is None:
            return None
        return self._runs(node.parent).get(node.start_byte)

    def _docstring_end(self, block: Block, node: Node) -> int | None:
        """Python documents a variable with a string on the next line."""
        below = node.next_sibling if self._spec.name == "python" and block.kind in VALUES else None
        is_next = below and below.start_point.row == node.end_point.row + 1
        return (
            self._position(below.end_byte) if below and is_next and below.type == "string" else None
        )


def _captured(block: Block, part: str) -> Node | None:
    return block.captures[part][0] if part in block.captures else None


def _earlier(node: Node) -> Iterator[Node]:
    other = node.prev_sibling
    while other:
        if not other.is_extra:
            yield other
        other = other.prev_sibling


def _later(node: Node) -> Iterator[Node]:
    other = node.next_sibling
    while other:
        if not other.is_extra:
            yield other
        other = other.next_sibling


def _beside(node: Node) -> tuple[Node | None, Node | None]:
    return next(_earlier(node), None), next(_later(node), None)


def _declarator_end(first: Node) -> Node:
    """Some grammars give a name, its type and its value as siblings."""
    shared_type = first.parent.child_by_field_name("type") if first.parent else None
    last = first
    for other in _later(first):
        if other.type in _DECLARATOR_ENDS or other.type == first.type or other == shared_type:
            break
        last = other
    return last


def _chain(block: Block) -> list[tuple[Node, Node]]:
    """The targets of `a = b = 1`, each with what it is given. Empty if there is only one."""
    links = []
    node = block.node
    if node and node.type in ("export_statement", *_GROUPS):
        node = block.captures["name"][0].parent if "name" in block.captures else None
    while node:
        left = node.child_by_field_name("left") or node.child_by_field_name("name")
        right = node.child_by_field_name("right") or node.child_by_field_name("value")
        if not (left and right):
            break
        links.append((left, right))
        node = right if right.type in _ASSIGNMENTS else None
    return links if len(links) > 1 else []


def _group_of(node: Node) -> Node | None:
    group = node.parent
    if group and group.type == "var_spec_list":
        group = group.parent
    if group is None or group.type not in _GROUPS:
        return None
    return group.parent if group.parent and group.parent.type == "export_statement" else group


def _qualifying_call(node: Node) -> Node | None:
    call = None
    while node.parent and node.parent.type == "argument_list" and node.parent.child_count == 1:
        if (call := node.parent.parent) is None:
            break
        node = call
    return call


def _inner_type(block: Block) -> Node | None:
    found = block.node.child_by_field_name("type") if block.node else None
    if not (found and found.type.endswith("_specifier") and found.child_by_field_name("body")):
        return None
    # The members of a nameless enum are known outside it.
    is_enum_of_value = found.type == "enum_specifier" and block.kind in VALUES
    return found if found.child_by_field_name("name") or is_enum_of_value else None


def _runs_of_statements(parent: Node) -> dict[int, tuple[int, int]]:
    """By the start of each: where its run starts, and how long that is. Keywords end a run."""
    runs: list[list[int]] = [[]]
    for child in parent.children:
        if child.is_named and not child.is_extra:
            runs[-1].append(child.start_byte)
        elif not child.is_named and child.type not in (";", ",", "\n"):
            runs.append([])
    return {start: (run[0], len(run)) for run in runs for start in run}
