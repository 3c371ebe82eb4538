"""A small account of a published repository, from which to tell whether it is worth searching.

It has a row for each term, symbol name, language, kind and part of a path, under a hash, and a few
vectors that stand for its subjects.
"""

import struct
import zlib
from collections.abc import Iterable
from dataclasses import dataclass
from typing import Literal, Self

import numpy as np
from numpy.typing import NDArray

from symscout.core.packing import damaged, join_sections, split_sections
from symscout.core.words import fold, word_hash

# It names the summaries' folder. Raise it with any change to what they hold.
FORMAT = 1
MOST_ROWS = 1 << 18
MOST_SUMMARY_BYTES = 2 * 1024 * 1024
_HEADING = struct.Struct("<II")
# The last two columns are logarithms, with this many steps for each doubling.
_STEPS = 8
_HIGHEST = 255

Floats = NDArray[np.float64]
Bytes = NDArray[np.uint8]
Facet = Literal["name", "language", "kind", "path"]


def facet_key(facet: Facet, value: str) -> str:
    """No term has a space."""
    return f"{facet} {fold(value)}"


def hashes_of(keys: Iterable[str]) -> NDArray[np.uint32]:
    return np.fromiter(map(word_hash, keys), np.dtype("<u4"))


def packed_rows(strengths: Floats, shares: Floats, files: Floats) -> Bytes:
    """For each key: how well its best file matches it, its share of all words, and its files."""
    columns = strengths * _HIGHEST, _HIGHEST + _STEPS * np.log2(shares), _STEPS * np.log2(2 * files)
    return np.asarray(np.stack(columns, axis=-1).round().clip(1, _HIGHEST), np.uint8)


def unpacked_rows(rows: Bytes) -> tuple[Floats, Floats, Floats]:
    """All three are zero for a key that is absent."""
    strengths, shares, files = np.moveaxis(rows.astype(float), -1, 0)
    return (
        strengths / _HIGHEST,
        (shares > 0) * np.exp2((shares - _HIGHEST) / _STEPS),
        (files > 0) * np.exp2(files / _STEPS) / 2,
    )


@dataclass(frozen=True)
class Summary:
    files: int
    # In order, each with a row of `packed_rows`.
    hashes: NDArray[np.uint32]
    rows: Bytes
    # The bundled table's space, and quantised vectors in it. There may be none.
    space: str
    centroids: NDArray[np.int8]

    def rows_of(self, wanted: NDArray[np.uint32]) -> Bytes:
        places = self.hashes.searchsorted(wanted).clip(max=len(self.hashes) - 1)
        return np.asarray(self.rows[places] * (self.hashes[places] == wanted)[:, None])

    def encode(self) -> bytes:
        heading = _HEADING.pack(self.files, self.centroids.shape[1])
        arrays = self.hashes.tobytes(), self.rows.tobytes(), self.centroids.tobytes()
        body = join_sections(heading, *arrays, self.space.encode())
        return body + _checksum(body)

    @classmethod
    def decode(cls, data: bytes) -> Self:
        if _checksum(body := data[:-4]) != data[-4:]:
            raise damaged()
        heading, hashes, rows, centroids, space = split_sections(body, 5)
        if not hashes:
            raise damaged()
        try:
            files, dimensions = _HEADING.unpack(heading)
            return cls(
                max(files, 1),
                keys := np.frombuffer(hashes, "<u4"),
                np.frombuffer(rows, np.uint8).reshape(len(keys), 3),
                space.decode(),
                np.frombuffer(centroids, np.int8).reshape(-1, dimensions),
            )
        except (ValueError, struct.error):
            raise damaged() from None


def _checksum(data: bytes) -> bytes:
    """Every search checks every summary, so it is a quick one."""
    return zlib.crc32(data).to_bytes(4, "little")
