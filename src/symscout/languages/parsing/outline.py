"""Nest a file's definition captures into blocks, each knowing the block around it."""

import re
from bisect import bisect_right
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass, field
from itertools import chain, repeat, takewhile

from tree_sitter import Node

from symscout.core.symbols import CALLABLES, TYPES, VALUES, Kind
from symscout.languages.parsing.grammar import Captures, Matches, Pattern
from symscout.languages.parsing.source import NestedSpans, Source
from symscout.languages.parsing.trivia import Trivia
from symscout.languages.parsing.vocabulary import DEFINITIONS, MARKS

_LONGEST_NAME = 200
_TYPE_SUBJECTS = [subject for subject, kind in DEFINITIONS.items() if kind in TYPES]
_SEPARATOR = re.compile(r"::|\\")
# Ruby writes the name of an attribute as `:name`.
_SYMBOL_MARK = re.compile(r"^:(?=\w)")
_TYPE_ARGUMENTS = re.compile(r"<[^<>]*>")
_OPERATOR = re.compile(r"\b(operator\b)")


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
    # Inside a function, where a variable is local.
    holds_locals: bool = False
    # A scope that is not a function: its `return`s are those of the function around it.
    is_plain_block: bool = False
    # The qualified name of `owner`, once the blocks around it are known.
    prefix: str = ""
    # For a clause of a function: its number of parameters, which its other clauses share.
    arity: int | None = None
    # Where it ended before it took in later clauses.
    own_end: int = 0
    # A definition's node, with what wraps it.
    node: Node | None = None
    marks: dict[str, list[Node]] = field(default_factory=dict)

    @property
    def owner(self) -> str:
        """The type that it adds to, as written, if it stands outside that type's definition."""
        return self.container if self.kind else ".".join(filter(None, (self.container, self.name)))


