"""Read the edges of one generation."""

import json
import sqlite3
import zlib
from collections.abc import Iterable, Iterator, Mapping
from functools import cached_property

import numpy as np
from numpy.typing import NDArray

from symscout.core.edges import Edge, EdgeKind, Reason
from symscout.core.facts import Interface, PackedLinks
from symscout.core.files import FileRecord
from symscout.core.packed_edges import PackedEdges, name_target
from symscout.core.packed_interface import unpack_interface
from symscout.core.packed_uses import EDGE_CODES, Use, unpack_uses
from symscout.core.symbols import slots_by_file
from symscout.storage.edge_arrays import count_edges, edge_rows, groups_from, groups_of_kinds
from symscout.storage.graph_tables import edge_pairs


class GraphReader:
    def __init__(self, connection: sqlite3.Connection, files: Mapping[int, FileRecord]) -> None:
        self._connection = connection
        self._files = files

    @cached_property
    def count(self) -> int:
        return count_edges(self._all())

    def into(self, keys: Iterable[int]) -> list[Edge]:
        return sorted(self._leading_to(list(keys)), key=lambda edge: edge.target or 0)

    def out_of(self, keys: Iterable[int]) -> list[Edge]:
        """The edges from these symbols, including unresolved references."""
        by_file = slots_by_file(keys)
        return [
            edge
            for file_id, path, packed in self._packed(by_file)
            for edge in packed.edges(
                file_id, path, groups_from(packed, by_file[file_id]), set(by_file[file_id])
            )
        ]

    def in_file(self, file_id: int) -> list[Edge]:
        for _, path, packed in self._packed([file_id]):
            return packed.edges(file_id, path, range(packed.count))
        return []

    def unresolved(self, name: str) -> list[Edge]:
        """References by this name that may be to any symbol of the name."""
        return [edge for edge in self._leading_to([name_target(name)]) if edge.name == name]

    def of_kind(self, *kinds: EdgeKind) -> list[Edge]:
        codes = [EDGE_CODES[kind] for kind in kinds]
        return [
            edge
            for file_id, path, packed in self._packed(self._files)
            for edge in packed.edges(file_id, path, groups_of_kinds(packed, codes))
        ]

    def stubs_named(self, names: Iterable[str]) -> list[int]:
        return self._stubs("name", list(names))

    def stubs_among(self, keys: Iterable[int]) -> list[int]:
        return self._stubs("key", list(set(keys)))

    def _stubs(self, column: str, values: object) -> list[int]:
        condition = f"is_stub AND {column} IN (SELECT value FROM json_each(?))"
        query = f"SELECT key FROM symbols WHERE {condition}"
        return [key for (key,) in self._connection.execute(query, (json.dumps(values),))]

    def interface(self, file_id: int) -> Interface:
        row = self._connection.execute(
            "SELECT interface FROM links WHERE file = ?", (file_id,)
        ).fetchone()
        return unpack_interface(row[0]) if row else Interface()

    def packed_interfaces(self, file_ids: Iterable[int]) -> dict[int, bytes]:
        query = "SELECT file, interface FROM links WHERE file IN (SELECT value FROM json_each(?))"
        return dict(self._connection.execute(query, (json.dumps(list(file_ids)),)))

    def uses(self, file_id: int) -> list[Use]:
        query = "SELECT uses FROM uses WHERE file = ?"
        row = self._connection.execute(query, (file_id,)).fetchone()
        return unpack_uses(row[0]) if row else []

    def packed_uses(self, file_id: int) -> bytes:
        """The file must have a part in the graph."""
        query = "SELECT uses FROM uses WHERE file = ?"
        return bytes(self._connection.execute(query, (file_id,)).fetchone()[0])

    def links(self, file_id: int) -> PackedLinks | None:
        query = "SELECT interface, uses, mentions FROM links JOIN uses USING (file) WHERE file = ?"
        row = self._connection.execute(query, (file_id,)).fetchone()
        return PackedLinks(*row) if row else None

    def resolved(self, file_id: int) -> tuple[bytes, str] | None:
        """A file's packed edges, and where its imports lead."""
        query = "SELECT edges, located FROM edges WHERE file = ?"
        row = self._connection.execute(query, (file_id,)).fetchone()
        return (row[0], row[1]) if row else None

    def files_mentioning(self, words: Iterable[str]) -> list[int]:
        """The files with one of these words in an import, or in a name that they look up."""
        query = (
            "SELECT file FROM links JOIN edges USING (file) "
            "WHERE EXISTS (SELECT 1 FROM json_each(?) "
            "WHERE instr(located, value) OR instr(mentions, value))"
        )
        return [file for (file,) in self._connection.execute(query, (json.dumps(list(words)),))]

    @cached_property
    def table(self) -> NDArray[np.int64]:
        """Every resolved edge as a row: source, target, kind in `EDGE_CODES`, reason, sites."""
        return np.concatenate(list(edge_rows(self._all())))

    def pairs(
        self, file_ids: Iterable[int], kinds: Iterable[EdgeKind], reasons: Iterable[Reason]
    ) -> NDArray[np.int64]:
        return edge_pairs(self._connection, file_ids, kinds, reasons)

    @cached_property
    def pagerank_checksum(self) -> int:
        """A checksum of the edges behind the stored PageRank, which small updates do not change."""
        row = self._connection.execute("SELECT uses FROM centrality").fetchone()
        return zlib.crc32(row[0]) if row else 0

    def _all(self) -> Iterable[tuple[int, bytes]]:
        return self._connection.execute("SELECT file, edges FROM edges")

    def _leading_to(self, targets: list[int]) -> Iterator[Edge]:
        query = (
            "SELECT edge_group FROM edge_targets WHERE target IN (SELECT value FROM json_each(?))"
        )
        groups = slots_by_file(
            key for (key,) in self._connection.execute(query, (json.dumps(targets),))
        )
        for file_id, path, packed in self._packed(groups):
            yield from packed.edges(file_id, path, groups[file_id])

    def _packed(self, file_ids: Iterable[int]) -> Iterator[tuple[int, str, PackedEdges]]:
        """The id, path and edges of each of these files that has a part in the graph."""
        query = "SELECT file, edges FROM edges WHERE file IN (SELECT value FROM json_each(?))"
        for file_id, edges in self._connection.execute(query, (json.dumps(list(file_ids)),)):
            yield file_id, self._files[file_id].path, PackedEdges(edges)
