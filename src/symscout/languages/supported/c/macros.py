"""Recognise, by their spelling and place, the uses of macros that the grammars cannot read."""

import re
from collections.abc import Callable, Iterator
from functools import cache

from symscout.core.lazy_patterns import lazy_pattern

_PARTS = {
    "MACRO": r"\b(?:_*[A-Z][A-Z0-9_]{2,}+|__(?!int\d)[a-z]\w*+)\b(?!::)",
    # Parentheses, nested up to four deep.
    "ARGS": r"\((?:[^();]++|" * 4 + r"(?!)" + r")*+\)" * 4,
    "PRIMITIVE": r"(?:void|char|short|int|long|float|double|bool|signed|unsigned|auto)\b",
    "SPECIFIER": r"(?:static|extern|inline|constexpr|explicit|virtual|friend|typedef|template"
    r"|typename|struct|class|union|enum|namespace|using)\b",
    "QUALIFIER": r"(?:const|volatile|noexcept|override|final)\b",
    "CONTROL": r"(?:if|else|for|while|do|switch|case|return|sizeof|new|delete|throw|goto|and|or)\b",
    "TYPE": r"(?:::)?[A-Za-z_](?:\w|::)*+(?:<[^;{}]{0,200}?>(?:\w|::)*+)?",
    "WORD": r"(?!<CONTROL>|<SPECIFIER>|<QUALIFIER>|<PRIMITIVE>|operator\b)[A-Za-z_]\w*+",
}
# Offsets, and the bytes to write there.
Edits = Iterator[tuple[int, bytes]]

_PART = lazy_pattern(r"<([A-Z]+)>")


def _expanded(pattern: str) -> str:
    return _PART.sub(lambda part: f"(?:{_expanded(_PARTS[part[1]])})", pattern)


def spaces(length: int) -> bytes:
    return b" " * length


def attribute(length: int) -> bytes:
    """A comment that the query takes for a decorator, so that a doc comment above it is found."""
    return b"/*@".ljust(length - 2) + b"*/" if length > len("/*@*") else spaces(length)


def identifier(length: int) -> bytes:
    return b"x" * length


def _semicolon(_length: int) -> bytes:
    return b";"


# What a pattern's groups match is overwritten, before the next pattern is tried.
Rules = list[tuple[str, Callable[[int], bytes]]]

_RULES: Rules = [
    # int (name)(void), which keeps a macro of that name from expanding
    (r"^(?!typedef)\w[\w \t*]*[ *](\()\w+(\))\s*\(", spaces),
    # enable_if<...>::type = 0, whose nested brackets the grammar would take for comparisons
    (r"\benable_if\s*+(<(?:(?!::type\b)[^;{}]){0,2000}>)(?=::type\s*+\*?\s*+=)", spaces),
    # TEST_CASE("title" * options) {
    (r'^[ \t]*TEST[A-Z_]*\("++((?:[^()]|<ARGS>)*+)\)\s*\{', spaces),
    (r'^[ \t]*TEST[A-Z_]*\(("+) *\)\s*\{', identifier),
    # LIST_HEAD(, item) items;
    (r"<MACRO>(<ARGS>)[ \t]+\**<WORD>\s*[;=\[]", spaces),
    # PRIVATE_UNLESS_TESTED:
    (r"^[ \t]*(<MACRO>:)[ \t\r]*$", spaces),
    # class EXPORT Name {
    (r"\b(?:class|struct)\s+((?:<MACRO><ARGS>?\s+)+)(?=<WORD>\s*(?:[{:<]|final))", spaces),
    # class EXPORT Name; where `struct TAG name;` would be a variable
    (r"\bclass\s+((?:<MACRO><ARGS>?\s+)+)(?=<WORD>\s*;)", spaces),
    (r"\bstruct\s+(\w+_(?:API|EXPORT)\s+)(?=<WORD>\s*;)", spaces),
    # void f() const NOEXCEPT;
    (
        r"\b(?!<MACRO>|<CONTROL>)\w++[^\w\s(;,]{0,2}(?:\(\))?\s*<ARGS>(?:\s*(?:<QUALIFIER>|&))*"
        r"((?:\s*<MACRO><ARGS>?)+)(?=\s*(?:[;{=:]|->|<QUALIFIER>))",
        spaces,
    ),
    # int count GUARDED_BY(lock);
    (
        r"[\w>*&][ *&]+(?!<MACRO>)(?<!struct )(?<!enum )<WORD>(?:\[[\w:]*+\])?"
        r"\s+(<MACRO><ARGS>)(?=\s*[;={])",
        spaces,
    ),
    # Type *nullable name
    (r"\*[ \t]*(<WORD>)(?=\s+(?!<MACRO>|<CONTROL>|xor\b)[A-Za-z_])", spaces),
    # Type *name UNUSED,
    (r"[*&]\s*(?!<MACRO>)<WORD>\s+(<MACRO>)(?=\s*[,);=])", spaces),
    # always_inline void f()
    (
        r"^[ \t]*(?:static )?(?!<MACRO>)(<WORD>)"
        r"(?= +(?:<PRIMITIVE>|<SPECIFIER>|<WORD> \*+\w+ ?\())",
        attribute,
    ),
    # COMMON_FIELDS or TRY, alone on a line in a block
    (r"[;{}]((?:\s*\n[ \t]++<MACRO>(?=[ \t\r]*+\n))++)(?=\s*+(?:[{}]|\w++(?!\()))", spaces),
    # FOR_EACH(item, list) {
    (r"^[ \t]+(?:(?!\w*TEST)<MACRO>|\w*(?i:for_?each)\w*) ?<ARGS>(\s)(?=\s*+\{)", _semicolon),
    # EXPORT int f(), EXPORT Type *f()
    (
        r"(<MACRO><ARGS>?)(?=[ \t\r]*+\n?[ \t]*+(?:<PRIMITIVE>|<SPECIFIER>|operator \w|~\w+\(\)"
        r"|(?:const\s+)?(?!<CONTROL>|<QUALIFIER>)<TYPE>(?:\s+const)?"
        r"[\s*&]++(?!<QUALIFIER>)[A-Za-z_]))",
        attribute,
    ),
    # int CALLBACK f(), void printflike(1, 2) f()
    (
        r"(?:\b<PRIMITIVE>\s|\w ?\*)\s*(<MACRO><ARGS>?|\w+\([\d, ]+\))(?=\s+\**<WORD>\s*[(,;)=])",
        spaces,
    ),
    # BEGIN_NAMESPACE, alone on its line and not a function's result type
    (r"^[ \t]*(<MACRO>)(?=[ \t\r]*\n(?:[ \t\r]*\n|\s*\Z|\}| {8,}\n))", spaces),
    # DECLARE(name), without a semicolon
    (
        r"^[ \t]*(?!__attribute)<MACRO> ?<ARGS>(\s)(?=(?:(?<=\n)|[ \t\r]*\n)\s*(?:[\w}]|\Z))",
        _semicolon,
    ),
]


@cache
def compiled(rule: str) -> re.Pattern[bytes]:
    """A regular expression in which `<MACRO>` and the like stand for the parts above."""
    return re.compile(_expanded(rule).encode(), re.MULTILINE)


def rule_edits(code: bytearray, rules: Rules) -> Edits:
    for rule, fill in rules:
        for match in compiled(rule).finditer(bytes(code)):
            for start, end in match.regs[1:]:
                text = fill(end - start)
                code[start:end] = spaces(end - start) if fill is attribute else text
                yield start, text


def macro_edits(code: bytearray) -> Edits:
    """`code` has no comments, strings or directives."""
    return rule_edits(code, _RULES)
