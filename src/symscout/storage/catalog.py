"""Every unit's features as arrays, so that filters and signals need no query per hit."""

import sqlite3
from collections.abc import Iterable

import numpy as np
from numpy.typing import NDArray

from symscout.core.documents import CONTAINER_WORDS, NAME_WORDS, file_title
from symscout.core.files import FileRecord, Role
from symscout.core.filters import Filter
from symscout.core.memory import without_collection
from symscout.core.symbols import POSITION_BITS, Kind
from symscout.core.units import LONGEST_CITED, WINDOW_LINES
from symscout.core.words import name_codes
from symscout.storage.centrality import read_centrality, read_uses

_Lines = NDArray[np.int64]
KIND_CODES = {kind: code for code, kind in enumerate(Kind)}

_UNITS = f"""
SELECT u.key, coalesce(s.key, 0), u.start_line, u.end_line, u.size, u.is_head, u.vector_key,
    coalesce(s.exported, 0), coalesce(s.is_test, 0), coalesce(s.is_stub, 0),
    coalesce(s.start_line, u.start_line), coalesce(s.end_line, u.end_line),
    u.words, s.kind
FROM units u LEFT JOIN symbols s ON s.key = (u.key >> {POSITION_BITS} << {POSITION_BITS}) + u.owner
ORDER BY u.key
"""


def _codes(names: Iterable[str], width: int) -> NDArray[np.uint32]:
    packed = b"".join([name_codes(name, width) for name in names])
    return np.frombuffer(packed, np.uint32).reshape(-1, width)


class Catalog:
    """Units are addressed by row, in order of key; files by row, in order of id."""

    @without_collection()
    def __init__(self, connection: sqlite3.Connection, files: dict[int, FileRecord]) -> None:
        indexed = sorted(file_id for file_id, file in files.items() if not file.skipped)
        self.file_ids = np.array(indexed, np.int64)
        self.files = [files[file_id] for file_id in indexed]
        self.file_roles = np.array([file.role for file in self.files], np.int64)
        self.file_order = np.argsort(np.argsort([file.path for file in self.files]))

        *numbers, words, kinds = list(zip(*connection.execute(_UNITS), strict=True)) or [()] * 14
        columns = np.array(numbers, np.int64)
        self.keys, self.symbols, self.start_lines, self.end_lines, self.sizes = columns[:5]
        self.vector_keys = columns[6]
        self.is_head, self.exported, is_test, self.is_stub = columns[[5, 7, 8, 9]] > 0
        self.cited_starts, self.cited_ends = self._cited(*columns[10:12])
        codes = np.frombuffer(b"".join(words), np.uint32).reshape(
            -1, 2 + NAME_WORDS + CONTAINER_WORDS
        )
        # Folded, and as they are spelt. Only the head of a symbol has its name.
        self.names, self.spellings = np.ascontiguousarray(codes[:, :2].T) * self.is_head
        self.name_words, self.container_words = np.hsplit(codes[:, 2:], [NAME_WORDS])
        self.title_words = _codes((file_title(file.path) for file in self.files), NAME_WORDS)
        self.folder_words = _codes(
            (file.path.rpartition("/")[0] for file in self.files), NAME_WORDS
        )
        self.file_rows = np.searchsorted(self.file_ids, self.keys >> POSITION_BITS)
        # A file's units are neighbours: where each file's start, then where the last's end.
        self.file_starts = np.searchsorted(self.file_rows, np.arange(len(self.files) + 1))
        self.roles = self.file_roles[self.file_rows] | is_test * Role.TEST.value
        self.centrality = read_centrality(connection, self.symbols)
        self.uses = read_uses(connection)

        by_value = {kind.value: code for kind, code in KIND_CODES.items()}
        passages = np.array([KIND_CODES[file.passage_kind] for file in self.files], np.int64)
        own = np.array([by_value.get(kind, -1) for kind in kinds], np.int64)
        self.kinds = np.where(own < 0, passages[self.file_rows], own)

    def _cited(self, starts: _Lines, ends: _Lines) -> tuple[_Lines, _Lines]:
        """A hit cites its whole symbol, or of one too long to read, the window that matched."""
        is_whole = ends - starts < LONGEST_CITED
        # The head of a class may be its first line alone.
        least_ends = starts + self.is_head * (WINDOW_LINES // 2)
        return (
            np.where(is_whole, starts, np.maximum(self.start_lines, starts)),
            np.where(is_whole, ends, np.maximum(self.end_lines, least_ends)),
        )

    def cited_lines(self, row: int) -> tuple[int, int]:
        return int(self.cited_starts[row]), int(self.cited_ends[row])

    def is_of(self, kinds: Iterable[Kind]) -> NDArray[np.bool_]:
        return np.isin(self.kinds, [KIND_CODES[kind] for kind in kinds])

    def admitted(self, only: Filter) -> NDArray[np.bool_] | None:
        """Which units pass the filter; None if it filters nothing."""
        if only == Filter():
            return None
        mask = np.array([only.admits_file(file) for file in self.files], bool).take(self.file_rows)
        mask &= (self.roles & only.hidden.value) == 0
        if only.kinds:
            mask &= self.is_of(only.kinds)
        return np.asarray(mask)
