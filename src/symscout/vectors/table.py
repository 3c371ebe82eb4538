"""A LanceDB table of vectors by key, and its approximate index.

LanceDB takes seconds to import, so nothing here does so until a table is read or written, and a
small table is a plain NumPy file.
"""

import errno
import logging
import math
import os
import shutil
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from datetime import timedelta
from itertools import chain
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np
from filelock import FileLock
from numpy.typing import NDArray

from symscout.core.errors import DamagedIndexError, unavailable
from symscout.storage.file_checksums import store_files, verify_files, writing_files
from symscout.system import busy_files
from symscout.system.files import status_of
from symscout.system.heap import release_freed_memory

Keys = NDArray[np.int64]

# Fewer vectors than this are written whole in a small part of the time that LanceDB takes to load.
LANCEDB_FROM = 20_000

_log = logging.getLogger(__name__)
_FAULTS = (OSError, EOFError, RuntimeError, ValueError)
# These say that a resource is unavailable for now, not that the table is damaged.
_TRANSIENT = (errno.EMFILE, errno.ENFILE, errno.ENOMEM, errno.EACCES)
_MOST_VERSIONS = 16
# Old versions are deleted at once; another process that still reads one goes back to scanning.
_AT_ONCE = timedelta(milliseconds=1)
# The approximate index's trade of recall for time, which `benchmarks.scale` measures.
_TRAINING_ROWS_PER_PARTITION = 64
_TRAINING_ROUNDS = 10
_PROBED_SHARE = 0.16


class Entries(NamedTuple):
    keys: Keys
    vectors: NDArray[np.float16]


class Batches(NamedTuple):
    """Entries that are made as they are written, so that no second copy of a table is held."""

    rows: int
    entries: Iterator[Entries]


class VectorTable:
    def __init__(self, folder: Path, space: str, dimensions: int) -> None:
        self._folder = folder
        # Where the table waits while a new one takes its place.
        self._replaced = folder.with_suffix(".old")
        self._space = space
        self._plain_file = folder / f"{space}.npy"
        self._dimensions = dimensions
        # Held to read the table's files or to delete any, and so not while an index is trained.
        self._lock = FileLock(folder.with_suffix(".lock"))
        self._writer_lock = FileLock(folder.with_suffix(".writing"))
        self._index: ApproximateIndex | None = None

    @property
    def index(self) -> "ApproximateIndex | None":
        """Over all that the table held when this process last read or wrote it."""
        return self._index if self._index and not self._index.has_failed else None

    def read(self) -> Iterator[Entries]:
        try:
            with self._lock:
                if (table := self._verified()) is None:
                    if plain := self._read_plain():
                        yield plain
                    return
                for batch in table.search().limit(None).to_batches():
                    vectors = batch["vector"].flatten().to_numpy().reshape(-1, self._dimensions)
                    yield Entries(batch["key"].to_numpy(), vectors)
                self._note_index(table)
        except _FAULTS as error:
            if cause := _transient_cause(error):
                raise unavailable(f"Cannot read the vectors in {self._folder}: {cause}.") from None
            raise DamagedIndexError(f"{self._folder.name} could not be read") from error

    def discard(self) -> None:
        with self._lock:
            self._index = None
            shutil.rmtree(self._folder, ignore_errors=True)

    def write(self, new: Batches, whole: Batches, most_rows: int) -> None:
        """Add what is new, or write the whole again if it is fragmented or has over `most_rows`."""
        with self._writing(), self._lock:
            try:
                table, plain = self._verified(), self._read_plain()
            except DamagedIndexError as damage:
                _log.info("Writing the vectors again from memory: %s", damage)
                table = plain = None
            is_fragmented = table is not None and len(table.list_versions()) >= _MOST_VERSIONS
            if plain and len(plain.keys) <= most_rows:
                # Another process may have stored vectors that this one lacks.
                self._replace(Batches(len(plain.keys) + new.rows, chain([plain], new.entries)))
            elif (
                table is None
                or table.count_rows() > most_rows
                or (is_fragmented and not table.list_indices())
            ):
                self._replace(whole)
            else:
                with writing_files(self._folder):
                    table.add(self._as_arrow(new))
                    if is_fragmented:
                        # Slower than writing a small table again, but it keeps the index.
                        table.optimize(cleanup_older_than=_AT_ONCE)
            self._note_index(self._open())

    def build_index(self) -> None:
        with self._writing():
            if (table := self._verified()) is None:
                return
            if not table.list_indices() and can_build_index():
                config = load_vector_library().index.IvfSq(
                    distance_type="dot",
                    num_partitions=_partitions(table.count_rows()),
                    max_iterations=_TRAINING_ROUNDS,
                    sample_rate=_TRAINING_ROWS_PER_PARTITION,
                )
                with writing_files(self._folder):
                    table.create_index("vector", config=config)
            self._note_index(table)

    def _note_index(self, table: Any) -> None:
        is_indexed = table is not None and table.list_indices()
        self._index = ApproximateIndex(table, self._folder) if is_indexed else None

    @contextmanager
    def _writing(self) -> Iterator[None]:
        with self._writer_lock:
            try:
                yield
            except (RuntimeError, ValueError, DamagedIndexError) as error:
                raise OSError(f"vector store: {error}") from error

    def _replace(self, batches: Batches) -> None:
        # Written aside, so that being killed meanwhile loses no more than what was new.
        draft = self._folder.with_suffix(".new")
        shutil.rmtree(draft, ignore_errors=True)
        with writing_files(draft):
            if batches.rows < LANCEDB_FROM:
                self._write_plain(draft / self._plain_file.name, batches)
            else:
                database = load_vector_library().connect(draft)
                database.create_table(self._space, self._as_arrow(batches))
        shutil.rmtree(self._replaced, ignore_errors=True)
        with suppress(FileNotFoundError):
            busy_files.replace(self._folder, self._replaced)
        busy_files.replace(draft, self._folder)
        shutil.rmtree(self._replaced, ignore_errors=True)

    def _read_plain(self) -> Entries | None:
        if not self._plain_file.is_file():
            return None
        rows = np.load(self._plain_file, allow_pickle=False)
        return Entries(rows["key"].copy(), rows["vector"])

    def _write_plain(self, path: Path, batches: Batches) -> None:
        rows = np.empty(batches.rows, [("key", np.int64), ("vector", np.float16, self._dimensions)])
        end = 0
        for keys, vectors in batches.entries:
            start, end = end, end + len(keys)
            rows["key"][start:end], rows["vector"][start:end] = keys, vectors
        np.save(path, rows)

    def _as_arrow(self, batches: Batches) -> Any:
        import pyarrow as pa

        vector_type = pa.list_(pa.float16(), self._dimensions)
        schema = pa.schema({"key": pa.int64(), "vector": vector_type})

        def as_batch(entries: Entries) -> Any:
            values = pa.array(entries.vectors.ravel())
            vectors = pa.FixedSizeListArray.from_arrays(values, self._dimensions)
            return pa.record_batch([entries.keys, vectors], schema=schema)

        return pa.RecordBatchReader.from_batches(schema, map(as_batch, batches.entries))

    def _verified(self) -> Any:
        if self._replaced.is_dir() and not self._folder.exists():
            self._replaced.rename(self._folder)
        verify_files(self._folder)
        return self._open()

    def _open(self) -> Any:
        if not (self._folder / f"{self._space}.lance").is_dir():
            return None
        return load_vector_library().connect(self._folder).open_table(self._space)


