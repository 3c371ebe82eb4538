"""Generated descriptions. They take long to write, so they are kept with the user's own data."""

from typing import NamedTuple

from symscout.storage.user_database import UserDatabase


class Description(NamedTuple):
    symbol: str
    # A hash of the code that it describes.
    content: int
    text: str
    model: str


class Descriptions:
    def __init__(self, database: UserDatabase, repository: str) -> None:
        self._database = database
        self._repository = repository

    def all(self) -> list[Description]:
        query = "SELECT symbol, content, text, model FROM descriptions WHERE repository = ?"
        with self._database.existing() as connection:
            rows = connection.execute(query, (self._repository,)) if connection else ()
            return list(map(Description._make, rows))

    def of_content(self, content: int) -> Description | None:
        """From any repository: another work tree may have the same code."""
        query = "SELECT symbol, content, text, model FROM descriptions WHERE content = ? LIMIT 1"
        with self._database.existing() as connection:
            rows = connection.execute(query, (content,)) if connection else ()
            return next(map(Description._make, rows), None)

    def put(self, description: Description) -> None:
        with self._database.writing() as connection:
            row = self._repository, *description
            connection.execute("INSERT OR REPLACE INTO descriptions VALUES (?, ?, ?, ?, ?)", row)
