"""The folder that holds one repository's index: many readers, and one writer at a time."""

import logging
import shutil
import sqlite3
from collections.abc import Callable, Iterator
from contextlib import ExitStack, closing, contextmanager, suppress
from pathlib import Path
from typing import NamedTuple

from filelock import FileLock

from symscout.core.deadline import Deadline
from symscout.core.documents import UnitTerms
from symscout.core.errors import DamagedIndexError, SymscoutError, unavailable
from symscout.storage import database
from symscout.storage.derived_cache import DerivedCache
from symscout.storage.file_checksums import verify_files
from symscout.storage.file_table import FileTable
from symscout.storage.graph_tables import verify_edge_targets
from symscout.storage.keywords import KeywordIndex
from symscout.storage.locks import holding
from symscout.storage.row_checksums import verify_checksums
from symscout.storage.snapshot import Snapshot
from symscout.storage.transaction import Transaction
from symscout.storage.verified import VerifiedState
from symscout.system import busy_files
from symscout.system.privacy import make_private

_log = logging.getLogger(__name__)
_DATABASE = "index.sqlite"
_UNIT_WORDS, _FILE_WORDS = "unit-words", "file-words"
# `vectors/` reads and writes these two folders. They are checked, copied and removed here.
VECTORS, MODEL_VECTORS = "vectors", "chosen-vectors"
_WRITER_LOCK = "writer.lock"


class Totals(NamedTuple):
    files: int
    symbols: int
    updated_at: float


