"""Find a Makefile's rules and variables, line by line."""

import re
from collections.abc import Iterator

from symscout.core import expressions as x
from symscout.core.edges import EdgeKind
from symscout.core.lazy_patterns import lazy_pattern
from symscout.core.symbols import Kind
from symscout.languages.scanner import Entry, Reference, Scanned, Wildcard, named

_LINE = lazy_pattern(r"^(?P<margin>[ \t]*+)(?P<code>(?:\\\r?(?s:.)|[^#\n])*+)(?:\\\r?\n|.)*+", re.M)
_EXPANSION = r"\$\((?:[^()\n]++|\([^()\n]*+\))*+\)|\$\{[^{}\n]*+\}"
_WORD = lazy_pattern(rf"(?:{_EXPANSION}|[^\s:;=|\\&])++")
_MODIFIERS = r"(?:(?:export|override|private)[ \t]++)*+"
_ASSIGNMENT = lazy_pattern(rf"{_MODIFIERS}(?P<name>[\w.-]++)[ \t]*+(?::{{1,3}}|[?+!])?=")
_DEFINE = lazy_pattern(rf"{_MODIFIERS}define[ \t]++(?P<name>[^\s=:?+]++)")
_DIRECTIVE = lazy_pattern(
    r"(?P<includes>[-s]?include)\s|(?:ifn?(?:eq|def)|else|endif|vpath)(?![\w-])"
)
_RULE = lazy_pattern(
    rf"(?P<targets>(?:{_EXPANSION}|[^:;=])++)::?+(?!=)(?P<needs>(?:{_EXPANSION}|[^;=])*+)(?P<sets>=)?"
)
_SPECIAL = lazy_pattern(r"\.[A-Z_]+")
_USE = lazy_pattern(
    r"\$\$|\$[({](?:call[ \t]++(?P<call>[\w.-]++)|(?P<read>[A-Za-z_][\w.-]*+)(?=[)}:]))"
    r"|\bifn?def[ \t]++(?P<tested>[\w.-]++)"
)
_SUBMAKE = lazy_pattern(
    r"\$[({]MAKE[)}](?:[ \t]++(?:-s|-j\d*|--no-print-directory))*+"
    r"((?: ++\w[\w-]*+(?![=./]))++)(?! +-[Cf])"
)
_FILE_NAME = lazy_pattern(r"[./$%]")


def scan_rules(text: str) -> Iterator[Scanned]:
    reader = _Reader(text)
    for line in _LINE.finditer(text):
        if line["code"].strip():
            yield from reader.read(line)
    for name in reader.needed:
        # Most of the others are files.
        if name[0] in reader.targets or not _FILE_NAME.search(name[0]):
            yield Reference(EdgeKind.CALL, name[0], name.start(), named(name[0], x.WANT_CALLABLE))


class _Reader:
    def __init__(self, text: str) -> None:
        self._text = text
        self.targets: set[str] = set()
        self.needed: list[re.Match[str]] = []
        self._variables: set[str] = set()
        # The targets whose recipe may follow, and the `define`s that are open.
        self._rule: list[Entry] = []
        self._macros: list[Entry] = []
        # The conditionals opened since the rule, and how many of them its recipe reaches into.
        self._depth = self._entered = 0

    def read(self, line: re.Match[str]) -> Iterator[Scanned]:
        text, start = self._text, line.start("code")
        is_recipe = line["margin"].startswith("\t") and bool(self._rule)
        end = start + len(text[start : line.end() if is_recipe else line.end("code")].rstrip())
        for use in _USE.finditer(text, start, end):
            if group := use.lastgroup:
                kind = EdgeKind.CALL if group == "call" else EdgeKind.READ
                yield Reference(kind, use[group], use.start(group), named(use[group]))
        if define := _DEFINE.match(text, start, end):
            self._macros.append(Entry(Kind.MACRO, define["name"], start, end, None))
            self._rule = []
            yield from self._macros if len(self._macros) == 1 else ()
        elif self._macros:
            self._macros[0].end = end
            if text.startswith("endef", start):
                self._macros.pop()
        elif is_recipe:
            self._extend_rule(end)
            for goals in _SUBMAKE.finditer(text, start, end) if "cd " not in line[0] else ():
                self.needed += _WORD.finditer(text, *goals.span(1))
        else:
            yield from self._statement(start, end)

    def _extend_rule(self, end: int) -> None:
        if self._depth >= 0:
            self._entered = self._depth
            for target in self._rule:
                target.end = end

    def _conditional(self, word: str, end: int) -> None:
        """A rule holds all of a conditional or none of it."""
        if self._depth < 0 or (word in ("else", "endif") and not self._depth):
            self._depth = -1
        elif word.startswith("if"):
            self._depth += 1
        elif word == "endif":
            self._depth -= 1
            if self._depth < self._entered:
                self._extend_rule(end)

    def _statement(self, start: int, end: int) -> Iterator[Scanned]:
        text = self._text
        if assignment := _ASSIGNMENT.match(text, start, end):
            self._rule, name = [], assignment["name"]
            if name in self._variables:
                yield Reference(EdgeKind.WRITE, name, assignment.start("name"), named(name))
            elif not _SPECIAL.fullmatch(name):
                self._variables.add(name)
                yield Entry(Kind.VARIABLE, name, start, end, None)
        elif directive := _DIRECTIVE.match(text, start, end):
            self._conditional(directive[0], end)
            for path in _WORD.finditer(text, directive.end(), end) if directive["includes"] else ():
                yield Wildcard(path[0])
                yield Reference(EdgeKind.IMPORT, path[0], path.start(), (x.MODULE, path[0]))
        elif (rule := _RULE.match(text, start, end)) and not rule["sets"]:
            names = dict.fromkeys(_WORD.findall(rule["targets"]))
            self._rule = [
                Entry(Kind.FUNCTION, name, start, end, None)
                for name in names
                if not _SPECIAL.fullmatch(name)
            ]
            self._depth = self._entered = 0
            self.targets.update(names)
            self.needed += _WORD.finditer(text, *rule.span("needs")) if self._rule else ()
            yield from self._rule
