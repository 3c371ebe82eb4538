"""Read one generation of an index."""

import json
import posixpath
import sqlite3
from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from functools import cached_property
from operator import attrgetter
from typing import Any

from symscout.core.edges import Edge
from symscout.core.facts import Interface
from symscout.core.files import FileRecord, Role
from symscout.core.symbols import LABELS, POSITION_BITS, Definition, Kind, Symbol
from symscout.storage.catalog import Catalog
from symscout.storage.database import key_range
from symscout.storage.derived_cache import DerivedCache
from symscout.storage.file_table import FileTable
from symscout.storage.findings_reader import FindingsReader
from symscout.storage.graph_reader import GraphReader
from symscout.storage.keywords import KeywordReader

# Calling an enum, or testing a flag, takes longer than reading a row.
_KINDS, _TEST = {kind.value: kind for kind in Kind}, Role.TEST.value


def read_definitions(connection: sqlite3.Connection, file_id: int) -> list[Definition]:
    first, last = key_range(file_id)
    query = "SELECT * FROM symbols WHERE key BETWEEN ? AND ? ORDER BY position"
    rows = connection.execute(query, (first, last)).fetchall()
    positions = {row[0]: row[-1] for row in rows}
    definitions = []
    for row in rows:
        key, name, qualified, kind, *middle = row[:10]
        exported, is_test, is_stub, parent, suffix, is_implicit, _ = row[10:]
        definition = Definition(name, qualified, _KINDS[kind], *middle)
        # SQLite gives numbers, which compiled code does not take for booleans.
        definition.exported, definition.is_test = bool(exported), bool(is_test)
        definition.is_stub, definition.is_implicit = bool(is_stub), bool(is_implicit)
        definition.slot, definition.suffix = key - first, suffix
        definition.parent = positions.get(parent)
        definitions.append(definition)
    return definitions


