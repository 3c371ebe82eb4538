"""The user's own database. It holds what cannot be rebuilt, so it is migrated, never discarded."""

import sqlite3
from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path

from symscout.core.errors import unavailable
from symscout.system.privacy import make_private

# The statements at position n lead from format n to n + 1. Add to the end; never edit a step.
MIGRATIONS: tuple[tuple[str, ...], ...] = (
    (
        """CREATE TABLE feedback (
            repository TEXT NOT NULL, kind TEXT NOT NULL, path TEXT NOT NULL, symbol TEXT NOT NULL,
            words TEXT NOT NULL, strength REAL NOT NULL, reported_at REAL NOT NULL,
            PRIMARY KEY (repository, kind, path, symbol, words)
        ) WITHOUT ROWID""",
    ),
    (
        """CREATE TABLE repositories (
            id TEXT PRIMARY KEY, root BLOB NOT NULL, added_at REAL NOT NULL
        )""",
    ),
    (
        """CREATE TABLE descriptions (
            repository TEXT NOT NULL, symbol TEXT NOT NULL, content INTEGER NOT NULL,
            text TEXT NOT NULL, model TEXT NOT NULL, PRIMARY KEY (repository, symbol)
        )""",
        "CREATE INDEX descriptions_by_content ON descriptions (content)",
    ),
)
_BUSY_TIMEOUT_SECONDS = 10


class UserDatabase:
    """Each transaction has a connection of its own, so threads and processes can share the file."""

    def __init__(self, folder: Path) -> None:
        self.path = folder / "user.sqlite"

    @contextmanager
    def existing(self) -> Iterator[sqlite3.Connection | None]:
        """A connection whose statements each commit; None if nothing was ever written."""
        with self._translated_errors():
            if not self.path.exists():
                yield None
                return
            with self._connected() as connection:
                yield connection

    @contextmanager
    def writing(self) -> Iterator[sqlite3.Connection]:
        """One transaction, committed if the block ends well."""
        with self._translated_errors():
            make_private(self.path.parent)
            with self._connected() as connection, connection:
                connection.execute("BEGIN IMMEDIATE")
                yield connection

    @contextmanager
    def _connected(self) -> Iterator[sqlite3.Connection]:
        with closing(
            sqlite3.connect(self.path, timeout=_BUSY_TIMEOUT_SECONDS, isolation_level=None)
        ) as opened:
            # What the user deletes must not linger in free pages.
            opened.execute("PRAGMA secure_delete = ON")
            if self._format(opened) < len(MIGRATIONS):
                self._migrate(opened)
            yield opened

    def _format(self, connection: sqlite3.Connection) -> int:
        (found,) = connection.execute("PRAGMA user_version").fetchone()
        if found > len(MIGRATIONS):
            raise unavailable(
                f"{self.path} has format {found}; this symscout reads {len(MIGRATIONS)}.",
                "Upgrade symscout, or set SYMSCOUT_HOME to another folder.",
            )
        return int(found)

    def _migrate(self, connection: sqlite3.Connection) -> None:
        with connection:
            connection.execute("BEGIN IMMEDIATE")
            # Another process may have migrated it while this one waited for the lock.
            for step in MIGRATIONS[self._format(connection) :]:
                for statement in step:
                    connection.execute(statement)
            connection.execute(f"PRAGMA user_version = {len(MIGRATIONS)}")

    @contextmanager
    def _translated_errors(self) -> Iterator[None]:
        """Left as they are, these would be taken for damage to the index that is being read."""
        try:
            yield
        except (sqlite3.DatabaseError, OSError) as error:
            name = getattr(error, "sqlite_errorname", "")
            if name.startswith(("SQLITE_CORRUPT", "SQLITE_NOTADB")):
                hint = "Restore it from a backup, or delete it to start afresh."
            elif name.startswith("SQLITE_BUSY"):
                hint = "Another process is holding it; try again."
            else:
                hint = "Check the free space and permissions there."
            raise unavailable(f"Cannot use {self.path}: {error}.", hint) from error
