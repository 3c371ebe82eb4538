"""What an embedding model's card prescribes, and the steps that all back ends share."""

import hashlib
import json
import re
from collections.abc import Iterable
from dataclasses import astuple, dataclass
from pathlib import Path
from typing import Any, Literal

import numpy as np
from numpy.typing import ArrayLike

from symscout.models.interface import Vectors, model_unavailable
from symscout.models.weights import sha256_of

Pooling = Literal["mean", "cls", "last"]
_POOLINGS: dict[str, Pooling] = {"mean": "mean", "cls": "cls", "lasttoken": "last"}


@dataclass(frozen=True)
class Card:
    query_prompt: str = ""
    document_prompt: str = ""
    # None leaves these two to the model's own file.
    pooling: Pooling | None = None
    most_tokens: int | None = None
    # Whether the start of a vector is a good vector too.
    matryoshka: bool = False

    def dimensions(self, name: str, native: int, wanted: int) -> int:
        """How many numbers each vector keeps. A `wanted` of 0 keeps all."""
        if wanted in (0, native):
            return native
        hint = "Set embeddings_dimensions to 0."
        if wanted > native:
            raise model_unavailable(f"{name} has {native} dimensions, not {wanted}.", hint)
        if not self.matryoshka:
            raise model_unavailable(f"{name} is not known to work with its vectors cut.", hint)
        return wanted

    def space(self, name: str, files: Iterable[Path], dimensions: int) -> str:
        """A name that changes with the files' content, this card and the dimensions."""
        digest = hashlib.sha256(repr((astuple(self), dimensions)).encode())
        for path in files:
            digest.update(sha256_of(path))
        words = re.findall(r"[a-z0-9]+", Path(name).name.lower()[:40])
        return "-".join([*words, str(dimensions), digest.hexdigest()[:12]])


def unit_vectors(raw: ArrayLike, dimensions: int) -> Vectors:
    """Cut each vector to its first `dimensions` numbers, and give it length 1. Zeros stay."""
    vectors = np.array(np.asarray(raw)[..., :dimensions], np.float32)
    if not np.isfinite(vectors).all():
        hint = "Download it again, or set embeddings_device to cpu."
        raise model_unavailable("The embedding model gave numbers that are not finite.", hint)
    vectors /= np.maximum(np.linalg.norm(vectors, axis=-1, keepdims=True), 1e-9)
    return vectors


def read_card(folder: Path) -> Card:
    """From the configuration files of sentence-transformers, where the folder has them."""
    prompts = read_config(folder / "config_sentence_transformers.json").get("prompts") or {}
    config = read_config(folder / "config.json")
    return Card(
        query_prompt=prompts.get("query") or "",
        document_prompt=next(filter(None, map(prompts.get, ("document", "passage", "corpus"))), ""),
        pooling=_pooling(read_config(folder / "1_Pooling/config.json")),
        most_tokens=read_config(folder / "sentence_bert_config.json").get("max_seq_length"),
        # Model2Vec orders the dimensions by how much they vary if it has applied PCA.
        matryoshka=any(map(config.get, ("is_matryoshka", "matryoshka_dimensions", "apply_pca"))),
    )


def _pooling(config: dict[str, Any]) -> Pooling | None:
    # Older models have a flag for each mode, such as `pooling_mode_cls_token`.
    flags = [key.split("_")[2] for key, on in config.items() if on and "pooling_mode_" in key]
    return _POOLINGS.get(str(config.get("pooling_mode") or "+".join(flags)))


def read_config(path: Path) -> dict[str, Any]:
    """Empty if there is no such file."""
    try:
        return dict(json.loads(path.read_bytes()))
    except FileNotFoundError:
        return {}
    except (ValueError, TypeError) as error:
        raise ValueError(f"{path.name} is not a JSON object") from error
