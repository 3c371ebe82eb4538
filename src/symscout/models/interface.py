"""What every back end's models can do. A failure to load or run is `model_unavailable`."""

from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Protocol

import numpy as np
from numpy.typing import NDArray

from symscout.core.errors import ErrorCode, SymscoutError

Vectors = NDArray[np.float32]


@dataclass(frozen=True)
class ModelChoice:
    """A model as the settings ask for it. Equal choices share one loaded model."""

    # `onnx`, `static`, `llamacpp` or `sentence-transformers`; empty if the model is to decide.
    backend: str
    # A preset, a hub name or a local path; empty for the back end's usual one.
    model: str
    device: str
    # Where downloads are kept.
    folder: Path
    # 0 keeps all of an embedder's.
    dimensions: int = 0
    may_download: bool = True
    # The default transformer, and the folder that the user keeps it in if there is one.
    is_default: bool = False
    local_copy: Path | None = None


class Embedder(Protocol):
    """Vectors have length 1. Prompts, pooling and length limits are the embedder's own affair."""

    name: str
    # Letters, digits and dashes. It differs whenever the vectors would, so that none are mixed.
    space: str
    dimensions: int
    # Whether threads may call it at the same time.
    is_thread_safe: bool

    def embed_documents(self, texts: Sequence[str]) -> Vectors: ...

    def embed_query(self, text: str) -> Vectors: ...


class Reranker(Protocol):
    name: str

    def score(self, query: str, passages: Sequence[str]) -> Vectors:
        """For each passage, the log of the odds that it answers the query."""
        ...


class Generator(Protocol):
    name: str

    def reply(self, instruction: str, most_tokens: int) -> str:
        """Greedily, through the model's chat template. What does not fit is cut from the end."""
        ...


def model_unavailable(message: str, hint: str = "") -> SymscoutError:
    return SymscoutError(ErrorCode.MODEL_UNAVAILABLE, message, hint)
