"""Load a grammar with its query, and run both over source text."""

import re
from collections import defaultdict
from collections.abc import Callable
from dataclasses import dataclass, replace
from functools import cache
from importlib.resources import files
from typing import Final, NamedTuple, cast

from tree_sitter import Language, Node, Parser, Query, QueryCursor, Range
from tree_sitter_language_pack import SupportedLanguage, get_language

from symscout.core.edges import Reason
from symscout.languages.gaps import Gap, with_gaps_overwritten, with_insertions
from symscout.languages.parsing.vocabulary import SUBJECTS, Subjects
from symscout.languages.registry import BY_GRAMMAR
from symscout.languages.spec import LanguageSpec
from symscout.languages.templates.translation import Translation

Captures = dict[str, list[Node]]
_DEEPEST_INJECTION: Final = 8
_DEFINING: Final = (
    "definition.",
    "extension",
    "import.",
    "base",
    "public",
    "private",
    "test",
    "doc",
    "stub",
)
# Skips strings, comments, and the `@_name` captures that only predicates read.
_CAPTURE: Final = re.compile(r'"(?:\\.|[^"\\])*"|;.*|@([a-z][\w.]*)')


@dataclass(frozen=True, eq=False)
class Pattern:
    subject: str
    # When two patterns claim one node, the earlier wins.
    order: int
    settings: dict[str, str | None]
    # A framework's pattern gives its own to the edges that rest on it.
    reason: Reason | None = None


class Matches(NamedTuple):
    # Holding them in this order too means that they are freed in it, last. Freed pattern by pattern
    # they fragment the heap, which slows the files that follow by a tenth.
    as_found: list[object]
    by_pattern: defaultdict[Pattern, list[Captures]]
    # The file's tree, then those of the scripts in it.
    roots: list[Node]
    # Those of stretches that only use names, such as a template's expressions.
    fragments: list[Node]


@dataclass(frozen=True)
class Grammar:
    language: Language
    query: Query
    patterns: list[Pattern]
    # Further queries to run on the same tree.
    additions: "tuple[Grammar, ...]" = ()
    gaps: tuple[Gap, ...] = ()
    # Gives the only parts of a tree in which the query can match.
    parts: Callable[[Node, bytes], list[Node]] | None = None

    def parse(self, source: bytes, within: Range | None = None) -> Node:
        parser = Parser(self.language, included_ranges=[within] if within else None)
        root = parser.parse(source).root_node
        if not (root.has_error and self.gaps):
            return root
        start, end = (within.start_byte, within.end_byte) if within else (0, len(source))
        written = source[start:end]
        if (known := with_gaps_overwritten(written, self.gaps)) == written:
            return root
        return parser.parse(source[:start] + known + source[end:]).root_node

    def with_insertions(self, source: bytes) -> Translation | None:
        """None unless the source parses with what its gaps insert, and not without."""
        if not any(gap.is_insertion for gap in self.gaps) or not self.parse(source).has_error:
            return None
        longer = with_insertions(source, self.gaps)
        return None if self.parse(longer.code).has_error else longer

    def match(self, root: Node, source: bytes, load: "_Loader | None" = None) -> Matches:
        """Every match in a tree, and in the stretches of it that hold code of their own.

        `load` gives the grammar for a stretch in another language.
        """
        matches = Matches([], defaultdict(list), [], [])
        self._collect(root, source, matches, 0, load or load_grammar, defines=True)
        return matches

    def _collect(
        self,
        root: Node,
        source: bytes,
        matches: Matches,
        depth: int,
        load: "_Loader",
        *,
        defines: bool,
    ) -> None:
        (matches.roots if defines else matches.fragments).append(root)
        injected: set[Node] = set()
        for pattern, group in self._run(root, source, matches):
            if pattern.subject != "injection":
                if defines or not pattern.subject.startswith(_DEFINING):
                    matches.by_pattern[pattern] += group
            elif depth < _DEEPEST_INJECTION:
                for node in [captures["injection"][0] for captures in group]:
                    if node in injected:
                        continue
                    injected.add(node)
                    name = pattern.settings.get("grammar")
                    inner = load(BY_GRAMMAR[name]) if name else self
                    span = _range_of(node, trim=int("unwrap" in pattern.settings))
                    inner._collect(
                        inner.parse(*_ended(source, span, pattern.settings.get("suffix"))),
                        source,
                        matches,
                        depth + 1,
                        load,
                        defines=defines and "uses-only" not in pattern.settings,
                    )

    def _run(
        self, root: Node, source: bytes, matches: Matches
    ) -> list[tuple[Pattern, list[Captures]]]:
        """The patterns that match in one tree, each with its matches."""
        groups: list[tuple[Pattern, list[Captures]]] = []
        for grammar in (*self.additions, self):
            found: list[list[Captures]] = [[] for _ in grammar.patterns]
            for part in grammar.parts(root, source) if grammar.parts else [root]:
                matches.as_found.append(as_found := QueryCursor(grammar.query).matches(part))
                for index, captures in as_found:
                    found[index].append(captures)
            groups += [(grammar.patterns[at], group) for at, group in enumerate(found) if group]
        return groups


_Loader = Callable[[LanguageSpec], Grammar]


def _range_of(node: Node, trim: int) -> Range:
    start = node.start_byte + trim
    return Range(node.start_point, node.end_point, start, max(start, node.end_byte - trim))


def _ended(source: bytes, span: Range, suffix: str | None) -> tuple[bytes, Range]:
    """A stretch of code with the text that completes it, such as a semicolon."""
    if not suffix:
        return source, span
    text = source[: span.end_byte] + suffix.encode()
    return text, Range(span.start_point, span.end_point, span.start_byte, len(text))


@cache
def load_grammar(spec: LanguageSpec) -> Grammar:
    host = BY_GRAMMAR[spec.grammar] if spec.is_template else None
    if host is None or spec.queries[-len(host.queries) :] != host.queries:
        return replace(compile_queries(spec.grammar, spec.queries, SUBJECTS), gaps=spec.gaps)
    # Compiling takes up to a second, so a template shares the query of its code's language.
    grammar = replace(load_grammar(host), gaps=spec.gaps)
    if not (earlier := spec.queries[: -len(host.queries)]):
        return grammar
    own = compile_queries(spec.grammar, earlier, SUBJECTS)
    patterns = [replace(each, order=each.order - len(own.patterns)) for each in own.patterns]
    return replace(grammar, additions=(replace(own, patterns=patterns),))


def compile_queries(
    grammar: str, queries: tuple[str, ...], subjects: Subjects, below: str = "supported"
) -> Grammar:
    language = get_language(cast(SupportedLanguage, grammar))
    folder = files("symscout.languages") / below
    text = b"\n".join([(folder / name).read_bytes() for name in queries])
    query = Query(language, text.decode())
    patterns = [_pattern(query, text, i, subjects) for i in range(query.pattern_count)]
    return Grammar(language, query, patterns)


def _pattern(query: Query, text: bytes, index: int, subjects: Subjects) -> Pattern:
    written = text[query.start_byte_for_pattern(index) : query.end_byte_for_pattern(index)].decode()
    names = set(_CAPTURE.findall(written)) - {""}
    for subject in names & subjects.keys():
        if names <= {subject, *subjects[subject]}:
            return Pattern(subject, index, query.pattern_settings(index))
    raise ValueError(f"Not one subject with its parts: {written}")
