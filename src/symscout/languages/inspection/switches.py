"""Read one file's matches, switches and unions, which the index does not keep.

A language's `switches.scm` says where patterns are and how they nest. What is left at the bottom
is told by its text: a dotted name, a literal or a wildcard.
"""

import re
from collections import defaultdict
from collections.abc import Iterator
from functools import cache

from tree_sitter import Node

from symscout.core.switches import Branching, Form, Label, Switch
from symscout.languages.parsing.grammar import Captures, Grammar, Matches, compile_queries
from symscout.languages.parsing.source import Source
from symscout.languages.parsing.vocabulary import SUBJECTS, SWITCH_SUBJECTS
from symscout.languages.spec import LanguageSpec

_NAME = re.compile(r"[.\\]?(?:(?P<qualifier>\w+)(?:::|[.\\]))*`?(?P<name>[^\W\d][\w']*)`?")
_LITERAL = re.compile(r"(?P<quote>[\"'])(?P<text>.*)(?P=quote)|-?\d+")


@cache
def _grammar_of(spec: LanguageSpec) -> Grammar:
    return compile_queries(spec.grammar, spec.switch_queries, SUBJECTS | SWITCH_SUBJECTS)


def read_branching(text: str, spec: LanguageSpec) -> Branching:
    grammar, data = _grammar_of(spec), text.encode("utf-8", "replace")
    parsed = spec.preprocess(data)
    return _Reader(Source(data), grammar.match(grammar.parse(parsed), parsed, _grammar_of)).read()


class _Reader:
    def __init__(self, source: Source, matches: Matches) -> None:
        self._source, self._position = source, source.position
        self._found: defaultdict[str, list[Captures]] = defaultdict(list)
        self._switches: dict[Node, Switch] = {}
        # A query matches once for each part of a pattern, so these gather them.
        self._patterns: dict[Node, tuple[str, defaultdict[str, set[Node]]]] = {}
        for pattern in sorted(matches.by_pattern, key=lambda pattern: pattern.order):
            for captures in matches.by_pattern[pattern]:
                subject, node = pattern.subject, captures[pattern.subject][0]
                self._found[subject].append(captures)
                if subject == "switch":
                    self._switches[node] = self._switch(node, captures, pattern.settings)
                elif subject.startswith("pattern."):
                    first, parts = self._patterns.setdefault(node, (subject, defaultdict(set)))
                    for name in captures if first == subject else ():
                        parts[name].update(captures[name])

    def read(self) -> Branching:
        self._add_arms()
        found = Branching(switches=list(self._joined()), constants=dict(self._constants()))
        for captures in self._found["union"]:
            options = self._labels(captures["pattern"][0], (), is_guarded=False)
            found.unions[self._key(captures["name"][0])] = list(options)
        for captures in self._found["tag"]:
            tags = found.tags.setdefault(self._key(captures["tag"][0]), {})
            tags[self._text(captures["name"][0])] = self._leaf(captures["value"][0]).name
        return found

    def _switch(self, node: Node, captures: Captures, settings: dict[str, str | None]) -> Switch:
        source = self._source
        subject = self._text(captures["value"][0]) if "value" in captures else ""
        if re.fullmatch(r"\((?:[^(),]|\([^()]*\))*\)", subject):
            subject = subject[1:-1].strip()
        start, end = node.start_byte, source.trimmed_end(node.start_byte, node.end_byte) - 1
        is_chain, is_bare = "chain" in settings, "bare" in settings
        return Switch(source.line_at(start), source.line_at(end), subject, is_chain, is_bare)

    def _add_arms(self) -> None:
        guarded = {captures["guarded"][0] for captures in self._found["guarded"]}
        arms = {captures["case"][0] for captures in self._found["case"]}
        defaults = {captures["default"][0] for captures in self._found["default"]}
        for node in sorted(arms | defaults, key=lambda node: node.start_byte):
            around, is_guarded = node.parent, node in guarded
            while around and around not in self._switches:
                around, is_guarded = around.parent, is_guarded or around in guarded
            if around:
                labels = (
                    [Label(Form.WILDCARD, "", "", self._position(node.start_byte))]
                    if node in defaults
                    else self._labels(node, (), is_guarded=is_guarded)
                )
                arm = node.start_byte
                self._switches[around].labels += (label._replace(arm=arm) for label in labels)

    def _joined(self) -> Iterator[Switch]:
        """One `if` right after another, on the same value, goes on with its chain."""
        ends: dict[Node | None, Switch] = {}
        for node in sorted(self._switches, key=lambda node: node.start_byte):
            switch, before = self._switches[node], node.prev_named_sibling
            while before and before.is_extra:
                before = before.prev_named_sibling
            chain = ends.get(before) if switch.is_chain else None
            if chain and _tested(chain) & _tested(switch):
                chain.labels += switch.labels
                chain.end_line = switch.end_line
            else:
                yield (chain := switch)
            if chain.is_chain and all(label.form is not Form.WILDCARD for label in chain.labels):
                ends[node] = chain

    def _labels(self, root: Node, part: tuple[str, ...], *, is_guarded: bool) -> Iterator[Label]:
        # A union of a thousand options is a tree as deep, so this does not recurse.
        pending = [(root, part, is_guarded)]
        while pending:
            node, part, is_guarded = pending.pop()
            subject, captures = self._patterns.get(node, ("", defaultdict(set)))
            parts = sorted(captures["part"], key=lambda node: node.start_byte)
            below = [part] * len(parts)
            if subject in ("", "pattern.any"):
                leaf = self._leaf(node)._replace(part=part, is_guarded=is_guarded)
                yield leaf._replace(form=Form.WILDCARD) if subject else leaf
            elif subject == "pattern.nested":
                heads = [self._leaf(name) for name in captures["name"]]
                yield from (head._replace(part=part, is_guarded=is_guarded) for head in heads)
                name = heads[0].name if heads else ""
                below = [(*part, f"{name}.{number}") for number in range(len(parts))]
            elif subject == "pattern.test":
                below = [(self._text(next(iter(captures["value"]))),)] * len(parts)
            is_guarded |= subject == "pattern.both"
            pending += reversed([(n, p, is_guarded) for n, p in zip(parts, below, strict=True)])

    def _leaf(self, node: Node) -> Label:
        text, start = self._source.text_of(node), node.start_byte
        if text == "_":
            return Label(Form.WILDCARD, "", "", self._position(start))
        if found := _NAME.fullmatch(text):
            start += len(text[: found.start("name")].encode())
            return Label(Form.NAME, found["name"], found["qualifier"] or "", self._position(start))
        if found := _LITERAL.fullmatch(text):
            name = f'"{found["text"]}"' if found["quote"] else text
            return Label(Form.LITERAL, name, "", self._position(start))
        return Label(Form.OTHER, self._text(node), "", self._position(start))

    def _constants(self) -> Iterator[tuple[tuple[int, str], Label]]:
        """One with no value repeats the one before it in its group, type and all."""
        types: dict[Node | None, Label | None] = {}
        for captures in sorted(self._found["constant"], key=lambda c: c["name"][0].start_byte):
            group = captures["constant"][0].parent
            if "value" in captures:
                types[group] = self._leaf(captures["type"][0]) if "type" in captures else None
            if declared := types.get(group):
                yield self._key(captures["name"][0]), declared

    def _key(self, node: Node) -> tuple[int, str]:
        return self._source.line_at(node.start_byte), self._text(node)

    def _text(self, node: Node) -> str:
        return " ".join(self._source.text_of(node).split())


def _tested(chain: Switch) -> set[str]:
    return {label.part[0] for label in chain.labels if label.part}
