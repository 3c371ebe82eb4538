"""The SQLite that Python brings may be years old."""

import re
import sqlite3
from pathlib import Path

import pytest

from symscout import SearchCode, SymscoutError, storage
from symscout.storage.sqlite_support import supported_sqlite

# What SQLite has learnt since the oldest version that is supported.
NEWER = re.compile(
    r"\b(?:RETURNING|ON CONFLICT|OVER|FILTER|NULLS|STRICT|MATERIALIZED|TRUE|FALSE|RIGHT JOIN"
    r"|FULL JOIN|(?:DROP|RENAME) COLUMN|json_patch|iif|unixepoch|sqlite_schema|pragma_\w+)\b|->>"
)


def test_no_statement_needs_a_newer_library():
    for module in Path(storage.__file__).parent.glob("*.py"):
        assert NEWER.findall(module.read_text("utf-8")) == [], module.name


def test_a_library_that_is_too_old_is_named(project, monkeypatch):
    supported_sqlite.cache_clear()
    monkeypatch.setattr(sqlite3, "sqlite_version", "3.13.0")
    monkeypatch.setattr(sqlite3, "sqlite_version_info", (3, 13, 0))
    with pytest.raises(SymscoutError, match=r"3\.13\.0, is too old.*3\.15\.0 or later"):
        project.run(SearchCode(query="heron"))
