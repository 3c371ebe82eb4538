"""The stored PageRank and the edges behind it, as arrays over the catalog."""

import sqlite3
import zlib

import numpy as np
from numpy.typing import NDArray


def read_centrality(
    connection: sqlite3.Connection, wanted: NDArray[np.int64]
) -> NDArray[np.float64]:
    """The rank of each wanted key, where the average symbol has 1; 0 if it has none."""
    row = connection.execute("SELECT keys, ranks FROM centrality").fetchone()
    if not row or not row[0]:
        return np.zeros(len(wanted))
    keys, ranks = np.frombuffer(row[0], np.int64), np.frombuffer(row[1], np.float32)
    places = np.searchsorted(keys, wanted).clip(max=len(keys) - 1)
    return np.where(keys[places] == wanted, ranks[places], 0).astype(np.float64)


def read_uses(connection: sqlite3.Connection) -> NDArray[np.int64]:
    """A row of sources and a row of targets, as they were when the ranks were stored."""
    row = connection.execute("SELECT uses FROM centrality").fetchone()
    return np.frombuffer(zlib.decompress(row[0]) if row else b"", np.int64).reshape(2, -1)
