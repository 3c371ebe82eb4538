"""A file's matches by subject, and the blocks that its definitions and scopes make."""

import re
from bisect import bisect_right
from itertools import takewhile
from typing import Final

from tree_sitter import Node

from symscout.core.symbols import CALLABLES, TYPES
from symscout.languages.parsing.blocks import Block, holder_name, nest
from symscout.languages.parsing.grammar import Captures, Matches, Pattern
from symscout.languages.parsing.source import (
    NestedSpans,
    Source,
    key_of,
    operands,
    outer_first,
    span_key,
)
from symscout.languages.parsing.trivia import Trivia
from symscout.languages.parsing.vocabulary import DEFINITIONS, MARKS

_LONGEST_NAME: Final = 200
_TYPE_SUBJECTS: Final = tuple(subject for subject, kind in DEFINITIONS.items() if kind in TYPES)
_SEPARATOR: Final = re.compile(r"::|\\")
# Ruby writes the name of an attribute as `:name`.
_SYMBOL_MARK: Final = re.compile(r"^:(?=\w)")
_TYPE_ARGUMENTS: Final = re.compile(r"<[^<>]*>")
_OPERATOR: Final = re.compile(r"\b(operator\b)")


class Outline:
    def __init__(self, source: Source, matches: Matches) -> None:
        self.source = source
        self.roots = matches.roots
        self._groups = sorted(matches.by_pattern.items(), key=lambda item: item[0].order)
        self._by_subject: dict[str, list[Captures]] = {}
        for pattern, group in self._groups:
            earlier = self._by_subject.get(pattern.subject)
            self._by_subject[pattern.subject] = earlier + group if earlier else group
        pieces = {key_of(c["continuation"][0]): c for c in self.each("continuation")}
        for _, captures in sorted(pieces.items()):
            start, piece = (
                captures["name"][0].start_byte,
                source.text_of(captures["continuation"][0]),
            )
            source.continuations[start] = source.continuations.get(start, "") + piece
        docs = {node.start_byte for node in self.nodes("doc")}
        comments = [node for node in self.nodes("comment") if node.start_byte not in docs]
        self.trivia = Trivia(source, comments, self.nodes("decorator"))
        self._wrappers = {
            captures["wrapped"][0].id: captures["wrapper"][0] for captures in self.each("wrapper")
        }
        self._heredocs: list[int] = sorted([node.end_byte for node in self.nodes("heredoc")])
        self._heredoc_ends = sorted([node.end_byte for node in self.nodes("heredoc.body")])
        self.root = Block(0, len(source.data) + 1, {})
        self.blocks = nest(self._candidates(), self.root)
        self.nest = NestedSpans([(b.start, b.end, b) for b in self.blocks], self.root)
        self._attach_marks()

    def each(self, subject: str) -> list[Captures]:
        return self._by_subject.get(subject) or []

    def groups(self, *prefixes: str) -> list[tuple[Pattern, list[Captures]]]:
        """The matches of the subjects that start so, by pattern, the earliest first."""
        return [item for item in self._groups if item[0].subject.startswith(prefixes)]

    def matching(self, *prefixes: str) -> list[tuple[Pattern, Captures]]:
        return [(pattern, each) for pattern, group in self.groups(*prefixes) for each in group]

    def dotted(self, node: Node) -> str:
        return _SEPARATOR.sub(".", "".join(self.source.text_of(node).split()))

    def nodes(self, subject: str) -> list[Node]:
        return [node for captures in self.each(subject) for node in captures[subject]]

    def _candidates(self) -> list[Block]:
        scopes: dict[int, Block] = {}
        for subject in ("scope.block", "scope"):
            for node in self.nodes(subject):
                scope = scopes[key_of(node)] = Block(node.start_byte, node.end_byte, {})
                scope.holds_locals, scope.is_plain_block = True, subject == "scope.block"

        # Most variables are locals. Passing over them here saves reading their names and comments.
        is_local = self._function_bodies()
        translation = self.source.translation
        claimed: dict[tuple[int, bool], Block] = {}
        for pattern, group in self.groups("definition.", "extension"):
            subject = pattern.subject
            is_droppable = subject == "definition.variable" or "not-local" in pattern.settings
            through = (pattern.settings.get("through") or "").split()
            for captures in group:
                offset: int = (captures.get("name") or captures[subject])[0].start_byte
                if is_droppable and is_local.at(offset):
                    continue
                if translation and translation.piece_at(offset) is None:
                    continue
                key = offset, subject == "extension"
                if through and (holder_name(captures[subject][0], through), False) not in claimed:
                    continue
                if key not in claimed and (block := self._named_block(pattern, captures)):
                    claimed[key] = block
                    block.is_held = bool(through)
                    # A signature is an anonymous scope only where it defines nothing.
                    if through or (subject == "definition.method" and "body" not in captures):
                        scopes.pop(key_of(captures[subject][0]), None)
        # Of the names that one statement declares, the one with the body must be left open for it.
        return sorted(
            [*claimed.values(), *scopes.values()],
            key=lambda b: (b.start, -b.end, b.kind is None, "body" in b.captures, b.name_offset),
        )

    def _function_bodies(self) -> NestedSpans[bool]:
        """True within a function's body, unless a type stands in between."""
        nodes = [
            (captures["body"][0], True)
            for _, captures in self.matching("definition.function", "definition.method")
            if "body" in captures
        ]
        nodes += [
            (each[subject][0], False) for subject in _TYPE_SUBJECTS for each in self.each(subject)
        ]
        spans = [(node.start_byte, node.end_byte, is_body) for node, is_body in nodes]
        return NestedSpans(outer_first(spans), False)

    def _named_block(self, pattern: Pattern, captures: Captures) -> Block | None:
        name = self._name(captures, "name") or pattern.settings.get("name")
        if not name:
            return None
        node = captures[pattern.subject][0]
        # Some grammars put a body beside its signature; the subject then captures both.
        end: int = captures[pattern.subject][-1].end_byte
        if "open-ended" in pattern.settings:
            end = _last_of_run(node).end_byte
        while self._wrappers and (wrapper := self._wrappers.get(node.id)):
            node = wrapper
        start: int = node.start_byte
        end = self.trivia.code_end(start, max(end, node.end_byte))
        kind = DEFINITIONS.get(pattern.subject)
        if container := self._name(captures, "container"):
            container = _SEPARATOR.sub(".", container)
        if "qualified" in pattern.settings:
            container, name = _split(name)
        block = Block(start, max(end, self._heredoc_end(start, end)), captures, kind, name)
        block.container, block.head, block.own_end, block.node = container, start, end, node
        block.name_offset = names[0].start_byte if (names := captures.get("name")) else start
        block.start, block.comment_start, block.comment = self.trivia.above(start)
        block.holds_locals = kind in CALLABLES
        if "clause" in pattern.settings:
            block.arity = sum(len(operands(each)) for each in captures.get("parameters", []))
        return block

    def _heredoc_end(self, start: int, end: int) -> int:
        """Where the last one that is opened in a span ends: its text follows the whole line."""
        last = bisect_right(self._heredocs, end) - 1 if self._heredocs else -1
        is_paired = len(self._heredocs) == len(self._heredoc_ends)
        if last < 0 or self._heredocs[last] <= start or not is_paired:
            return 0
        return self.source.trimmed_end(start, self._heredoc_ends[last])

    def _name(self, captures: Captures, part: str) -> str:
        nodes = captures.get(part)
        if not nodes:
            return ""
        text = self.source.text(nodes[0].start_byte, nodes[-1].end_byte)
        if not text.isidentifier():
            text = _SYMBOL_MARK.sub("", " ".join(text.split())).strip("\"'`")
        return (text + self.source.continuations.get(nodes[0].start_byte, ""))[:_LONGEST_NAME]

    def _attach_marks(self) -> None:
        by_name = {block.name_offset: [block] for block in self.blocks if block.kind}
        # In `public int a, b;` two definitions share the span, and so the mark.
        by_span: dict[int, list[Block]] = {}
        for block in [self.root, *self.blocks]:
            by_span.setdefault(span_key(block.start, block.end), []).append(block)
        sections: dict[Block | None, list[tuple[str, Node]]] = {}
        for pattern, captures in self.matching(*MARKS):
            for node in captures[mark := pattern.subject]:
                around = self.nest.at(start := node.start_byte)
                if "onward" in pattern.settings:
                    sections.setdefault(around, []).append((mark, node))
                    continue
                for block in by_name.get(start) or by_span[span_key(around.start, around.end)]:
                    block.marks.setdefault(mark, []).append(node)
        # A label such as `private:` marks the members below it, as far as the next one.
        for block in self.blocks if sections else []:
            if above := [s for s in sections.get(block.outer, []) if s[1].start_byte < block.start]:
                mark, node = max(above, key=lambda section: section[1].start_byte)
                block.marks.setdefault(mark, []).append(node)


def _last_of_run(node: Node) -> Node:
    """The last sibling before the next of this node's own type, or before a closing bracket."""
    siblings = node.parent.named_children if node.parent else []
    later = [other for other in siblings if other.start_byte > node.start_byte]
    return [node, *takewhile(lambda other: other.type != node.type, later)][-1]


def _split(written: str) -> tuple[str, str]:
    """The container and the name in `a::B<T>::c`."""
    path, *operator = _OPERATOR.split(written, maxsplit=1)
    while (shorter := _TYPE_ARGUMENTS.sub("", path)) != path:
        path = shorter
    *outer, name = "".join(path.split()).split("::")
    return ".".join(filter(None, outer)), name + "".join(operator).replace("::", " ")
