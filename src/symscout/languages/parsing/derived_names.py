"""Read the names that a reference does not simply spell: in a string, a path or another case."""

import re
from typing import Final, NamedTuple

from inflection import singularize
from tree_sitter import Node

from symscout.core.words import in_case
from symscout.languages.parsing.grammar import Pattern
from symscout.languages.parsing.source import Source

_SETTINGS: Final = frozenset({"extract", "path", "case", "module", "symbol"})
_WHOLE: Final = r"(?s)(?P<name>.+)"
_SYMBOL: Final = r"^:?(?P<name>.+)"
_STEP: Final = re.compile(r"\w+[?!]?")
# A longer text is no name, and a query's regular expression might be slow on it.
_LONGEST_TEXT: Final = 500


class Step(NamedTuple):
    offset: int
    name: str


class DerivedName(NamedTuple):
    # The module in which the first step is sought; empty if it is sought like any other name.
    module: str
    steps: list[Step]
    # It is written on a class, and means a member of the instances.
    is_of_instance: bool


def is_derived(pattern: Pattern) -> bool:
    return not _SETTINGS.isdisjoint(pattern.settings)


def derived_names(source: Source, node: Node, pattern: Pattern) -> list[DerivedName]:
    """`docs/adding-a-language.md` describes the settings that it reads."""
    if node.end_byte - node.start_byte > _LONGEST_TEXT:
        return []
    text, settings = source.text_of(node), pattern.settings
    found = []
    whole = _SYMBOL if "symbol" in settings else _WHOLE
    for match in re.finditer(settings.get("extract") or whole, text):
        start, end = match.span("name")
        words = [(start, text[start:end])]
        if "path" in settings:
            words = [(step.start(), step[0]) for step in _STEP.finditer(text, start, end)]
        module = (settings.get("module") or "").format_map(match.groupdict(""))
        if words and settings.get("path") == "module":
            module = words.pop(0)[1]
        if "singular" in settings:
            words = [(at, singularize(word)) for at, word in words]
        if case := settings.get("case"):
            words = [(at, in_case(case, word)) for at, word in words]
        steps = [Step(node.start_byte + len(text[:at].encode()), w) for at, w in words]
        if steps:
            steps[-1] = Step(steps[-1].offset, steps[-1].name + (settings.get("suffix") or ""))
            found.append(DerivedName(module, steps, "instance" in settings))
    return found
