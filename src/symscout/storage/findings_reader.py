"""Read the TODOs, decorators and pieces of routing of one generation."""

import sqlite3
from collections.abc import Mapping
from functools import cached_property
from typing import TypeVar

from pydantic import TypeAdapter, ValidationError

from symscout.core.files import FileRecord
from symscout.core.findings import Decoration, Todo
from symscout.core.packing import damaged, decompress
from symscout.core.routing import Routing
from symscout.core.symbols import POSITION_BITS

T = TypeVar("T")


class FindingsReader:
    """Each mapping goes from path to findings, in order of path, and omits files with none."""

    def __init__(self, connection: sqlite3.Connection, files: Mapping[int, FileRecord]) -> None:
        self._connection = connection
        self._files = files

    @cached_property
    def todos(self) -> dict[str, list[Todo]]:
        return self._read("todos", list[Todo])

    @cached_property
    def decorators(self) -> dict[str, list[Decoration]]:
        return self._read("decorators", list[Decoration])

    @cached_property
    def routing(self) -> dict[str, Routing]:
        return self._read("routing", Routing)

    def _read(self, column: str, shape: type[T]) -> dict[str, T]:
        rows = self._connection.execute(
            f"SELECT key, {column} FROM findings WHERE {column} IS NOT NULL"
        )
        by_path = sorted((self._files[key >> POSITION_BITS].path, packed) for key, packed in rows)
        adapter = TypeAdapter(shape)
        try:
            return {path: adapter.validate_json(decompress(packed)) for path, packed in by_path}
        except ValidationError:
            raise damaged() from None
