"""What the name at a place in a file refers to."""

from symscout.core.edges import CONFIDENT, Edge, Reason
from symscout.core.occurrences import Position
from symscout.core.symbols import Symbol
from symscout.storage.snapshot import Snapshot


class Sites:
    def __init__(self, index: Snapshot) -> None:
        self._index = index
        self._edges: dict[str, dict[Position, Edge]] = {}

    def edges_in(self, path: str) -> dict[Position, Edge]:
        if path not in self._edges:
            edges = self._index.edges_in(path)
            # The surest comes last, and so stays; of a class and its constructor, the class.
            self._edges[path] = {
                site: edge
                for edge in sorted(edges, key=lambda edge: edge.reason)[::-1]
                if edge.target and edge.confidence >= CONFIDENT
                for site in edge.sites
            }
        return self._edges[path]

    def edge_at(self, path: str, site: Position) -> Edge | None:
        """It may be a guess by name. That will do for a router, which must also prove to be one."""
        return self.edges_in(path).get(site)

    def symbol_at(self, path: str, site: Position) -> Symbol | None:
        """Never a guess by name."""
        edge = self.edge_at(path, site)
        key = edge.target if edge and edge.reason < Reason.ONLY_NAME else None
        return self._index.symbol_by_key(key) if key else None
