"""From text to facts: one parse and one query pass, and a second look only at broken files."""

from tree_sitter import Node

from symscout.core.facts import Facts
from symscout.core.symbols import VALUES
from symscout.languages import repair
from symscout.languages.definitions import Definitions
from symscout.languages.grammar import load_grammar
from symscout.languages.outline import Outline
from symscout.languages.source import Source
from symscout.languages.spec import LanguageSpec

# Each repair is another parse, which a large file cannot afford within its time limit.
_LARGEST_REPAIRED = 300_000


def extract(text: str, spec: LanguageSpec) -> Facts:
    """A file's facts. They depend on nothing but its text and language."""
    grammar = load_grammar(spec)
    data = text.encode("utf-8", "replace")
    root = grammar.parse(data)
    facts = _read(data, root, spec)
    if not root.has_error:
        return facts

    problem = f"syntax error near line {_first_error_line(root)}"
    if conflicted := repair.has_conflict(data):
        problem, repairs = "unresolved merge conflict", repair.without_conflicts(data)
    else:
        repairs = repair.without_broken_line(data, root)
    for candidate in repairs if len(data) <= _LARGEST_REPAIRED else ():
        if not (root := grammar.parse(candidate)).has_error:
            repaired = _read(candidate, root, spec)
            # Valid code that the grammar does not know must not lose symbols to a repair.
            if conflicted or _weight(repaired) >= _weight(facts):
                facts = repaired
                break
    facts.problem = problem
    return facts


def _read(data: bytes, root: Node, spec: LanguageSpec) -> Facts:
    outline = Outline(Source(data), load_grammar(spec).match(root, data))
    return Facts(Definitions(outline, spec).found)


def _weight(facts: Facts) -> int:
    # A broken function spills its locals into the file, so values say nothing.
    return sum(definition.kind not in VALUES for definition in facts.definitions)


def _first_error_line(node: Node) -> int:
    while broken := next((child for child in node.children if child.has_error), None):
        node = broken
    return node.start_point.row + 1
