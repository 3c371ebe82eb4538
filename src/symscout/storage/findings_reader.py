"""Read the TODOs, decorators, pieces of routing and HTTP requests of one generation."""

import sqlite3
from collections.abc import Mapping
from functools import cache, cached_property, lru_cache
from typing import Any

from pydantic import TypeAdapter, ValidationError

from symscout.core.files import FileRecord
from symscout.core.findings import Decoration, Findings, Todo
from symscout.core.http import HttpFacts
from symscout.core.packing import damaged, decompress
from symscout.core.routing import Routing
from symscout.core.symbols import POSITION_BITS

_SHAPES: dict[str, Any] = {
    "todos": list[Todo],
    "decorators": list[Decoration],
    "routing": Routing,
    "http": HttpFacts,
}


class FindingsReader:
    """Each mapping goes from path to findings, in order of path, and omits files with none."""

    def __init__(self, connection: sqlite3.Connection, files: Mapping[int, FileRecord]) -> None:
        self._connection = connection
        self._files = files

    @cached_property
    def todos(self) -> dict[str, list[Todo]]:
        return self._read("todos")

    @cached_property
    def decorators(self) -> dict[str, list[Decoration]]:
        return self._read("decorators")

    @cached_property
    def routing(self) -> dict[str, Routing]:
        return self._read("routing")

    @cached_property
    def http(self) -> dict[str, HttpFacts]:
        return self._read("http")

    @cached_property
    def has_http(self) -> bool:
        query = "SELECT 1 FROM findings WHERE http IS NOT NULL LIMIT 1"
        return self._connection.execute(query).fetchone() is not None

    def packed(self, file_id: int) -> Findings | None:
        query = f"SELECT {', '.join(Findings._fields)} FROM findings WHERE key = ?"
        row = self._connection.execute(query, (file_id << POSITION_BITS,)).fetchone()
        return Findings(*row) if row else None

    def _read(self, column: str) -> dict[str, Any]:
        rows = self._connection.execute(
            f"SELECT key, {column} FROM findings WHERE {column} IS NOT NULL"
        )
        by_path = sorted((self._files[key >> POSITION_BITS].path, packed) for key, packed in rows)
        return {path: _unpacked(column, packed) for path, packed in by_path}


@cache
def _adapter(column: str) -> TypeAdapter[Any]:
    return TypeAdapter(_SHAPES[column])


# A save leaves all other files' findings as they were.
@lru_cache(maxsize=4096)
def _unpacked(column: str, packed: bytes) -> Any:
    try:
        return _adapter(column).validate_json(decompress(packed))
    except ValidationError:
        raise damaged() from None
