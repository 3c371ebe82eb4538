"""Write the graph's tables: each file's packed facts, and the edges resolved from them.

A file's edges are one row. `edge_targets` says which of their groups lead to each target.
"""

import json
import math
import sqlite3
from collections.abc import Iterable, Iterator
from typing import Any

import numpy as np
from numpy.typing import NDArray

from symscout.core.deadline import Deadline
from symscout.core.edges import EdgeKind, Reason
from symscout.core.facts import PackedLinks
from symscout.core.packed_edges import PackedEdges
from symscout.core.packed_uses import EDGE_CODES
from symscout.core.packing import compress, damaged
from symscout.storage.database import key_range
from symscout.storage.edge_arrays import edge_rows, target_rows, targets_of
from symscout.storage.row_checksums import Part

# One file's rows of `edge_targets`, from its first key and a JSON array of its groups' targets.
_TARGETS = "SELECT value, ? + key FROM json_each(?) WHERE value"
_AMONG_TARGETS = f"edge_targets WHERE (target, edge_group) IN ({_TARGETS})"
# Older releases of SQLite take 999 values in a statement.
_ROWS_PER_INSERT = 499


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
        self.is_seeded = False

    def mark_seeded(self) -> None:
        """What has been put so far came with its edges, so only later changes need resolving."""
        self.replaced, self.touched_paths, self.added_or_removed = {}, set(), set()
        # They were resolved in a folder of another name, which an import can depend on.
        self.has_new_paths = self.is_seeded = True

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
        if old:
            execute("DELETE FROM links WHERE file = ?", (file_id,))
            execute("DELETE FROM uses WHERE file = ?", (file_id,))
            self._delete_edges(file_id)
        if links:
            execute(
                "INSERT INTO links VALUES (?, ?, ?)", (file_id, links.interface, links.mentions)
            )
            execute("INSERT INTO uses VALUES (?, ?)", (file_id, links.uses))

    def interfaces(self, file_ids: Iterable[int]) -> dict[int, bytes]:
        return self._by_file("interface FROM links", file_ids)

    def mentions(self, file_ids: Iterable[int]) -> dict[int, str]:
        return self._by_file("mentions FROM links", file_ids)

    def sizes_of_uses(self, file_ids: Iterable[int]) -> dict[int, int]:
        return self._by_file("length(uses) FROM uses", file_ids)

    def uses(self, file_ids: Iterable[int]) -> Iterator[tuple[int, bytes]]:
        """Each file's are read only when they are wanted."""
        query = "SELECT file, uses FROM uses WHERE file = ?"
        for file_id in file_ids:
            yield from self._connection.execute(query, (file_id,)).fetchall()

    def _by_file(self, column: str, file_ids: Iterable[int]) -> dict[int, Any]:
        """In order of id. Files with no part in the graph are left out."""
        query = (
            f"SELECT file, {column} WHERE file IN (SELECT value FROM json_each(?)) ORDER BY file"
        )
        return dict(self._connection.execute(query, (json.dumps(list(file_ids)),)))

    def located(self) -> dict[int, dict[str, Any]]:
        rows = self._connection.execute("SELECT file, located FROM edges")
        try:
            return {file_id: dict(json.loads(located)) for file_id, located in rows}
        except (ValueError, TypeError, RecursionError):
            raise damaged() from None

    def put_edges(self, linked: Iterable[tuple[int, bytes, str]]) -> None:
        """For each file: its id, its edges, and a JSON object that says where its imports lead."""
        targets = {}
        for file_id, edges, located in linked:
            self._written.add((file_id, Part.EDGES))
            self._delete_edges(file_id)
            row = file_id, located, edges
            self._connection.execute("INSERT INTO edges VALUES (?, ?, ?)", row)
            targets[file_id] = targets_of(PackedEdges(edges))
        # In order and many to a statement, they go in several times faster than file by file.
        rows = target_rows(targets)
        for start in range(0, len(rows), _ROWS_PER_INSERT):
            some = rows[start : start + _ROWS_PER_INSERT]
            query = f"INSERT INTO edge_targets VALUES (?, ?){', (?, ?)' * (len(some) - 1)}"
            self._connection.execute(query, some.ravel().tolist())

    def _delete_edges(self, file_id: int) -> None:
        execute = self._connection.execute
        for (old,) in execute("SELECT edges FROM edges WHERE file = ?", (file_id,)).fetchall():
            execute(f"DELETE FROM {_AMONG_TARGETS}", _targets(file_id, old))
            execute("DELETE FROM edges WHERE file = ?", (file_id,))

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
            (keys.tobytes(), ranks.tobytes(), compress(uses.T.tobytes())),
        )


def _targets(file_id: int, edges: bytes) -> tuple[int, str]:
    return key_range(file_id)[0], str(targets_of(PackedEdges(edges)).tolist())


def verify_edge_targets(connection: sqlite3.Connection, deadline: Deadline) -> None:
    """The table has no checksums, since it must say just what the edges do."""
    (unexplained,) = connection.execute("SELECT count(*) FROM edge_targets").fetchone()
    query = f"SELECT count(*), (SELECT count(*) FROM ({_TARGETS})) FROM {_AMONG_TARGETS}"
    for file_id, edges in connection.execute("SELECT file, edges FROM edges"):
        deadline.check()
        found, expected = connection.execute(query, 2 * _targets(file_id, edges)).fetchone()
        if found != expected:
            raise damaged()
        unexplained -= found
    if unexplained:
        raise damaged()


def edge_pairs(
    connection: sqlite3.Connection,
    file_ids: Iterable[int],
    kinds: Iterable[EdgeKind],
    reasons: Iterable[Reason],
) -> NDArray[np.int64]:
    """As rows, the source and target of these files' edges from one symbol to another."""
    is_kept = np.zeros((len(EdgeKind), len(Reason)), bool)
    is_kept[np.ix_([EDGE_CODES[kind] for kind in kinds], list(reasons))] = True
    query = "SELECT file, edges FROM json_each(?) CROSS JOIN edges ON file = value"
    batches = edge_rows(connection.execute(query, (json.dumps(list(file_ids)),)))
    return np.concatenate(
        [rows[is_kept[rows[:, 2], rows[:, 3]] & (rows[:, 0] != rows[:, 1]), :2] for rows in batches]
    )
