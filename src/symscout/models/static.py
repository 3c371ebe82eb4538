"""The bundled embedder: a table of word-piece vectors in Model2Vec's format."""

import hashlib
import re
import unicodedata
from array import array
from collections.abc import Sequence
from functools import cache
from itertools import pairwise
from pathlib import Path

import numpy as np
from numpy.typing import NDArray
from safetensors.numpy import load_file
from tokenizers import Tokenizer

from symscout.core.memory import Memo
from symscout.core.words import Splitter

BUNDLED_NAME = "symscout-static-256"
_BUNDLED_FOLDER = Path(__file__).parent / "bundled"
# The tokenizer takes 25 µs for a call, so it is called once for each distinct word. It never joins
# across non-letters or from a small letter to a capital, and it keeps only Latin letters.
_LETTERS = Splitter(r"[^\W\d_]+")
_HUMP = re.compile(r"[A-Z]+[a-z]*|[a-z]+")
_LATIN = re.compile(r"[a-z]")
_LONGEST_RUN = 100


class StaticEmbedder:
    def __init__(self, name: str, folder: Path) -> None:
        tensors = load_file(folder / "model.safetensors")
        self._table = tensors["embeddings"]
        self._weights = tensors["weights"]
        self._tokenizer = Tokenizer.from_file(str(folder / "tokenizer.json"))
        self._pieces = Memo(self._pieces_of_run)
        self._word_pieces = Memo(self._pieces_of_word)
        self.dimensions: int = self._table.shape[1]
        # Names the vector space, so that vectors of another table are never mixed in.
        self.space = f"{name}-{hashlib.sha256(self._table[::97].tobytes()).hexdigest()[:8]}"

    def _pieces_of_run(self, run: bytes) -> bytes:
        text = run.decode()
        if text.isascii():
            words = _HUMP.findall(text, 0, _LONGEST_RUN)
        elif _LATIN.search(unicodedata.normalize("NFD", text.lower())):
            words = [word[:_LONGEST_RUN] for word in _LETTERS.words(text)]
        else:
            return b""
        return b"".join(map(self._word_pieces.__getitem__, words))

    def _pieces_of_word(self, word: str) -> bytes:
        if word.isascii() and (word.islower() or word.istitle() or word.isupper()):
            # Lowering it is all that the tokenizer would do before it asks its model.
            ids = [token.id for token in self._tokenizer.model.tokenize(word.lower())]
        else:
            ids = self._tokenizer.encode(word, add_special_tokens=False).ids
        return array("i", ids).tobytes()

    def embed(self, texts: Sequence[str]) -> NDArray[np.float32]:
        """Unit vectors; a text with no known word gives zeros."""
        packed = [b"".join(map(self._pieces.__getitem__, _LETTERS.runs(text))) for text in texts]
        # Numbering each text's pieces apart lets one sort count them all.
        bases = np.arange(len(texts) + 1) * len(self._table)
        numbers = np.repeat(bases[:-1], [len(ids) // 4 for ids in packed])
        numbers += np.frombuffer(b"".join(packed), np.int32)
        numbers, counts = np.unique(numbers, return_counts=True)
        pieces = numbers % len(self._table)
        # The square root keeps a much-repeated variable from drowning the other words.
        shares = np.sqrt(counts, dtype=np.float32) * self._weights[pieces]
        vectors = np.zeros((len(texts), self.dimensions), np.float32)
        for row, (start, end) in enumerate(pairwise(np.searchsorted(numbers, bases).tolist())):
            rows = self._table.take(pieces[start:end], axis=0)
            vectors[row] = shares[start:end] @ rows.astype(np.float32)
        vectors /= np.maximum(np.linalg.norm(vectors, axis=1, keepdims=True), 1e-9)
        return vectors


@cache
def bundled_embedder() -> StaticEmbedder:
    return StaticEmbedder(BUNDLED_NAME, _BUNDLED_FOLDER)
