"""The bundled embedder: a table of word-piece vectors in Model2Vec's format."""

import hashlib
import re
from collections import Counter
from collections.abc import Sequence
from functools import cache, lru_cache
from itertools import chain
from pathlib import Path

import numpy as np
from numpy.typing import NDArray
from safetensors.numpy import load_file
from tokenizers import Tokenizer

from symscout.core.words import splitter

BUNDLED_NAME = "symscout-static-256"
_BUNDLED_FOLDER = Path(__file__).parent / "bundled"
# The tokenizer never joins across non-letters, so each run can be tokenized once and remembered.
_letter_runs = splitter(re.compile(r"[^\W\d_]+"))
_LONGEST_RUN = 100


class StaticEmbedder:
    def __init__(self, name: str, folder: Path) -> None:
        tensors = load_file(folder / "model.safetensors")
        self._table = tensors["embeddings"]
        self._weights = tensors["weights"]
        self._tokenizer = Tokenizer.from_file(str(folder / "tokenizer.json"))
        self._pieces = lru_cache(maxsize=1 << 17)(self._tokenize)
        self.dimensions: int = self._table.shape[1]
        # Names the vector space, so that vectors of another table are never mixed in.
        self.space = f"{name}-{hashlib.sha256(self._table[::97].tobytes()).hexdigest()[:8]}"

    def _tokenize(self, run: str) -> list[int]:
        return list(self._tokenizer.encode(run[:_LONGEST_RUN], add_special_tokens=False).ids)

    def embed(self, texts: Sequence[str]) -> NDArray[np.float32]:
        """Unit vectors; a text with no known word gives zeros."""
        vectors = np.zeros((len(texts), self.dimensions), np.float32)
        for vector, text in zip(vectors, texts, strict=True):
            counts = Counter(chain.from_iterable(map(self._pieces, _letter_runs(text))))
            pieces = np.fromiter(counts, np.intp, len(counts))
            # The square root keeps a much-repeated variable from drowning the other words.
            shares = np.sqrt(np.fromiter(counts.values(), np.float32, len(counts)))
            vector[:] = (shares * self._weights[pieces]) @ self._table[pieces].astype(np.float32)
        vectors /= np.maximum(np.linalg.norm(vectors, axis=1, keepdims=True), 1e-9)
        return vectors


@cache
def bundled_embedder() -> StaticEmbedder:
    return StaticEmbedder(BUNDLED_NAME, _BUNDLED_FOLDER)