class Store:
    def __init__(self, folder: Path, on_repair: Callable[[str], None] = _log.info) -> None:
        """`on_repair` is given a sentence for each damaged store that is discarded."""
        self.folder = folder
        self._on_repair = on_repair
        self._path = folder / _DATABASE
        self._lock = FileLock(folder / _WRITER_LOCK, thread_local=False)
        self._keywords = (
            KeywordIndex(folder / _UNIT_WORDS, UnitTerms._fields),
            KeywordIndex(folder / _FILE_WORDS, ("path", "names", "body")),
        )
        self._keyword_folders = folder / _UNIT_WORDS, folder / _FILE_WORDS
        self._verified = VerifiedState(self._path, self._keyword_folders, folder / _WRITER_LOCK)
        self._connection: sqlite3.Connection | None = None
        self._inode = 0
        self._files: FileTable | None = None
        self._snapshot: Snapshot | None = None
        self._idle_readers: list[Store] = []

    def exists(self) -> bool:
        return self._path.is_file()

    def is_empty(self) -> bool:
        """Whether it has no generation that can be read. Every save asks, so this is quick."""
        with suppress(sqlite3.Error, OSError, DamagedIndexError):
            return not database.version_of(self._connected()).generation
        return True

    @contextmanager
    def reading(self) -> Iterator[Snapshot | None]:
        """The latest generation, or None until a writer has checked and caught up every store."""
        with database.translated_errors(self.folder):
            try:
                connection = self._connected()
            except (FileNotFoundError, sqlite3.OperationalError):
                # Not made yet, or being replaced. A writer meets any lasting fault, and reports it.
                connection = None
            if connection is None or not self._verified.allows_reading():
                yield None
                return
            with _transaction(connection, "BEGIN"):
                table = self._file_table(connection)
                # Nothing is committed yet, and on Windows a reader would be in the writer's way.
                if not table.version.generation:
                    yield None
                    return
                if self._snapshot is None or self._snapshot.version != table.version:
                    units, files = (index.reader() for index in self._keywords)
                    if not (units and files and units.version == files.version == table.version):
                        yield None
                        return
                    stores = connection, table, units, files, DerivedCache(self.folder)
                    self._snapshot = Snapshot(*stores, earlier=self._snapshot)
                yield self._snapshot

    @contextmanager
    def reading_apart(self) -> Iterator[Snapshot | None]:
        """As `reading`, but on a connection that no other thread uses meanwhile."""
        try:
            reader = self._idle_readers.pop()
        except IndexError:
            reader = Store(self.folder)
        try:
            with reader.reading() as index:
                yield index
        finally:
            self._idle_readers.append(reader)

    @contextmanager
    def writing(self, deadline: Deadline) -> Iterator[Transaction]:
        """Whatever is not committed when this ends is undone."""
        with self._locked(deadline), ExitStack() as cleanup:
            if not self._verified.holds():
                self._discard_damaged(deadline)
            if not self.exists():
                self._remove_stores()
                database.create(self._path)
            cleanup.enter_context(self._verified.writing())
            connection = self._connected()
            cleanup.enter_context(_transaction(connection, "BEGIN IMMEDIATE"))
            yield Transaction(connection, self._file_table(connection), self._keywords, cleanup)

    def repair(self, deadline: Deadline) -> bool:
        """Check every byte now, and discard what is damaged. True if anything was."""
        with self._locked(deadline):
            return self._discard_damaged(deadline)

    def _discard_damaged(self, deadline: Deadline) -> bool:
        if not self.exists():
            return False
        self._verified.clear_abandoned_write()
        try:
            self._verify_database(deadline)
        except DamagedIndexError as damage:
            self._remove_stores()
            self._on_repair(f"The index was rebuilt: {damage}.")
            return True
        try:
            for folder in self._keyword_folders:
                verify_files(folder)
        except DamagedIndexError as damage:
            self._snapshot = None
            for folder in self._keyword_folders:
                shutil.rmtree(folder, ignore_errors=True)
            self._on_repair(f"The keyword index was rebuilt: {damage}.")
            return True
        self._verified.record()
        return False

    def start_from(self, sibling: "Store", deadline: Deadline) -> None:
        """Copy the index of a similar tree, so that only the files that differ need parsing."""
        with self._locked(deadline):
            if self.exists():
                return
            self._remove_stores()
            draft = self._path.with_suffix(".new")
            # If the sibling is busy, damaged or of another format, the index is built from nothing.
            with suppress(Exception), sibling._lock.acquire(timeout=0):
                for name in (_UNIT_WORDS, _FILE_WORDS, VECTORS, MODEL_VECTORS):
                    if (sibling.folder / name).is_dir():
                        shutil.copytree(
                            sibling.folder / name, self.folder / name, dirs_exist_ok=True
                        )
                with (
                    closing(database.connect(sibling._path)) as source,
                    closing(sqlite3.connect(draft)) as target,
                ):
                    source.backup(target)
                busy_files.replace(draft, self._path)

    def destroy(self, deadline: Deadline) -> None:
        """Delete the index and its folder."""
        if self.folder.is_dir():
            with self._locked(deadline):
                self._remove_stores()
            shutil.rmtree(self.folder, ignore_errors=True)

    def totals(self) -> Totals | None:
        """The size of the last generation, without opening the other stores; None if unreadable."""
        query = (
            "SELECT (SELECT count(*) FROM files WHERE skipped = ''), "
            "(SELECT count(*) FROM symbols WHERE NOT is_implicit), updated_at "
            "FROM state WHERE generation"
        )
        with suppress(sqlite3.Error, OSError, SymscoutError, DamagedIndexError):
            if self.exists():
                with self._own_connection() as connection:
                    return next(map(Totals._make, connection.execute(query)), None)
        return None

    def paths(self) -> list[str]:
        """The indexed files of the last generation, read as `totals` is; none if unreadable."""
        unreadable = suppress(sqlite3.Error, OSError, SymscoutError, DamagedIndexError)
        with unreadable, self._own_connection() as connection:
            rows = connection.execute("SELECT path FROM files WHERE skipped = ''")
            return [path for (path,) in rows]
        return []

    def stamp(self) -> list[tuple[int, int]]:
        """It changes with every commit."""
        stamps = []
        for path in (self._path, self._path.with_name(f"{_DATABASE}-wal")):
            with suppress(OSError):
                stamps.append(((status := path.stat()).st_mtime_ns, status.st_size))
        return stamps

    def verify(self) -> None:
        """Check every byte, and raise on damage. Nothing is changed."""
        if self.exists():
            self._verify_database(Deadline())
            chosen = (self.folder / MODEL_VECTORS).glob("*/")
            for folder in (*self._keyword_folders, self.folder / VECTORS, *chosen):
                verify_files(folder)

    def _verify_database(self, deadline: Deadline) -> None:
        with (
            database.translated_errors(self.folder),
            database.faults_as_damage(),
            self._own_connection() as connection,
            _transaction(connection, "BEGIN"),
        ):
            database.verify_structure(connection)
            verify_checksums(connection, deadline)
            verify_edge_targets(connection, deadline)

    @contextmanager
    def _own_connection(self) -> Iterator[sqlite3.Connection]:
        """A new connection, which any thread may use and which has no page in its cache."""
        connection = database.connect(self._path)
        try:
            yield connection
        finally:
            with self._verified.checkpointing():
                connection.close()

    def shrink_log(self) -> None:
        """Left alone, SQLite's log stays at megabytes, which is more than a small index."""
        with suppress(sqlite3.Error, OSError, SymscoutError, DamagedIndexError):
            if self._path.with_name(f"{_DATABASE}-wal").stat().st_size:
                with self._verified.checkpointing(), self._own_connection() as connection:
                    connection.execute("PRAGMA busy_timeout = 0")
                    connection.execute("PRAGMA wal_checkpoint(TRUNCATE)").fetchone()

    def size_in_bytes(self) -> int:
        total = 0
        for path in self.folder.rglob("*"):
            with suppress(OSError):
                total += path.stat().st_size if path.is_file() else 0
        return total

    def close(self) -> None:
        with suppress(IndexError):
            # Another thread may take one at any time.
            while True:
                self._idle_readers.pop().close()
        if self._connection is not None:
            with self._verified.checkpointing():
                self._connection.close()
        self._connection = self._snapshot = self._files = None
        for index in self._keywords:
            index.close_readers()

    def _file_table(self, connection: sqlite3.Connection) -> FileTable:
        if self._files is None or self._files.version != database.version_of(connection):
            self._files = FileTable(connection, self._files)
        return self._files

    def _connected(self) -> sqlite3.Connection:
        # No other file can take the inode of one that we hold open.
        inode = self._path.stat().st_ino
        if self._connection is None or inode != self._inode:
            self.close()
            self._inode = inode
            self._connection = database.connect(self._path)
        return self._connection

    @contextmanager
    def _locked(self, deadline: Deadline) -> Iterator[None]:
        with database.translated_errors(self.folder):
            make_private(self.folder.parent)
            self.folder.mkdir(mode=0o700, exist_ok=True)
            with holding(self._lock, deadline):
                yield

    def _remove_stores(self) -> None:
        self.close()
        if busy_files.stays_open(self._path):
            raise unavailable(
                f"The index in {self.folder} must be deleted, but another program has it open.",
                "Run `symscout stop`, or close that program, and try again.",
            )
        for path in sorted(self.folder.glob("index.*")):
            # SQLite removes its log itself when another process disconnects.
            busy_files.remove(path)
        for name in (_UNIT_WORDS, _FILE_WORDS, VECTORS):
            shutil.rmtree(self.folder / name, ignore_errors=True)


@contextmanager
def _transaction(connection: sqlite3.Connection, begin: str) -> Iterator[None]:
    connection.execute(begin)
    try:
        yield
    finally:
        connection.rollback()
