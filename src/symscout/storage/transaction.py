"""Write the next generation: SQLite commits first, and the keyword indexes follow it."""

import json
import sqlite3
import time
from collections.abc import Mapping, Sequence
from concurrent.futures import Future, ThreadPoolExecutor
from contextlib import ExitStack
from dataclasses import fields
from functools import cached_property
from operator import attrgetter

from symscout.core.facts import PackedLinks
from symscout.core.files import FileRecord
from symscout.core.symbols import Definition
from symscout.storage.database import Version, key_range
from symscout.storage.file_rows import FileRows, FileTerms
from symscout.storage.file_table import FileTable
from symscout.storage.graph_tables import GraphWriter
from symscout.storage.keywords import KeywordIndex, KeywordWriter
from symscout.storage.row_checksums import FILE_PARTS, Part, store_checksum, store_checksums
from symscout.storage.snapshot import read_definitions

_MOST_DELETED_SHARE = 0.1
_file_values = attrgetter(*(field.name for field in fields(FileRecord)))
# The first value of each is the file's first key.
_INSERT_SYMBOL = f"INSERT INTO symbols VALUES (?1 + ?{', ?' * 12}, ?1 + nullif(?, 0), ?, ?, ?)"
_INSERT_UNIT = "INSERT INTO units VALUES (?1 + ?, nullif(?, 0), ?, ?, ?, ?, ?, ?)"


