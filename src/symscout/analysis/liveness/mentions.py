"""Uses of a name that no edge shows: in strings, templates and settings, or built at run time."""

import re
from collections import defaultdict
from collections.abc import Callable, Iterator
from typing import NamedTuple

from symscout.core.edges import TRUSTED
from symscout.core.files import Role
from symscout.core.symbols import Symbol
from symscout.core.units import split_lines
from symscout.core.words import longest_identifier
from symscout.storage.snapshot import Snapshot

_WORD = re.compile(r"\w+")
# Part of a name in a string that is joined to, or formatted with, something else.
_PREFIX = re.compile(
    r"""["'`](\w+)(?:["'`]\s*(?:\+|\.\.|\.\s|<>)|[$#]?\{|%[sv(]|\$\w)"""
    r"""|["'`](\w+_)["'`]|(?i:starts?_?with\??|hasprefix)\([^"'`\n]{0,40}["'`](\w+)"""
)
_SUFFIX = re.compile(r"""(?:(?:\+|\.\.|\s\.|<>)\s*["'`]|\}|%[sv])(\w+)["'`]""")
_WORD_BOUNDARY = re.compile(r"(?<=[^\W_])_+(?=[^\W_])|(?<=[a-z0-9])(?=[A-Z])")
# A shorter fragment fits too many names to count outside its own file.
_SHORTEST_FRAGMENT = 3


class Mention(NamedTuple):
    path: str
    line: int
    # The keys of what the name surely refers to there.
    targets: frozenset[int] = frozenset()


class Mentions:
    """One pass over every file's text, for the names of some symbols."""

    def __init__(self, index: Snapshot, text_of: Callable[[str], str], names: set[str]) -> None:
        self._index = index
        self._by_word: defaultdict[str, list[str]] = defaultdict(list)
        for name in names:
            self._by_word[longest_identifier(name)].append(name)
        self._written: defaultdict[str, list[Mention]] = defaultdict(list)
        self._prefixes: defaultdict[str, dict[str, int]] = defaultdict(dict)
        self._suffixes: defaultdict[str, dict[str, int]] = defaultdict(dict)
        for file in index.indexed_files if names else ():
            text = text_of(file.path)
            if not self._by_word.keys().isdisjoint(_WORD.findall(text)):
                self._note_names(file.path, text)
            if not file.role & (Role.PROSE | Role.DATA):
                for pattern, found in (_PREFIX, self._prefixes), (_SUFFIX, self._suffixes):
                    for fragment, line in _fragments(pattern, text):
                        found[fragment].setdefault(file.path, line)

    def _note_names(self, path: str, text: str) -> None:
        defined = {(symbol.name_line, symbol.name) for symbol in self._index.symbols_in(path)}
        # `def ready?` is no mention of `ready`.
        marked = {(line, name[:-1]) for line, name in defined if name.endswith(("?", "!"))}
        targets = defaultdict(set)
        for edge in self._index.graph.in_file(self._index.file_ids[path]):
            if edge.target and edge.confidence >= TRUSTED:
                for site in edge.sites:
                    targets[site].add(edge.target)
        for number, line in enumerate(split_lines(text), 1):
            for name, start in self._names_in(line):
                if (number, name) in marked and line.startswith(("?", "!"), start + len(name)):
                    continue
                if (number, name) in defined:
                    defined.remove((number, name))
                    continue
                column = start if line.isascii() else len(line[:start].encode())
                meant = frozenset(targets.get((number, column), ()))
                self._written[name].append(Mention(path, number, meant))

    def _names_in(self, line: str) -> Iterator[tuple[str, int]]:
        for word in _WORD.finditer(line):
            for name in self._by_word.get(word[0], ()):
                start = word.start() - name.index(word[0])
                if start >= 0 and line.startswith(name, start):
                    yield name, start

    def named(self, name: str) -> list[Mention]:
        return self._written.get(name, [])

    def of(self, symbol: Symbol, spelling: str) -> Iterator[Mention]:
        """Where a form of its name is written, outside it and the names of other definitions."""
        for mention in self.named(spelling):
            is_inside = symbol.comment_line <= mention.line <= symbol.end_line
            if not (mention.path == symbol.path and is_inside):
                yield mention

    def builder_of(self, symbol: Symbol) -> tuple[str, Mention] | None:
        """A fragment from which its name could be put together, and where that is."""
        name = symbol.name
        for size in range(len(name) - 1, 0, -1):
            for fragment, found in (name[:size], self._prefixes), (name[-size:], self._suffixes):
                places = found.get(fragment, {})
                if symbol.path in places:
                    return fragment, Mention(symbol.path, places[symbol.path])
                if places and size >= _SHORTEST_FRAGMENT:
                    return fragment, Mention(*next(iter(places.items())))
        return None


def builders(name: str, text: str) -> Iterator[tuple[str, int]]:
    """Whole words at either end of a name that a text joins to something else, with their lines."""
    boundaries = {end for boundary in _WORD_BOUNDARY.finditer(name) for end in boundary.span()}
    starts, ends = (
        {name[:boundary] for boundary in boundaries},
        {name[boundary:] for boundary in boundaries},
    )
    for pattern, parts in (_PREFIX, starts), (_SUFFIX, ends):
        if present := {part for part in parts if len(part) > 1 and part != name and part in text}:
            yield from (found for found in _fragments(pattern, text) if found[0] in present)


def _fragments(pattern: re.Pattern[str], text: str) -> Iterator[tuple[str, int]]:
    line, offset = 1, 0
    for match in pattern.finditer(text):
        line += text.count("\n", offset, match.start())
        offset = match.start()
        yield match[match.lastindex or 0], line
