"""Find the symbols that no live code refers to, and grade how safe it is to say so."""

from collections import defaultdict
from collections.abc import Callable, Collection
from typing import NamedTuple

from symscout.analysis.liveness.conventions.matching import Matcher
from symscout.analysis.liveness.conventions.rules import Verdict
from symscout.analysis.liveness.doubts import Doubt, Doubts, Grade, SkippedMentions
from symscout.analysis.liveness.owners import Owners
from symscout.analysis.liveness.roots import Roots
from symscout.core.edges import EdgeKind, Reason
from symscout.core.packed_uses import EDGE_CODES
from symscout.core.relations import grouped
from symscout.core.symbols import Symbol
from symscout.core.units import split_lines
from symscout.languages.registry import SEMANTICS
from symscout.storage.snapshot import Snapshot
from symscout.view.graph import Graph, graph_of

_OVERRIDE = EDGE_CODES[EdgeKind.OVERRIDE]
_GUESSED = Doubt(Grade.POSSIBLY, "a reference below min_confidence may be to it")
_EXPORTED = Doubt(Grade.POSSIBLY, "exported, so other projects may use it")


class Finding(NamedTuple):
    symbol: Symbol
    grade: Grade
    reason: str
    is_export: bool


class DeadCode:
    """Definitions that share a file and a qualified name live or die together, as the first.

    So do a prototype and its code, in whichever files they are.
    """

    def __init__(
        self, index: Snapshot, text_of: Callable[[str], str], min_confidence: float
    ) -> None:
        self._index = index
        self._graph = graph = graph_of(index)
        self._text_of = text_of
        self._open: tuple[str, list[str]] = "", []
        self._symbols = {
            symbol.key: symbol
            for file in index.indexed_files
            if file.language in SEMANTICS
            for symbol in index.symbols_in(file.path)
        }
        self._first = _first_definitions(self._symbols.values())
        self._owners = Owners(graph, self._symbols)
        self._users: defaultdict[int, set[int]] = defaultdict(set)
        # What is known against calling a symbol dead, before any file is searched for its name.
        self._doubts: defaultdict[int, list[Doubt]] = defaultdict(list)
        self._read_edges(min_confidence)

    def _lines(self, path: str) -> list[str]:
        if self._open[0] != path:
            self._open = path, split_lines(self._text_of(path))
        return self._open[1]

    def _chain(self, key: int) -> list[int]:
        """A symbol and those around it; or just the key, if it is a file's."""
        if (symbol := self._symbols.get(key)) is None:
            return [key]
        return [self._first[s.key] for s in (symbol, *self._owners.ancestors(symbol))]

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
                    self._doubts[used] = [_GUESSED]

    def find(self, skipped_mentions: SkippedMentions) -> list[Finding]:
        """The findings, surest first. One that lies inside an equally sure finding is left out."""
        alive, exports = self._rooted()
        groups = self._groups(set(self._first.values()) - alive, exports)
        suspects = [self._symbols[key] for group in groups for key in group]
        doubts = Doubts(
            self._index, self._text_of, skipped_mentions, suspects, self._doubts, self._first
        )
        found: dict[int, Finding] = {}
        for group in groups:
            users = set().union(*(self._users[key] for key in group)) - group
            # A user that is less than surely dead may have callers that cannot be seen.
            if all(key in found and found[key].grade is Grade.SURELY for key in users):
                found |= self._judge(group, doubts, exports)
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
        roots = Roots(self._index, self._symbols, self._lines)
        matcher = Matcher(self._index, self._owners, self._lines)
        alive, exports = set(), set()
        for key, symbol in self._symbols.items():
            first = self._first[key]
            if roots.is_entry_point(symbol):
                alive.update(self._chain(key))
                continue
            rule = matcher.rule_for(symbol)
            verdict = rule and rule.verdict
            if verdict is Verdict.ENTRY:
                alive.update(self._chain(key))
            elif verdict is Verdict.ALIVE or roots.is_dispatched(symbol):
                alive.add(first)
            elif roots.is_export(symbol):
                exports.add(first)
            # What is said of a prototype, such as that its code is elsewhere, is not of that code.
            elif rule and (key == first or not symbol.is_stub):
                self._doubts[first].append(Doubt(Grade(rule.verdict), rule.why))
        return alive, exports

    def _groups(self, suspects: set[int], exports: set[int]) -> list[set[int]]:
        """The cycles and single symbols that no root reaches, each after those that use it."""
        import networkx as nx

        uses = grouped((user, key) for key in suspects for user in self._users[key])
        roots = (uses.keys() - suspects) | exports
        unreached = suspects - Graph.closure(uses, roots)
        graph = nx.DiGraph()
        graph.add_nodes_from(unreached)
        graph.add_edges_from((user, key) for key in unreached for user in self._users[key])
        cycles = nx.condensation(graph)
        return [cycles.nodes[node]["members"] for node in nx.topological_sort(cycles)]

    def _judge(self, group: set[int], doubts: Doubts, exports: set[int]) -> dict[int, Finding]:
        """A cycle is only as dead as its most doubtful member."""
        members = sorted((self._symbols[key] for key in group), key=lambda symbol: symbol.id)
        strongest = {s.key: _EXPORTED if s.key in exports else doubts.strongest(s) for s in members}
        grade = max((doubt.grade for doubt in strongest.values()), key=lambda grade: grade.doubt)
        found = {}
        for symbol in members:
            users = sorted(self._symbols[key].qualified_name for key in self._users[symbol.key])
            fact = f"used only by {', '.join(users[:3])}" if users else "no references"
            fact += f" and {len(users) - 3} more" * (len(users) > 3)
            fact += " (a cycle that nothing enters)" if len(group) > 1 else " (dead)" * bool(users)
            reason = f"{fact}; {strongest[symbol.key].why}"
            found[symbol.key] = Finding(symbol, grade, reason, symbol.key in exports)
        return found


def _first_definitions(symbols: Collection[Symbol]) -> dict[int, int]:
    """For each symbol, the one that stands for all the definitions that live or die with it."""

    def global_name(symbol: Symbol) -> tuple[str, str] | None:
        semantics = SEMANTICS[symbol.language]
        return (semantics.family, symbol.qualified_name) if semantics.global_names else None

    declared = {global_name(symbol) for symbol in symbols if symbol.is_stub}
    first: dict[tuple[str, str], int] = {}
    keys = {}
    for symbol in sorted(symbols, key=lambda symbol: symbol.is_stub):
        name = global_name(symbol)
        if not (name and name in declared):
            name = symbol.path, symbol.qualified_name
        keys[symbol.key] = first.setdefault(name, symbol.key)
    return keys
