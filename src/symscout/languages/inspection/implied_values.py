"""The constants whose values follow from their places: members of enums, and Go's groups."""

import re
from collections.abc import Iterable

from tree_sitter import Node

from symscout.core.extents import ImpliedValue
from symscout.core.symbols import Kind
from symscout.languages.parsing.blocks import Block
from symscout.languages.parsing.source import Source, operands

_ASSIGNED = re.compile(r"\s*=(?![=>])\s*([^,]+)")
_IOTA = re.compile(r"\biota\b")


def as_member(node: Node) -> Node:
    """The node that has a definition's neighbours as its siblings. In Zig that is its parent."""
    return node.parent if node.parent and node.parent.type == "ContainerField" else node


class ImpliedValues:
    def __init__(self, source: Source, blocks: Iterable[Block]) -> None:
        self._source = source
        self._members: dict[Block, ImpliedValue] = {}
        self._specs: dict[Node, ImpliedValue] = {}
        # The Go constants that a later one counts past, or repeats.
        self._needed: set[Node] = set()
        latest: dict[Node | None, ImpliedValue] = {}
        groups: set[Node] = set()
        for block in blocks:
            if (node := block.node) is None or "name" not in block.captures:
                continue
            if node.type == "const_spec" and node.parent:
                groups.add(node.parent)
            elif block.kind is Kind.VARIANT or node.type == "enumerator":
                member = as_member(node)
                enum = member.parent
                latest[enum] = self._count(block, member, latest.get(enum, ImpliedValue("", -1)))
        for group in groups:
            self._read_group(group)

    def of(self, block: Block) -> ImpliedValue | None:
        return self._members.get(block) or (self._specs.get(block.node) if block.node else None)

    def counted_name(self, block: Block) -> Node | None:
        """Its name, if taking it out of its group would change a later constant."""
        return block.captures["name"][0] if block.node in self._needed else None

    def _count(self, block: Block, node: Node, previous: ImpliedValue) -> ImpliedValue:
        rest = self._source.text(block.captures["name"][-1].end_byte, node.end_byte)
        if assigned := _ASSIGNED.match(rest):
            return ImpliedValue(assigned[1].strip(), 0)
        value = ImpliedValue(previous.basis, previous.steps + 1)
        # After a string, a member stands for its own name.
        if not previous.basis.startswith('"'):
            self._members[block] = value
        return value

    def _read_group(self, group: Node) -> None:
        specs = operands(group)
        basis, written, counted = "", group, 0
        for index, spec in enumerate(specs):
            if value := spec.child_by_field_name("value"):
                first = spec.child_by_field_name("type") or value
                basis, written = self._source.text(first.start_byte, value.end_byte), spec
            else:
                self._needed.add(written)
            if _IOTA.search(basis):
                self._specs[spec], counted = ImpliedValue(basis, index), index
            elif value is None:
                self._specs[spec] = ImpliedValue(basis, 0)
        self._needed.update(specs[:counted])
