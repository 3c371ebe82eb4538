"""Where a file defines members of a class itself, and what `self` is in each of its blocks."""

from typing import Final

from symscout.core import expressions as x
from symscout.core.expressions import Expr
from symscout.core.facts import Side
from symscout.core.symbols import TYPES, Definition, Kind
from symscout.languages.parsing.blocks import Block
from symscout.languages.parsing.outline import Outline
from symscout.languages.parsing.source import NestedSpans, outer_first

OWNERS: Final = TYPES | {Kind.MODULE}
_METHODS: Final = frozenset({Kind.METHOD, Kind.CONSTRUCTOR})


class Sides:
    def __init__(self, outline: Outline) -> None:
        # What is defined in a type's or a method's body is for instances, wherever that stands.
        spans = [
            (body.start_byte, body.end_byte, Side.INSTANCE)
            for block in outline.blocks
            if block.kind in OWNERS or block.kind in _METHODS
            for body in block.captures.get("body", [])
        ]
        for subject, side in (("side.class", Side.CLASS), ("side.both", Side.BOTH)):
            spans += [(node.start_byte, node.end_byte, side) for node in outline.nodes(subject)]
        self._spans = NestedSpans(outer_first(spans), Side.INSTANCE)

    def at(self, offset: int) -> Side:
        """The side of a member that is defined there."""
        return self._spans.at(offset)

    def of(self, definition: Definition, block: Block) -> Side:
        has_side = definition.kind in _METHODS or definition.kind is Kind.FIELD
        return self.at(block.name_offset) if has_side else Side.BOTH

    def selves(
        self, block: Block, owner: Block, own: Expr, outer: tuple[Expr, ...]
    ) -> tuple[Expr, ...]:
        """What `self` may be in a block of the type `own`, the likeliest first.

        `owner` is the type's block, and `outer` is the answer for the block around this one.
        """
        instance, its_class = self_on(Side.INSTANCE, own), self_on(Side.CLASS, own)
        if block is owner:
            return (its_class,)
        if block.kind in _METHODS:
            is_static = self.at(block.name_offset) is Side.CLASS
            both = (its_class, instance) if is_static else (instance, its_class)
            # A module may offer its instances' methods as its own.
            return both if owner.kind is Kind.MODULE else both[:1]
        if not block.holds_locals or outer != (its_class,):
            return outer
        # A class often keeps a block, to run it on its instances. In its own body it mostly does.
        return (instance, its_class) if block.outer is owner else (its_class, instance)


def self_on(side: Side, own: Expr) -> Expr:
    return (x.CLASS_OF, (x.SELF, own)) if side is Side.CLASS else (x.SELF, own)
