"""Find the lines that start inside a string, whose indentation is therefore content."""

import re
from collections.abc import Iterator

from tree_sitter import Node

from symscout.core.units import line_at
from symscout.languages.parsing.grammar import load_grammar
from symscout.languages.parsing.source import Source
from symscout.languages.registry import spec_for

_STRING = re.compile(r"string|heredoc|nowdoc|sigil|regex|charlist|quasiquote|template_literal")
# Several strings in a row, and Zig's, each of whose lines opens anew.
_LOOSE = re.compile(r"concatenated_string|chained_string|string_array|multiline_string")
_CODE_AGAIN = re.compile(r"interpolation|substitution")
_SCANNED = {
    "toml": re.compile(r'"""(?s:\\.|.)*?"""' + r"|'''(?s:.*?)'''"),
    "html": re.compile(r"(?is)<(pre|textarea|script)\b.*?</\1"),
}


def lines_in_strings(path: str, text: str, lines: range) -> set[int]:
    """Those of these lines. A docstring moves with its code, for readers drop its margin."""
    if (spec := spec_for(path, text)) is None:
        return set(lines)
    if spec.scanner:
        return set(_scanned(text, spec.name)).intersection(lines)
    source, grammar = Source(spec.code_of(text.encode(errors="replace"))), load_grammar(spec)
    data = spec.preprocess(source.data)
    matches = grammar.match(grammar.parse(data), data)
    docs = [
        node.byte_range
        for pattern, group in matches.by_pattern.items()
        if pattern.subject == "doc"
        for captures in group
        for node in captures["doc"]
    ]
    last = len(source.line_starts)
    feeds = ((line, source.line_starts[line - 1] - 1) for line in lines if 1 < line <= last)
    return {
        line
        for line, feed in feeds
        if not any(start <= feed < end for start, end in docs)
        and any(_is_in_string(root, feed) for root in matches.roots)
    }


def _is_in_string(root: Node, offset: int) -> bool:
    node = root.descendant_for_byte_range(offset, offset + 1)
    while node and not _CODE_AGAIN.search(node.type):
        if _STRING.search(node.type) and not _LOOSE.fullmatch(node.type):
            return True
        node = node.parent
    return False


def _scanned(text: str, language: str) -> Iterator[int]:
    for found in _SCANNED[language].finditer(text) if language in _SCANNED else ():
        first = line_at(text, found.start())
        yield from range(first + 1, first + 1 + found[0].count("\n"))
