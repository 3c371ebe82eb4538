"""The SQLite database: its schema, its format version, and what its failures mean."""

import secrets
import sqlite3
from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path
from typing import NamedTuple
from urllib.parse import quote

from symscout.core.errors import DamagedIndexError, unavailable, unusable_folder
from symscout.core.symbols import POSITION_BITS
from symscout.system import busy_files

FORMAT = 4
# A number beyond this is no later format, but a damaged header.
_LAST_FORMAT = 99

_SCHEMA = """
CREATE TABLE state (
    epoch INTEGER NOT NULL, generation INTEGER NOT NULL, extractor TEXT NOT NULL,
    updated_at REAL NOT NULL, timings TEXT NOT NULL
);
CREATE TABLE files (
    id INTEGER PRIMARY KEY AUTOINCREMENT, generation INTEGER NOT NULL, path TEXT NOT NULL UNIQUE,
    stamp TEXT NOT NULL, digest TEXT NOT NULL, language TEXT NOT NULL, role INTEGER NOT NULL,
    lines INTEGER NOT NULL, skipped TEXT NOT NULL, parse_problem TEXT NOT NULL,
    omission TEXT NOT NULL, guessed_encoding TEXT NOT NULL
);
CREATE TABLE failures (
    file INTEGER PRIMARY KEY, timeout REAL, attempts INTEGER NOT NULL, failed_at REAL NOT NULL
);
CREATE TABLE symbols (
    key INTEGER PRIMARY KEY, name TEXT NOT NULL, qualified_name TEXT NOT NULL, kind TEXT NOT NULL,
    start_line INTEGER NOT NULL, end_line INTEGER NOT NULL, name_line INTEGER NOT NULL,
    comment_line INTEGER NOT NULL, signature TEXT NOT NULL, doc TEXT NOT NULL,
    exported INTEGER NOT NULL, is_test INTEGER NOT NULL, is_stub INTEGER NOT NULL,
    parent INTEGER, suffix TEXT NOT NULL, is_implicit INTEGER NOT NULL, position INTEGER NOT NULL
);
CREATE INDEX symbols_by_name ON symbols (name);
CREATE TABLE units (
    key INTEGER PRIMARY KEY, owner INTEGER, start_line INTEGER NOT NULL, end_line INTEGER NOT NULL,
    size INTEGER NOT NULL, is_head INTEGER NOT NULL, vector_key INTEGER NOT NULL,
    words BLOB NOT NULL
);
CREATE TABLE links (file INTEGER PRIMARY KEY, interface BLOB NOT NULL, mentions TEXT NOT NULL);
CREATE TABLE uses (file INTEGER PRIMARY KEY, uses BLOB NOT NULL);
CREATE TABLE edges (file INTEGER PRIMARY KEY, located TEXT NOT NULL, edges BLOB NOT NULL);
CREATE TABLE edge_targets (
    target INTEGER NOT NULL, edge_group INTEGER NOT NULL, PRIMARY KEY (target, edge_group)
) WITHOUT ROWID;
CREATE TABLE findings (
    key INTEGER PRIMARY KEY, todos BLOB, decorators BLOB, routing BLOB, http BLOB
);
CREATE TABLE centrality (
    drift INTEGER NOT NULL, keys BLOB NOT NULL, ranks BLOB NOT NULL, uses BLOB NOT NULL
);
CREATE TABLE checksums (
    file INTEGER NOT NULL, part INTEGER NOT NULL, value INTEGER NOT NULL, PRIMARY KEY (file, part)
) WITHOUT ROWID;
"""


class Version(NamedTuple):
    # Chosen at random for each new database, so that a rebuilt index is never taken for the old.
    epoch: int
    generation: int


def key_range(file_id: int) -> tuple[int, int]:
    return file_id << POSITION_BITS, ((file_id + 1) << POSITION_BITS) - 1


def create(path: Path) -> None:
    """Build an empty database aside and move it in, so that nobody opens half of one."""
    draft = path.with_suffix(".new")
    draft.unlink(missing_ok=True)
    with closing(sqlite3.connect(draft, isolation_level=None)) as connection:
        connection.executescript(
            f"""PRAGMA synchronous = OFF; BEGIN; {_SCHEMA}
            INSERT INTO state VALUES ({secrets.randbits(62)}, 0, '', 0, '{{}}');
            PRAGMA user_version = {FORMAT}; COMMIT; PRAGMA journal_mode = WAL;"""
        )
    busy_files.replace(draft, path)


def connect(path: Path) -> sqlite3.Connection:
    # Not `as_uri`: SQLite refuses the host that it writes for a network share.
    address = f"file:{quote(bytes(path))}?mode=rw"
    connection = sqlite3.connect(address, uri=True, isolation_level=None, check_same_thread=False)
    try:
        (found,) = connection.execute("PRAGMA user_version").fetchone()
        if not 0 < found <= _LAST_FORMAT:
            raise DamagedIndexError("its header was damaged")
        if found > FORMAT:
            raise unavailable(
                f"The index in {path.parent} has format {found}; this symscout reads {FORMAT}.",
                "Upgrade symscout, or set SYMSCOUT_HOME to another folder.",
            )
        if found < FORMAT:
            raise DamagedIndexError(f"it had the older format {found}")
        # A power cut may cost the last commit, which the next check of the tree redoes.
        connection.executescript("PRAGMA synchronous = NORMAL; PRAGMA journal_size_limit = 1048576")
    except BaseException:
        connection.close()
        raise
    return connection


def version_of(connection: sqlite3.Connection) -> Version:
    return Version(*connection.execute("SELECT epoch, generation FROM state").fetchone())


def verify_structure(connection: sqlite3.Connection) -> None:
    """The tables are ours, every page is sound, and each index agrees with its table."""
    query = "SELECT type, name, tbl_name, sql FROM sqlite_master ORDER BY name"
    with closing(sqlite3.connect(":memory:")) as empty:
        empty.executescript(_SCHEMA)
        if connection.execute(query).fetchall() != empty.execute(query).fetchall():
            raise DamagedIndexError("its tables were not as expected")
    if connection.execute("PRAGMA integrity_check(1)").fetchall() != [("ok",)]:
        raise DamagedIndexError("some of its pages were damaged")


@contextmanager
def faults_as_damage() -> Iterator[None]:
    """Report a failure as damage, for statements that cannot fail on an intact database."""
    try:
        yield
    except (sqlite3.Error, ValueError, TypeError, OverflowError) as error:
        name = getattr(error, "sqlite_errorname", "")
        if name and not name.startswith(("SQLITE_ERROR", "SQLITE_TOOBIG")):
            raise
        raise DamagedIndexError("some of its pages were damaged") from error


@contextmanager
def translated_errors(folder: Path) -> Iterator[None]:
    """Tell damage, which we repair, from a full or unwritable disk, which the user must fix."""
    try:
        yield
    except (sqlite3.DatabaseError, OSError) as error:
        name = getattr(error, "sqlite_errorname", "")
        if name.startswith(("SQLITE_CORRUPT", "SQLITE_NOTADB", "SQLITE_IOERR_SHORT_READ")):
            raise DamagedIndexError(str(error)) from error
        if name.startswith("SQLITE_ERROR") or not isinstance(
            error, sqlite3.OperationalError | OSError
        ):
            raise
        raise unusable_folder(f"Cannot use the index in {folder}: {error}.") from error
