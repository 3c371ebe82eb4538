"""Every unit's features as arrays, so that filters and signals need no query per hit."""

import sqlite3
from collections import defaultdict
from functools import cached_property

import numpy as np
from numpy.typing import NDArray

from symscout.core.files import FileRecord, Role
from symscout.core.filters import Filter
from symscout.core.symbols import POSITION_BITS, Kind
from symscout.core.words import fold
from symscout.storage.centrality import read_centrality

KIND_CODES = {kind: code for code, kind in enumerate(Kind)}

_UNITS = f"""
SELECT u.key, coalesce(s.key, 0), u.start_line, u.end_line, u.size, u.is_head, u.vector_key,
    coalesce(s.exported, 0), coalesce(s.is_test, 0), coalesce(s.is_stub, 0),
    coalesce(s.name, ''), coalesce(s.qualified_name, ''), s.kind
FROM units u LEFT JOIN symbols s ON s.key = (u.key >> {POSITION_BITS} << {POSITION_BITS}) + u.owner
ORDER BY u.key
"""


class Catalog:
    """Units are addressed by row, in order of key; files by row, in order of id."""

    def __init__(self, connection: sqlite3.Connection, files: dict[int, FileRecord]) -> None:
        indexed = sorted(file_id for file_id, file in files.items() if not file.skipped)
        self.file_ids = np.array(indexed, np.int64)
        self.files = [files[file_id] for file_id in indexed]
        self.file_roles = np.array([file.role for file in self.files], np.int64)
        self.file_order = np.argsort(np.argsort([file.path for file in self.files]))

        *numbers, names, qualified_names, kinds = (
            list(zip(*connection.execute(_UNITS), strict=True)) or [()] * 13
        )
        columns = np.array(numbers, np.int64)
        self.keys, self.symbols, self.start_lines, self.end_lines, self.sizes = columns[:5]
        self.vector_keys = columns[6]
        self.is_head, self.exported, is_test, self.is_stub = columns[[5, 7, 8, 9]] > 0
        self.names: tuple[str, ...] = names
        self.qualified_names: tuple[str, ...] = qualified_names
        self.file_rows = np.searchsorted(self.file_ids, self.keys >> POSITION_BITS)
        self.roles = self.file_roles[self.file_rows] | is_test * Role.TEST.value
        self.centrality = read_centrality(connection, self.symbols)

        codes = {kind.value: code for kind, code in KIND_CODES.items()}
        passages = np.array([KIND_CODES[file.passage_kind] for file in self.files], np.int64)
        own = np.array([codes.get(kind, -1) for kind in kinds], np.int64)
        self.kinds = np.where(own < 0, passages[self.file_rows], own)

    @cached_property
    def rows_by_name(self) -> dict[str, list[int]]:
        """The first unit of each symbol, under its folded name."""
        rows = defaultdict(list)
        for row in np.flatnonzero(self.is_head).tolist():
            rows[fold(self.names[row])].append(row)
        return dict(rows)

    def admitted(self, only: Filter) -> NDArray[np.bool_] | None:
        """Which units pass the filter; None if it filters nothing."""
        if only == Filter():
            return None
        mask = np.array([only.admits_file(file) for file in self.files], bool).take(self.file_rows)
        mask &= (self.roles & only.hidden.value) == 0
        if only.kinds:
            mask &= np.isin(self.kinds, [KIND_CODES[kind] for kind in only.kinds])
        return np.asarray(mask)
