"""Write the graph's tables: each file's packed facts, and the edges resolved from them."""

import json
import math
import sqlite3
import zlib
from collections.abc import Iterable, Mapping
from itertools import chain
from typing import Any

import numpy as np
from numpy.typing import NDArray

from symscout.core.edges import EdgeKind, Reason
from symscout.core.facts import PackedLinks, Sites
from symscout.storage.database import key_range
from symscout.storage.row_checksums import Part

# What edges from several sources may share: target, kind, reason, via and name.
EdgeGroup = tuple[int | None, str, Reason, int | None, str]
EDGE_CODES = {kind.value: code for code, kind in enumerate(EdgeKind)}


class GraphWriter:
    """Part of a `Transaction`. It remembers what was replaced, for the linker to start from."""

    def __init__(self, connection: sqlite3.Connection, written: set[tuple[int, Part]]) -> None:
        """The rows whose checksums become outdated are added to `written`."""
        self._connection = connection
        self._written = written
        # By file id, the interface that it had before; empty if it had none.
        self.replaced: dict[int, bytes] = {}
        self.touched_paths: set[str] = set()
        self.added_or_removed: set[str] = set()
        self.has_new_paths = False

    def replace(
        self, file_id: int, path: str, links: PackedLinks | None, comes_or_goes: bool
    ) -> None:
        """`comes_or_goes` says that the file was not indexed and now is, or the reverse."""
        execute = self._connection.execute
        self.touched_paths.add(path)
        self.has_new_paths |= comes_or_goes
        old = execute("SELECT interface FROM links WHERE file = ?", (file_id,)).fetchall()
        if not (old or links):
            return
        self.replaced.setdefault(file_id, old[0][0] if old else b"")
        if not (old and links):
            self.added_or_removed.add(path)
        execute("DELETE FROM links WHERE file = ?", (file_id,))
        execute("DELETE FROM uses WHERE file = ?", (file_id,))
        execute("DELETE FROM edges WHERE key BETWEEN ? AND ?", key_range(file_id))
        if links:
            execute(
                "INSERT INTO links VALUES (?, ?, ?, '{}')",
                (file_id, links.interface, links.mentions),
            )
            execute("INSERT INTO uses VALUES (?, ?)", (file_id, links.uses))

    def interfaces(self, file_ids: Iterable[int]) -> dict[int, bytes]:
        return self._by_file("interface FROM links", file_ids)

    def mentions(self, file_ids: Iterable[int]) -> dict[int, str]:
        return self._by_file("mentions FROM links", file_ids)

    def uses(self, file_ids: Iterable[int]) -> dict[int, bytes]:
        return self._by_file("uses FROM uses", file_ids)

    def _by_file(self, column: str, file_ids: Iterable[int]) -> dict[int, Any]:
        """In order of id. Files with no part in the graph are left out."""
        query = (
            f"SELECT file, {column} WHERE file IN (SELECT value FROM json_each(?)) ORDER BY file"
        )
        return dict(self._connection.execute(query, (json.dumps(list(file_ids)),)))

    def located(self) -> dict[int, dict[str, Any]]:
        rows = self._connection.execute("SELECT file, located FROM links")
        return {file_id: json.loads(located) for file_id, located in rows}

    def put_edges(
        self, file_id: int, edges: Mapping[EdgeGroup, Sites], located: Mapping[str, object]
    ) -> None:
        self._written.add((file_id, Part.EDGES))
        first, last = key_range(file_id)
        rows: list[tuple[object, ...]] = []
        for (target, kind, reason, via, name), sites in edges.items():
            # sqlite3 binds None, enums and bytes several times slower than these.
            shared = target or 0, EDGE_CODES[kind], int(reason), via or 0, name
            for slot, places in sites.items():
                rows.append((first + len(rows), first + slot, *shared, places))
        self._connection.execute("DELETE FROM edges WHERE key BETWEEN ? AND ?", (first, last))
        self._connection.executemany(
            "INSERT INTO edges VALUES (?, ?, nullif(?, 0), ?, ?, nullif(?, 0), ?, ?)",
            rows[: last - first],
        )
        self._connection.execute(
            "UPDATE links SET located = ? WHERE file = ?", (json.dumps(located), file_id)
        )

    def pairs(
        self, file_ids: Iterable[int], kinds: Iterable[EdgeKind], reasons: Iterable[Reason]
    ) -> NDArray[np.int64]:
        return edge_pairs(self._connection, file_ids, kinds, reasons)

    def add_drift(self, files: int) -> float:
        """How many files have changed since the ranks were stored; infinite if none are."""
        self._connection.execute("UPDATE centrality SET drift = drift + ?", (files,))
        rows = self._connection.execute("SELECT drift FROM centrality").fetchall()
        return float(rows[0][0]) if rows else math.inf

    def put_centrality(
        self, keys: NDArray[np.int64], ranks: NDArray[np.float32], uses: NDArray[np.int64]
    ) -> None:
        """`uses` is a copy of the confident edges, in a form that ranking can load at once."""
        self._connection.execute("DELETE FROM centrality")
        self._connection.execute(
            "INSERT INTO centrality VALUES (0, ?, ?, ?)",
            (keys.tobytes(), ranks.tobytes(), zlib.compress(uses.T.tobytes(), 1)),
        )


def edge_table(connection: sqlite3.Connection) -> NDArray[np.int64]:
    rows = connection.execute(
        "SELECT source, target, kind, reason, length(sites) / 8 FROM edges NOT INDEXED "
        "WHERE target > 0"
    )
    return np.fromiter(chain.from_iterable(rows), np.int64).reshape(-1, 5)


def edge_pairs(
    connection: sqlite3.Connection,
    file_ids: Iterable[int],
    kinds: Iterable[EdgeKind],
    reasons: Iterable[Reason],
) -> NDArray[np.int64]:
    """As rows, the source and target of these files' edges from one symbol to another."""
    query = (
        "SELECT source, target FROM edges NOT INDEXED WHERE key BETWEEN ? AND ? "
        f"AND source != target AND kind IN ({', '.join(str(EDGE_CODES[k]) for k in kinds)}) "
        f"AND reason IN ({', '.join(map(str, reasons))})"
    )
    found = (connection.execute(query, key_range(file_id)) for file_id in file_ids)
    return np.fromiter(chain.from_iterable(chain.from_iterable(found)), np.int64).reshape(-1, 2)
