"""Every unit's features as arrays, so that filters and signals need no query per hit."""

import sqlite3
from collections.abc import Callable, Hashable, Iterable
from functools import cached_property
from typing import Any

import numpy as np
from numpy.typing import DTypeLike, NDArray

from symscout.core.documents import NAME_WORDS, file_title
from symscout.core.files import FileRecord, Role
from symscout.core.filters import Filter
from symscout.core.symbols import Kind
from symscout.core.units import LONGEST_CITED, WINDOW_LINES
from symscout.core.words import name_hashes, word_hash
from symscout.storage.centrality import Centrality
from symscout.storage.file_table import FileTable
from symscout.storage.unit_table import KIND_CODES, UnitTable, carried

_Lines = NDArray[np.int64]
_WORDS = np.dtype((np.uint32, NAME_WORDS))
_FILTERS_KEPT = 8


class Catalog:
    """Units are addressed by row, in order of key; files by row, in order of id."""

    def __init__(
        self, connection: sqlite3.Connection, files: FileTable, earlier: "Catalog | None"
    ) -> None:
        """Values for unchanged files are reused from the `earlier` catalog."""
        self._table: UnitTable = UnitTable(
            connection, files.by_id, earlier._table if earlier else None
        )
        self._measured: dict[Hashable, NDArray[Any]] = {}
        self._measured_earlier: dict[Hashable, NDArray[Any]] = earlier._measured if earlier else {}
        self._admitted: dict[Filter, NDArray[np.bool_]] = {}
        self.file_ids, self.files = self._table.file_ids, self._table.files
        self.file_starts = self._table.file_starts
        self.file_rows = np.arange(len(self.files)).repeat(np.diff(self.file_starts))
        # Each file's place in order of path.
        by_path = np.fromiter(files.by_id, np.int64)
        self.file_order = by_path[np.isin(by_path, self.file_ids)].argsort()
        self.file_roles = self.of_files(_role, np.int64)

        columns, hashes = self._table.columns, self._table.words
        self.keys, self.symbols = columns.keys, columns.symbols
        self.start_lines, self.end_lines = columns.start_lines, columns.end_lines
        self.sizes, self.vector_keys = columns.sizes, columns.vector_keys
        self.is_head = columns.is_head > 0
        self.exported, self.is_stub = columns.exported > 0, columns.is_stub > 0
        self.cited_starts, self.cited_ends = self._cited(columns.symbol_starts, columns.symbol_ends)
        passages = self.of_files(_passage_kind, np.int64)[self.file_rows]
        self.kinds = np.where(columns.kinds < 0, passages, columns.kinds)
        self.roles = self.file_roles[self.file_rows] | columns.is_test * Role.TEST.value

        # Folded, and as they are spelt. Only the head of a symbol has its name.
        self.names, self.spellings = np.ascontiguousarray(hashes[:, :2].T) * self.is_head
        self.name_words, self.container_words = np.hsplit(hashes[:, 2:], [NAME_WORDS])
        self.title_words = self.of_files(_title_words, _WORDS)
        self.folder_words = self.of_files(_folder_words, _WORDS)

        known = earlier.pagerank if earlier else None
        self.pagerank: Centrality = Centrality.read(connection, known)
        self.centrality = self.pagerank.ranks_of(self.symbols)
        self.uses = self.pagerank.uses

    @cached_property
    def summary_keys(self) -> NDArray[np.int64]:
        """For a model's vectors, which know of the unit's folder as well as of its text."""
        return np.asarray(self.vector_keys ^ self.of_files(_folder_hash, np.int64)[self.file_rows])

    def of_files(self, measure: Callable[[FileRecord], object], dtype: DTypeLike) -> NDArray[Any]:
        """A value for each file, measured once for each version of it."""
        return self.by_file(
            measure, lambda rows: np.fromiter((measure(self.files[r]) for r in rows), dtype)
        )

    def by_file(self, name: Hashable, measure: Callable[[list[int]], NDArray[Any]]) -> NDArray[Any]:
        """As `of_files`, where `measure` takes the rows of all the files that lack a value."""
        if name not in self._measured:
            if (known := self._measured_earlier.get(name)) is None:
                self._measured[name] = measure(list(range(len(self.files))))
            else:
                rows = self._table.earlier_rows
                self._measured[name] = carried(
                    known, rows, measure(np.flatnonzero(rows < 0).tolist())
                )
        return self._measured[name]

    def _cited(self, starts: _Lines, ends: _Lines) -> tuple[_Lines, _Lines]:
        """A hit cites its whole symbol, or of one too long to read, the window that matched."""
        is_whole = ends - starts < LONGEST_CITED
        # The head of a class may be its first line alone.
        least_ends = starts + self.is_head * (WINDOW_LINES // 2)
        return (
            np.where(is_whole, starts, np.maximum(self.start_lines, starts)),
            np.where(is_whole, ends, np.maximum(self.end_lines, least_ends)),
        )

    def best(
        self, rows: NDArray[np.intp], scores: NDArray[np.floating], count: int
    ) -> NDArray[np.intp]:
        """The places of the highest scores. Ties go by path, and not by the order of indexing."""
        if len(scores) <= count:
            return np.arange(len(scores))
        close = np.flatnonzero(scores >= np.partition(scores, -count)[-count])
        paths = self.file_order[self.file_rows[rows[close]]]
        return np.asarray(close[np.lexsort((rows[close], paths, -scores[close]))[:count]])

    def cited_lines(self, row: int) -> tuple[int, int]:
        return int(self.cited_starts[row]), int(self.cited_ends[row])

    def is_of(self, kinds: Iterable[Kind]) -> NDArray[np.bool_]:
        return np.isin(self.kinds, [KIND_CODES[kind] for kind in kinds])

    def admitted(self, only: Filter) -> NDArray[np.bool_] | None:
        """Which units pass the filter; None if it filters nothing."""
        if only == Filter():
            return None
        if only not in self._admitted:
            if len(self._admitted) >= _FILTERS_KEPT:
                self._admitted.clear()
            self._admitted[only] = mask = self._passing(only)
            mask.flags.writeable = False
        return self._admitted[only]

    def _passing(self, only: Filter) -> NDArray[np.bool_]:
        mask = np.array([only.admits_file(file) for file in self.files], bool).take(self.file_rows)
        mask &= (self.roles & only.hidden.value) == 0
        if only.kinds:
            mask &= self.is_of(only.kinds)
        return np.asarray(mask)


def _folder_hash(file: FileRecord) -> int:
    return word_hash("/".join(file.path.split("/")[-2:-1]))


def _role(file: FileRecord) -> int:
    return file.role


def _passage_kind(file: FileRecord) -> int:
    return KIND_CODES[file.passage_kind]


def _title_words(file: FileRecord) -> NDArray[np.uint32]:
    return np.frombuffer(name_hashes(file_title(file.path), NAME_WORDS), np.uint32)


def _folder_words(file: FileRecord) -> NDArray[np.uint32]:
    return np.frombuffer(name_hashes(file.path.rpartition("/")[0], NAME_WORDS), np.uint32)
