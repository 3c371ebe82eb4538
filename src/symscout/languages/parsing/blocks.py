"""The nested stretches of a file, each knowing the one around it."""

from typing import Final

from tree_sitter import Node

from symscout.core.symbols import TYPES, VALUES, Kind, qualified
from symscout.languages.parsing.grammar import Captures

_MOST_STEPS: Final = 12


class Block:
    """A definition, an extension of a type, an anonymous scope, or the whole file."""

    def __init__(
        self, start: int, end: int, captures: Captures, kind: Kind | None = None, name: str = ""
    ) -> None:
        self.start = start
        self.end = end
        self.captures = captures
        # None for all but definitions.
        self.kind = kind
        self.name = name
        # Where its name starts; `head` if the text gives it none.
        self.name_offset = 0
        # The type or namespace that the text itself puts before the name.
        self.container = ""
        self.comment_start = 0
        # Where the signature starts: after the decorators that stand before the node.
        self.head = 0
        self.comment = ""
        self.outer: Block | None = None
        # Inside a function, where a variable is local.
        self.holds_locals = False
        # A scope that is not a function: its `return`s are those of the function around it.
        self.is_plain_block = False
        # The qualified name of `owner`, once the blocks around it are known.
        self.prefix = ""
        # For a clause of a function: its number of parameters, which its other clauses share.
        self.arity: int | None = None
        # Where it ended before it took in later clauses.
        self.own_end = 0
        # A definition's node, with what wraps it.
        self.node: Node | None = None
        # It stands in the type of a definition, which is then its parent even if it is a variable.
        self.is_held = False
        self.marks: dict[str, list[Node]] = {}

    @property
    def owner(self) -> str:
        """The type that it adds to, as written, if it stands outside that type's definition."""
        return self.container if self.kind else qualified(self.container, self.name)


def holder_name(node: Node, through: list[str]) -> int:
    """Where the name starts of what ends with a node, past nodes of these types; else -1."""
    for _ in range(_MOST_STEPS):
        if (outer := node.parent) is None:
            break
        if outer.type not in through:
            name = outer.child_by_field_name("name")
            is_last = name is not None and node.next_named_sibling is None
            return int(name.start_byte) if name and is_last else -1
        node = outer
    return -1


def nest(candidates: list[Block], root: Block) -> list[Block]:
    """Give each the block around it, and drop local variables. They must come in order."""
    blocks = []
    stack = [root]
    latest: dict[Block, Block] = {}
    for block in candidates:
        while not _encloses(stack[-1], block):
            stack.pop()
        block.outer = stack[-1]
        if not block.kind and block.outer is not root:
            block.end = min(block.end, block.outer.end)
        if block.kind in VALUES and block.outer.holds_locals:
            continue
        if (first := latest.get(block.outer)) and _continues(first, block):
            # A later clause is a scope inside the first, which grows to hold it.
            first.end, block.outer = block.end, first
            block.kind, block.name = None, ""
            stack.append(first)
        elif block.kind:
            latest[block.outer] = block
        blocks.append(block)
        stack.append(block)
    return blocks


def _continues(first: Block, block: Block) -> bool:
    if block.arity is None:
        return False
    return first.kind is block.kind and first.name == block.name and first.arity == block.arity


def _encloses(outer: Block, inner: Block) -> bool:
    if outer.outer is None:
        return True
    # An indented body takes in the blanks and comments after it, which its definition does not.
    if not inner.kind and inner.start < outer.end:
        return True
    # `a = b = 1` and `int a, b;` declare siblings.
    if outer.kind in VALUES and inner.kind in VALUES and not inner.is_held:
        return False
    # So does `typedef int a, b;`.
    if inner.kind and inner.node == outer.node:
        return False
    # And `typedef struct a {...} b;`.
    if inner.kind in TYPES and inner.end <= outer.name_offset and "body" not in outer.captures:
        return False
    return inner.end <= outer.end
