"""Find the keys of YAML's block mappings by their indentation."""

import re
from collections.abc import Iterator

from symscout.core.lazy_patterns import lazy_pattern
from symscout.core.symbols import Kind
from symscout.languages.scanner import Entry

_LINE = lazy_pattern(r"^( *+)(.*\S)", re.MULTILINE)
_KEY = lazy_pattern(
    r"""(?P<name>"(?:[^"\\]|\\.)*+"|'[^']*+'|[^\s"'\[\]{}&*!|>%?](?:[^:#]|:(?=\S)|(?<=\S)\#)*+)"""
    r"""[ \t]*+:(?!\S)(?:\s++[&!]\S*+)*+\s*+(?P<value>[^#])?"""
)
_DOCUMENT_EDGE = lazy_pattern(r"(?:---|\.\.\.)(?!\S)")
_ITEM = lazy_pattern(r"-(?!\S)")
# Comments and the directives of templates are indented at will.
_IGNORED_PREFIXES = ("#", "{{", "{%", "{#", "<%")


def scan_keys(text: str) -> Iterator[Entry]:
    around: list[tuple[int, Entry]] = []
    # Lines indented further than this continue a scalar, a list item or a `{...}` mapping.
    value_indent: int | None = None
    for line in _LINE.finditer(text):
        indent, content = len(line[1]), line[2]
        if not indent and _DOCUMENT_EDGE.match(content):
            around, value_indent = [], None
            continue
        if value_indent is None or indent <= value_indent:
            if content.startswith(_IGNORED_PREFIXES):
                continue
            key = None if _ITEM.match(content) else _KEY.match(content)
            # A list may stand at the indentation of its key.
            while around and around[-1][0] >= indent + (not key):
                around.pop()
            value_indent = indent
            if key and (name := key["name"].strip("\"' \t")) not in ("", "<<"):
                parent = around[-1][1] if around else None
                yield (entry := Entry(Kind.KEY, name, *line.span(2), parent))
                around.append((indent, entry))
                value_indent = indent if key["value"] else None
        if around:
            around[-1][1].end = line.end()
