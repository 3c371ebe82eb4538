"""Vectors in LanceDB, keyed by a hash of their text, and a copy in memory to scan.

A key says everything about its vector, so this store cannot disagree with SQLite: it can only
lack keys, which the indexer then fills.
"""

import logging
from collections.abc import Callable, Iterator
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

from symscout.core.errors import DamagedIndexError
from symscout.vectors.quantization import QuantizedVectors, quantize, quantize_new
from symscout.vectors.table import Batches, Entries, Keys, VectorTable, prepare_to_write

# With fewer vectors than this, a scan of their signs is quicker than LanceDB's index.
INDEXED_FROM = 6_000_000

_Rows = NDArray[np.intp]
_log = logging.getLogger(__name__)
_BLOCK_ROWS = 4096


class VectorStore:
    def __init__(
        self,
        folder: Path,
        space: str,
        dimensions: int,
        most_unused: float = 0.25,
        on_repair: Callable[[str], None] = _log.info,
    ) -> None:
        """It keeps up to `most_unused` vectors that are not wanted for each that is."""
        self._most_unused = most_unused
        self._on_repair = on_repair
        self._table = VectorTable(folder, space, dimensions)
        self._loaded = False
        self._unsaved: list[Keys] = []
        self._added: list[tuple[Keys, NDArray[np.int8]]] = []
        self._dimensions = dimensions
        self._clear()

    def _clear(self) -> None:
        # In order, each with its row.
        self._keys: Keys = np.empty(0, np.int64)
        self._rows: _Rows = np.empty(0, np.intp)
        # The rows of `quantized`, and spare ones after them.
        self._buffer = np.empty((0, self._dimensions), np.int8)
        # Replaced and never altered, so it stays true for whoever holds it.
        self.quantized = QuantizedVectors.of(self._buffer)

    def __len__(self) -> int:
        return len(self._keys)

    @property
    def has_unsaved(self) -> bool:
        return bool(self._unsaved)

    @property
    def has_additions(self) -> bool:
        """Whether vectors have been added since rows were last given out."""
        return bool(self._added)

    def add(self, keys: Keys, vectors: NDArray[np.floating]) -> None:
        self.add_quantized(keys, quantize_new(vectors))

    def add_quantized(self, keys: Keys, numbers: NDArray[np.int8]) -> None:
        self._added.append((keys, numbers))
        self._unsaved.append(keys)

    def rows_of(self, keys: Keys) -> _Rows:
        """Each key's row in `quantized`, or -1. Rows hold until the next call."""
        if not self._loaded:
            self._load()
        self._merge()
        if len(self._keys) > len(keys) * (1 + self._most_unused):
            self._keep_only(keys)
        return self._find(keys)

    def rows_of_added(self, keys: Keys) -> _Rows:
        """As `rows_of`, but the rows given before still hold."""
        self._merge()
        return self._find(keys)

    @property
    def is_indexed(self) -> bool:
        return len(self._keys) >= INDEXED_FROM and self._table.index is not None

    @property
    def lacks_index(self) -> bool:
        return len(self._keys) >= INDEXED_FROM and self._table.index is None

    def build_index(self) -> None:
        """Of what is saved. It touches nothing in memory, so searches may go on meanwhile."""
        self._table.build_index()

    def shortlist(self, vector: NDArray[np.float32], count: int) -> _Rows | None:
        """Rows that hold nearly all the `count` nearest; None if there is no index to say."""
        index = self._table.index
        if index is None or (keys := index.nearest(vector, min(count, len(self._keys)))) is None:
            return None
        rows = self._find(np.concatenate([keys, *self._unsaved]))
        return np.unique(rows[rows >= 0])

    def _find(self, keys: Keys) -> _Rows:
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
        if end > len(self._buffer):
            self._buffer = np.empty((end + end // 8, self._dimensions), np.int8)
            self._buffer[:start] = self.quantized.numbers
        places = self._keys.searchsorted(new)
        self._keys = np.insert(self._keys, places, new)
        self._rows = np.insert(self._rows, places, np.arange(start, end))
        while added:
            keys, numbers = added.pop()
            rows = self._find(keys)
            self._buffer[rows[rows >= start]] = numbers[rows >= start]
        self.quantized = self.quantized.extended_to(self._buffer[:end])

    def _keep_only(self, wanted: Keys) -> None:
        kept = np.isin(self._keys, wanted)
        self._added = [(self._keys[kept], self.quantized.numbers[self._rows[kept]])]
        self._clear()
        self._merge()
        if self._unsaved:
            self._unsaved = [np.intersect1d(np.concatenate(self._unsaved), self._keys)]

    def _load(self) -> None:
        try:
            self._added += [(keys, quantize(vectors)) for keys, vectors in self._table.read()]
        except DamagedIndexError as damage:
            self._table.discard()
            self._on_repair(f"The stored vectors are computed again: {damage}.")
        self._loaded = True

    def prepare_to_save(self) -> None:
        """Load what saving needs. It touches no vector, so searches may go on meanwhile."""
        if self._unsaved:
            prepare_to_write(len(self._keys) + sum(len(keys) for keys, _ in self._added))

    def save(self, wanted: Keys) -> None:
        self.rows_of(wanted)
        if not self._unsaved:
            return
        is_new = np.isin(self._keys, np.concatenate(self._unsaved))
        most_rows = int(len(self._keys) * (1 + self._most_unused) - is_new.sum())
        self._table.write(self._batches(is_new), self._batches(slice(None)), most_rows)
        self._unsaved = []

    def _batches(self, which: NDArray[np.bool_] | slice) -> Batches:
        keys, rows = self._keys[which], self._rows[which]

        def entries() -> Iterator[Entries]:
            for start in range(0, len(rows), _BLOCK_ROWS):
                block = slice(start, start + _BLOCK_ROWS)
                yield Entries(keys[block], self.quantized.vectors(rows[block]).astype(np.float16))

        return Batches(len(rows), entries())
