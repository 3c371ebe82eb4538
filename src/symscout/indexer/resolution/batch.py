"""Resolve a set of files, on several cores if there are many.

No result depends on the order of the look-ups, so each process can take its own share.
"""

import json
from collections.abc import Callable, Mapping
from concurrent.futures import Future
from dataclasses import dataclass
from functools import cache, cached_property, partial

from symscout.core.deadline import Deadline
from symscout.core.files import FileRecord
from symscout.core.packed_edges import pack_edges
from symscout.core.packed_uses import unpack_uses
from symscout.indexer.resolution.edges import edges_of
from symscout.indexer.resolution.program_cache import PackedInterfaces, ProgramCache
from symscout.indexer.resolution.resolver import Resolver, import_rules
from symscout.indexer.worker_pool import WorkerPool, result_of
from symscout.languages.imports import Layout
from symscout.storage.graph_tables import GraphWriter

# Each process builds the whole program again, which a smaller share of packed uses does not repay.
_BYTES_PER_SHARE = 1_000_000
# Beyond this, storing the edges takes longer than finding them.
_MOST_SHARES = 4

# What a file's `configuration` is kept under, among the texts of its imports.
CONFIGURATION = "\0"

_Linked = tuple[bytes, str]
# Packed uses, by file id.
_Share = dict[int, bytes]


@dataclass(frozen=True)
class Tree:
    """What the files are, in a form that can be sent to another process."""

    root_name: str
    files: dict[int, FileRecord]
    # Gives a manifest's text.
    read: Callable[[str], str]


class Batch:
    def __init__(self, tree: Tree, program_cache: ProgramCache, read: PackedInterfaces) -> None:
        self._tree = tree
        self._program_cache = program_cache
        self._read = read
        self._own: _Share = {}
        self._submitted: list[tuple[_Share, Future[dict[int, _Linked] | None]]] = []

    @cached_property
    def program_cache(self) -> ProgramCache:
        """Brought up to date late, so that other processes need not wait for it."""
        self._program_cache.catch_up(self._tree.files, self._read)
        return self._program_cache

    @cached_property
    def resolver(self) -> Resolver:
        tree = self._tree
        paths = {file.path for file in tree.files.values() if not file.skipped}
        program = self.program_cache.program
        read = cache(lambda path: tree.read(path) if path in paths else "")
        layout = Layout(tree.root_name, paths, read, program.interface)
        return Resolver(program, import_rules(layout))

    def start(self, uses: _Share, worker_pool: WorkerPool) -> None:
        """Keep one share of the files, and send the others to workers."""
        total = sum(map(len, uses.values()))
        count = max(min(1 + worker_pool.count, total // _BYTES_PER_SHARE, _MOST_SHARES), 1)
        shares: list[_Share] = [{} for _ in range(count)]
        before = 0
        for file_id, packed in uses.items():
            shares[before * count // total][file_id] = packed
            before += len(packed)
        self._own, *others = shares
        if others:
            link = partial(_link_share, self._tree, self._read(self._tree.files))
            self._submitted = [
                (share, worker_pool.submit(partial(link, share))) for share in others
            ]

    def finish(self, tables: GraphWriter, deadline: Deadline) -> None:
        self._link_here(self._own, tables, deadline)
        for share, future in self._submitted:
            if (linked := result_of(future, deadline)) is None:
                self._link_here(share, tables, deadline)
                continue
            for file_id, packed in linked.items():
                deadline.check()
                tables.put_edges(file_id, *packed)

    def _link_here(self, share: _Share, tables: GraphWriter, deadline: Deadline) -> None:
        for file_id, uses in share.items():
            deadline.check()
            tables.put_edges(file_id, *self.link(file_id, uses))

    def link(self, file_id: int, uses: bytes) -> _Linked:
        """A file's edges, and where its imports lead."""
        module = self.resolver.program.modules[self._tree.files[file_id].path]
        edges = edges_of(self.resolver, module, unpack_uses(uses))
        self.resolver.forget(module)
        configuration = self.resolver.rule_of(module).configuration(module.path)
        return pack_edges(edges), json.dumps({**module.located, CONFIGURATION: configuration})


def _link_share(tree: Tree, interfaces: Mapping[int, bytes], share: _Share) -> dict[int, _Linked]:
    batch = Batch(tree, ProgramCache(), lambda _: interfaces)
    return {file_id: batch.link(file_id, uses) for file_id, uses in share.items()}
