"""Several declarations that are one symbol: a function's signatures, or the parts of a type."""

from symscout.core.symbols import CALLABLES, Kind
from symscout.indexer.resolution.modules import Module
from symscout.indexer.resolution.type_hierarchy import TypeHierarchies
from symscout.indexer.resolution.values import Value


def first_if_merged(hierarchies: TypeHierarchies, asker: Module, found: Value) -> Value:
    """The first stands for them all, unless they are functions with code of their own."""
    if len(found.entities) < 2 or not asker.semantics.merges_declarations:
        return found
    first = found.entities[0]
    if first.kind in CALLABLES and not first.declaration.is_stub:
        owner = hierarchies.owner(first) if first.kind is Kind.METHOD else None
        if owner is None or owner.kind is Kind.CLASS:
            return found
    return found.with_entities((first,))
