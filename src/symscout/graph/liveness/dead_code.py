"""Find the symbols that nothing living refers to, and grade how safe it is to say so."""

import re
from collections import defaultdict
from collections.abc import Callable, Iterator
from enum import StrEnum
from typing import NamedTuple

from symscout.core.edges import EdgeKind, Reason
from symscout.core.symbols import TYPES, VALUES, Kind, Symbol
from symscout.core.units import split_lines
from symscout.graph.liveness.mentions import Mentions
from symscout.graph.liveness.roots import Roots
from symscout.graph.view import Graph
from symscout.languages.registry import SEMANTICS
from symscout.storage.graph_tables import EDGE_CODES

_OVERRIDE = EDGE_CODES[EdgeKind.OVERRIDE]
_SETTINGS_FILE = re.compile(r"(?<![a-z])(?:conf|config|settings)[./]")
_PRIVATE = re.compile(r"^[_#]|\bprivate\b|^[a-z]\w* (?:func|fn) ")


class Grade(StrEnum):
    SURELY = "surely"
    PROBABLY = "probably"
    POSSIBLY = "possibly"

    @property
    def doubt(self) -> int:
        return list(Grade).index(self)


class Finding(NamedTuple):
    symbol: Symbol
    grade: Grade
    reason: str
    is_export: bool


