"""Read the edges of one generation."""

import json
import sqlite3
import zlib
from collections.abc import Iterable, Mapping
from functools import cached_property

import numpy as np
from numpy.typing import NDArray

from symscout.core.edges import Edge, EdgeKind, Reason
from symscout.core.facts import Interface, Use, unpack_interface, unpack_sites, unpack_uses
from symscout.core.files import FileRecord
from symscout.core.relations import grouped
from symscout.core.symbols import POSITION_BITS
from symscout.storage.database import key_range
from symscout.storage.graph_tables import EDGE_CODES, edge_pairs, edge_table

_KINDS = list(EdgeKind)
_REASONS = list(Reason)


class GraphReader:
    def __init__(self, connection: sqlite3.Connection, files: Mapping[int, FileRecord]) -> None:
        self._connection = connection
        self._files = files

    @cached_property
    def count(self) -> int:
        return int(self._connection.execute("SELECT count(target) FROM edges").fetchone()[0])

    def into(self, keys: Iterable[int]) -> list[Edge]:
        return self._edges("target IN (SELECT value FROM json_each(?))", json.dumps(list(keys)))

    def out_of(self, keys: Iterable[int]) -> list[Edge]:
        """The edges from these symbols, including unresolved references."""
        by_file = grouped((key >> POSITION_BITS, key) for key in sorted(set(keys)))
        condition = "key BETWEEN ? AND ? AND source IN (SELECT value FROM json_each(?))"
        return [
            edge
            for file_id, wanted in by_file.items()
            for edge in self._edges(condition, *key_range(file_id), json.dumps(wanted))
        ]

    def in_file(self, file_id: int) -> list[Edge]:
        return self._edges("key BETWEEN ? AND ?", *key_range(file_id))

    def unresolved(self, name: str) -> list[Edge]:
        """References by this name that may be to any symbol of the name."""
        return self._edges(
            "target IS NULL AND name = ? AND reason = ?", name, int(Reason.SAME_NAME)
        )

    def of_kind(self, *kinds: EdgeKind) -> list[Edge]:
        codes = ", ".join(str(EDGE_CODES[kind]) for kind in kinds)
        return self._edges(f"kind IN ({codes})")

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

    def packed_interfaces(self) -> dict[int, bytes]:
        return dict(self._connection.execute("SELECT file, interface FROM links"))

    def uses(self, file_id: int) -> list[Use]:
        query = "SELECT uses FROM uses WHERE file = ?"
        row = self._connection.execute(query, (file_id,)).fetchone()
        return unpack_uses(row[0]) if row else []

    def files_mentioning(self, words: Iterable[str]) -> list[int]:
        """The files with one of these words in an import, or in a name that they look up."""
        query = (
            "SELECT file FROM links WHERE EXISTS (SELECT 1 FROM json_each(?) "
            "WHERE instr(located, value) OR instr(mentions, value))"
        )
        return [file for (file,) in self._connection.execute(query, (json.dumps(list(words)),))]

    @cached_property
    def table(self) -> NDArray[np.int64]:
        """Every resolved edge as a row: source, target, kind in `EDGE_CODES`, reason, sites."""
        return edge_table(self._connection)

    def pairs(
        self, file_ids: Iterable[int], kinds: Iterable[EdgeKind], reasons: Iterable[Reason]
    ) -> NDArray[np.int64]:
        return edge_pairs(self._connection, file_ids, kinds, reasons)

    @cached_property
    def pagerank_checksum(self) -> int:
        """A checksum of the edges behind the stored PageRank, which small updates do not change."""
        row = self._connection.execute("SELECT uses FROM centrality").fetchone()
        return zlib.crc32(row[0]) if row else 0

    def _edges(self, condition: str, *values: object) -> list[Edge]:
        rows = self._connection.execute(f"SELECT * FROM edges WHERE {condition}", values)
        return [
            Edge(
                source,
                target,
                _KINDS[kind],
                _REASONS[reason],
                via,
                name,
                self._files[key >> POSITION_BITS].path,
                sorted(unpack_sites(sites)),
            )
            for key, source, target, kind, reason, via, name, sites in rows
        ]
