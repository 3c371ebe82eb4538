"""Each type with all its members, wherever they are written, and the files that use it."""

from collections import Counter, defaultdict
from collections.abc import Collection
from dataclasses import dataclass, field

import numpy as np

from symscout.core.edges import EdgeKind, Reason
from symscout.core.packed_uses import EDGE_CODES
from symscout.core.symbols import CALLABLES, POSITION_BITS, TYPES, Kind
from symscout.indexer.resolution.modules import Entity
from symscout.indexer.resolution.resolver import Resolver
from symscout.storage.snapshot import Snapshot


@dataclass(eq=False)
class MergedType:
    # Its declarations: a partial or reopened class has several.
    parts: list[Entity] = field(default_factory=list)
    members: list[Entity] = field(default_factory=list)
    # The places that refer to it or to a member, in each file that declares neither.
    users: Counter[str] = field(default_factory=Counter)

    @property
    def methods(self) -> set[str]:
        """The methods by name, so that a prototype and its code, or overloads, count once."""
        return {member.name for member in self.members if member.kind in CALLABLES}

    @property
    def fields(self) -> set[str]:
        return {m.name for m in self.members if m.kind is Kind.FIELD} - self.methods

    @property
    def paths(self) -> list[str]:
        return list(dict.fromkeys(entity.module.path for entity in (*self.parts, *self.members)))


def merged_types(
    resolver: Resolver, paths: Collection[str], ignored: Collection[int]
) -> list[MergedType]:
    """The types of these files that have members there."""
    found: defaultdict[str, MergedType] = defaultdict(MergedType)
    for path, module in resolver.program.modules.items():
        for entity in module.entities() if path in paths else ():
            if entity.key in ignored:
                continue
            if entity.kind in TYPES:
                found[entity.full_name].parts.append(entity)
            elif entity.kind in CALLABLES or entity.kind is Kind.FIELD:
                is_member = "." in entity.declaration.qualified_name
                if is_member and (owner := resolver.hierarchies.owner(entity)):
                    found[owner.full_name].members.append(entity)
    return [
        merged_type for merged_type in found.values() if merged_type.parts and merged_type.members
    ]


def count_users(
    index: Snapshot,
    types: list[MergedType],
    paths: Collection[str],
    ignored: Collection[int],
    min_confidence: float,
) -> None:
    """Fills in their `users`, from among these files."""
    owners = {
        entity.key: merged_type
        for merged_type in types
        for entity in (*merged_type.parts, *merged_type.members)
    }
    source, target, kind, reason, _ = (table := index.graph.table).T
    is_sure = np.array([each.confidence >= min_confidence for each in Reason])[reason]
    is_use = ~np.isin(kind, [EDGE_CODES[EdgeKind.OVERRIDE], EDGE_CODES[EdgeKind.IMPORT]])
    kept = is_sure & is_use & np.isin(target, list(owners)) & ~np.isin(source, list(ignored))
    for user, used, _, _, sites in table[kept].tolist():
        if (path := index.files_by_id[user >> POSITION_BITS].path) in paths:
            owners[used].users[path] += sites
    for merged_type in types:
        for path in merged_type.paths:
            del merged_type.users[path]
