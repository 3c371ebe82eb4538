"""The map of a file or of a symbol: the symbols inside, and the files that they are tied to."""

from collections import Counter, defaultdict
from collections.abc import Collection, Mapping, Sequence

from symscout.analysis.structure.dependencies import Dependency, Pair
from symscout.core.edges import CONFIDENT, EdgeKind, Reason
from symscout.core.errors import ErrorCode, SymscoutError
from symscout.core.symbols import VALUES, Kind, Symbol
from symscout.history.log import Log
from symscout.history.process import HistoryError
from symscout.operations.history.churn import MOST_REVISIONS, commits_by_name
from symscout.server.dashboard.map.folders import path_node
from symscout.server.dashboard.map.graph import cells_of, connect
from symscout.server.dashboard.map.model import Crumb, Link, Node
from symscout.server.dashboard.map.tree import Leaf, Part, Steps, beside, forks
from symscout.view.context import Context
from symscout.view.revisions import Revisions

# The last step of a symbol's own lines. Alone, it is the file's top level.
_OWN: Steps = ("",)
# A class with more than this share of the lines is shown as its members.
_LARGE_SHARE = 1 / 2


class FileMap:
    def __init__(self, context: Context, path: str, log: Log | None, ignored: set[int]) -> None:
        self._context, self._path, self._ignored = context, path, ignored
        index = context.index
        # The leaf that each symbol counts towards, and the symbol that each leaf is named for.
        self._steps: dict[int, Steps] = {index.file_key(path): _OWN}
        self._symbols: dict[Steps, Symbol] = {}
        symbols = index.symbols_in(path, implicit=True)
        for symbol in symbols:
            self._place(symbol)
        owners = [_OWN] * index.files[path].lines
        # A symbol comes before those inside it, which then take their lines from it.
        for symbol in symbols:
            if not symbol.is_implicit:
                span = slice(symbol.comment_line - 1, symbol.end_line)
                owners[span] = [self._steps[symbol.key]] * len(owners[span])
        lines, commits = Counter(owners), self._commits(symbols, log)
        self._leaves = [
            Leaf(steps, lines[steps], None if commits is None else frozenset(commits[steps]))
            for steps in sorted(set(self._steps.values()))
        ]

    def _place(self, symbol: Symbol) -> None:
        """Fields and local values count as part of what holds them, and overloads as one."""
        above = self._steps.get(symbol.parent or 0, _OWN)[:-1]
        if above and symbol.kind in VALUES:
            self._steps[symbol.key] = (*above, *_OWN)
            return
        # A method may be written outside its type, as in Go.
        if not above and symbol.kind is Kind.METHOD and symbol.owner_name:
            above = (symbol.owner_name,)
        steps = self._steps[symbol.key] = (*above, symbol.name or symbol.kind, *_OWN)
        if steps not in self._symbols or self._symbols[steps].is_stub:
            self._symbols[steps] = symbol

    def _commits(self, symbols: Sequence[Symbol], log: Log | None) -> dict[Steps, set[str]] | None:
        if log is None:
            return None
        path = self._path
        edits = [(commit, changes[path]) for commit, changes in log.entries if path in changes]
        if len(edits) > MOST_REVISIONS:
            self._context.warn(
                f"Churn is left out: {len(edits):,} commits changed this file, and at most "
                f"{MOST_REVISIONS} are read for its symbols. Choose a shorter time."
            )
            return None
        try:
            by_name = commits_by_name(Revisions(self._context), edits)
        except HistoryError as error:
            self._context.warn(f"Churn is left out. {error}")
            return None
        found: dict[Steps, set[str]] = defaultdict(set)
        for name, steps in {("", _OWN), *((s.qualified_name, self._steps[s.key]) for s in symbols)}:
            found[steps].update(commit.hash for commit in by_name.get(name, ()))
        return found

    def find(self, within: str) -> Part:
        """The symbol with this qualified name, or else the whole file."""
        prefix = within and f"{within}."
        if leaves := [leaf for leaf in self._leaves if ".".join(leaf.steps).startswith(prefix)]:
            return Part(leaves)
        raise SymscoutError(ErrorCode.NOT_FOUND, f"{self._path} has no symbol {within}.")

    def crumbs(self, part: Part) -> list[Crumb]:
        """Those below the file."""
        names = map(_name, forks(part.steps, self._leaves))
        return [
            Crumb(name=name.rpartition(".")[2], path=self._path, within=name)
            for name in dict.fromkeys(names)
            if name
        ]

    def graph(self, whole: Part, files: Sequence[Leaf]) -> tuple[list[Node], list[Link]]:
        parts, others = whole.parts(_LARGE_SHARE), beside(whole.steps, self._leaves)
        inside = {}
        for part in parts:
            node = inside[_key(part)] = self._node(part, len(whole.steps))
            node.lines, node.commits = part.lines, part.commits
            node.cells = cells_of(part, whole.lines, ".")
        outside = {node.path: node for node in (path_node(Part([file])) for file in files)}
        groups = {leaf.steps: _key(part) for part in (*parts, *others) for leaf in part.leaves}
        names = {key: groups[steps] for key, steps in self._steps.items()}
        found = self._dependencies(names, outside.keys() - {self._path})
        return connect(inside, outside | {_key(p): self._node(p, 0) for p in others}, found)

    def _node(self, part: Part, depth: int) -> Node:
        name = _name(part.steps[depth:]) or _name(part.steps) or "top level"
        symbol = self._symbols.get(part.steps if part.is_leaf else (*part.steps, *_OWN))
        kind = symbol.kind if symbol else Kind.CODE if part.is_leaf else Kind.TYPE
        node = Node(name=name, kind=kind, path=self._path, count=len(part.leaves))
        if not part.is_leaf:
            node.within = _name(part.steps)
        elif symbol:
            node.id = symbol.id
        return node

    def _dependencies(
        self, names: Mapping[int, str], paths: Collection[str]
    ) -> dict[Pair, Dependency]:
        """Between the names of this file's symbols, and the other files that are on the map."""
        index = self._context.index
        incoming = (edge for edge in index.graph.into(names) if edge.path != self._path)
        found: defaultdict[Pair, Dependency] = defaultdict(Dependency)
        for edge in (*index.edges_in(self._path), *incoming):
            # An import only names what the symbols then use.
            if not edge.target or edge.kind in (EdgeKind.IMPORT, EdgeKind.OVERRIDE):
                continue
            ends = edge.source, edge.target
            if edge.confidence < CONFIDENT or not self._ignored.isdisjoint(ends):
                continue
            source, target = (names.get(key) or index.path_of(key) for key in ends)
            if source != target and all(k in names or index.path_of(k) in paths for k in ends):
                dependency = found[source, target]
                dependency.references += len(edge.sites)
                dependency.reason = min(dependency.reason, edge.reason)
                dependency.is_firm |= edge.reason < Reason.DISPATCH
        return dict(sorted(found.items()))


def _name(steps: Steps) -> str:
    return ".".join(filter(None, steps))


def _key(part: Part) -> str:
    """No path starts with a slash."""
    return f"/{part.steps}"
