"""Rewrite what only Zsh has, keeping every offset, so that Bash's grammar can follow the rest."""

import re
from collections.abc import Callable

from symscout.core.lazy_patterns import lazy_pattern

_BRACED = rb"(?:[^{}\n]++|\{(?:[^{}\n]++|\{(?:[^{}\n]++|\{[^{}\n]*+\})*+\})*+\})*+"
_VARIABLE = lazy_pattern(rb"\$\{?(_*+[A-Z][A-Z0-9_]*+)\b")


def _word(text: bytes) -> bytes:
    return b"x" * len(text)


def _expansion(text: bytes) -> bytes:
    """One that reads the same variable, if that is a symbol."""
    found = re.match(rb"_*+[A-Z][A-Z0-9_]*+(?=\W)", text)
    return (found[0] + b"-" if found else b"").ljust(len(text), b"x")


def _spaces(text: bytes) -> bytes:
    return b" " * len(text)


def _semicolon(text: bytes) -> bytes:
    return b";".ljust(len(text))


def _condition(text: bytes) -> bytes:
    """A command that does nothing with the variables that the condition reads."""
    command = bytearray(b":".ljust(len(text)))
    for variable in _VARIABLE.finditer(text, 3):
        command[variable.start(1) - 1 : variable.end()] = b"$" + variable[1]
    return bytes(command)


# What a pattern's group matches is overwritten, before the next pattern is tried.
_RULES: list[tuple[bytes, Callable[[bytes], bytes]]] = [
    # Any expansion but a plain one or a default, as in ${(j:,:)list} and ${${path:t}%.*}
    (rb"\$\{(?!\w++(?:\}|:?[-=+]))(%b)\}" % _BRACED, _expansion),
    # $+functions[name], $#list, $~pattern
    (rb"\$([+#~=^]\w++(?:\[[^][\n]*+\])?)", _word),
    # Patterns and arithmetic have much of their own.
    (rb"(?<![^\s!(])(\[\[ (?:(?!\$\(|`| \]\]).){1,500}+ \]\])", _condition),
    (rb"(?<![^\s!])(?<!for )(\(\((?:(?!\$\(|`|\)\)).){1,500}+\)\))(?=[\s;])", _condition),
    # *.zsh(N), and alternatives in a pattern: (a|b)*
    (rb"(?<=[\w*/}\"])(\((?:[N./@^:-][\w.,:/@^\[\]-]*+|[\w.*-]*+(?:\|[\w.*-]*+)++)\))", _word),
    # An anonymous function, and a function's further names
    (rb"^[ \t]*+(\(\)|function(?: ?\(\))?)(?=[ \t]*+\{)", _spaces),
    (rb"^[ \t]*+function [\w:.-]++((?: ++[\w:.-]++)++)(?= *+[({])", _spaces),
    (rb"\}([ \t]++always[ \t]++)(?=\{)", _semicolon),
    # { command }, without a semicolon
    (rb"(?<![^\s)])\{ (?:[^{}\n]|\{[^{}\n]*+\}){1,500}?(?<![\s;&])( )\}", _semicolon),
    # for key value in
    (rb"\bfor \w++((?: (?!in\b)\w++)++)(?= in\b)", _spaces),
    # for name (list); do
    (rb"\bfor \w++( \([^\n]{1,500}\))(?=;? *+(?:do\b|\n\s*+do\b))", _spaces),
    # &!, &|, and exec {descriptor}<
    (rb"(?<= &)([!|])", _spaces),
    (rb"\bexec (\{\w++\})(?=[<>])", _spaces),
]
_COMPILED = [(lazy_pattern(pattern, re.MULTILINE), fill) for pattern, fill in _RULES]


def as_bash(source: bytes) -> bytes:
    parsed = bytearray(source)
    for pattern, fill in _COMPILED:
        for found in pattern.finditer(bytes(parsed)):
            parsed[found.start(1) : found.end(1)] = fill(found[1])
    return bytes(parsed)
