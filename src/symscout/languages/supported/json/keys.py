"""Find the keys of nested JSON objects."""

from collections.abc import Iterator

from symscout.core.lazy_patterns import lazy_pattern
from symscout.core.symbols import Kind
from symscout.languages.scanner import Entry

_TOKEN = lazy_pattern(
    r"""(?P<comment>//.*|/\*(?s:.*?)(?:\*/|\Z))"""
    r"""|"(?P<text>(?:[^"\\\n]++|\\.)*+)"?(?P<colon>\s*+:)?"""
    r"""|(?P<open>[\[{])|(?P<close>[\]}])|[^\s"\[\]{},/]+"""
)


def scan_keys(text: str) -> Iterator[Entry]:
    # For each open bracket: the key that it is the value of, and whether it hides its own keys.
    around: list[tuple[Entry | None, bool]] = []
    key: Entry | None = None
    for token in _TOKEN.finditer(text):
        if token["comment"]:
            continue
        parent, is_hidden = around[-1] if around else (None, False)
        if token["colon"]:
            key = None
            if not is_hidden and token["text"].strip():
                yield (key := Entry(Kind.KEY, token["text"], *token.span(), parent))
        elif token["open"]:
            if not around and token["open"] == "[":
                return
            around.append((key, is_hidden or token["open"] == "[" or bool(around and not key)))
            key = None
        elif token["close"] and around:
            key, _ = around.pop()
        if key:
            key.end = token.end()
