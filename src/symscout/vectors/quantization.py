"""Vectors at a byte for each number, to measure, and at a bit for each, to make a shortlist."""

from typing import NamedTuple

import numpy as np
import simsimd
from numpy.typing import NDArray

Rows = NDArray[np.intp] | slice

_BLOCK_ROWS = 4096
# So that a scan's intermediate results stay in the processor's cache.
_SCANNED_ROWS = 8192
# The signs of a query's smallest numbers are mostly noise.
_IGNORED_SHARE = 0.45


class QuantizedVectors(NamedTuple):
    numbers: NDArray[np.int8]
    # For each row, what brings it to length 1.
    scales: NDArray[np.float32]
    # A bit for each number, and a column for each row, so that a scan reads straight through.
    signs: NDArray[np.uint64]

    @classmethod
    def of(cls, numbers: NDArray[np.int8]) -> "QuantizedVectors":
        blocks = np.split(numbers, range(_BLOCK_ROWS, len(numbers), _BLOCK_ROWS))
        signs = np.hstack([_packed(block > 0) for block in blocks])
        if not len(numbers):
            return cls(numbers, np.empty(0, np.float32), signs)
        squares = np.asarray(simsimd.dot(numbers, numbers), np.float32).reshape(-1)
        return cls(numbers, np.asarray(1 / np.sqrt(np.maximum(squares, 1))), signs)

    def extended_to(self, numbers: NDArray[np.int8]) -> "QuantizedVectors":
        """`numbers` has these rows, and then more."""
        new = QuantizedVectors.of(numbers[len(self.scales) :])
        signs = np.hstack([self.signs, new.signs])
        return QuantizedVectors(numbers, np.append(self.scales, new.scales), signs)

    def vectors(self, rows: Rows) -> NDArray[np.float32]:
        return np.asarray(self.numbers[rows] * self.scales[rows, None])

    def cosines(self, query: "QuantizedVectors", rows: Rows = slice(None)) -> NDArray[np.float32]:
        """Between the query's one vector and each of these rows."""
        if not len(scales := self.scales[rows]):
            return scales
        # `take` is twice as quick as indexing.
        numbers = self.numbers[rows] if isinstance(rows, slice) else self.numbers.take(rows, axis=0)
        dots = np.asarray(simsimd.cdist(query.numbers, numbers, "dot"), np.float32)[0]
        return np.asarray(dots * scales * query.scales)

    def disagreements(self, query: "QuantizedVectors") -> NDArray[np.uint16]:
        """For each row, how many of the query's larger numbers it gives the other sign."""
        sizes = np.abs(query.numbers)
        larger = _packed(sizes >= np.sort(sizes[0])[int(_IGNORED_SHARE * sizes.size)])
        counts = np.empty(len(self.scales), np.uint16)
        for start in range(0, len(counts), _SCANNED_ROWS):
            block = slice(start, start + _SCANNED_ROWS)
            bits = self.signs[:, block] ^ query.signs
            bits &= larger
            np.bitwise_count(bits).sum(axis=0, dtype=np.uint16, out=counts[block])
        return counts


def _packed(bits: NDArray[np.bool_]) -> NDArray[np.uint64]:
    """A column for each row of bits."""
    packed = np.zeros((len(bits), -(-bits.shape[1] // 64) * 8), np.uint8)
    packed[:, : -(-bits.shape[1] // 8)] = np.packbits(bits, axis=1)
    return np.ascontiguousarray(packed.view(np.uint64).T)


def quantize(vectors: NDArray[np.floating]) -> NDArray[np.int8]:
    """Each row's largest number becomes 127, so the numbers survive a trip through LanceDB."""
    numbers = np.empty(vectors.shape, np.int8)
    for start in range(0, len(vectors), _BLOCK_ROWS):
        block = vectors[start : start + _BLOCK_ROWS].astype(np.float32)
        block *= 127 / np.maximum(np.abs(block).max(axis=1, keepdims=True), 1e-9)
        numbers[start : start + _BLOCK_ROWS] = np.rint(block)
    return numbers


def quantize_new(vectors: NDArray[np.floating]) -> NDArray[np.int8]:
    """Rounded first as the store rounds them, so that scores do not depend on who embedded."""
    return quantize(vectors.astype(np.float16, copy=False))


def as_query(vector: NDArray[np.float32]) -> QuantizedVectors:
    return QuantizedVectors.of(quantize(vector[None]))
