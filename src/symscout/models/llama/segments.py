"""Tell a BERT cross-encoder where the query ends and the passage begins.

llama.cpp puts every token in the first segment, which ruins the scores of a model that was trained
with two. It also takes vectors in place of tokens, so the passage's are shifted to the second.
"""

import ctypes
from collections.abc import Sequence
from pathlib import Path
from typing import Any

import numpy as np

from symscout.models.interface import Vectors
from symscout.models.llama.runtime import library


def has_segments(model: Any) -> bool:
    count = ctypes.create_string_buffer(16)
    library().llama_model_meta_val_str(model, b"tokenizer.ggml.token_type_count", count, len(count))
    return int(count.value or 1) > 1


class Segments:
    def __init__(self, path: Path, separator: int) -> None:
        from gguf import GGUFReader, dequantize

        tensors = {tensor.name: tensor for tensor in GGUFReader(path).tensors}
        self._table, types = (
            dequantize(tensors[name].data, tensors[name].tensor_type)
            for name in ("token_embd.weight", "token_types.weight")
        )
        self._shift, self._separator = types[1] - types[0], separator
        self.width = len(self._shift)

    def vectors(self, pair: Sequence[int]) -> Vectors:
        vectors = np.array(self._table[list(pair)], np.float32)
        vectors[pair.index(self._separator) + 1 :] += self._shift
        return vectors
