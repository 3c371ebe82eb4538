"""An embedder for a model folder whose layers have the shape that the graph is written for."""

from collections.abc import Sequence
from pathlib import Path

import numpy as np
from tokenizers import Tokenizer

from symscout.models.card import Card, read_config, unit_vectors
from symscout.models.interface import ModelChoice, Vectors, model_unavailable
from symscout.models.onnx.encoder import SHAPE, Encoder
from symscout.models.onnx.torch_encoder import TorchEncoder

# Time grows with the length of a text, and the start of a summary says most.
_DOCUMENT_TOKENS, _QUERY_TOKENS = 64, 160
_CHARACTERS_PER_TOKEN = 12
_BATCH, _TORCH_BATCH = 16, 256
# Quantisation moves a vector far less than this, and any fault moves it more.
_LEAST_COSINE = 0.95
_SAMPLES = ("def total(cart): return sum(item.price for item in cart)", "Retry a failed request.")
_FAMILIES = ("bert", "roberta", "xlm-roberta")


class OnnxEmbedder:
    is_thread_safe = True

    def __init__(self, folder: Path, name: str, card: Card, choice: ModelChoice) -> None:
        config = read_config(folder / "config.json")
        is_fit = config.get("model_type") in _FAMILIES and config.get("hidden_act") == "gelu"
        if not is_fit or card.pooling == "last" or not SHAPE.items() <= config.items():
            hint = "Set embeddings_backend to sentence-transformers."
            raise model_unavailable(f"{name} is not a BERT model of width 384.", hint)
        self.name, self._card, self._folder, self._batch = name, card, folder, _BATCH
        files = folder / "model.safetensors", folder / "tokenizer.json"
        self._pools_mean = card.pooling != "cls"
        self._encoder: Encoder | TorchEncoder
        self._encoder = Encoder(files[0], config, pools_mean=self._pools_mean)
        self._tokenizer = Tokenizer.from_file(str(files[1]))
        self._tokenizer.no_padding()
        self._tokenizer.no_truncation()
        # Code that spells `<mask>` or `[SEP]` means no such token.
        self._tokenizer.encode_special_tokens = True
        self.dimensions = card.dimensions(name, SHAPE["hidden_size"], choice.dimensions)
        self.space = card.space(f"onnx{_DOCUMENT_TOKENS}-{name}", files, self.dimensions)

    def move_to_torch(self, device: str) -> None:
        """Its vectors then lack the error of quantisation, and are checked to be the same else."""
        expected = self.embed_documents(_SAMPLES)
        self._encoder = TorchEncoder(self._folder, device, pools_mean=self._pools_mean)
        self._batch = _TORCH_BATCH
        if (expected * self.embed_documents(_SAMPLES)).sum(axis=1).min() < _LEAST_COSINE:
            raise model_unavailable(f"{self.name} gives other vectors on PyTorch's {device}.")

    def embed_documents(self, texts: Sequence[str]) -> Vectors:
        ids = [self._ids(self._card.document_prompt + text, _DOCUMENT_TOKENS) for text in texts]
        starts = range(0, len(ids), self._batch)
        batches = [self._encoder.encode(ids[start : start + self._batch]) for start in starts]
        vectors = np.concatenate([np.empty((0, SHAPE["hidden_size"])), *batches])
        return unit_vectors(vectors, self.dimensions)

    def embed_query(self, text: str) -> Vectors:
        ids = self._ids(self._card.query_prompt + text, _QUERY_TOKENS)
        return unit_vectors(self._encoder.encode([ids])[0], self.dimensions)

    def _ids(self, text: str, most: int) -> list[int]:
        """A long text loses its end, but keeps the token that closes it."""
        ids: list[int] = self._tokenizer.encode(text[: most * _CHARACTERS_PER_TOKEN]).ids
        return ids if len(ids) <= most else [*ids[: most - 1], ids[-1]]
