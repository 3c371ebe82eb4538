"""Vectors at a byte for each number: a quarter of the memory, and a scan ten times as quick."""

from typing import NamedTuple

import numpy as np
import simsimd
from numpy.typing import NDArray

Rows = NDArray[np.intp] | slice

_BLOCK_ROWS = 4096


class QuantizedVectors(NamedTuple):
    numbers: NDArray[np.int8]
    # For each row, what brings it to length 1.
    scales: NDArray[np.float32]

    @classmethod
    def of(cls, numbers: NDArray[np.int8]) -> "QuantizedVectors":
        if not len(numbers):
            return cls(numbers, np.empty(0, np.float32))
        squares = np.asarray(simsimd.dot(numbers, numbers), np.float32).reshape(-1)
        return cls(numbers, np.asarray(1 / np.sqrt(np.maximum(squares, 1))))

    def vectors(self, rows: Rows) -> NDArray[np.float32]:
        return np.asarray(self.numbers[rows] * self.scales[rows, None])

    def cosines(self, query: "QuantizedVectors", rows: Rows = slice(None)) -> NDArray[np.float32]:
        """Between the query's one vector and each of these rows."""
        if not len(scales := self.scales[rows]):
            return scales
        dots = np.asarray(simsimd.cdist(query.numbers, self.numbers[rows], "dot"), np.float32)[0]
        return np.asarray(dots * scales * query.scales)


def quantize(vectors: NDArray[np.floating]) -> NDArray[np.int8]:
    """Each row's largest number becomes 127, so the codes survive a trip through LanceDB."""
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
