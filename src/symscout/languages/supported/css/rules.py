"""Find the rules and variables of a style sheet by its braces and semicolons."""

from collections.abc import Iterator
from dataclasses import dataclass
from itertools import islice, product

from symscout.core.lazy_patterns import lazy_pattern
from symscout.core.symbols import Kind
from symscout.languages.scanner import LONGEST_NAME, Entry

_COMMENT = r"/\*(?s:.*?)(?:\*/|\Z)|//.*"
_OPAQUE = r"""url\([^)"'\n]*+\)?|"(?:[^"\\\n]|\\.)*+"?|'(?:[^'\\\n]|\\.)*+'?|\#\{[^}\n]*+\}?|\\."""
_STATEMENT = lazy_pattern(
    rf"(?:\s++|{_COMMENT})*+(?P<text>(?:{_OPAQUE}|{_COMMENT}|[^{{}};])*+)(?P<stop>[{{}};]|\Z)"
)
_OPAQUE_OR_COMMENT = lazy_pattern(rf"({_OPAQUE})|{_COMMENT}")
_VARIABLE = lazy_pattern(r"((?:--|\$)[\w-]+)\s*:")
_AT_RULE = lazy_pattern(r"@(?:-\w+-)?([\w-]+)\s*([\w-]*)")
_SELECTOR = lazy_pattern(r"(?:\([^)]*+\)|\[[^\]]*+\]|[^,])+")
_NAMED_RULES = {
    "mixin": Kind.MACRO,
    "function": Kind.FUNCTION,
    "keyframes": Kind.BLOCK,
    "property": Kind.VARIABLE,
}
_GROUPS = frozenset({"media", "supports", "container", "layer", "scope", "font-face", "page"})
_MOST_SELECTORS = 20


@dataclass(frozen=True, slots=True)
class _Block:
    # The innermost symbol around its contents, and whether its closing brace ends that symbol.
    entry: Entry | None = None
    is_own: bool = False
    # What `&` stands for.
    selectors: tuple[str, ...] = ()
    # Inside a mixin, a function or keyframes, which define nothing else.
    is_closed: bool = False


def scan_rules(text: str) -> Iterator[Entry]:
    blocks = [_Block()]
    for statement in _STATEMENT.finditer(text):
        outer, stop, start = blocks[-1], statement["stop"], statement.start("text")
        if stop == "{":
            head = _OPAQUE_OR_COMMENT.sub(r"\1", statement["text"]).strip()
            blocks.append(inner := _enter(outer, head, start, statement.end()))
            if inner.entry and inner.is_own:
                yield inner.entry
            continue
        variable = None if outer.is_closed else _VARIABLE.match(text, start)
        # A `$` variable in a block is local to it.
        if variable and (variable[1].startswith("--") or outer is blocks[0]):
            end = start + len(statement["text"].rstrip())
            yield Entry(Kind.VARIABLE, variable[1], start, end, outer.entry)
        if stop == "}" and len(blocks) > 1 and blocks.pop().is_own and outer.entry:
            outer.entry.end = statement.end()


def _enter(outer: _Block, head: str, start: int, end: int) -> _Block:
    def opened(kind: Kind, name: str, selectors: tuple[str, ...] | None = None) -> _Block:
        entry = Entry(kind, name, start, end, outer.entry, head)
        return _Block(entry, True, selectors or (), is_closed=selectors is None)

    rule = _AT_RULE.match(head)
    # A head that ends in a colon opens nested properties, such as `font: { size: 1em }`.
    if not (outer.is_closed or head.endswith(":")):
        if not rule and (selectors := _nested(outer.selectors, head)):
            return opened(Kind.SELECTOR, ", ".join(selectors), selectors)
        if rule and rule[1] in _GROUPS:
            return opened(Kind.BLOCK, head, outer.selectors)
        if rule and rule[1] in _NAMED_RULES and rule[2]:
            return opened(_NAMED_RULES[rule[1]], rule[2])
    is_closed = outer.is_closed or bool(rule and rule[1] == "keyframes")
    return _Block(outer.entry, False, outer.selectors, is_closed)


def _nested(outer: tuple[str, ...], head: str) -> tuple[str, ...]:
    """The selectors that a rule amounts to inside another."""
    own = list(filter(None, map(str.strip, _SELECTOR.findall(head[: 5 * LONGEST_NAME]))))
    whole = (
        inner.replace("&", around) if "&" in inner else f"{around} {inner}"
        for around, inner in product(outer, own)
    )
    joined = whole if outer else own
    return tuple(selector[:LONGEST_NAME] for selector in islice(joined, _MOST_SELECTORS))
