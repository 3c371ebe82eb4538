"""How the tokens beside an edit are parsed. If that changes, the edit has run into them."""

from collections.abc import Sequence
from itertools import accumulate
from typing import NamedTuple

from tree_sitter import Node

from symscout.languages.inspection.extents import character_offsets
from symscout.languages.inspection.leaves import outward
from symscout.languages.parsing.grammar import load_grammar
from symscout.languages.registry import spec_for

_SEPARATORS = b" \t\r\n\f,;"
# In JavaScript and Lua: the nodes whose children are statements or members.
_BODIES = frozenset(
    {"program", "statement_block", "class_body", "switch_case", "switch_default", "chunk", "block"}
)


class Token(NamedTuple):
    # Of one of its characters.
    offset: int
    # The types of the nodes around it, from the inside out. None are known in a syntax error.
    ancestry: tuple[str, ...]
    starts_statement: bool


def tokens_beside(path: str, text: str, searches: Sequence[tuple[int, int]]) -> list[Token | None]:
    """For each offset and step, 1 or -1: the first token that way that is no separator.

    None where there is none, and in a language with no grammar.
    """
    spec = spec_for(path, text)
    if spec is None or spec.scanner or spec.is_template:
        return [None] * len(searches)
    grammar, position = load_grammar(spec), character_offsets(text)
    data = spec.preprocess(text.encode(errors="replace") + b"\n")
    roots = grammar.match(grammar.parse(data), data).roots
    lengths = () if text.isascii() else (len(each.encode(errors="replace")) for each in text)
    starts = [0, *accumulate(lengths)]
    found = (
        _token(data, roots, starts[offset] if starts[1:] and offset >= 0 else offset, step)
        for offset, step in searches
    )
    return [each and each._replace(offset=position(each.offset + 1) - 1) for each in found]


def _token(data: bytes, roots: list[Node], offset: int, step: int) -> Token | None:
    while 0 <= offset < len(data):
        if data[offset] in _SEPARATORS:
            offset += step
            continue
        root = next((r for r in reversed(roots) if r.start_byte <= offset < r.end_byte), roots[0])
        nodes = list(outward(root.descendant_for_byte_range(offset, offset + 1)))
        if any(node.is_error for node in nodes):
            return Token(offset, (), starts_statement=False)
        if comment := next((n for n in reversed(nodes) if n.is_extra or "comment" in n.type), None):
            offset = comment.end_byte if step > 0 else comment.start_byte - 1
            continue
        starts_statement = any(
            node.start_byte == offset and node.parent and node.parent.type in _BODIES
            for node in nodes
        )
        return Token(offset, tuple(node.type for node in nodes), starts_statement)
    return None
