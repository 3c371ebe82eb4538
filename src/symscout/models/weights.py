"""Read a model's files: each is hashed once, and tensors are mapped instead of copied."""

import hashlib
import json
from functools import lru_cache
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray

from symscout.system.files import status_of_target

# NumPy has no bfloat16, so those numbers are given as their bits.
_NUMBER_TYPES = {"BF16": np.uint16, "F16": np.float16, "F32": np.float32}
_LENGTH_BYTES = 8


def sha256_of(path: Path) -> bytes:
    """Both the check of a download and the name of a vector space need it."""
    status = status_of_target(path)
    return _sha256(path, (status.st_size, status.st_mtime_ns, status.st_ctime_ns, status.st_ino))


@lru_cache(maxsize=32)
def _sha256(path: Path, _stamp: tuple[int, ...]) -> bytes:
    with path.open("rb") as file:
        return hashlib.file_digest(file, "sha256").digest()


class TensorFile:
    """The floating-point tensors of a safetensors file.

    The library reads bfloat16 only by copying the whole file twice. A mapped tensor takes memory
    only for the parts that are read, and only while it is held.
    """

    def __init__(self, path: Path) -> None:
        self._path = str(path)
        with path.open("rb") as file:
            length = int.from_bytes(file.read(_LENGTH_BYTES), "little")
            self._start = _LENGTH_BYTES + length
            if self._start > path.stat().st_size:
                raise ValueError(f"{path.name} is not a whole safetensors file")
            header = json.loads(file.read(length))
        self._tensors = {
            name: each for name, each in header.items() if each.get("dtype") in _NUMBER_TYPES
        }
        self.names = list(self._tensors)

    def __getitem__(self, name: str) -> NDArray[Any]:
        tensor = self._tensors[name]
        offset, shape = self._start + tensor["data_offsets"][0], tuple(tensor["shape"])
        return np.asarray(np.memmap(self._path, _NUMBER_TYPES[tensor["dtype"]], "r", offset, shape))


def as_floats(tensor: NDArray[Any]) -> NDArray[np.float32]:
    # A bfloat16 is the upper half of a float32.
    if tensor.dtype == np.uint16:
        return np.asarray(np.left_shift(tensor, 16, dtype=np.uint32).view(np.float32))
    return tensor.astype(np.float32)
