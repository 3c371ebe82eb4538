"""Find the members that the repository adds to types from outside it."""

from symscout.core.edges import Reason
from symscout.core.symbols import Kind
from symscout.indexer.resolution.modules import Module
from symscout.indexer.resolution.type_hierarchy import TypeEvaluator
from symscout.indexer.resolution.values import Shape, Value, choose, symbols


def added_member(
    evaluator: TypeEvaluator, asker: Module, outside_type: str, name: str, want: int
) -> Value | None:
    """A member that the repository adds to a type from outside, or to one of its bases."""
    for each in (outside_type, *sorted(asker.semantics.standard_bases.get(outside_type, ()))):
        if found := _in_extensions(evaluator, asker, each, name, want):
            return found
    return None


def _in_extensions(
    evaluator: TypeEvaluator, asker: Module, outside_type: str, name: str, want: int
) -> Value | None:
    """One that an extension of this very type declares, or gives it through a trait."""
    added = evaluator.program.extensions_of(asker.semantics.family, outside_type)
    if not added:
        return None
    containers = dict.fromkeys(module.prefix + found.prefix for module, found in added)
    named = [e for container in containers for e in evaluator.program.named(f"{container}.{name}")]
    # Nothing adds a variant: that one belongs to a type of ours with the same name.
    named = [entity for entity in named if entity.kind is not Kind.VARIANT]
    if chosen := choose(named, want, asker):
        return symbols(chosen, Reason.DECLARED_TYPE)
    for module, extension in added:
        for base in extension.bases:
            trait = evaluator.value(module, base)
            if trait.shape is Shape.INSTANCE and (
                member := evaluator.member_of_type(asker, trait, name, want)
            ):
                return member
    return None
