"""Say which of a file's matches gives each span its meaning."""

from typing import Final

from tree_sitter import Node

from symscout.languages.parsing.grammar import Captures, Pattern
from symscout.languages.parsing.outline import Outline
from symscout.languages.parsing.source import key_of, operands

DEEPEST: Final = 100


class Match:
    def __init__(self, pattern: Pattern, captures: Captures) -> None:
        self.pattern = pattern
        self.captures = captures
        # The later match of its span, if its pattern adds a meaning to that one's.
        self.also: Match | None = None


class SpanMatches:
    def __init__(self, outline: Outline) -> None:
        # For each pattern that captures nothing but a name: the keys of its spans.
        self.words: dict[Pattern, list[int]] = {}
        # The match that says what each span is. Earlier patterns are entered last, and so win.
        self.by_span: dict[int, Match] = {}
        for pattern, group in outline.groups("reference.", "expression.")[::-1]:
            # A use that may turn out to be a plain read leaves its span's meaning to the language.
            if "otherwise" not in pattern.settings:
                self._enter(pattern, group)

    def _enter(self, pattern: Pattern, group: list[Captures]) -> None:
        subject = pattern.subject
        is_reference = subject.startswith("reference.")
        if is_reference and "name" not in group[0]:
            match = Match(pattern, {})
            self.words[pattern] = spans = [key_of(captures[subject][0]) for captures in group]
            for span in spans:
                self.by_span[span] = match
            return
        for captures in group[::-1]:
            span = key_of(captures[subject][0])
            # A wrapper with no text of its own would hide what it wraps.
            inner = None if is_reference else captures.get("value") or captures.get("type")
            if not inner or key_of(inner[0]) != span:
                match = Match(pattern, captures)
                if "also" in pattern.settings:
                    match.also = self.by_span.get(span)
                self.by_span[span] = match

    def at(self, node: Node) -> Match | None:
        return self.by_span.get(key_of(node))

    def head(self, node: Node) -> Node | None:
        """The base name of a type: `Map` in `&util.Map<K, V>`."""
        for _ in range(DEEPEST):
            if (match := self.by_span.get(key_of(node))) is None:
                break
            pattern, captures = match.pattern, match.captures
            if pattern.subject.startswith("reference."):
                return name_in(node, captures)
            if pattern.subject not in (
                "expression.same",
                "expression.generic",
                "expression.element",
            ):
                break
            node = (captures.get("value") or captures["type"])[0]
        return None

    def call_at(self, node: Node) -> Captures | None:
        match = self.by_span.get(key_of(node))
        is_call = match and match.pattern.subject in ("reference.call", "expression.new")
        return match.captures if match and is_call else None

    def unwrapped(self, node: Node) -> Node:
        """Without the brackets or label around it."""
        while (match := self.by_span.get(key_of(node))) and (
            match.pattern.subject == "expression.same"
        ):
            node = match.captures["value"][0]
        return node

    def argument_nodes(self, captures: Captures) -> list[Node]:
        # Beside a list there may be a single argument, such as a trailing lambda.
        nodes = [
            node
            for part in captures.get("arguments", [])
            for node in ([part] if self._is_argument(part) else operands(part))
        ]
        return nodes + captures.get("argument", [])

    def _is_argument(self, part: Node) -> bool:
        """A list without brackets has the span of its only item, and is still a list."""
        only = part.named_child(0) if part.named_child_count == 1 else None
        span = key_of(part)
        return span in self.by_span and not (only and key_of(only) == span)


def name_in(node: Node, captures: Captures) -> Node:
    """A reference with no `name` part is its own name."""
    return captures["name"][0] if captures else node
