"""Add to a language's grammar the patterns of the frameworks that a file may use."""

from dataclasses import replace
from functools import cache, partial

from tree_sitter import Node

from symscout.core.edges import Reason
from symscout.languages.frameworks.registry import compiled_clue, reference_queries
from symscout.languages.frameworks.spec import Framework, ReferenceQuery
from symscout.languages.parsing.grammar import Grammar, Matches, compile_queries, load_grammar
from symscout.languages.parsing.vocabulary import SUBJECTS
from symscout.languages.spec import LanguageSpec

_MOST_PATTERNS = 1000


def match_with_frameworks(spec: LanguageSpec, root: Node, data: bytes) -> Matches:
    # A template asks for its scripts' grammar once for each expression.
    loaded: dict[str, Grammar] = {}

    def load(inner: LanguageSpec) -> Grammar:
        if inner.grammar not in loaded:
            grammar, queries = load_grammar(inner), reference_queries(data, inner.grammar)
            added = tuple(load_reference_query(inner.grammar, *each) for each in queries)
            additions = (*added, *grammar.additions)
            loaded[inner.grammar] = replace(grammar, additions=additions) if added else grammar
        return loaded[inner.grammar]

    return load(spec).match(root, data, load)


@cache
def load_reference_query(grammar: str, framework: Framework, query: ReferenceQuery) -> Grammar:
    path = f"{framework.folder}/{query.file}"
    compiled = compile_queries(grammar, (path,), SUBJECTS, below="frameworks")
    # They are special cases of the language's patterns, so they come before those.
    # Of two frameworks' patterns, that with the stronger reason comes first.
    first = (query.reason - Reason.OUTSIDE) * _MOST_PATTERNS
    patterns = [replace(p, order=first + p.order, reason=query.reason) for p in compiled.patterns]
    if query.height is not None:
        compiled = replace(compiled, parts=partial(_around_clues, query.clue, query.height))
    return replace(compiled, patterns=patterns)


def _around_clues(clue: str, height: int, root: Node, data: bytes) -> list[Node]:
    """The outermost of the nodes that stand so far above each place where a clue is found."""
    nodes: list[Node] = []
    start, end = root.start_byte, root.end_byte
    while start < end and (found := compiled_clue(clue).search(data, start, end)):
        node = root.descendant_for_byte_range(*found.span()) or root
        for _ in range(height):
            node = node.parent or node
        while nodes and nodes[-1].start_byte >= node.start_byte:
            nodes.pop()
        nodes.append(node)
        start = max(node.end_byte, found.end())
    return nodes
