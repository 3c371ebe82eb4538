"""Resolve a set of files, on several cores if there are many.

No answer depends on the order of the questions, so each process can take its own share.
"""

import pickle
from collections.abc import Callable, Mapping
from concurrent.futures import Future
from dataclasses import dataclass
from functools import cached_property, partial

from symscout.core.deadline import Deadline
from symscout.core.facts import Interface, Sites, unpack_interface, unpack_uses
from symscout.core.files import FileRecord, Role
from symscout.core.spare import Spare, result_of
from symscout.graph.resolution.edges import edges_of
from symscout.graph.resolution.program import Program
from symscout.graph.resolution.resolver import Resolver
from symscout.languages.imports import Layout, Target
from symscout.languages.registry import SEMANTICS
from symscout.storage.database import key_range
from symscout.storage.graph_tables import EdgeGroup, GraphWriter

# Each process builds the whole program again, which a smaller share of packed uses does not repay.
_BYTES_PER_SHARE = 1_000_000
# Beyond this, storing the edges takes longer than finding them.
_MOST_SHARES = 4

_Linked = tuple[dict[EdgeGroup, Sites], dict[str, Target | None]]
# Packed uses, by file id.
_Share = dict[int, bytes]


@dataclass(frozen=True)
class Sources:
    """What a resolver is made from, in a form that can be sent to another process."""

    root_name: str
    files: dict[int, FileRecord]
    packed_interfaces: dict[int, bytes]
    # Gives a manifest's text.
    read: Callable[[str], str]


class Batch:
    def __init__(self, sources: Sources, interfaces: Mapping[int, Interface]) -> None:
        self._sources = sources
        self._interfaces = interfaces
        self._own: _Share = {}
        self._lent: list[tuple[_Share, Future[dict[int, bytes] | None]]] = []

    @cached_property
    def resolver(self) -> Resolver:
        files, read = self._sources.files, self._sources.read
        program = Program()
        for file_id in sorted(self._interfaces, key=lambda file_id: files[file_id].path):
            file, key = files[file_id], key_range(file_id)[0]
            semantics, is_test = SEMANTICS[file.language], Role.TEST in file.role
            program.add(key, file.path, semantics, is_test, self._interfaces[file_id])
        paths = {file.path for file in files.values() if not file.skipped}
        layout = Layout(self._sources.root_name, paths, lambda p: read(p) if p in paths else "")
        return Resolver(program, layout)

    def start(self, uses: _Share, spare: Spare) -> None:
        """Keep one share of the files, and put out the others."""
        total = sum(map(len, uses.values()))
        count = max(min(1 + spare.count, total // _BYTES_PER_SHARE, _MOST_SHARES), 1)
        shares: list[_Share] = [{} for _ in range(count)]
        before = 0
        for file_id, packed in uses.items():
            shares[before * count // total][file_id] = packed
            before += len(packed)
        self._own, *others = shares
        self._lent = [(s, spare.submit(partial(_link_share, self._sources, s))) for s in others]

    def finish(self, tables: GraphWriter, deadline: Deadline) -> None:
        self._link_here(self._own, tables, deadline)
        for share, future in self._lent:
            if (linked := result_of(future, deadline)) is None:
                self._link_here(share, tables, deadline)
                continue
            for file_id, packed in linked.items():
                deadline.check()
                tables.put_edges(file_id, *pickle.loads(packed))

    def _link_here(self, share: _Share, tables: GraphWriter, deadline: Deadline) -> None:
        for file_id, uses in share.items():
            deadline.check()
            tables.put_edges(file_id, *self.link(file_id, uses))

    def link(self, file_id: int, uses: bytes) -> _Linked:
        """A file's edges, and where its imports lead."""
        module = self.resolver.program.modules[self._sources.files[file_id].path]
        edges = edges_of(self.resolver, module, unpack_uses(uses))
        module.memo.clear()
        return edges, module.located


def _link_share(sources: Sources, share: _Share) -> dict[int, bytes]:
    packed = sources.packed_interfaces
    batch = Batch(sources, {file_id: unpack_interface(data) for file_id, data in packed.items()})
    # Pickled file by file, the edges take little memory while they wait to be stored.
    return {
        file_id: pickle.dumps(batch.link(file_id, uses), pickle.HIGHEST_PROTOCOL)
        for file_id, uses in share.items()
    }
