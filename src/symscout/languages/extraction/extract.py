"""From text to facts: one parse and one query pass, and a second look only at broken files."""

from collections.abc import Callable, Iterator
from dataclasses import replace
from itertools import islice

from tree_sitter import Node

from symscout.core.facts import Facts
from symscout.core.symbols import VALUES
from symscout.languages.extraction.findings import read_findings
from symscout.languages.extraction.references import read_links
from symscout.languages.extraction.scanning import scan
from symscout.languages.extraction.template_links import in_template
from symscout.languages.frameworks.references import match_with_frameworks
from symscout.languages.parsing import repair
from symscout.languages.parsing.definitions import Definitions
from symscout.languages.parsing.grammar import Grammar, load_grammar
from symscout.languages.parsing.outline import Outline
from symscout.languages.parsing.source import Source
from symscout.languages.spec import LanguageSpec
from symscout.languages.templates.translation import Translation

# Each guess is another parse, so a large file gets fewer of them.
_GUESSES_PER_MISTAKE = 8
_BYTES_PER_MISTAKE = 600_000
_MOST_MISTAKES = 2


Reader = Callable[[Outline, Node, LanguageSpec], Facts]


def _facts_of(outline: Outline, root: Node, spec: LanguageSpec) -> Facts:
    definitions = Definitions(outline, spec)
    links = read_links(outline, definitions, spec.semantics) if spec.semantics else None
    findings = read_findings(root, outline, definitions, spec)
    return Facts(definitions.found, links=links, findings=findings)


def extract(text: str, spec: LanguageSpec, reader: Reader = _facts_of, path: str = "") -> Facts:
    """A file's facts. They depend on nothing but its text and language, and a template's path."""
    if spec.template and (facts := _read_template(text, spec, reader, path)):
        return facts
    if spec.scanner:
        return scan(text, spec.scanner, has_links=spec.semantics is not None)
    grammar = load_grammar(spec)
    data = text.encode("utf-8", "replace")
    if not spec.repairable:
        return _read_leniently(data, spec, reader)
    root = grammar.parse(data := spec.preprocess(data))
    if not root.has_error:
        return _read(data, root, spec, reader)
    if longer := grammar.with_insertions(data):
        return _read_translation(longer, spec, reader)

    if sides := repair.without_conflicts(data):
        for data in sides:
            if not (root := grammar.parse(data)).has_error:
                break
        facts = _read(data, root, spec, reader)
        facts.problem = "unresolved merge conflict"
        return facts

    facts = _read(data, root, spec, reader)
    for repaired, tree in _repairs(data, root, grammar):
        other = _read(repaired, tree, spec, reader)
        if _is_better(other, facts, _changed_lines(data, repaired)):
            facts = other
            break
    facts.problem = f"syntax error near line {_error_line(root)}"
    return facts


def _read_template(text: str, spec: LanguageSpec, reader: Reader, path: str) -> Facts | None:
    """None for ordinary code that has no template in it, or is broken."""
    assert spec.template
    data, grammar = text.encode("utf-8", "replace"), load_grammar(spec)
    if (translation := spec.template.translate(data, path)) is None:
        return None
    if not spec.is_template and grammar.parse(spec.preprocess(data)).has_error:
        return None
    facts = _read_translation(translation, spec, reader)
    return replace(scan(text, spec.scanner), links=facts.links) if spec.scanner else facts


def _read_translation(translation: Translation, spec: LanguageSpec, reader: Reader) -> Facts:
    root = load_grammar(spec).parse(parsed := spec.preprocess(translation.code))
    matches = match_with_frameworks(spec, root, parsed)
    facts = reader(Outline(Source(translation.code, translation), matches), root, spec)
    facts.links = in_template(facts.links, translation) if facts.links else None
    return facts


def _read_leniently(data: bytes, spec: LanguageSpec, reader: Reader) -> Facts:
    """Macros cause small errors in valid code. Only one that breaks a block loses symbols."""
    sides = repair.without_conflicts(data)
    parsed = spec.preprocess(data := sides[-1] if sides else data)
    root = load_grammar(spec).parse(parsed)
    facts = _read(data, root, spec, reader, parsed)
    if sides:
        facts.problem = "unresolved merge conflict"
    elif brace := repair.loose_brace(root):
        cause = "syntax that is not understood" if spec.is_approximate else "syntax error"
        facts.problem = f"{cause} near line {Source(data).line_at(brace.start_byte)}"
    return facts


def _read(
    data: bytes, root: Node, spec: LanguageSpec, reader: Reader, parsed: bytes | None = None
) -> Facts:
    # The matches must outlive the outline: `Matches` says why.
    matches = match_with_frameworks(spec, root, parsed or data)
    return reader(Outline(Source(data), matches), root, spec)


def _repairs(data: bytes, root: Node, grammar: Grammar) -> Iterator[tuple[bytes, Node]]:
    """Versions of the text that parse. Failing that, the guess that got furthest is built on."""
    guesses = min(_GUESSES_PER_MISTAKE, _BYTES_PER_MISTAKE // (len(data) + 1))
    for _ in range(_MOST_MISTAKES if guesses else 0):
        tried = []
        for guess in islice(repair.without_broken_line(data, root), guesses):
            tried.append((guess, tree := grammar.parse(guess)))
            if not tree.has_error:
                yield guess, tree
        if not all(tree.has_error for _, tree in tried):
            return
        data, root = max(tried, key=lambda attempt: _error_line(attempt[1]))


def _is_better(repaired: Facts, broken: Facts, erased: set[int]) -> bool:
    """Valid code that the grammar does not know must not lose symbols to a repair."""
    known = {(d.qualified_name, d.start_line, d.end_line) for d in broken.definitions}
    gained = sum(
        (d.qualified_name, d.start_line, d.end_line) not in known for d in repaired.definitions
    )
    # A broken function's locals look like top-level values, so losing those does not count.
    lost = sum(
        d.name_line in erased and not (d.kind in VALUES and d.name_line - 1 in erased)
        for d in broken.definitions
    )
    return gained >= lost


def _changed_lines(before: bytes, after: bytes) -> set[int]:
    pairs = zip(before.split(b"\n"), after.split(b"\n"), strict=True)
    return {number for number, (old, new) in enumerate(pairs, 1) if old != new}


def _error_line(root: Node) -> int:
    return repair.first_error(root)[-1].start_point.row + 1
