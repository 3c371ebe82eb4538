"""Rewrite what only C++ has, and its grammar misreads. The rest is rewritten as it is for C."""

import re
from collections.abc import Callable

from symscout.core.lazy_patterns import lazy_pattern
from symscout.languages.supported.c import preprocessor
from symscout.languages.supported.c.macros import (
    Edits,
    Rules,
    attribute,
    compiled,
    identifier,
    macro_edits,
    rule_edits,
    spaces,
)

_CLASS = r"(?:class|struct|union)\s+(\w+)"
_BEFORE_FUNCTION = r"((?:<MACRO>\s++)++)(?=(?:(\w++)(?:<[^;{}()]{0,99}>)?::)?(~?\w++)\s*\()"
# `Type name(a, b);`, unless the parentheses start as only a list of parameters can.
_OBJECT = (
    r"(?<=[;{}:])(?<!::)(?!:)\s*+(?:(?:static|const|constexpr)\s++)*+"
    r"(?!<CONTROL>|void\b|co_)<TYPE>[\s*&]++"
    r"<WORD>\s*+(?=\(\s*+(?!<PRIMITIVE>|const\b|\w++\s++\w)[A-Za-z_:])(<ARGS>)\s*+;"
)
_BEGIN = r"^[ \t]*+(\w*(?:NAMESPACE_BEGIN|BEGIN_NAMESPACE)\()[\w:]++\)"
_END = r"^[ \t]*+(\w*(?:NAMESPACE_END|END_NAMESPACE)\b(?:\([\w:]*+\))?)"
_OPENING = lazy_pattern(rb"(inline[\s\\]++)?namespace([\s\\]++[\w:]++[\s\\]*+)\{")
_OPENING_MACRO = lazy_pattern(
    rb"(#[ \t]*+define[ \t]++\w++(?:[ \t]|\\\r?\n)++)(namespace\b(?:\\\r?\n|[^}\n])*+)(?!\})"
)
_BRACE = lazy_pattern(rb"[{}]")
# The end of what stands before the body of a type or a namespace.
_HOLDS_DECLARATIONS = lazy_pattern(
    rb"\b(?:class|struct|union|namespace|extern)\b(?:[^();]|\((?:[^();]|\([^();]*\))*\)(?=\s*[>,:]))*\Z"
)
_TEMPLATE_HEAD = lazy_pattern(rb"[<,]\s*class\b")
_LONGEST_HEAD = 400


def _padded(text: bytes) -> Callable[[int], bytes]:
    return text.ljust


_BEFORE_MACROS: Rules = [
    # if CONSTEXPR (...)
    (r"if[ \t]++(\w*CONSTEXPR\w*+)(?=\s*+\()", spaces),
    # template <typename T, ENABLE_IF(...)>
    (r",\s*+(\w*(?:ENABLE_IF|REQUIRES)\w*+)(?=\((?:[^()]|<ARGS>)*+\)\s*+[>,])", _padded(b"int=")),
    # void f(Options options = {})
    (r"=\s*+(\{\s*+\})(?=\s*+[,)])", _padded(b"0")),
    # unsigned(count)
    (r"(unsigned)(?=\((?![*&]))", _padded(b"int")),
    # enum : unsigned {
    (r"enum\s*+(:[\w\s:]{1,99}+)(?=\{)", spaces),
    # new Node*[count]
    (r"new <TYPE> ?(\*++)(?=\[)", spaces),
    # EXPECT_THROW(throw error(), error)
    (r"\(\s*+(throw)\b(?=\s+\w)", spaces),
    # TEST(suite, enum)
    (r"^TEST\w*+\(\w++,\s*+(<SPECIFIER>|<PRIMITIVE>|<CONTROL>)\)", identifier),
    # TRY {...} CATCH(...) {...}
    (r"^[ \t]++(?:\}\s*+)?([A-Z_]*_(?:TRY|CATCH ?<ARGS>))(?=\s*+\{)", spaces),
    # IF_NOT_CONSTANT {...}
    (r"[;{}]\s*\n[ \t]++(<MACRO>)(?= \{[^{};]{0,200}+;)", spaces),
    # END_NAMESPACE or PRAGMA(diagnostic push), alone on its line
    (r"^[ \t]*+((?=\w*(?:BEGIN|END|NAMESPACE))<MACRO>)(?=[ \t\r]*+\n\s*+[A-Za-z_])", spaces),
    (r"^[ \t]*+(?=\w*(?:PRAGMA|DIAGNOSTIC))(<MACRO><ARGS>)(?=[ \t\r]*+\n)", spaces),
]
_AFTER_MACROS: Rules = [
    # void f(int count UNUSED)
    (r"[(,]\s*+(?:\w++\s++){2,4}?(?<!const )(<MACRO>)(?=\s*+[,)])", spaces),
]


