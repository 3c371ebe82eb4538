"""Any table of token vectors in Model2Vec's format, used as that library uses it."""

import json
from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path

import numpy as np
from safetensors.numpy import load_file
from tokenizers import Tokenizer

from symscout.models.card import Card, read_config, unit_vectors
from symscout.models.interface import ModelChoice, Vectors, model_unavailable

_USUAL_MOST_TOKENS = 512


class TableEmbedder:
    is_thread_safe = False

    def __init__(self, folder: Path, name: str, card: Card, choice: ModelChoice) -> None:
        most_tokens = read_config(folder / "config.json").get("max_length", _USUAL_MOST_TOKENS)
        self.name, self._card = name, replace(card, most_tokens=most_tokens)
        # The first is where sentence-transformers may have saved it.
        inner = next(filter(Path.is_dir, (folder / "0_StaticEmbedding", folder)))
        files = inner / "model.safetensors", inner / "tokenizer.json"
        tensors = load_file(files[0])
        table = tensors.get("embeddings", tensors.get("embedding.weight"))
        if table is None:
            hint = "Set embeddings_backend to sentence-transformers."
            raise model_unavailable(f"{name} is not a Model2Vec model.", hint)
        # An int8 table has one scale for all rows, which normalising cancels.
        self._table = table
        self._read_tokenizer(files[1])
        tokens = self._tokenizer.get_vocab_size()
        # In a quantized vocabulary tokens share rows, but each keeps a weight of its own.
        self._rows = tensors.get("mapping", np.arange(len(table)))
        self._weights = tensors.get("weights", np.ones(tokens)).astype(np.float32)
        if not tokens == len(self._rows) == len(self._weights) or self._rows.max() >= len(table):
            raise ValueError("its tokenizer does not match its table")
        self.dimensions = card.dimensions(name, table.shape[1], choice.dimensions)
        self.space = self._card.space(name, files, self.dimensions)

    def _read_tokenizer(self, path: Path) -> None:
        text = path.read_text("utf-8")
        self._tokenizer = Tokenizer.from_str(text)
        self._tokenizer.no_padding()
        self._tokenizer.no_truncation()
        model = json.loads(text)["model"]
        token = model.get("unk_token")
        self._unknown = self._tokenizer.token_to_id(token) if token else model.get("unk_id")
        # The library cuts a text by characters first, so that little is tokenized in vain.
        usual_length = int(np.median(list(map(len, self._tokenizer.get_vocab()))))
        self._most_characters = self._card.most_tokens and self._card.most_tokens * usual_length

    def embed_documents(self, texts: Sequence[str]) -> Vectors:
        return self._embed([self._card.document_prompt + text for text in texts])

    def embed_query(self, text: str) -> Vectors:
        vector: Vectors = self._embed([self._card.query_prompt + text])[0]
        return vector

    def _embed(self, texts: list[str]) -> Vectors:
        """A text with no known token gives zeros."""
        sums = np.zeros((len(texts), self._table.shape[1]), np.float32)
        starts = [text[: self._most_characters] for text in texts]
        encodings = self._tokenizer.encode_batch_fast(starts, add_special_tokens=False)
        for row, encoded in enumerate(encodings):
            ids = [each for each in encoded.ids[: self._card.most_tokens] if each != self._unknown]
            sums[row] = self._weights[ids] @ self._table[self._rows[ids]].astype(np.float32)
        return unit_vectors(sums, self.dimensions)
