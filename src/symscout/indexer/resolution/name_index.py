"""The postings of all a program's files, as hash tables in arrays."""

from collections.abc import Sequence
from typing import Final, NamedTuple, final

import numpy as np
from numpy.typing import NDArray

from symscout.core.postings import (
    BY_NAME,
    POSTING_BYTES,
    SHORT_PRIME,
    TABLE_BITS,
    full_key,
    weight_after,
)

# A *place* is a module's position in the program, followed by this many bits for a row in it.
ROW_BITS: Final = 32
ROW_MASK: Final = (1 << ROW_BITS) - 1


class Listing(NamedTuple):
    """All that an index is made from, with an item for each module."""

    prefixes: list[str]
    postings: list[bytes]


@final
class KeyTable:
    """It takes 20 bytes for each posting, where a dict of names and lists would take 200."""

    def __init__(self, keys: NDArray[np.int64], places: NDArray[np.int64]) -> None:
        self._size = len(keys) | 1
        buckets = keys % self._size
        # Sorting one number for each is several times quicker than a stable `argsort`.
        order = np.sort(buckets << ROW_BITS | np.arange(len(keys))) & ROW_MASK
        ends = np.bincount(buckets + 1, minlength=self._size + 1).cumsum().astype(np.int32)
        # A memoryview gives plain numbers, and sooner than an array does.
        self._starts: Sequence[int] = ends.data
        self._keys: Sequence[int] = keys[order].data
        self._places: Sequence[int] = places[order].data

    def places(self, key: int) -> list[int]:
        """In order."""
        bucket = key % self._size
        found = []
        for at in range(self._starts[bucket], self._starts[bucket + 1]):
            if self._keys[at] == key:
                found.append(self._places[at])
        return found

    def repeated(self) -> list[int]:
        """The places of the postings that share their key with another."""
        _, which, counts = np.unique(self._keys, return_inverse=True, return_counts=True)
        places: list[int] = np.asarray(self._places)[counts[which] > 1].tolist()
        return places


@final
class NameIndex:
    def __init__(self, listing: Listing) -> None:
        self.listing = listing
        postings = np.frombuffer(b"".join(listing.postings), np.int64)
        keys, rows = postings[::2], postings[1::2]
        tables = (rows & ((1 << TABLE_BITS) - 1)).astype(np.uint8)
        counts = np.array([len(each) for each in listing.postings], np.int64) // POSTING_BYTES
        modules = np.repeat(np.arange(len(counts)), counts)
        starts = np.array([full_key(prefix) for prefix in listing.prefixes], np.int64)
        weights = np.array([weight_after(prefix) for prefix in listing.prefixes], np.int64)
        # By the numbers in `core/postings.py`.
        self.tables: list[KeyTable] = []
        for table in range(1 << TABLE_BITS):
            chosen = np.flatnonzero(tables == table)
            own, module = keys[chosen], modules[chosen]
            if table < BY_NAME:
                own = (starts[module] + weights[module] * own) % SHORT_PRIME
            places = module << ROW_BITS | (rows[chosen] >> TABLE_BITS & ROW_MASK)
            self.tables.append(KeyTable(own, places))
