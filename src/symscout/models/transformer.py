"""Embedders and cross-encoders that sentence-transformers runs, on PyTorch."""

from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path
from typing import Any

import numpy as np

from symscout.models.card import Card, read_config, unit_vectors
from symscout.models.interface import ModelChoice, Vectors, model_unavailable

# Attention's memory grows with the square of a text's length, and a model may allow 32,768.
_MOST_TOKENS = 2048
_GPU_BATCH = 16
_SCORERS = ("ForSequenceClassification", "ForCausalLM")


class TransformerEmbedder:
    is_thread_safe = False

    def __init__(self, folder: Path, name: str, card: Card, choice: ModelChoice) -> None:
        from sentence_transformers import SentenceTransformer

        self._model = _load(SentenceTransformer, folder, name, choice.device)
        self.name = name
        self._card = replace(card, most_tokens=self._model.max_seq_length)
        native = self._model.get_embedding_dimension()
        self.dimensions = card.dimensions(name, native, choice.dimensions)
        self.space = self._card.space(name, _defining_files(folder), self.dimensions)

    def embed_documents(self, texts: Sequence[str]) -> Vectors:
        if not texts:
            return np.zeros((0, self.dimensions), np.float32)
        return self._embed(list(texts), self._card.document_prompt)

    def embed_query(self, text: str) -> Vectors:
        return self._embed(text, self._card.query_prompt)

    def _embed(self, texts: str | list[str], prompt: str) -> Vectors:
        size = _batch_size(self._model)
        raw = self._model.encode(texts, prompt=prompt, batch_size=size, show_progress_bar=False)
        return unit_vectors(raw, self.dimensions)


class TransformerReranker:
    def __init__(self, folder: Path, name: str, choice: ModelChoice) -> None:
        from sentence_transformers import CrossEncoder

        self.name = name
        kinds = read_config(folder / "config.json").get("architectures") or ()
        self._model = _load(CrossEncoder, folder, name, choice.device)
        # Given any other model, the library adds a head of random numbers and carries on.
        if not any(kind.endswith(_SCORERS) for kind in kinds) or self._model.num_labels != 1:
            hint = "Choose a reranker from `symscout models`."
            raise model_unavailable(f"{name} is not a cross-encoder that gives one score.", hint)

    def score(self, query: str, passages: Sequence[str]) -> Vectors:
        logits = self._model.predict(
            [(query, passage) for passage in passages],
            batch_size=_batch_size(self._model),
            show_progress_bar=False,
            activation_fn=lambda logits: logits,
        )
        return np.asarray(logits, np.float32)


def _batch_size(model: Any) -> int:
    """A batch is padded to its longest text, which costs a CPU far more than batching saves."""
    return 1 if model.device.type == "cpu" else _GPU_BATCH


def _defining_files(folder: Path) -> list[Path]:
    """Weights, tokenizer and configuration, also those of each module in its numbered folder."""
    files = [*folder.glob("*"), *folder.glob("[0-9]*/*")]
    return sorted(
        file for file in files if file.suffix in (".safetensors", ".json", ".txt", ".model")
    )


def _load(kind: Any, folder: Path, name: str, device: str) -> Any:
    from transformers.utils import logging

    logging.disable_progress_bar()
    device = torch_device(device)
    # Most processors only emulate the half precision in which weights are often stored.
    weights = {"dtype": "float32" if device == "cpu" else "auto", "use_safetensors": True}
    # Otherwise the library may download code for its layers.
    weights["use_kernels"] = False
    options = {"local_files_only": True, "trust_remote_code": False, "model_kwargs": weights}
    try:
        model = kind(str(folder), device=device, **options)
    except ValueError as error:
        if "trust_remote_code" not in str(error):
            raise
        hint = "Choose another: symscout never runs a model's own code."
        raise model_unavailable(f"{name} needs code that comes with it.", hint) from error
    if (model.max_seq_length or 0) > _MOST_TOKENS:
        model.max_seq_length = _MOST_TOKENS
    return model


def torch_device(device: str) -> str:
    import torch

    present = {"cuda": torch.cuda.is_available(), "metal": torch.backends.mps.is_available()}
    if device == "auto":
        device = next(filter(present.get, present), "cpu")
    if not present.get(device, True):
        hint = "Set embeddings_device to auto, or install a build of PyTorch for that device."
        raise model_unavailable(f"PyTorch finds no {device} device.", hint)
    return "mps" if device == "metal" else device
