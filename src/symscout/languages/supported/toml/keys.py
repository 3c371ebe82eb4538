"""Find the tables of a TOML file, and their keys."""

import re
from collections.abc import Iterator

from symscout.core.lazy_patterns import lazy_pattern
from symscout.core.symbols import Kind
from symscout.languages.scanner import Entry

_SEGMENT = r"""[\w-]++|"(?:[^"\\\n]|\\.)*+"|'[^'\n]*+'"""
_PATH = rf"(?:{_SEGMENT})(?:[ \t]*+\.[ \t]*+(?:{_SEGMENT}))*+"
_HEAD = lazy_pattern(rf"\[\[?[ \t]*(?P<table>{_PATH})[ \t]*\]\]?|(?P<key>{_PATH})[ \t]*=")
_TOKEN = lazy_pattern(
    r'''#.*|\n|"""(?s:\\.|.)*?(?:"{3,5}|\Z)'''
    r"""|'''(?s:.*?)(?:'{3,5}|\Z)|"(?:[^"\\\n]|\\.)*+"?|'[^'\n]*+'?|[^\s#"'\[\]{}]+|\S"""
)
_NESTING = {"[": 1, "{": 1, "]": -1, "}": -1}


def scan_keys(text: str) -> Iterator[Entry]:
    table: Entry | None = None
    latest: Entry | None = None
    position, depth, starts_line = 0, 0, True
    while token := _TOKEN.search(text, position):
        if starts_line and not depth and (head := _HEAD.match(text, token.start())):
            path = re.findall(_SEGMENT, head["table"] or head["key"])
            *outer, name = (segment.strip("\"'").strip() or segment for segment in path)
            parent = None if head["table"] else table
            yield (latest := Entry(Kind.KEY, name, *head.span(), parent, container=".".join(outer)))
            if head["table"]:
                table, latest.signature = latest, head[0]
            token = head
        elif latest and token[0][0] not in "#\n":
            depth = max(depth + _NESTING.get(token[0], 0), 0)
            latest.end = token.end()
        position, starts_line = token.end(), token[0] == "\n"
