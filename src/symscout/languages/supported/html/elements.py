"""Find the elements of a page that have a name, and Angular's blocks of control flow."""

import re
from collections import Counter
from collections.abc import Iterator

from symscout.core.lazy_patterns import lazy_pattern
from symscout.core.symbols import Kind
from symscout.languages.scanner import Entry
from symscout.languages.semantics import words
from symscout.languages.templates.markup import COMMENT, TAG, VOID_ELEMENTS, end_of_raw_text

_TOKEN = lazy_pattern(
    rf"{COMMENT}|{TAG}"
    r"|\{\{.{0,500}?\}\}|\{%.{0,500}?%\}"
    r"|(?P<block>@(?:if|else if|else|for|empty|switch|case|default"
    r"|defer|placeholder|loading|error))"
    r"\s*+(?:\([^@]{0,500}?\)\s*+)?\{(?!\{)|(?P<brace>[{}])",
    re.DOTALL,
)
_ATTRIBUTE = lazy_pattern(r"""([^\s=/]+)(?:\s*+=\s*+("[^"]*+"|'[^']*+'|[^\s/]*))?""")
# An id that a template computes is no name.
_LITERAL = lazy_pattern(r"""[^\s{}<>%$"']+""")
_RAW = words("script style textarea")
_ENDED_BY_SIBLING = words("dd dt li option p td th tr")
_BRACE = "{"


class _Open:
    """The elements and braces that have not been closed, each with its innermost symbol."""

    def __init__(self) -> None:
        self._stack: list[tuple[str, Entry | None]] = [("", None)]
        self._counts: Counter[str] = Counter()

    @property
    def top(self) -> tuple[str, Entry | None]:
        return self._stack[-1]

    def push(self, tag: str, entry: Entry | None) -> None:
        self._stack.append((tag, entry))
        self._counts[tag] += 1

    def close(self, tag: str, content_end: int, end: int) -> None:
        """Close the nearest `tag`, if one is open. What was left open ends with its content."""
        while self._counts[tag]:
            closed, entry = self._stack.pop()
            self._counts[closed] -= 1
            if entry and entry is not self.top[1]:
                entry.end = end if closed == tag else content_end
            if closed == tag:
                return


def scan_elements(text: str) -> Iterator[Entry]:
    opened, position = _Open(), 0
    while token := _TOKEN.search(text, position):
        position, parent = token.end(), opened.top[1]
        if token["tag"]:
            tag = token["tag"].lower()
            if tag in _ENDED_BY_SIBLING and opened.top[0] == tag:
                end = _end_of_text(text, token.start())
                opened.close(tag, end, end)
                parent = opened.top[1]
            for name, signature in _names(token):
                yield (parent := Entry(Kind.ELEMENT, name, *token.span(), parent, signature))
            if tag not in VOID_ELEMENTS and not token[0].endswith("/>"):
                opened.push(tag, parent)
                if tag in _RAW:
                    position = end_of_raw_text(text, tag, position)
        elif token["block"]:
            yield (block := Entry(Kind.BLOCK, token["block"], *token.span(), parent, token[0]))
            opened.push(_BRACE, block)
        elif token["brace"] == _BRACE:
            opened.push(_BRACE, parent)
        elif token["end"] or (token["brace"] and _closes_brace(opened.top[0])):
            tag = (token["end"] or _BRACE).lower()
            opened.close(tag, _end_of_text(text, token.start()), position)


def _closes_brace(innermost: str) -> bool:
    """Inside an element that needs an end tag, a brace is only text."""
    return innermost == _BRACE or innermost in _ENDED_BY_SIBLING


def _end_of_text(text: str, offset: int) -> int:
    while offset and text[offset - 1].isspace():
        offset -= 1
    return offset


def _names(start_tag: re.Match[str]) -> Iterator[tuple[str, str]]:
    """Each name that an element has, with a signature for it."""
    tag = start_tag["tag"]
    if "-" in tag:
        yield tag, start_tag[0]
    for name, value in _ATTRIBUTE.findall(start_tag["attributes"]):
        if name.lower() == "id" and _LITERAL.fullmatch(bare := value.strip("\"'")):
            yield bare, f'<{tag} id="{bare}">'
        elif name.startswith("#") and name[1:].isidentifier():
            yield name, f"<{tag} {name}>"
