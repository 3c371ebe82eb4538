"""Follow a name through re-exports and base types, with the resolver that made the graph."""

from collections.abc import Callable, Iterable, Sequence

from symscout.core.edges import Reason
from symscout.core.expressions import WANT_ANY, WANT_TYPE
from symscout.core.memory import once_for_each
from symscout.core.symbols import Symbol
from symscout.indexer.resolution.evaluator import FUEL
from symscout.indexer.resolution.modules import Module
from symscout.indexer.resolution.program import Program
from symscout.indexer.resolution.program_cache import ProgramCache
from symscout.indexer.resolution.resolver import Resolver
from symscout.indexer.resolution.tree import Tree, TreeRules
from symscout.indexer.resolution.values import Shape, Value, alternatives, symbols
from symscout.storage.snapshot import Snapshot


def resolver_of(index: Snapshot, root_name: str, read: Callable[[str], str]) -> Resolver:
    """The resolver that made the index's edges. `read` gives a manifest's text."""
    tree, program = Tree.of(root_name, index.files.values(), read), _program_of(index.own)
    return Resolver(program, TreeRules(tree, program.heading).rule_of)


@once_for_each
def _program_of(index: Snapshot) -> Program:
    program_cache = ProgramCache()
    program_cache.catch_up(index.files_by_id, index.graph.packed_interfaces)
    return program_cache.program


def follow(
    resolver: Resolver, paths: Iterable[str], types: Iterable[Symbol], steps: Sequence[str]
) -> set[int]:
    """The keys of what some steps lead to, from any of these modules and types."""
    modules = resolver.program.modules
    starts = [(m, Value(Shape.MODULE, module=m)) for p in paths if (m := modules.get(p))]
    for symbol in types:
        module = modules.get(symbol.path)
        if module and (entity := module.entity(symbol.key - module.key)):
            starts.append((module, symbols([entity], Reason.SAME_FILE)))
            if module.semantics.class_side:
                starts.append((module, Value(Shape.INSTANCE, entities=(entity,))))
    return {key for module, start in starts for key in follow_from(resolver, module, start, steps)}


def follow_from(resolver: Resolver, asker: Module, value: Value, steps: Sequence[str]) -> list[int]:
    """The keys of what some steps lead to from a value, as one file sees it."""
    for position, step in enumerate(steps, 1):
        wants = (WANT_TYPE, WANT_ANY) if position < len(steps) else (WANT_ANY,)
        options = (resolver.members.lookup(asker, value, step, want, FUEL) for want in wants)
        if (found := next(filter(_is_known, options), None)) is None:
            return []
        value = found
    named = (each for each in alternatives(value) if each.shape is Shape.SYMBOLS)
    return [entity.key for each in named for entity in each.entities]


def _is_known(value: Value) -> bool:
    """A guess by name would give a symbol that the qualifier contradicts."""
    is_found = value.shape in (Shape.SYMBOLS, Shape.MODULE, Shape.NAMESPACE, Shape.EITHER)
    return is_found and value.reason <= Reason.ONE_OF_SEVERAL