class ApproximateIndex:
    def __init__(self, table: Any, folder: Path) -> None:
        self._table = table
        # It is read piecemeal, long after its checksums were.
        self._stamps = {
            path: _stamp(path) for path in store_files(folder) if path.endswith((".lance", ".idx"))
        }
        self._probes = math.ceil(_PROBED_SHARE * _partitions(table.count_rows()))
        self.has_failed = False

    def nearest(self, vector: NDArray[np.float32], count: int) -> Keys | None:
        """None if it cannot be read, as when another process has written the table again."""
        try:
            if any(_stamp(path) != stamp for path, stamp in self._stamps.items()):
                raise OSError("its files have changed")
            search = self._table.search(vector).distance_type("dot").nprobes(self._probes)
            found = search.select(["key", "_distance"]).limit(count).to_arrow()
        except _FAULTS as error:
            _log.info("Scanning the vectors, for their index cannot be read: %s", error)
            self.has_failed = True
            return None
        return np.asarray(found["key"].to_numpy())


def _stamp(path: str) -> tuple[int, int]:
    status = status_of(path)
    return status.st_size, status.st_ctime_ns


def _transient_cause(error: Exception) -> str | None:
    """LanceDB gives the system's error number only in its message."""
    for number in _TRANSIENT:
        if getattr(error, "errno", None) == number or f"(os error {number})" in str(error):
            return os.strerror(number)
    return None


def _partitions(rows: int) -> int:
    return max(round(math.sqrt(rows)), 1)


def prepare_to_write(rows: int) -> None:
    """This may take seconds, which a caller should spend before it takes a lock."""
    if rows >= LANCEDB_FROM:
        release_freed_memory()
        load_vector_library()


def can_build_index() -> bool:
    """LanceDB's last release for Intel Macs lacks this index, so there vectors are scanned."""
    return hasattr(load_vector_library().index, "IvfSq")


def load_vector_library() -> Any:
    import lancedb
    import lancedb.index

    return lancedb