class Outline:
    def __init__(self, source: Source, matches: Matches) -> None:
        self.source = source
        self._matches = dict(sorted(matches.by_pattern.items(), key=lambda item: item[0].order))
        docs = {node.start_byte for node in self.nodes("doc")}
        comments = [node for node in self.nodes("comment") if node.start_byte not in docs]
        self.trivia = Trivia(source, comments, self.nodes("decorator"))
        self._wrappers = {
            captures["wrapped"][0].id: captures["wrapper"][0] for captures in self.each("wrapper")
        }
        self._heredocs, self._heredoc_ends = (
            sorted(node.end_byte for node in self.nodes(subject))
            for subject in ("heredoc", "heredoc.body")
        )
        self.root = Block(0, len(source.data) + 1, {})
        self.blocks = self._nest(self._candidates())
        self.nest = NestedSpans(
            ((block.start, block.end, block) for block in self.blocks), self.root
        )
        self._attach_marks()

    def each(self, subject: str) -> Iterator[Captures]:
        for pattern, group in self._matches.items():
            if pattern.subject == subject:
                yield from group

    def groups(self, *prefixes: str) -> list[tuple[Pattern, list[Captures]]]:
        """The matches of the subjects that start so, by pattern, the earliest first."""
        return [item for item in self._matches.items() if item[0].subject.startswith(prefixes)]

    def matching(self, *prefixes: str) -> Iterator[tuple[Pattern, Captures]]:
        groups = self.groups(*prefixes)
        return chain.from_iterable(zip(repeat(pattern), group) for pattern, group in groups)

    def dotted(self, node: Node) -> str:
        return _SEPARATOR.sub(".", "".join(self.source.text_of(node).split()))

    def nodes(self, subject: str) -> list[Node]:
        return [node for captures in self.each(subject) for node in captures[subject]]

    def _candidates(self) -> list[Block]:
        scopes = {
            node.byte_range: Block(*node.byte_range, {}, holds_locals=True, is_plain_block=is_plain)
            for is_plain, subject in ((True, "scope.block"), (False, "scope"))
            for node in self.nodes(subject)
        }
        # Most variables are locals. Passing over them here saves reading their names and comments.
        bodies = [
            captures["body"][0].byte_range
            for pattern, captures in self.matching("definition.function", "definition.method")
            if "body" in captures
        ]
        types = [
            captures[pattern.subject][0].byte_range
            for pattern, captures in self.matching(*_TYPE_SUBJECTS)
        ]
        spans = [(*span, True) for span in bodies] + [(*span, False) for span in types]
        is_local = NestedSpans(sorted(spans, key=lambda span: (span[0], -span[1])), False).at

        claimed: dict[tuple[int, bool], Block] = {}
        for pattern, captures in self.matching("definition.", "extension"):
            offset = (captures.get("name") or captures[pattern.subject])[0].start_byte
            is_droppable = (
                pattern.subject == "definition.variable" or "not-local" in pattern.settings
            )
            if is_droppable and is_local(offset):
                continue
            key = offset, pattern.subject == "extension"
            if key not in claimed and (block := self._named_block(pattern, captures)):
                claimed[key] = block
        blocks = [*claimed.values(), *scopes.values()]
        # Of the names that one statement declares, the one with the body must be left open for it.
        return sorted(
            blocks,
            key=lambda b: (b.start, -b.end, b.kind is None, "body" in b.captures, name_offset(b)),
        )

    def _named_block(self, pattern: Pattern, captures: Captures) -> Block | None:
        name = self._name(captures, "name") or pattern.settings.get("name")
        if not name:
            return None
        node = captures[pattern.subject][0]
        # Some grammars put a body beside its signature; the subject then captures both.
        end = captures[pattern.subject][-1].end_byte
        if "open-ended" in pattern.settings:
            end = _last_of_run(node).end_byte
        while wrapper := self._wrappers.get(node.id):
            node = wrapper
        start = node.start_byte
        end = self.trivia.code_end(start, max(end, node.end_byte))
        kind = DEFINITIONS.get(pattern.subject)
        container = _SEPARATOR.sub(".", self._name(captures, "container"))
        if "qualified" in pattern.settings:
            container, name = _split(name)
        block = Block(
            start, end, captures, kind, name, container, head=start, own_end=end, node=node
        )
        block.end = max(end, self._heredoc_end(start, end))
        block.start, block.comment_start, block.comment = self.trivia.above(start)
        block.holds_locals = kind in CALLABLES
        if "clause" in pattern.settings:
            listed = (child for n in captures.get("parameters", ()) for child in n.named_children)
            block.arity = sum(not child.is_extra for child in listed)
        return block

    def _heredoc_end(self, start: int, end: int) -> int:
        """Where the last one that is opened in a span ends: its text follows the whole line."""
        last = bisect_right(self._heredocs, end) - 1
        is_paired = len(self._heredocs) == len(self._heredoc_ends)
        if last < 0 or self._heredocs[last] <= start or not is_paired:
            return 0
        return self.source.trimmed_end(start, self._heredoc_ends[last])

    def _name(self, captures: Captures, part: str) -> str:
        nodes = captures.get(part)
        if not nodes:
            return ""
        text = self.source.text(nodes[0].start_byte, nodes[-1].end_byte)
        return _SYMBOL_MARK.sub("", " ".join(text.split())).strip("\"'`")[:_LONGEST_NAME]

    def _nest(self, candidates: list[Block]) -> list[Block]:
        blocks = []
        stack = [self.root]
        latest: dict[Block, Block] = {}
        for block in candidates:
            while not _encloses(stack[-1], block):
                stack.pop()
            block.outer = stack[-1]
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

    def _attach_marks(self) -> None:
        by_name = {name_offset(block): [block] for block in self.blocks if block.kind}
        # In `public int a, b;` two definitions share the span, and so the mark.
        by_span = defaultdict(list)
        for block in (self.root, *self.blocks):
            by_span[block.start, block.end].append(block)
        sections: defaultdict[Block | None, list[tuple[str, Node]]] = defaultdict(list)
        for pattern, captures in self.matching(*MARKS):
            for node in captures[mark := pattern.subject]:
                around = self.nest.at(node.start_byte)
                if "onward" in pattern.settings:
                    sections[around].append((mark, node))
                    continue
                for block in by_name.get(node.start_byte) or by_span[around.start, around.end]:
                    block.marks.setdefault(mark, []).append(node)
        # A label such as `private:` marks the members below it, as far as the next one.
        for block in self.blocks:
            if above := [s for s in sections.get(block.outer, ()) if s[1].start_byte < block.start]:
                mark, node = max(above, key=lambda section: section[1].start_byte)
                block.marks.setdefault(mark, []).append(node)


def name_offset(block: Block) -> int:
    names = block.captures.get("name")
    return names[0].start_byte if names else block.head


def _continues(first: Block, block: Block) -> bool:
    is_same = (first.kind, first.name, first.arity) == (block.kind, block.name, block.arity)
    return is_same and block.arity is not None


def _last_of_run(node: Node) -> Node:
    """The last sibling before the next of this node's own type, or before a closing bracket."""
    siblings = node.parent.named_children if node.parent else []
    later = (other for other in siblings if other.start_byte > node.start_byte)
    return [node, *takewhile(lambda other: other.type != node.type, later)][-1]


def _split(written: str) -> tuple[str, str]:
    """The container and the name in `a::B<T>::c`."""
    path, *operator = _OPERATOR.split(written, maxsplit=1)
    while (shorter := _TYPE_ARGUMENTS.sub("", path)) != path:
        path = shorter
    *outer, name = "".join(path.split()).split("::")
    return ".".join(filter(None, outer)), name + "".join(operator).replace("::", " ")


def _encloses(outer: Block, inner: Block) -> bool:
    if outer.outer is None:
        return True
    # `a = b = 1` and `int a, b;` declare siblings.
    if outer.kind in VALUES and inner.kind in VALUES:
        return False
    # So does `typedef int a, b;`.
    if inner.kind and inner.node == outer.node:
        return False
    # And `typedef struct a {...} b;`.
    if inner.kind in TYPES and inner.end <= name_offset(outer) and "body" not in outer.captures:
        return False
    return inner.end <= outer.end