class DeadCode:
    """Definitions that share a file and a qualified name live or die together, as the first."""

    def __init__(self, graph: Graph, text_of: Callable[[str], str], min_confidence: float) -> None:
        self._graph = graph
        self._index = index = graph.index
        self._text_of = text_of
        self._open: tuple[str, list[str]] = "", []
        self._symbols: dict[int, Symbol] = {}
        self._first: dict[int, int] = {}
        for file in index.indexed_files:
            named: dict[str, int] = {}
            symbols = index.symbols_in(file.path) if file.language in SEMANTICS else []
            for symbol in sorted(symbols, key=lambda symbol: symbol.is_stub):
                self._symbols[symbol.key] = symbol
                self._first[symbol.key] = named.setdefault(symbol.qualified_name, symbol.key)
        self._roots = Roots(graph, self._symbols, self._lines)
        bases = [edge for edge in graph.inheritance if edge.kind is EdgeKind.INHERIT]
        self._subtypes = {edge.via for edge in bases}
        self._foreign = {edge.via for edge in bases if edge.via and not edge.target}
        self._users: defaultdict[int, set[int]] = defaultdict(set)
        self._guessed: set[int] = set()
        self._read_edges(min_confidence)

    def _lines(self, path: str) -> list[str]:
        if self._open[0] != path:
            self._open = path, split_lines(self._text_of(path))
        return self._open[1]

    def _chain(self, key: int) -> list[int]:
        """A symbol and those around it; or just the key, if it is a file's."""
        if (symbol := self._symbols.get(key)) is None:
            return [key]
        return [self._first[s.key] for s in (symbol, *self._roots.ancestors(symbol))]

    def _read_edges(self, min_confidence: float) -> None:
        """A use of a member is a use of its owner; a use from within oneself is none."""
        chains = {key: self._chain(key) for key in self._symbols}
        is_sure = [reason.confidence >= min_confidence for reason in Reason]
        for source, target, kind, reason, _ in self._index.graph.table.tolist():
            inside = chains.get(source) or [source]
            for used in chains.get(target, ()) if kind != _OVERRIDE else ():
                if used in inside:
                    break
                if is_sure[reason]:
                    self._users[used].add(inside[0])
                else:
                    self._guessed.add(used)

    def find(self) -> list[Finding]:
        """Surest first. What lies inside a finding that is as sure is left out."""
        alive, exports = self._rooted()
        groups = self._groups(set(self._first.values()) - alive, exports)
        names = {self._symbols[key].name for group in groups for key in group}
        mentions = Mentions(self._index, self._text_of, names)
        found: dict[int, Finding] = {}
        for group in groups:
            users = set().union(*(self._users[key] for key in group)) - group
            # A user that is less than surely dead may have callers that cannot be seen.
            if all(key in found and found[key].grade is Grade.SURELY for key in users):
                found |= self._judge(group, mentions, exports)
        outermost = [
            finding
            for key, finding in found.items()
            if not any(
                owner in found and found[owner].grade.doubt <= finding.grade.doubt
                for owner in self._chain(key)[1:]
            )
        ]
        return sorted(
            outermost,
            key=lambda f: (f.grade.doubt, f.symbol.path, f.symbol.start_line, f.symbol.id),
        )

    def _rooted(self) -> tuple[set[int], set[int]]:
        alive, exports = set(), set()
        for key, symbol in self._symbols.items():
            if self._roots.is_entry_point(symbol):
                alive.update(self._chain(key))
            elif self._roots.is_called_implicitly(symbol):
                alive.add(self._first[key])
            elif self._roots.is_export(symbol):
                exports.add(self._first[key])
        return alive, exports

    def _groups(self, suspects: set[int], exports: set[int]) -> list[set[int]]:
        """The cycles and single symbols that no root reaches, each after those that use it."""
        import networkx as nx

        uses = defaultdict(list)
        for key in suspects:
            for user in self._users[key]:
                uses[user].append(key)
        roots = (uses.keys() - suspects) | exports
        unreached = suspects - Graph.closure(uses, roots)
        graph = nx.DiGraph()
        graph.add_nodes_from(unreached)
        graph.add_edges_from((user, key) for key in unreached for user in self._users[key])
        cycles = nx.condensation(graph)
        return [cycles.nodes[node]["members"] for node in nx.topological_sort(cycles)]

    def _judge(self, group: set[int], mentions: Mentions, exports: set[int]) -> dict[int, Finding]:
        """A cycle is only as dead as its most doubtful member."""
        members = sorted((self._symbols[key] for key in group), key=lambda symbol: symbol.id)
        doubts = {s.key: next(self._doubts(s, mentions, exports), None) for s in members}
        grades = {key: doubt[0] if doubt else Grade.SURELY for key, doubt in doubts.items()}
        grade = max(grades.values(), key=lambda grade: grade.doubt)
        found = {}
        for symbol in members:
            users = sorted(self._symbols[key].qualified_name for key in self._users[symbol.key])
            fact = f"used only by {', '.join(users[:3])}" if users else "no references"
            fact += f" and {len(users) - 3} more" * (len(users) > 3)
            fact += " (a cycle that nothing enters)" if len(group) > 1 else " (dead)" * bool(users)
            doubt = doubts[symbol.key]
            why = doubt[1] if doubt else "private, and not otherwise named"
            found[symbol.key] = Finding(symbol, grade, f"{fact}; {why}", symbol.key in exports)
        return found

    def _doubts(
        self, symbol: Symbol, mentions: Mentions, exports: set[int]
    ) -> Iterator[tuple[Grade, str]]:
        """Why it may be alive after all, the strongest reason first."""
        if symbol.key in exports:
            yield Grade.POSSIBLY, "exported, so other projects may use it"
        if symbol.key in self._guessed:
            yield Grade.POSSIBLY, "a reference below min_confidence may be to it"
        unresolved = self._index.graph.unresolved(symbol.name)
        if places := [(e.path, e.sites[0][0]) for e in unresolved if e.source != symbol.key]:
            path, line = min(places)
            yield Grade.POSSIBLY, f"an unresolved reference at {path}:{line} has its name"
        namesake = None
        for mention in mentions.of(symbol):
            if not mention.targets:
                yield Grade.POSSIBLY, f"its name occurs at {mention.path}:{mention.line}"
            elif symbol.key not in map(self._first.get, mention.targets):
                namesake = namesake or mention
        if built := mentions.builder_of(symbol):
            fragment, (path, line, _) = built
            yield Grade.POSSIBLY, f"its name could be built from {fragment!r} at {path}:{line}"
        yield from self._doubts_by_kind(symbol)
        if namesake:
            yield Grade.PROBABLY, f"a namesake is used at {namesake.path}:{namesake.line}"

    def _doubts_by_kind(self, symbol: Symbol) -> Iterator[tuple[Grade, str]]:
        owner = self._symbols.get(symbol.parent or 0)
        if symbol.kind in VALUES and owner and owner.kind in TYPES:
            is_plain = symbol.kind is not Kind.VARIANT and owner.key not in self._subtypes
            grade = Grade.PROBABLY if is_plain and not symbol.exported else Grade.POSSIBLY
            yield grade, "fields and variants can be reached by position, value or reflection"
        if symbol.kind in VALUES and symbol.exported and _SETTINGS_FILE.search(symbol.path):
            yield Grade.POSSIBLY, "a tool may read this file as its settings"
        is_method = symbol.kind is Kind.METHOD
        if is_method and symbol.name in SEMANTICS[symbol.language].common_members:
            yield Grade.POSSIBLY, "it may fill a standard protocol"
        if is_method and not _is_hidden(symbol) and symbol.parent in self._foreign:
            yield Grade.POSSIBLY, "a base from outside the repository may call it"
        yield from self._lesser_doubts(symbol)

    def _lesser_doubts(self, symbol: Symbol) -> Iterator[tuple[Grade, str]]:
        if symbol.key in self._subtypes:
            yield Grade.PROBABLY, "a subtype can be found through its base"
        if symbol.exported:
            yield Grade.PROBABLY, "public, so code outside could use it"
        if decorators := self._roots.decorators(symbol):
            yield Grade.PROBABLY, f"decorated with {min(decorators)}"
        if symbol.is_stub:
            yield Grade.PROBABLY, "it declares something that is defined elsewhere"
        if symbol.kind in VALUES:
            lines = self._lines(symbol.path)[symbol.name_line - 1 : symbol.end_line]
            if any("(" in line for line in lines):
                yield Grade.PROBABLY, "computing its value may have effects"
        if symbol.kind is Kind.METHOD and not _is_hidden(symbol):
            yield Grade.PROBABLY, "code outside that is given an instance could call it"


def _is_hidden(method: Symbol) -> bool:
    """By its own name or modifier, and not merely by the type around it."""
    return bool(_PRIVATE.search(f"{method.name} {method.signature}"))
