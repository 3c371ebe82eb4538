"""Rewrite what only Zsh has, keeping every offset, so that Bash's grammar can follow the rest."""

import re

_RULES = [
    # ${(j:,:)list}, ${${path:t}%.*}, ${+commands[git]}
    (rb"\$\{((?:[(+=~^\"$]|#[$(])(?:[^{}\n]++|\{(?:[^{}\n]++|\{[^{}\n]*+\})*+\})*+)\}", b"x"),
    # $+functions[name], $#list
    (rb"\$([+#]\w++(?:\[[^][\n]*+\])?)", b"x"),
    # *.zsh(N), and alternatives in a pattern: (a|b)*
    (rb"(?<=[\w*/}])(\((?:[N./@^-][\w.,:/@^\[\]-]*+|[\w.*-]*+(?:\|[\w.*-]*+)++)\))", b"x"),
    # An anonymous function, and `always`
    (rb"^[ \t]*+(\(\)|function)(?=[ \t]*+\{)", b" "),
    (rb"\}([ \t]++always[ \t]++)(?=\{)", b";"),
    # for key value in
    (rb"\bfor \w++((?: (?!in\b)\w++)++)(?= in\b)", b" "),
    # &! and &|
    (rb"(?<= &)([!|])", b" "),
]
_COMPILED = [(re.compile(pattern, re.MULTILINE), fill) for pattern, fill in _RULES]


def as_bash(source: bytes) -> bytes:
    parsed = bytearray(source)
    for pattern, fill in _COMPILED:
        for found in pattern.finditer(bytes(parsed)):
            start, end = found.span(1)
            parsed[start:end] = fill.ljust(end - start, b"x" if fill == b"x" else b" ")
    return bytes(parsed)
