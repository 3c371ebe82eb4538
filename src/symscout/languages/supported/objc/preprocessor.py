"""Rewrite the macros of Apple's frameworks, and some C++, so that the grammar can follow them."""

import re

from symscout.core.lazy_patterns import lazy_pattern
from symscout.languages.supported.c import preprocessor
from symscout.languages.supported.c.macros import Edits, macro_edits

_ARGUMENTS = rb"[ \t]*+\((?:[^()]++|\((?:[^()]++|\([^()]*+\))*+\))*+\)"
_ATTRIBUTE = (
    rb"(?:(?:NS|CF|API)_[A-Z_]++(?<!_INLINE)(?<!_BLOCK_ASSERTIONS)|UI_APPEARANCE_SELECTOR"
    rb"|\w*(?:DEPRECATED|UNAVAILABLE)_(?:MSG_)?ATTRIBUTE|__attribute__"
    rb"|\w+_(?:(?:UN)?AVAILABLE|DEPRECATED)\w*+(?=\())\b(?:%b)?"
    rb"|(?:_+(?:[Nn]ullable|[Nn]onnull|Null_unspecified|kindof|unused|weak|strong|block)"
    rb"|IBOutlet|IBInspectable)\b"
) % _ARGUMENTS
_NOT_CODE = rb"""//.*|/\*(?s:.*?)(?:\*/|\Z)|"(?:\\.|[^"\\\n])*+"|^[ \t]*+\#(?:\\\r?\n|.)*"""
_UNREADABLE = lazy_pattern(
    rb"%b|(?P<enum>(?:typedef\s++)?(?:NS|CF)_(?:\w+_)?(?:ENUM|OPTIONS)\s*+\([\w\s]++,\s*+)"
    rb"(?P<name>\w++)\s*+\)|(?P<blank>\b(?:%b))|(?P<check>@available ?\([^()]*+\))"
    rb"|^(?P<extern>[A-Z][A-Z_]*_EX(?:PORT|TERN))\b" % (_NOT_CODE, _ATTRIBUTE),
    re.MULTILINE,
)
_TYPES = rb"<(?:[\w\s:,*]++|<(?:[\w\s:,*]++|<[\w\s:,*]*+>)*+>)*+>"
_CPP = lazy_pattern(
    rb"%b|(?P<path>(?:\b[A-Za-z_]\w*+(?:::~?\w++)++|\b\w++(?<=_cast)))(?:%b)?"
    rb"|(?P<blank>\busing\s[^;{}]*+;|\btemplate ?%b|\b(?:constexpr|delete|new)(?= ++\w)"
    rb"|^[ \t]*+(?:public|private|protected):)|(?P<reference>(?<!&)&(?!&))"
    rb"|(?P<loop>\bfor ?\([^;(){}?\n]{1,200}? :)|(?P<closure>(?<![\w\])@])\[[&=\w, ]*+\](?= ?[({]))"
    rb"|^(?P<namespace>namespace[ \t]*+[\w:]*+[ \t]*+)(?=\s*+\{)" % (_NOT_CODE, _TYPES, _TYPES),
    re.MULTILINE,
)
# What is written in the place of each.
_STAND_INS = {
    "check": b"1",
    "closure": b"^",
    "extern": b"extern",
    "loop": b"if (",
    "namespace": b'extern"C"',
    "reference": b"*",
}
# C's rules would take a method's head, a message or `for (Item *item in items)` for a macro.
_NOT_C = lazy_pattern(
    rb"^@(?:interface|implementation|protocol(?![^\n]*;))(?s:.*?)(?:^@end|\Z)"
    rb"|^[ \t]*+for ?\([^;\n]*? in .*",
    re.MULTILINE,
)
_IMPORT = lazy_pattern(rb"^[ \t]*+\#[ \t]*+import\b.*", re.MULTILINE)
_SPACES = bytes(byte if byte == ord("\n") else ord(" ") for byte in range(256))


def preprocess(source: bytes) -> bytes:
    parsed = bytearray(preprocessor.preprocess(_UNREADABLE.sub(_readable, source), _edits_in_c))
    # It is no directive of C's, so it has been blanked.
    for found in _IMPORT.finditer(source):
        parsed[found.start() : found.end()] = found[0]
    return bytes(parsed)


def preprocess_cpp(source: bytes) -> bytes:
    """For Objective-C++. The commonest C++ is made to look like C."""
    return preprocess(_CPP.sub(_readable, source))


def _edits_in_c(code: bytearray) -> Edits:
    return macro_edits(bytearray(_NOT_C.sub(lambda found: b";" * len(found[0]), bytes(code))))


def _readable(found: re.Match[bytes]) -> bytes:
    group, length = found.lastgroup, len(found[0])
    if group == "name":
        return (b"enum".ljust(len(found["enum"])) + found["name"]).ljust(length)
    if group == "path":
        return re.sub(rb"\W", b"_", found["path"]).ljust(length)
    if group == "blank":
        return found[0].translate(_SPACES)
    return _STAND_INS[group].ljust(length) if group else found[0]
