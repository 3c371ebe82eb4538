"""What the graph says of the places where one file spells the word."""

from collections import defaultdict

from symscout.core.edges import Edge, EdgeKind, Reason
from symscout.core.occurrences import Position
from symscout.core.spellings import Form, Spelling
from symscout.core.symbols import VALUES, Kind, Symbol
from symscout.editing.renaming.family import Family, is_member
from symscout.editing.renaming.sites import (
    OTHER,
    OURS,
    UNKNOWN,
    Verdict,
    uncertain,
)
from symscout.view.context import Context


def is_looked_up(edge: Edge) -> bool:
    """Whether scopes and types led to it, where other edges rest on the name alone."""
    if edge.reason is Reason.EXTENSION_IN_SCOPE:
        # The receiver may have a method of its own.
        return False
    return edge.reason <= Reason.ONE_OF_SEVERAL or edge.reason is Reason.ONE_OF_MANY


class SiteEdges:
    def __init__(
        self, context: Context, family: Family, path: str, spellings: list[Spelling]
    ) -> None:
        self._context, self._family, index = context, family, context.index
        self._first_key = index.file_key(path)
        self._edges: defaultdict[Position, list[Edge]] = defaultdict(list)
        wanted = {place for found in spellings for place in (found.site, found.lead) if place}
        for edge in index.graph.in_file(index.file_ids[path]):
            for site in (
                wanted.intersection(edge.sites) if edge.kind is not EdgeKind.OVERRIDE else ()
            ):
                self._edges[site].append(edge)
        keys = {edge.target for edges in self._edges.values() for edge in edges if edge.target}
        keys |= {edge.via for edges in self._edges.values() for edge in edges if edge.via}
        self._symbols = index.symbols_by_key(keys | set(map(self.key_of, spellings)))

    def key_of(self, spelling: Spelling) -> int:
        return self._first_key + spelling.slot

    def around(self, spelling: Spelling) -> Symbol | None:
        """The symbol that an occurrence defines, or stands in."""
        return self._symbols.get(self.key_of(spelling))

    def symbols(self, site: Position | None) -> list[Symbol]:
        return [self._symbols[key] for key in self.targets(site) if key in self._symbols]

    def has_edges(self, site: Position | None) -> bool:
        return site in self._edges

    def meanings(self, spelling: Spelling) -> list[Symbol]:
        """The symbols that an occurrence defines, or surely refers to."""
        edges = self._edges.get(spelling.site, ())
        keys = [edge.target for edge in edges if edge.target and is_looked_up(edge)]
        keys = [self.key_of(spelling)] if spelling.form is Form.DEFINITION else keys
        return [self._symbols[key] for key in keys if key in self._symbols]

    def targets(self, site: Position | None) -> list[int]:
        return [edge.target for edge in self._edges.get(site or (0, 0), ()) if edge.target]

    def verdict(self, site: Position | None) -> Verdict | None:
        """What the graph says, if it has anything there that may be in the repository."""
        edges = [e for e in self._edges.get(site or (0, 0), ()) if e.reason is not Reason.OUTSIDE]
        if edges and not (edges := [edge for edge in edges if not self._is_held(edge)]):
            return (
                uncertain("a hook passes it on under this key") if self._family.is_member else OTHER
            )
        if any(map(self._is_named_by_file, edges)):
            return uncertain("Nuxt imports it by its file's name")
        # A call of a type also leads to its constructor, which may be inherited.
        named = [edge for edge in edges if edge.target in self._family.namesakes]
        if not (edges := named or edges):
            return None
        ours = [edge for edge in edges if edge.target in self._family.members]
        if not all(map(is_looked_up, edges)):
            return uncertain("matched by name alone") if ours else UNKNOWN
        if ours and len(ours) < len(edges):
            other = self._symbols[next(e.target or 0 for e in edges if e not in ours)]
            return uncertain(f"it may also be {other.id}")
        return OURS if ours else OTHER

    def is_doubtful_text(self, spelling: Spelling) -> bool:
        """A string is rewritten only where a framework is known to look the name up."""
        return any(
            edge.reason > Reason.INFERRED_TYPE and edge.target in self._family.members
            for edge in self._edges.get(spelling.site, ())
        )

    def is_shared(self, spelling: Spelling) -> bool:
        """A static import takes a field and a method of one name together."""
        family = self._family
        homes = set(map(family.home, self.symbols(spelling.site)))
        taken = {s.key for s in family.namesakes.values() if homes and family.home(s) in homes}
        return bool(taken & family.members.keys() and taken - family.members.keys())

    def _is_held(self, edge: Edge) -> bool:
        """Whether its site names a variable or a key that holds the target, and keeps its name."""
        holder, target = self._symbols.get(edge.via or 0), self._symbols.get(edge.target or 0)
        if not (holder and target) or holder.key == target.key or not is_looked_up(edge):
            return False
        if is_member(target):
            return holder.kind is Kind.FUNCTION and target.parent != holder.key
        return holder.kind in VALUES or holder.kind is Kind.FUNCTION

    def _is_named_by_file(self, edge: Edge) -> bool:
        member = self._family.members.get(edge.target or 0)
        is_auto = edge.reason is Reason.AUTO_IMPORTED
        return bool(member and is_auto and "export default" in self._context.text(member.path))
