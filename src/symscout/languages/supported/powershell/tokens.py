"""Cut PowerShell into tokens. Its grammar fails on bare paths and much else that is common."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from symscout.core.lazy_patterns import lazy_pattern

_CODE = lazy_pattern(
    r"<\#(?s:.*?)(?:\#>|\Z)|(?<![\w/.-])\#.*|`\r?(?s:.)"
    r"|(?P<string>@'\r?\n(?s:.*?)(?:^'@|\Z)|'(?:[^']++|'')*+'?)|(?P<quote>@\"(?=\r?\n)|\")"
    r"|(?P<variable>\$(?:\{[^}\n]*+\}?|\w++(?::\w++)?))"
    r"|(?<![\w$)])\[(?P<type>[^\W\d][\w.]*+)(?:\[\])?\]"
    r"|(?:::|(?<=[\w)\]}])\.)(?P<member>[^\W\d]\w*+)"
    r"|(?P<word>[^\W\d][\w-]*+(?:[.:\\/]\w[\w-]*+)*+)|(?P<option>-\w++|\d\w*+)|(?P<sign>@\{|\S|\n)",
    re.MULTILINE,
)
_TEXT = {
    '"': lazy_pattern(r'`(?s:.)|""|(?P<sign>\$\()|(?P<end>")'),
    '@"': lazy_pattern(r'`.|(?P<sign>\$\()|(?P<end>^"@)', re.MULTILINE),
}


class Token(NamedTuple):
    kind: str
    text: str
    start: int
    end: int


def tokens_of(text: str) -> Iterator[Token]:
    """A string that can hold code gives a `quote`, the tokens of that code, and an `end`."""
    # The quotes and parentheses that are open.
    opened = [""]
    position = 0
    while found := _TEXT.get(opened[-1], _CODE).search(text, position):
        position, kind = found.end(), found.lastgroup
        if not kind:
            continue
        written = "(" if found[kind] == "$(" else found[kind]
        if kind == "quote" or (kind, written) == ("sign", "("):
            opened.append(written)
        elif kind == "end" or (written == ")" and len(opened) > 1):
            opened.pop()
        yield Token(kind, written, *found.span(kind))
