"""What the templates that look like HTML have in common."""

import re

from symscout.languages.semantics import words
from symscout.languages.templates.translation import pattern

VOID_ELEMENTS = words("area base br col embed hr img input link meta source track wbr")
COMMENT = r"<!--.*?(?:-->|\Z)"
TAG_NAME = r"[A-Za-z][\w:.-]*+"
# A whole tag, where attributes hold no code that could have a quote of its own.
TAG = (
    rf"</(?P<end>{TAG_NAME})\s*+>?"
    rf"""|<(?P<tag>{TAG_NAME})(?P<attributes>(?:=\s*+(?:"[^"]*+"|'[^']*+')|[^<>])*+)>?"""
)
ATTRIBUTE = pattern(r"""([^\s=/]+)(?:\s*+=\s*+(?:"([^"]*+)"|'([^']*+)'|([^\s/]*)))?""")
# Each runs to the end of its line or of the text if it is left open, so nothing is scanned twice.
STRING = r""""(?:[^"\\\n]|\\.)*+"?|'(?:[^'\\\n]|\\.)*+'?"""
QUOTED = rf"`(?:[^`\\]|\\.)*+`?|{STRING}"
CODE_COMMENT = r"//[^\n]*+|/\*.*?(?:\*/|\Z)"
_BRACKET = pattern(rf"{QUOTED}|{CODE_COMMENT}|(?P<open>[(\[{{])|(?P<close>[)\]}}])")


def value_span(attribute: re.Match[str]) -> tuple[int, int]:
    """That of the value of an `ATTRIBUTE`, inside its quotes."""
    last = attribute.lastindex or 1
    return attribute.span(last) if last > 1 else (attribute.end(), attribute.end())


def after_brackets(text: str, start: int) -> int:
    """The offset after the bracket of code that closes the one at `start`."""
    depth = 0
    for token in _BRACKET.finditer(text, start):
        depth += bool(token["open"]) - bool(token["close"])
        if not depth:
            return token.end()
    return len(text)


def end_of_raw_text(text: str, tag: str, start: int) -> int:
    """Where the end tag of an element such as `script` starts."""
    closing = re.compile(f"(?i)</{tag}").search(text, start)
    return closing.start() if closing else len(text)
