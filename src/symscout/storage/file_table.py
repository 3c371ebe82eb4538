"""The file records of one generation. Only those changed since an earlier one are read."""

import sqlite3
from dataclasses import fields
from typing import NamedTuple

from symscout.core.files import FileRecord, Role
from symscout.core.memory import Memo
from symscout.storage.database import version_of

_COLUMNS = ", ".join(["id", *(field.name for field in fields(FileRecord))])
_ROLES = Memo(Role)


class ParseFailure(NamedTuple):
    """How a file's present content ended a parser process."""

    # The limit that it overran; None if the process died of something else.
    timeout: float | None
    attempts: int
    failed_at: float


class FileTable:
    """A file that has not changed has the very same record as in the earlier table."""

    def __init__(self, connection: sqlite3.Connection, earlier: "FileTable | None") -> None:
        self.version = version = version_of(connection)
        known, since = {}, 0
        if earlier and earlier.version.epoch == version.epoch and earlier.version <= version:
            known, since = earlier.by_id, earlier.version.generation
        rows = connection.execute(f"SELECT {_COLUMNS} FROM files WHERE generation > ?", (since,))
        newer = {
            file_id: FileRecord(path, stamp, digest, language, _ROLES[role], *rest)
            for file_id, path, stamp, digest, language, role, *rest in rows
        }
        # All in order of path, skipped files too.
        self.by_id: dict[int, FileRecord] = {
            file_id: newer.get(file_id) or known[file_id]
            for (file_id,) in connection.execute("SELECT id FROM files ORDER BY path")
        }
        self.by_path = {file.path: file for file in self.by_id.values()}
        self.ids = dict(zip(self.by_path, self.by_id, strict=True))
        self.failures = {
            self.by_id[file_id].path: ParseFailure(*rest)
            for file_id, *rest in connection.execute("SELECT * FROM failures")
        }
