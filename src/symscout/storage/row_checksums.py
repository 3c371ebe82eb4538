"""Checksums of the database's rows, committed with them: SQLite checks only its own structure.

They are of rows, not pages, so that an update costs only what it wrote. Besides, a process that
opens and closes the database's file itself loses SQLite's locks on it.
"""

import marshal
import sqlite3
import zlib
from enum import IntEnum

from symscout.core.deadline import Deadline
from symscout.core.errors import DamagedIndexError
from symscout.storage.database import key_range


class Part(IntEnum):
    """Rows that are written together. All but `SHARED` belong to one file."""

    SHARED = 0
    RECORD = 1
    FACTS = 2
    EDGES = 3


FILE_PARTS = (Part.RECORD, Part.FACTS, Part.EDGES)
# The file id under which the shared part is kept.
NO_FILE = 0

_OF_FILE = "WHERE key BETWEEN :first AND :last ORDER BY key"
_ROWS = {
    Part.SHARED: ("state", "centrality", "sqlite_sequence"),
    Part.RECORD: ("files WHERE id = :file", "failures WHERE file = :file"),
    Part.FACTS: (
        *(f"{table} {_OF_FILE}" for table in ("symbols", "units", "findings")),
        "uses WHERE file = :file",
    ),
    Part.EDGES: ("links WHERE file = :file", "edges WHERE file = :file"),
}
# The last version of `marshal` whose output depends on the values alone.
_PLAIN_VALUES = 2


def store_checksums(connection: sqlite3.Connection, written: set[tuple[int, Part]]) -> None:
    """For these parts of these files, and for the shared part."""
    for file_id, part in sorted({*written, (NO_FILE, Part.SHARED)}):
        store_checksum(connection, file_id, part)


def store_checksum(connection: sqlite3.Connection, file_id: int, part: Part) -> None:
    if (checksum := _checksum(connection, file_id, part)) is None:
        connection.execute("DELETE FROM checksums WHERE file = ? AND part = ?", (file_id, part))
    else:
        row = file_id, part, checksum
        connection.execute("INSERT OR REPLACE INTO checksums VALUES (?, ?, ?)", row)


def verify_checksums(connection: sqlite3.Connection, deadline: Deadline) -> None:
    stored = {
        (file_id, part): value
        for file_id, part, value in connection.execute("SELECT * FROM checksums")
    }
    file_ids = [file_id for (file_id,) in connection.execute("SELECT id FROM files")]
    parts = [(file_id, part) for file_id in file_ids for part in FILE_PARTS]
    # A database that was never written to has no checksums.
    if parts or stored:
        parts.append((NO_FILE, Part.SHARED))
    for key in parts:
        deadline.check()
        if stored.pop(key, None) != _checksum(connection, *key):
            raise DamagedIndexError("some of its rows were damaged")
    if stored:
        raise DamagedIndexError("some of its rows were lost")


def _checksum(connection: sqlite3.Connection, file_id: int, part: Part) -> int | None:
    """None where there are no rows."""
    first, last = key_range(file_id)
    where = {"file": file_id, "first": first, "last": last}
    tables = [connection.execute(f"SELECT * FROM {rows}", where).fetchall() for rows in _ROWS[part]]
    return zlib.crc32(marshal.dumps(tables, _PLAIN_VALUES)) if any(tables) else None
