"""The stored numbers of every unit, read only for the files that have changed."""

import sqlite3
from collections.abc import Mapping
from itertools import chain, islice
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from symscout.core.arrays import joined_ranges
from symscout.core.documents import CONTAINER_WORDS, NAME_WORDS
from symscout.core.files import FileRecord
from symscout.core.memory import without_collection
from symscout.core.symbols import POSITION_BITS, Kind
from symscout.storage.database import key_range

KIND_CODES = {kind: code for code, kind in enumerate(Kind)}

_Rows = NDArray[np.intp]
_Column = NDArray[np.int64]
_BLOCK_ROWS = 2048
_UNITS = f"""
SELECT u.key, coalesce(s.key, 0), u.start_line, u.end_line, u.size, u.is_head, u.vector_key,
    coalesce(s.exported, 0), coalesce(s.is_test, 0), coalesce(s.is_stub, 0),
    coalesce(s.start_line, u.start_line), coalesce(s.end_line, u.end_line),
    s.kind, u.words
FROM units u LEFT JOIN symbols s ON s.key = (u.key >> {POSITION_BITS} << {POSITION_BITS}) + u.owner
WHERE u.key BETWEEN ? AND ? ORDER BY u.key
"""


class Columns(NamedTuple):
    """The query's numbers, in its order."""

    keys: _Column
    # 0 for a passage.
    symbols: _Column
    start_lines: _Column
    end_lines: _Column
    sizes: _Column
    is_head: _Column
    vector_keys: _Column
    exported: _Column
    is_test: _Column
    is_stub: _Column
    symbol_starts: _Column
    symbol_ends: _Column
    # -1 for a passage.
    kinds: _Column


class UnitTable:
    """Units are addressed by row, in order of key; indexed files by row, in order of id."""

    def __init__(
        self,
        connection: sqlite3.Connection,
        files: Mapping[int, FileRecord],
        earlier: "UnitTable | None",
    ) -> None:
        ids = sorted(file_id for file_id, file in files.items() if not file.skipped)
        self.file_ids: NDArray[np.int64] = np.array(ids, np.int64)
        self.files: list[FileRecord] = [files[file_id] for file_id in ids]
        known = {id(file): row for row, file in enumerate(earlier.files)} if earlier else {}
        # Each file's row in the earlier table; -1 if it is new or has changed.
        self.earlier_rows = np.array([known.get(id(file), -1) for file in self.files], np.intp)

        numbers, words = _read(connection, self.file_ids[self.earlier_rows < 0].tolist())
        counts = np.bincount(
            self.file_ids.searchsorted(Columns(*numbers).keys >> POSITION_BITS), minlength=len(ids)
        )
        if earlier and (is_kept := self.earlier_rows >= 0).any():
            counts[is_kept] = np.diff(earlier.file_starts)[self.earlier_rows[is_kept]]
            rows = joined_ranges(earlier.file_starts[self.earlier_rows], counts)
            rows[~is_kept.repeat(counts)] = -1
            numbers = carried(earlier._numbers, rows, numbers, axis=1)
            words = carried(earlier.words, rows, words)
        self._numbers: NDArray[np.int64] = numbers
        self.columns = Columns(*numbers)
        self.words: NDArray[np.uint32] = words
        # A file's units are neighbours: where each file's start, then where the last's end.
        self.file_starts: _Rows = np.append(0, counts.cumsum())


def carried(earlier: NDArray[Any], rows: _Rows, fresh: NDArray[Any], axis: int = 0) -> NDArray[Any]:
    """The earlier values at these rows, with the next fresh one wherever a row is -1."""
    if not earlier.shape[axis]:
        return fresh
    values = earlier.take(rows, axis)
    values.swapaxes(0, axis)[rows < 0] = fresh.swapaxes(0, axis)
    return values


@without_collection()
def _read(
    connection: sqlite3.Connection, file_ids: list[int]
) -> tuple[NDArray[np.int64], NDArray[np.uint32]]:
    rows = chain.from_iterable(connection.execute(_UNITS, key_range(each)) for each in file_ids)
    codes = {kind.value: code for kind, code in KIND_CODES.items()}
    blocks, packed = [np.empty((len(Columns._fields), 0), np.int64)], bytearray()
    # A block at a time, since a row takes ten times the memory as Python objects.
    while block := list(islice(rows, _BLOCK_ROWS)):
        *numbers, kinds, words = zip(*block, strict=True)
        blocks.append(np.array([*numbers, [codes.get(kind, -1) for kind in kinds]], np.int64))
        packed += b"".join(words)
    hashes = np.frombuffer(packed, np.uint32).reshape(-1, 2 + NAME_WORDS + CONTAINER_WORDS)
    return np.concatenate(blocks, axis=1), hashes
