"""Resolve a few uses again with the libraries in view. The index itself has no edges into them.

The code that finds libraries is imported late, since many requests never look at one.
"""

from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import cached_property, partial
from typing import TYPE_CHECKING

from symscout.core import expressions as x
from symscout.core.edges import Edge, Reason
from symscout.core.memory import once_for_each
from symscout.core.packed_edges import EdgeGroup, PackedEdges, pack_edges
from symscout.core.packed_uses import Sites, Use, unpack_sites
from symscout.core.symbols import POSITION_BITS
from symscout.indexer.reading import manifest_text
from symscout.indexer.resolution.edges import edges_of
from symscout.indexer.resolution.extended_program import ExtendedProgram
from symscout.indexer.resolution.extended_resolver import ExtendedResolver, Refiner
from symscout.indexer.resolution.modules import Module
from symscout.indexer.resolution.program_cache import ProgramCache
from symscout.indexer.resolution.resolver import Resolver
from symscout.indexer.resolution.tree import Tree
from symscout.indexer.resolution.values import Shape
from symscout.languages.imports import Layout
from symscout.languages.registry import family_of
from symscout.multirepo.libraries.following.library_file import is_library_key
from symscout.multirepo.libraries.following.merging import merged
from symscout.multirepo.other_repositories import OtherRepositories
from symscout.storage.store import Store
from symscout.view.context import Context

if TYPE_CHECKING:
    from symscout.multirepo.libraries.following.files import LibraryFiles

# Whether a use is wanted, given the slot of the definition around it and its line.
SiteFilter = Callable[[int, int], bool]


@once_for_each
def _program_cache_of(_: Store) -> ProgramCache:
    """Not the one that updates use, since its modules remember where their imports lead."""
    return ProgramCache()


class LibraryLinker:
    def __init__(self, context: Context, others: OtherRepositories) -> None:
        self._context, self._index = context, context.index
        self.others = others

    @cached_property
    def _tree(self) -> Tree:
        root, limit = self._context.root, self._context.settings.max_file_bytes
        return Tree.of(root.name, self._index.indexed_files, partial(manifest_text, root, limit))

    @cached_property
    def layout(self) -> Layout:
        return self._tree.layout()

    @cached_property
    def files(self) -> "LibraryFiles":
        from symscout.multirepo.libraries.following.files import LibraryFiles

        return LibraryFiles(self._context, self.layout, self.others)

    @property
    def notices(self) -> list[str]:
        """A request that never looked at a library has none, and pays nothing to learn that."""
        return self.files.notices if "files" in vars(self) else []

    @cached_property
    def resolver(self) -> Resolver:
        from symscout.multirepo.libraries.following.imports import rules_with_libraries
        from symscout.multirepo.libraries.following.registered import rules_with_checkouts

        cache = _program_cache_of(self._context.services.store)
        cache.catch_up(self._index.files_by_id, self._index.graph.packed_interfaces)
        own = cache.resolver(self._tree)
        own.free()
        rule_of = rules_with_libraries(own.rule_of, self.layout, self.files)
        files = self.files
        rule_of = rules_with_checkouts(rule_of, files.checkouts, files.environments, files.notices)
        return ExtendedResolver(ExtendedProgram(own.program, files), rule_of, self._refiners)

    def _refiners(self, resolver: Resolver) -> dict[str, Refiner | None]:
        return {family: each.refiner(resolver) for family, each in self.files.environments.items()}

    def edges_at(self, path: str, wanted: SiteFilter) -> list[Edge]:
        """Some of a file's references to libraries; or, of a library's file, to anything."""
        uses = [
            use
            for use in self._uses(path)
            if any(wanted(slot, line) for slot, line, _ in unpack_sites(use[3]))
        ]
        edges = self._edges(path, uses)
        if other := self.files.repository_of(path):
            from symscout.multirepo.libraries.following.registered import stored_edges

            leaving = [edge for edge in edges if edge.target and not other.has_key(edge.target)]
            return merged(stored_edges(other, path, wanted), leaving)
        return edges

    def edges_named(self, names: Iterable[str]) -> list[Edge]:
        """The repository's references to libraries that are written with one of these names.

        Those whose receiver is unknown have no target.
        """
        names, paths = self._with_aliases(set(names))
        return [
            edge
            for path in paths
            if (uses := [use for use in self._uses(path) if use[2] in names])
            for edge in self._edges(path, uses, with_unknown=True)
        ]

    def _with_aliases(self, names: set[str]) -> tuple[set[str], list[str]]:
        """These names and all that imports rename them to, and the files that may use any."""
        paths: set[str] = set()
        fresh = set(names)
        while fresh:
            self._context.deadline.check()
            mentioning = self._index.graph.files_mentioning(fresh)
            paths.update(self._index.files_by_id[file_id].path for file_id in mentioning)
            aliases = (a for i in mentioning for a in self._index.graph.interface(i).aliases)
            fresh = {a.name for a in aliases if a.name and fresh & x.names_in(a.target)} - names
            names |= fresh
        return names, sorted(paths)

    def _uses(self, path: str) -> Sequence[Use]:
        if (file_id := self._index.file_ids.get(path)) is None:
            return file.uses if (file := self.files.get(path)) else []
        is_served = family_of(self._index.files[path].language) in self.files.served_families
        return self._index.graph.uses(file_id) if is_served else []

    def _edges(self, path: str, uses: list[Use], *, with_unknown: bool = False) -> list[Edge]:
        self._context.deadline.check()
        if not uses or (module := self.resolver.program.module(path)) is None:
            return []
        is_own = not is_library_key(module.key)
        groups = {
            group: sites
            for group, sites in edges_of(self.resolver, module, uses).items()
            # Within a library, a guess by name could only lead to the repository's own code.
            if (group[0] and is_library_key(group[0]))
            or (not is_own and not group[0] and group[2] is Reason.OUTSIDE)
        }
        if with_unknown:
            for group, sites in self._on_unknown_receivers(module, uses):
                groups.setdefault(group, []).append(sites)
        packed = PackedEdges(pack_edges(groups))
        return packed.edges(module.key >> POSITION_BITS, path, range(packed.count))

    def _on_unknown_receivers(
        self, module: Module, uses: list[Use]
    ) -> Iterator[tuple[EdgeGroup, Sites]]:
        for kind, expr, name, sites in uses:
            named = x.unapplied(expr[1]) if expr[0] == x.CALL else expr
            if (
                named[0] == x.MEMBER
                and self.resolver.value(module, named[1]).shape is Shape.UNKNOWN
            ):
                yield (None, kind, Reason.SAME_NAME, None, name), sites