def preprocess(source: bytes) -> bytes:
    return _OPENING_MACRO.sub(_listed, preprocessor.preprocess(source, _edits))


def _listed(macro: re.Match[bytes]) -> bytes:
    """Each `namespace a {` in a macro's body becomes `using a;`, which no other code can hold."""

    def announced(opening: re.Match[bytes]) -> bytes:
        if opening[1]:
            return re.sub(rb"[^\\\r\n]", b" ", opening[0])
        return b"using    " + opening[2].replace(b":", b"_") + b";"

    return macro[1] + _OPENING.sub(announced, macro[2])


def _edits(code: bytearray) -> Edits:
    yield from _named_namespaces(code)
    yield from rule_edits(code, _BEFORE_MACROS)
    yield from macro_edits(code)
    yield from rule_edits(code, _AFTER_MACROS)
    yield from _constructor_macros(bytes(code))
    yield from _local_objects(bytes(code))


def _named_namespaces(code: bytearray) -> Edits:
    """`NAMESPACE_BEGIN(name)` and its end become the namespace that they stand for."""
    if b"NAMESPACE" not in code:
        return
    begins, ends = (list(compiled(rule).finditer(bytes(code))) for rule in (_BEGIN, _END))
    if len(begins) == len(ends):
        edits = [(each.start(1), b"namespace".ljust(len(each[1]))) for each in begins]
        edits += [(each.end() - 1, b"{") for each in begins]
        edits += [(each.start(1), b"}".ljust(len(each[1]))) for each in ends]
        for start, text in edits:
            code[start : start + len(text)] = text
            yield start, text


def _constructor_macros(code: bytes) -> Edits:
    """A macro before a constructor or destructor would be read as its result type."""
    classes = set(compiled(_CLASS).findall(code))
    for match in compiled(_BEFORE_FUNCTION).finditer(code):
        owner, name = match[2], match[3]
        if name.startswith(b"~") or (name == owner if owner else name in classes):
            yield match.start(), attribute(len(match[1].rstrip()))


def _local_objects(code: bytes) -> Edits:
    """In a function, `T a(b);` makes an object. With braces the grammar sees that it does."""
    braces = _BRACE.finditer(code)
    brace = next(braces, None)
    # For each open brace: where the text before it starts, and where it stands.
    opened: list[tuple[int, int]] = []
    previous = 0
    for match in compiled(_OBJECT).finditer(code):
        while brace and brace.start() < match.start():
            if brace[0] == b"{":
                opened.append((previous, brace.start()))
            elif opened:
                opened.pop()
            previous, brace = brace.end(), next(braces, None)
        if opened and _is_block(code, *opened[-1]):
            yield match.start(1), b"{"
            yield match.end(1) - 1, b"}"


def _is_block(code: bytes, start: int, brace: int) -> bool:
    """Whether a brace opens statements, to judge by the text before it."""
    head = code[max(start, brace - _LONGEST_HEAD) : brace].rpartition(b";")[2]
    return not _HOLDS_DECLARATIONS.search(_TEMPLATE_HEAD.sub(b"", head))
