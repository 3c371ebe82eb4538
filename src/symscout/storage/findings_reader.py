"""Read the TODOs, decorators and pieces of routing of one generation."""

import sqlite3
from collections.abc import Mapping
from functools import cached_property
from typing import Any

from symscout.core.facts import unpack
from symscout.core.files import FileRecord
from symscout.core.findings import Decoration, Routing, Todo
from symscout.core.symbols import POSITION_BITS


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

    def _read(self, column: str) -> dict[str, Any]:
        rows = self._connection.execute(
            f"SELECT key, {column} FROM findings WHERE {column} IS NOT NULL"
        )
        by_path = sorted((self._files[key >> POSITION_BITS].path, packed) for key, packed in rows)
        return {path: unpack(packed) for path, packed in by_path}
