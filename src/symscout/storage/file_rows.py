"""What is stored about one file, as plain tuples. A worker makes them, so the writer only inserts.

Plain tuples are pickled several times as fast as named ones. They hold no None, bool, enum or
bytes, which sqlite3 binds several times slower than other values: 0 stands for no slot.
"""

from collections.abc import Sequence
from typing import NamedTuple

from symscout.core.documents import Documents
from symscout.core.facts import Facts, PackedLinks
from symscout.core.findings import Findings
from symscout.core.symbols import Definition

Row = tuple[int | str | bytearray, ...]


class FileTerms(NamedTuple):
    path: str
    # For each unit, the fields of `UnitTerms`.
    units: list[tuple[str, ...]]

    @classmethod
    def of(cls, documents: Documents) -> "FileTerms":
        return cls(documents.path_terms, list(map(tuple, documents.terms)))


class FileRows(NamedTuple):
    """Rows have their tables' columns, with keys that count from the file's first."""

    symbols: list[Row]
    units: list[Row]
    terms: FileTerms
    links: PackedLinks | None
    findings: Findings | None

    @classmethod
    def of(cls, facts: Facts, documents: Documents) -> "FileRows":
        units: list[Row] = [
            (position, owner or 0, start, end, size, int(is_head), vector_key, bytearray(words))
            for position, (owner, start, end, size, is_head, vector_key, words) in enumerate(
                documents.units
            )
        ]
        symbols = _symbol_rows(facts.definitions)
        return cls(symbols, units, FileTerms.of(documents), facts.links, facts.findings)


def _symbol_rows(definitions: Sequence[Definition]) -> list[Row]:
    rows: list[Row] = [
        (
            each.slot,
            each.name,
            each.qualified_name,
            str(each.kind),
            each.start_line,
            each.end_line,
            each.name_line,
            each.comment_line,
            each.signature,
            each.doc,
            int(each.exported),
            int(each.is_test),
            int(each.is_stub),
            0 if each.parent is None else definitions[each.parent].slot,
            each.suffix,
            int(each.is_implicit),
            position,
        )
        for position, each in enumerate(definitions)
    ]
    # In order of key, SQLite appends them and fills its pages.
    return sorted(rows)