class Snapshot:
    """Valid inside `Store.reading`. What it caches is kept for as long as the generation lasts."""

    def __init__(
        self,
        connection: sqlite3.Connection,
        files: FileTable,
        unit_words: KeywordReader,
        file_words: KeywordReader,
        derived_cache: DerivedCache,
        earlier: "Snapshot | None",
    ) -> None:
        self._connection = connection
        self.version = files.version
        self.unit_words = unit_words
        self.file_words = file_words
        self.derived_cache = derived_cache
        self.extractor, self.updated_at, timings = connection.execute(
            "SELECT extractor, updated_at, timings FROM state"
        ).fetchone()
        self.timings: dict[str, float] = json.loads(timings)
        self._file_table = files
        # In order of path, skipped ones too.
        self.files: Mapping[str, FileRecord] = files.by_path
        self.files_by_id: Mapping[int, FileRecord] = files.by_id
        self.file_ids: Mapping[str, int] = files.ids
        self.failures = files.failures
        # Until it is asked for, the catalog is that of some earlier generation.
        self._catalog: Catalog | None = earlier._catalog if earlier else None
        self.graph = GraphReader(connection, self.files_by_id)
        self.findings = FindingsReader(connection, self.files_by_id)

    @property
    def own(self) -> "Snapshot":
        """Itself without any libraries. What is cached for a generation is kept with this one."""
        return self

    @cached_property
    def indexed_files(self) -> list[FileRecord]:
        return [file for file in self.files.values() if not file.skipped]

    @cached_property
    def parse_failures(self) -> dict[str, tuple[int, int]]:
        """For each language with failures: how many files failed, and how many it has."""
        # Tests keep broken files on purpose.
        total, failed = Counter[str](), Counter[str]()
        # Every save comes here, so the loop is over the few kinds of file and not over the files.
        kinds = Counter(map(attrgetter("language", "role", "parse_problem"), self.indexed_files))
        for (language, role, problem), count in kinds.items():
            if not role.value & _TEST:
                total[language] += count
                if problem:
                    failed[language] += count
        return {language: (count, total[language]) for language, count in failed.items()}

    @cached_property
    def catalog(self) -> Catalog:
        self._catalog = Catalog(self._connection, self._file_table, self._catalog)
        return self._catalog

    @cached_property
    def names(self) -> list[str]:
        return [name for (name,) in self._connection.execute("SELECT DISTINCT name FROM symbols")]

    @cached_property
    def code_names(self) -> list[str]:
        """Without those of tests, and of the parts of data, prose and markup."""
        rows = self._connection.execute("SELECT DISTINCT name, kind FROM symbols WHERE NOT is_test")
        return sorted({name for name, kind in rows if kind not in LABELS})

    @cached_property
    def documented_keys(self) -> list[int]:
        return [
            key for (key,) in self._connection.execute("SELECT key FROM symbols WHERE doc != ''")
        ]

    @cached_property
    def symbol_counts(self) -> Counter[str]:
        rows = self._connection.execute(
            f"SELECT key >> {POSITION_BITS} AS file, count(*) FROM symbols "
            "WHERE NOT is_implicit GROUP BY file"
        )
        return Counter({self.files_by_id[file_id].path: count for file_id, count in rows})

    def is_safe_to_parse(self, path: str) -> bool:
        """Whether a worker survived parsing the file. A file that killed one has no symbols."""
        return not self.files[path].parse_problem or bool(self.symbols_in(path))

    def definitions_in(self, path: str) -> list[Definition]:
        return read_definitions(self._connection, self.file_ids[path])

    def symbols_in(self, path: str, *, implicit: bool = False) -> list[Symbol]:
        """In line order, and with `implicit` the fields that have no declaration, after them."""
        condition = "key BETWEEN ? AND ? AND is_implicit <= ? ORDER BY position"
        return self._symbols(condition, *key_range(self.file_ids[path]), implicit)

    def members_of(self, owner: Symbol) -> list[Symbol]:
        """The symbols that are written directly inside one, in line order."""
        return [symbol for symbol in self.symbols_in(owner.path) if symbol.parent == owner.key]

    def edges_in(self, path: str) -> list[Edge]:
        return self.graph.in_file(self.file_ids[path])

    def edges_on(self, path: str, lines: range) -> list[Edge]:
        """Those with a site on any of these lines."""
        return [e for e in self.edges_in(path) if any(line in lines for line, _ in e.sites)]

    def interface_of(self, path: str) -> Interface:
        return self.graph.interface(self.file_ids[path])

    def is_secondary(self, symbol: Symbol) -> bool:
        """Whether it is a test, or in a file that is not the project's own source."""
        return symbol.is_test or bool(self.files[symbol.path].role)

    def symbol_with_id(self, path: str, name: str) -> Symbol | None:
        """`name` is what follows the path in its id."""
        condition = "key BETWEEN ? AND ? AND qualified_name || suffix = ? ORDER BY position"
        return next(iter(self._symbols(condition, *key_range(self.file_ids[path]), name)), None)

    def parents_in(self, path: str) -> dict[int, int | None]:
        """By key, in line order."""
        query = "SELECT key, parent FROM symbols WHERE key BETWEEN ? AND ? ORDER BY position"
        return dict(self._connection.execute(query, key_range(self.file_ids[path])))

    def file_key(self, path: str) -> int:
        """The key of a file as a whole, which is the source of its top-level references."""
        return key_range(self.file_ids[path])[0]

    def path_of(self, key: int) -> str:
        return self.files_by_id[key >> POSITION_BITS].path

    def symbols_named(self, names: Iterable[str]) -> list[Symbol]:
        return self._symbols_with("name", list(names))

    def symbols_of_kind(self, kinds: Iterable[Kind]) -> list[Symbol]:
        """File by file, in line order."""
        condition = (
            f"kind IN (SELECT value FROM json_each(?)) ORDER BY key >> {POSITION_BITS}, position"
        )
        return self._symbols(condition, json.dumps(list(kinds)))

    def symbols_by_key(self, keys: Iterable[int]) -> dict[int, Symbol]:
        """The keys of whole files are left out."""
        return {symbol.key: symbol for symbol in self._symbols_with("key", list(keys))}

    def symbol_by_key(self, key: int) -> Symbol | None:
        return self.symbols_by_key([key]).get(key)

    def symbols_of_units(self, rows: Sequence[int]) -> list[Symbol]:
        """For each row of the catalog, its symbol, or itself as a passage."""
        catalog = self.catalog
        keys = catalog.symbols[list(rows)].tolist()
        symbols = self.symbols_by_key(keys)
        return [
            symbols.get(key)
            or self.passage(
                catalog.files[catalog.file_rows[row]].path,
                int(catalog.start_lines[row]),
                int(catalog.end_lines[row]),
            )
            for row, key in zip(rows, keys, strict=True)
        ]

    def passage(self, path: str, start: int, end: int) -> Symbol:
        """Lines that belong to no symbol, in the shape of one."""
        file, name = self.files[path], posixpath.basename(path)
        kind = file.passage_kind
        place = (start, end, start, start)
        passage = Symbol(0, f"{path}:{start}-{end}", path, file.language, name, name, kind, *place)
        passage.is_test = Role.TEST in file.role
        return passage

    def _symbols_with(self, column: str, values: Sequence[object]) -> list[Symbol]:
        condition = f"{column} IN (SELECT value FROM json_each(?))"
        return self._symbols(condition, json.dumps(values)) if values else []

    def _symbols(self, condition: str, *values: object) -> list[Symbol]:
        rows = self._connection.execute(f"SELECT * FROM symbols WHERE {condition}", values)
        return [self._symbol(row) for row in rows]

    def _symbol(self, row: tuple[Any, ...]) -> Symbol:
        key, name, qualified, kind, *middle = row[:10]
        exported, is_test, is_stub, parent, suffix, is_implicit, _ = row[10:]
        file = self.files_by_id[key >> POSITION_BITS]
        symbol_id = f"{file.path}::{qualified}{suffix}"
        symbol = Symbol(
            key, symbol_id, file.path, file.language, name, qualified, _KINDS[kind], *middle
        )
        symbol.exported, symbol.is_stub = bool(exported), bool(is_stub)
        symbol.is_test = bool(is_test or file.role.value & _TEST)
        symbol.is_implicit, symbol.parent = bool(is_implicit), parent
        return symbol
