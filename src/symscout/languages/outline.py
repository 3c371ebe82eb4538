"""Nest a file's definition captures into blocks, each knowing the block around it."""

import re
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass, field

from tree_sitter import Node

from symscout.core.symbols import CALLABLES, VALUES, Kind
from symscout.languages.grammar import Captures, Matches, Pattern
from symscout.languages.source import Nest, Source
from symscout.languages.trivia import Trivia
from symscout.languages.vocabulary import DEFINITIONS, MARKS

_LONGEST_NAME = 200
_SEPARATOR = re.compile(r"::|\\")


@dataclass(slots=True, eq=False)
class Block:
    """A definition, an extension of a type, an anonymous scope, or the whole file."""

    start: int
    end: int
    captures: Captures
    # None for all but definitions.
    kind: Kind | None = None
    name: str = ""
    # The type or namespace that the text itself puts before the name.
    container: str = ""
    comment_start: int = 0
    # Where the signature starts: after the decorators that stand before the node.
    head: int = 0
    comment: str = ""
    outer: "Block | None" = None
    # Inside a function, where a variable is nobody else's business.
    holds_locals: bool = False
    marks: dict[str, list[Node]] = field(default_factory=dict)


class Outline:
    def __init__(self, source: Source, matches: Matches) -> None:
        self.source = source
        self._matches = matches
        docs = {node.start_byte for node in self.nodes("doc")}
        comments = [node for node in self.nodes("comment") if node.start_byte not in docs]
        self.trivia = Trivia(source, comments, self.nodes("decorator"))
        self._wrappers = {
            captures["wrapped"][0].id: captures["wrapper"][0] for captures in self.each("wrapper")
        }
        self.root = Block(0, len(source.data) + 1, {})
        self.blocks = self._nest(self._candidates())
        self.nest = Nest(((block.start, block.end, block) for block in self.blocks), self.root)
        self._attach_marks()

    def each(self, subject: str) -> Iterator[Captures]:
        for pattern, group in self._matches.items():
            if pattern.subject == subject:
                yield from group

    def nodes(self, subject: str) -> list[Node]:
        return [node for captures in self.each(subject) for node in captures[subject]]

    def _candidates(self) -> list[Block]:
        claimed: dict[tuple[int, bool], Block] = {}
        for pattern in sorted(self._matches, key=lambda pattern: pattern.order):
            if pattern.subject in DEFINITIONS or pattern.subject == "extension":
                for captures in self._matches[pattern]:
                    named = captures.get("name") or captures[pattern.subject]
                    key = named[0].start_byte, pattern.subject == "extension"
                    if key not in claimed and (block := self._named_block(pattern, captures)):
                        claimed[key] = block
        scopes = [
            Block(node.start_byte, node.end_byte, {}, holds_locals=True)
            for node in set(self.nodes("scope"))
        ]
        blocks = [*claimed.values(), *scopes]
        return sorted(blocks, key=lambda b: (b.start, -b.end, b.kind is None, name_offset(b)))

    def _named_block(self, pattern: Pattern, captures: Captures) -> Block | None:
        name = self._name(captures, "name") or pattern.settings.get("name")
        if not name:
            return None
        node = captures[pattern.subject][0]
        # Some grammars put a body beside its signature; the subject then captures both.
        end = captures[pattern.subject][-1].end_byte
        while wrapper := self._wrappers.get(node.id):
            node = wrapper
        start = node.start_byte
        end = self.trivia.code_end(start, max(end, node.end_byte))
        kind = DEFINITIONS.get(pattern.subject)
        container = _SEPARATOR.sub(".", self._name(captures, "container"))
        block = Block(start, end, captures, kind, name, container, head=start)
        block.start, block.comment_start, block.comment = self.trivia.above(start)
        block.holds_locals = kind in CALLABLES
        return block

    def _name(self, captures: Captures, part: str) -> str:
        nodes = captures.get(part)
        if not nodes:
            return ""
        text = self.source.text(nodes[0].start_byte, nodes[-1].end_byte)
        return " ".join(text.split()).strip("\"'`")[:_LONGEST_NAME]

    def _nest(self, candidates: list[Block]) -> list[Block]:
        blocks = []
        stack = [self.root]
        for block in candidates:
            while not _encloses(stack[-1], block):
                stack.pop()
            block.outer = stack[-1]
            if block.kind in VALUES and block.outer.holds_locals:
                continue
            blocks.append(block)
            stack.append(block)
        return blocks

    def _attach_marks(self) -> None:
        by_name = {name_offset(block): [block] for block in self.blocks if block.kind}
        # In `public int a, b;` two definitions share the span, and so the mark.
        by_span = defaultdict(list)
        for block in (self.root, *self.blocks):
            by_span[block.start, block.end].append(block)
        for mark in MARKS:
            for node in self.nodes(mark):
                around = self.nest.at(node.start_byte)
                for block in by_name.get(node.start_byte) or by_span[around.start, around.end]:
                    block.marks.setdefault(mark, []).append(node)


def name_offset(block: Block) -> int:
    names = block.captures.get("name")
    return names[0].start_byte if names else block.head


def _encloses(outer: Block, inner: Block) -> bool:
    if outer.outer is None:
        return True
    # `a = b = 1` and `int a, b;` declare siblings.
    if outer.kind in VALUES and inner.kind in VALUES:
        return False
    return inner.end <= outer.end
