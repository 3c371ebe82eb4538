"""Rewrite C and C++ so that the grammars can follow it, keeping every offset.

The grammars know neither what a macro stands for nor an `#if` in the middle of a statement. Only
the parser sees the result: names, signatures and comments are still read from the file's own text.
"""

import re
from collections.abc import Callable, Iterator
from itertools import pairwise

from symscout.core.lazy_patterns import lazy_pattern
from symscout.languages.supported.c.macros import Edits, macro_edits

_NOT_CODE = lazy_pattern(
    rb"""//(?:\\\r?\n|.)*|/\*(?s:.*?)(?:\*/|\Z)|R"(\w{0,16})\((?s:.*?)(?:\)\1"|\Z)"""
    rb"""|"(?:(?s:\\\r?.)|[^"\\\n])*+"|'(?<![0-9a-fA-F]')(?:\\.|[^'\\\n]){1,10}'"""
)
_DIRECTIVE = lazy_pattern(rb"^[ \t]*(#[ \t]*(\w*))(?:\\\r?\n|.)*", re.MULTILINE)
_PASTE = lazy_pattern(rb"(?<=\w) ?## ?(?=\w)")
# CUDA's `kernel<<<blocks, threads>>>(data)` is read as a plain call.
_KERNEL_LAUNCH = lazy_pattern(rb"<<<(?!<)[^;{}]{1,500}?>>>(?=\s*+\()")
_NEVER = lazy_pattern(rb"#\s*if\s+0\s*")
# After these a directive stands between statements, where the grammars allow one.
_BETWEEN_STATEMENTS = (b"", b";", b"{", b"}")
_CONDITIONS = (b"if", b"ifdef", b"ifndef", b"elif")
_LOOK_BACK = 2000


def preprocess(source: bytes, edits: Callable[[bytearray], Edits] = macro_edits) -> bytes:
    parsed = bytearray(source)
    # The same text without comments and strings, and soon without directives.
    code = bytearray(_NOT_CODE.sub(_hidden, source))
    directives = list(_DIRECTIVE.finditer(bytes(code)))
    for directive in directives:
        _blank(code, *directive.span())
    for start, end in _alternative_branches(directives, code):
        _blank(parsed, start, end)
    for directive in directives:
        if parsed[directive.start(1)] == ord("#"):
            _simplify(directive, parsed, code)
    for launch in _KERNEL_LAUNCH.finditer(bytes(code)):
        _blank(parsed, *launch.span())
        _blank(code, *launch.span())
    for start, text in edits(code):
        parsed[start : start + len(text)] = text
    return bytes(parsed)


def _hidden(match: re.Match[bytes]) -> bytes:
    return (b" " if match[0].startswith(b"/") else b'"') * len(match[0])


def _blank(text: bytearray, start: int, end: int) -> None:
    text[start:end] = b" " * (end - start)


def _alternative_branches(
    directives: list[re.Match[bytes]], code: bytearray
) -> Iterator[tuple[int, int]]:
    """The branches that cannot be read one after another. They are struck from `code` too."""
    opened: list[list[re.Match[bytes]]] = []
    for directive in directives:
        if directive[2].startswith(b"if"):
            opened.append([directive])
        elif opened and directive[2].startswith(b"el"):
            opened[-1].append(directive)
        elif opened and directive[2] == b"endif":
            lines = [*opened.pop(), directive]
            branches = [(above.end(), below.start()) for above, below in pairwise(lines)]
            alternatives = [branches.pop(0)] if _NEVER.fullmatch(lines[0][0]) else []
            if len(branches) > 1 and not all(_is_whole(code[start:end]) for start, end in branches):
                alternatives += branches[1:]
            for start, end in alternatives:
                _blank(code, start, end)
                yield start, end


def _is_whole(branch: bytearray) -> bool:
    is_balanced = all(branch.count(pair[:1]) == branch.count(pair[1:]) for pair in (b"{}", b"()"))
    return is_balanced and bytes(branch.rstrip()[-1:]) in (*_BETWEEN_STATEMENTS, b",")


def _simplify(directive: re.Match[bytes], parsed: bytearray, code: bytearray) -> None:
    start, end = directive.start(1), directive.end()
    before = bytes(code[max(0, start - _LOOK_BACK) : start].rstrip()[-1:])
    if directive[2] == b"define":
        # A comment, or a string that holds the start of one, would end the macro's body.
        parsed[start:end] = _NOT_CODE.sub(_emptied, parsed[start:end])
        # Pasted tokens become one name, and a quoted parameter a plain one.
        body = slice(directive.end(1), end)
        parsed[body] = _PASTE.sub(lambda paste: b"_" * len(paste[0]), parsed[body]).replace(
            b"#", b" "
        )
    elif directive[2] in _CONDITIONS and before in _BETWEEN_STATEMENTS:
        # An unknown directive opens no block, and keeps the names in its condition.
        condition = directive.string[directive.end(1) : end].replace(b'"', b" ")
        parsed[start:end] = b"#".ljust(len(directive[1]), b"x") + condition
    elif directive[2] != b"include" or before in (b",", b"("):
        _blank(parsed, start, end)
    if (text_end := start + len(parsed[start:end].rstrip(b" \t\r\n\\"))) < end:
        # After trailing spaces the grammars would take the next line for part of this one.
        _blank(parsed, text_end, end)
        parsed[text_end] = ord("\n")


def _emptied(match: re.Match[bytes]) -> bytes:
    return (b"" if match[0].startswith(b"/") else b'""').ljust(len(match[0]))
