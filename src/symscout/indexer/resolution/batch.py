"""Resolve a set of files, on several cores if there are many.

No result depends on the order of the look-ups. So each process can take its own share, and can
drop all that it has worked out whenever that takes too much memory.
"""

import json
from collections.abc import Iterable, Iterator, Mapping
from concurrent.futures import Future
from functools import cached_property, partial

from symscout.core.deadline import Deadline
from symscout.core.files import FileRecord
from symscout.core.packed_edges import pack_edges
from symscout.core.packed_uses import unpack_uses
from symscout.indexer.resolution.edges import edges_of
from symscout.indexer.resolution.modules import Module
from symscout.indexer.resolution.program_cache import ModuleSource, ProgramCache, module_sources
from symscout.indexer.resolution.resolver import Resolver
from symscout.indexer.resolution.tree import Tree
from symscout.indexer.worker_pool import WorkerPool, result_of
from symscout.storage.graph_tables import GraphWriter

# Each process indexes the names and repeats some look-ups, which fewer packed uses do not repay.
_BYTES_PER_SHARE = 600_000
# Beyond this, storing the edges takes longer than finding them.
_MOST_SHARES = 6
# The packed uses and interfaces that a process works through before it trims its caches, and the
# packed uses before it frees them altogether. A million lines have about 16 MB of uses.
_TRIM_BYTES = 10_000_000
_FREE_BYTES = 24_000_000
# What is freed may have to be worked out again. So that this stays a small part of the work, the
# uses since the last time must also be so many times the size of the interfaces to be freed.
_FREE_RATIO = 3
# The packed interfaces that may stay unpacked from one small update to the next.
_KEPT_BYTES = 4_000_000

# What a file's `configuration` is kept under, among the texts of its imports.
CONFIGURATION = "\0"

# A file's id, its packed edges, and where its imports lead.
_Linked = tuple[int, bytes, str]


class Batch:
    def __init__(
        self,
        tree: Tree,
        files: Mapping[int, FileRecord],
        program_cache: ProgramCache,
        tables: GraphWriter,
    ) -> None:
        self._tree = tree
        self._files = files
        self._program_cache = program_cache
        self._tables = tables
        self._is_large = False
        self._own: list[int] = []
        self._submitted: list[tuple[list[int], Future[list[_Linked] | None]]] = []

    @cached_property
    def program_cache(self) -> ProgramCache:
        """Brought up to date late, so that other processes need not wait for it."""
        self._program_cache.catch_up(self._files, self._tables.interfaces)
        return self._program_cache

    @cached_property
    def resolver(self) -> Resolver:
        return self.program_cache.resolver(self._tree)

    def start(self, file_ids: Iterable[int], worker_pool: WorkerPool) -> None:
        """Keep one share of the files, and send the others to workers."""
        sizes = self._tables.sizes_of_uses(file_ids)
        total = sum(sizes.values())
        self._is_large = total > _BYTES_PER_SHARE
        count = max(min(1 + worker_pool.count, total // _BYTES_PER_SHARE, _MOST_SHARES), 1)
        shares: list[list[int]] = [[] for _ in range(count)]
        before = 0
        # Neighbours look up much the same things.
        for file_id in sorted(sizes, key=lambda file_id: self._files[file_id].path):
            shares[before * count // (total + 1)].append(file_id)
            before += sizes[file_id]
        self._own, *others = shares
        if others:
            sources = module_sources(self._files, self._tables.interfaces(self._files))
            for share in others:
                task = partial(_link_share, self._tree, sources, list(self._tables.uses(share)))
                self._submitted.append((share, worker_pool.submit(task)))

    def finish(self, tables: GraphWriter, deadline: Deadline) -> None:
        tables.put_edges(_before_deadline(self._linked(deadline), deadline))
        if self._is_large or self._program_cache.program.unpacked.size > _KEPT_BYTES:
            self.resolver.free()

    def _linked(self, deadline: Deadline) -> Iterator[_Linked]:
        yield from self._link_here(self._own)
        while self._submitted:
            share, future = self._submitted.pop(0)
            yield from result_of(future, deadline) or self._link_here(share)

    def _link_here(self, share: list[int]) -> Iterable[_Linked]:
        if not share:
            return ()
        return _link(self.resolver, self.program_cache.modules, self._tables.uses(share))


def _before_deadline(linked: Iterable[_Linked], deadline: Deadline) -> Iterator[_Linked]:
    for each in linked:
        deadline.check()
        yield each


def _link_share(
    tree: Tree, sources: list[ModuleSource], uses: list[tuple[int, bytes]]
) -> list[_Linked]:
    program_cache = ProgramCache()
    program_cache.replace(set(), sources)
    return list(_link(program_cache.resolver(tree), program_cache.modules, uses))


def _link(
    resolver: Resolver, modules: Mapping[int, Module], uses: Iterable[tuple[int, bytes]]
) -> Iterator[_Linked]:
    unpacked = resolver.program.unpacked
    worked = trimmed_at = 0
    for file_id, packed in uses:
        module = modules[file_id]
        edges = pack_edges(edges_of(resolver, module, unpack_uses(packed)))
        resolver.forget(module)
        configuration = resolver.rule_of(module).configuration(module.path)
        yield file_id, edges, json.dumps({**module.located, CONFIGURATION: configuration})
        worked += len(packed)
        if worked > max(_FREE_BYTES, _FREE_RATIO * unpacked.size):
            resolver.free()
            worked = trimmed_at = 0
        elif worked - trimmed_at + unpacked.size_of_tables > _TRIM_BYTES:
            resolver.trim()
            trimmed_at = worked
