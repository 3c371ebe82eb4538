"""The folders that the user has made known, and that tools may therefore name."""

import os
import time
from pathlib import Path
from typing import NamedTuple

from symscout.storage.user_database import UserDatabase


class Registration(NamedTuple):
    id: str
    root: Path

    @property
    def name(self) -> str:
        return self.root.name


class Registrations:
    def __init__(self, database: UserDatabase) -> None:
        self._database = database

    def all(self) -> list[Registration]:
        with self._database.existing() as connection:
            query = "SELECT id, root FROM repositories ORDER BY root"
            rows = connection.execute(query).fetchall() if connection else []
        return [Registration(key, Path(os.fsdecode(root))) for key, root in rows]

    def add(self, new: Registration) -> None:
        # Nearly always it is known already, and a read needs no lock.
        if new not in self.all():
            with self._database.writing() as connection:
                row = new.id, os.fsencode(new.root), time.time()
                connection.execute("INSERT OR IGNORE INTO repositories VALUES (?, ?, ?)", row)

    def remove(self, repository: str) -> None:
        with self._database.writing() as connection:
            connection.execute("DELETE FROM repositories WHERE id = ?", (repository,))
