"""What symscout needs of the SQLite library, which comes with Python or with the system."""

import sqlite3
from contextlib import closing
from functools import cache

from symscout.core.errors import unavailable

# The first with row values. No statement here may need a later one.
OLDEST_SQLITE = (3, 15, 0)


@cache
def supported_sqlite() -> str:
    """The library's version. It is an error if the library will not do."""
    version, oldest = sqlite3.sqlite_version, ".".join(map(str, OLDEST_SQLITE))
    hint = f"Install symscout under a Python that has SQLite {oldest} or later, with JSON."
    if sqlite3.sqlite_version_info < OLDEST_SQLITE:
        raise unavailable(f"This Python's SQLite, version {version}, is too old.", hint)
    with closing(sqlite3.connect(":memory:")) as connection:
        try:
            connection.execute("SELECT value FROM json_each('[]')")
        except sqlite3.OperationalError:
            message = f"This Python's SQLite, version {version}, was built without JSON."
            raise unavailable(message, hint) from None
    return version