class Transaction:
    """Made by `Store.writing`, under the writer lock."""

    def __init__(
        self,
        connection: sqlite3.Connection,
        files: FileTable,
        keywords: Sequence[KeywordIndex],
        cleanup: ExitStack,
    ) -> None:
        self._connection = connection
        self._keywords = keywords
        self._cleanup = cleanup
        self._base = files.version
        self._next = Version(self._base.epoch, self._base.generation + 1)
        (self.extractor,) = connection.execute("SELECT extractor FROM state").fetchone()
        self.files, self._ids = dict(files.by_path), dict(files.ids)
        self._earlier_files, self.failures = files.by_path, files.failures
        self._written: set[tuple[int, Part]] = set()
        self.graph = GraphWriter(connection, self._written)
        self.changed = self.is_first = self._base.generation == 0

        # The generation that both keyword indexes reflect; 0 if they must start again.
        versions = [reader.version if (reader := index.reader()) else None for index in keywords]
        self._unreadable = None in versions
        self._reflected = min(
            v.generation if v and v.epoch == self._base.epoch and v <= self._base else 0
            for v in versions
        )
        self._deleted_units = 0
        self._flushes: list[Future[None]] = []

    def restart_keywords(self) -> None:
        """At commit, the keyword indexes will hold only what is put from here on."""
        self._reflected = 0

    @cached_property
    def _writers(self) -> list[KeywordWriter]:
        writers = []
        for index in self._keywords:
            writers.append(writer := index.writer(from_nothing=self._unreadable))
            self._cleanup.callback(writer.close)
            if not self._reflected:
                writer.clear()
            elif self._reflected < self._base.generation:
                writer.keep_only(self._ids_written("<=", self._reflected))
        return writers

    def _ids_written(self, comparison: str, generation: int) -> set[int]:
        query = f"SELECT id FROM files WHERE generation {comparison} ? AND skipped = ''"
        return {file_id for (file_id,) in self._connection.execute(query, (generation,))}

    def lacking_keywords(self) -> list[FileRecord]:
        """Files that the keyword indexes missed, and that this transaction has not rewritten."""
        self._purge_deleted_keywords()
        if self._reflected == self._base.generation:
            return []
        self.changed = True
        missed = self._ids_written(">", self._reflected)
        missed -= self._ids_written("=", self._next.generation)
        return [file for path, file in self.files.items() if self._ids[path] in missed]

    def _purge_deleted_keywords(self) -> None:
        """Tantivy drops a segment once all of it is deleted, so delete every older document."""
        units = self._keywords[0]
        if self._reflected and units.deleted_share(self._deleted_units) > _MOST_DELETED_SHARE:
            for writer in self._writers:
                writer.keep_only(self._ids_written("=", self._next.generation))
            self._reflected = 0

    @property
    def ids(self) -> Mapping[str, int]:
        return self._ids

    def files_by_id(self) -> dict[int, FileRecord]:
        return {self._ids[path]: file for path, file in self.files.items()}

    def definitions_in(self, path: str) -> list[Definition]:
        return read_definitions(self._connection, self._ids[path])

    def put(self, file: FileRecord, rows: FileRows | None = None) -> None:
        """Add or replace a file. A skipped one has no rows."""
        known_id = self._ids.get(file.path)
        self._clear(known_id)
        file_id = self._connection.execute(
            "INSERT OR REPLACE INTO files VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?)",
            (known_id, self._next.generation, *_file_values(file)),
        ).lastrowid
        assert file_id is not None
        self._written.update((file_id, part) for part in FILE_PARTS)
        old = self.files.get(file.path)
        comes_or_goes = bool(old and not old.skipped) != (not file.skipped)
        self.graph.replace(file_id, file.path, rows.links if rows else None, comes_or_goes)
        self._ids[file.path], self.files[file.path] = file_id, file
        if rows is None:
            return
        first, _ = key_range(file_id)
        self._connection.executemany(_INSERT_SYMBOL, [(first, *row) for row in rows.symbols])
        self._connection.executemany(_INSERT_UNIT, [(first, *row) for row in rows.units])
        if rows.findings:
            self._connection.execute(
                "INSERT INTO findings VALUES (?, ?, ?, ?, ?)", (first, *rows.findings)
            )
        # These rows are final. Now they are in the cache, and the workers keep other cores busy.
        store_checksum(self._connection, file_id, Part.FACTS)
        self._written.remove((file_id, Part.FACTS))
        self.put_keywords(file.path, rows.terms)

    def put_placeholder(self, file: FileRecord, links: PackedLinks | None) -> None:
        """Stands for a file as it was elsewhere, so that the linker can tell what has changed."""
        self.put(FileRecord(file.path, language=file.language, role=file.role))
        self.graph.replace(self._ids[file.path], file.path, links, True)

    def remove_placeholders(self) -> None:
        """Those that have not been replaced. None may be committed."""
        for file in [file for file in self.files.values() if not (file.digest or file.skipped)]:
            self.remove(file.path)

    def put_failure(self, path: str, timeout: float | None) -> None:
        """Record a `ParseFailure` for a file that has just been put."""
        earlier, attempts = self.failures.get(path), 1
        if earlier and self._earlier_files[path].digest == self.files[path].digest:
            attempts += earlier.attempts
        row = self._ids[path], timeout, attempts, time.time()
        self._connection.execute("INSERT INTO failures VALUES (?, ?, ?, ?)", row)

    def put_keywords(self, path: str, terms: FileTerms) -> None:
        file_id = self._ids[path]
        units, files = self._writers
        units.add(file_id, key_range(file_id)[0], terms.units)
        names = " ".join([name for name, _, _, _, _ in terms.units])
        body = " ".join([body for _, _, _, body, _ in terms.units])
        files.add(file_id, file_id, [(terms.path, names, body)])

    def restamp(self, path: str, stamp: str) -> None:
        """Record new times or a new inode for a file whose content has not changed."""
        self._connection.execute("UPDATE files SET stamp = ? WHERE path = ?", (stamp, path))
        self._written.add((self._ids[path], Part.RECORD))
        # Snapshots share the record. The stamp is true of their content too, committed or not.
        self.files[path].stamp = stamp

    def remove(self, path: str) -> None:
        file_id = self._ids.pop(path)
        self._written.update((file_id, part) for part in FILE_PARTS)
        self.graph.replace(file_id, path, None, not self.files.pop(path).skipped)
        self._clear(file_id)
        self._connection.execute("DELETE FROM files WHERE id = ?", (file_id,))

    def _clear(self, file_id: int | None) -> None:
        self.changed = True
        if file_id is not None:
            query = "SELECT count(*) FROM units WHERE key BETWEEN ? AND ?"
            self._deleted_units += self._connection.execute(query, key_range(file_id)).fetchone()[0]
            for table in ("symbols", "units", "findings"):
                self._connection.execute(
                    f"DELETE FROM {table} WHERE key BETWEEN ? AND ?", key_range(file_id)
                )
            self._connection.execute("DELETE FROM failures WHERE file = ?", (file_id,))
            for writer in self._writers:
                writer.remove(file_id)

    def start_flushing_keywords(self) -> None:
        """Write the keywords of a first generation to disk while its references are resolved.

        They carry no version until `commit`, so nobody reads them, and a crash discards them. A
        later generation cannot do this, for its readers need the version that is there.
        """
        if not self._base.generation:
            writers = self._writers
            threads = self._cleanup.enter_context(ThreadPoolExecutor(len(writers)))
            self._flushes = [threads.submit(writer.flush) for writer in writers]

    def commit(self, extractor: str, timings: dict[str, float]) -> None:
        writers = []
        if self.changed or extractor != self.extractor:
            writers = self._writers
            (earlier,) = self._connection.execute("SELECT timings FROM state").fetchone()
            every_timing = json.dumps(json.loads(earlier) | timings)
            self._connection.execute(
                "UPDATE state SET generation = ?, extractor = ?, updated_at = ?, timings = ?",
                (self._next.generation, extractor, time.time(), every_timing),
            )
        if writers or self._written:
            store_checksums(self._connection, self._written)
        self._connection.execute("COMMIT")
        for flush in self._flushes:
            flush.result()
        for writer in writers:
            writer.commit(self._next)
