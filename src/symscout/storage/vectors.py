"""Vectors in LanceDB, keyed by a hash of their text, and a copy in memory to scan.

A key says everything about its vector, so this store cannot disagree with SQLite: it can only
lack keys, which the indexer then fills. LanceDB is slow to import, so only `load` and `save` do.
"""

import logging
import shutil
from pathlib import Path
from typing import Any

import numpy as np
import simsimd
from filelock import FileLock
from numpy.typing import NDArray

Keys = NDArray[np.int64]
Matrix = NDArray[np.float32]

_log = logging.getLogger(__name__)
_MOST_FRAGMENTS = 16
_BLOCK_ROWS = 4096


class VectorStore:
    def __init__(
        self, folder: Path, space: str, dimensions: int, most_unused: float = 0.25
    ) -> None:
        """It keeps up to `most_unused` vectors that are not wanted for each that is."""
        self._most_unused = most_unused
        self._folder = folder
        self._space = space
        self._lock = FileLock(folder.with_suffix(".lock"))
        self._loaded = False
        self._unsaved: list[Keys] = []
        self._added: list[tuple[Keys, NDArray[np.int8]]] = []
        self._dimensions = dimensions
        self._clear()

    def _clear(self) -> None:
        # In order, each with its row.
        self._keys: Keys = np.empty(0, np.int64)
        self._rows: NDArray[np.intp] = np.empty(0, np.intp)
        # A byte for each number: a quarter of the memory, and a scan ten times as quick.
        self._codes = self._room = np.empty((0, self._dimensions), np.int8)
        self._scales = np.empty(0, np.float32)

    @property
    def has_unsaved(self) -> bool:
        return bool(self._unsaved)

    def add(self, keys: Keys, vectors: NDArray[np.floating]) -> None:
        # Rounded first as workers round them, so that scores do not depend on who embedded.
        self._added.append((keys, _to_codes(vectors.astype(np.float16, copy=False))))
        self._unsaved.append(keys)

    def cosines(self, vector: NDArray[np.float32]) -> NDArray[np.float32]:
        """Between a vector and each row."""
        if not len(self._codes):
            return self._scales
        codes = _to_codes(vector[None])
        dots = np.asarray(simsimd.cdist(codes, self._codes, "dot"), np.float32)[0]
        return np.asarray(dots * self._scales * _to_unit_length(codes))

    def vectors(self, rows: NDArray[np.intp]) -> Matrix:
        return np.asarray(self._codes[rows] * self._scales[rows, None])

    def rows_of(self, keys: Keys) -> NDArray[np.intp]:
        """Each key's row, or -1. Rows hold until the next call."""
        if not self._loaded:
            self._load()
        self._merge()
        if len(self._keys) > len(keys) * (1 + self._most_unused):
            self._keep_only(keys)
        return self._find(keys)

    def _find(self, keys: Keys) -> NDArray[np.intp]:
        rows = np.full(len(keys), -1)
        if len(self._keys):
            # A search for keys in order is several times as quick.
            order = keys.argsort()
            places = self._keys.searchsorted(keys[order]).clip(max=len(self._keys) - 1)
            rows[order] = np.where(self._keys[places] == keys[order], self._rows[places], -1)
        return rows

    def _merge(self) -> None:
        """Give what was added rows after the others, which therefore seldom need copying."""
        if not self._added:
            return
        added, self._added = self._added, []
        new = np.unique(np.concatenate([keys for keys, _ in added]))
        new = new[self._find(new) < 0]
        start, end = len(self._keys), len(self._keys) + len(new)
        if end > len(self._room):
            self._room = np.empty((end + end // 8, self._dimensions), np.int8)
            self._room[:start] = self._codes
        places = self._keys.searchsorted(new)
        self._keys = np.insert(self._keys, places, new)
        self._rows = np.insert(self._rows, places, np.arange(start, end))
        self._codes = self._room[:end]
        for keys, codes in added:
            rows = self._find(keys)
            self._codes[rows[rows >= start]] = codes[rows >= start]
        self._scales = np.append(self._scales, _to_unit_length(self._codes[start:]))

    def _keep_only(self, wanted: Keys) -> None:
        kept = np.isin(self._keys, wanted)
        self._added = [(self._keys[kept], self._codes[self._rows[kept]])]
        self._clear()
        self._merge()
        if self._unsaved:
            self._unsaved = [np.intersect1d(np.concatenate(self._unsaved), self._keys)]

    def _load(self) -> None:
        self._loaded = True
        with self._lock:
            try:
                if (table := self._table()) is None:
                    return
                stored = table.to_arrow()
            except (OSError, RuntimeError, ValueError) as error:
                _log.info("Discarding the unreadable vector store: %s", error)
                shutil.rmtree(self._folder, ignore_errors=True)
                return
        for batch in stored.to_batches():
            vectors = batch["vector"].flatten().to_numpy().reshape(-1, self._dimensions)
            self._added.append((batch["key"].to_numpy(), _to_codes(vectors)))

    def save(self, wanted: Keys) -> None:
        """Write what is new, and rewrite the table once it is fragmented or full of unused rows."""
        self.rows_of(wanted)
        if not self._unsaved:
            return
        with self._lock:
            try:
                self._write(np.isin(self._keys, np.concatenate(self._unsaved)))
            except (RuntimeError, ValueError) as error:
                raise OSError(f"vector store: {error}") from error
        self._unsaved = []

    def _write(self, is_new: NDArray[np.bool_]) -> None:
        table = self._table()
        if (
            table is not None
            and table.version < _MOST_FRAGMENTS
            and table.count_rows() + is_new.sum() <= len(self._keys) * (1 + self._most_unused)
        ):
            table.add(self._as_arrow(is_new))
            return
        # Written aside, so that being killed meanwhile loses no more than what was new.
        draft = self._folder.with_suffix(".new")
        shutil.rmtree(draft, ignore_errors=True)
        load_vector_library().connect(draft).create_table(self._space, self._as_arrow(slice(None)))
        shutil.rmtree(self._folder, ignore_errors=True)
        draft.rename(self._folder)

    def _as_arrow(self, rows: NDArray[np.bool_] | slice) -> Any:
        import pyarrow as pa

        values = pa.array(self.vectors(self._rows[rows]).astype(np.float16).ravel())
        vectors = pa.FixedSizeListArray.from_arrays(values, self._dimensions)
        return pa.table({"key": self._keys[rows], "vector": vectors})

    def _table(self) -> Any:
        exists = (self._folder / f"{self._space}.lance").is_dir()
        return self._connect().open_table(self._space) if exists else None

    def _connect(self) -> Any:
        return load_vector_library().connect(self._folder)


def load_vector_library() -> Any:
    """This takes seconds, which a caller may wish to spend before it takes a lock."""
    import lancedb

    return lancedb


def _to_codes(vectors: NDArray[np.floating]) -> NDArray[np.int8]:
    """Each row's largest number becomes 127, so the codes survive a trip through LanceDB."""
    codes = np.empty(vectors.shape, np.int8)
    for start in range(0, len(vectors), _BLOCK_ROWS):
        block = vectors[start : start + _BLOCK_ROWS].astype(np.float32)
        block *= 127 / np.maximum(np.abs(block).max(axis=1, keepdims=True), 1e-9)
        codes[start : start + _BLOCK_ROWS] = np.rint(block)
    return codes


def _to_unit_length(codes: NDArray[np.int8]) -> NDArray[np.float32]:
    if not len(codes):
        return np.empty(0, np.float32)
    squares = np.asarray(simsimd.dot(codes, codes), np.float32).reshape(-1)
    return np.asarray(1 / np.sqrt(np.maximum(squares, 1)))
