"""Models that can be chosen by a short name, with what their cards prescribe."""

import math
from dataclasses import dataclass
from typing import Literal

from symscout.core.errors import nearest
from symscout.models import default_model
from symscout.models.card import Card

Role = Literal["embedder", "reranker", "generator"]
ONNX, STATIC, LLAMA, TORCH = "onnx", "static", "llamacpp", "sentence-transformers"


@dataclass(frozen=True)
class Build:
    """A model in the form that one back end runs."""

    backend: str
    hub_name: str
    megabytes: int


@dataclass(frozen=True)
class Preset:
    name: str
    role: Role
    licence: str
    builds: tuple[Build, ...]
    card: Card | None = None
    # Most answers to questions in other words have this cosine or more, and few other units do.
    close_cosine: float = math.inf

    def build_for(self, backend: str) -> Build | None:
        return next((build for build in self.builds if build.backend == backend), None)


# Of each role, the first preset that a back end can run is its usual one.
PRESETS = (
    Preset(
        "potion-code-16M-v2",
        "embedder",
        "MIT",
        (Build(STATIC, "minishlab/potion-code-16M-v2", 33),),
    ),
    Preset(
        "granite-embedding-small-english-r2",
        "embedder",
        "Apache-2.0",
        (Build(TORCH, "ibm-granite/granite-embedding-small-english-r2", 99),),
        Card(pooling="cls", most_tokens=8192),
    ),
    Preset(
        default_model.NAME,
        "embedder",
        "Apache-2.0",
        (Build(ONNX, default_model.HUB_NAME, default_model.MEGABYTES),),
        Card(pooling="cls"),
        close_cosine=0.62,
    ),
    Preset(
        "paraphrase-multilingual-MiniLM-L12-v2",
        "embedder",
        "Apache-2.0",
        tuple(
            Build(backend, "sentence-transformers/paraphrase-multilingual-MiniLM-L12-v2", 485)
            for backend in (ONNX, TORCH)
        ),
        Card(pooling="mean"),
        close_cosine=0.4,
    ),
    Preset(
        "Qwen3-Embedding-0.6B",
        "embedder",
        "Apache-2.0",
        (
            Build(LLAMA, "Qwen/Qwen3-Embedding-0.6B-GGUF/Qwen3-Embedding-0.6B-Q8_0.gguf", 639),
            Build(TORCH, "Qwen/Qwen3-Embedding-0.6B", 1200),
        ),
        Card(
            # The card gives the form, and asks for a sentence about the task at hand.
            query_prompt="Instruct: Given a code search query, retrieve the relevant code\nQuery:",
            pooling="last",
            most_tokens=32768,
            matryoshka=True,
        ),
    ),
    Preset(
        "jina-code-embeddings-1.5b",
        "embedder",
        "CC-BY-NC-4.0",
        (
            Build(
                LLAMA,
                "jinaai/jina-code-embeddings-1.5b-GGUF/jina-code-embeddings-1.5b-Q8_0.gguf",
                1647,
            ),
            Build(TORCH, "jinaai/jina-code-embeddings-1.5b", 3100),
        ),
        Card(
            query_prompt="Find the most relevant code snippet given the following query:\n",
            document_prompt="Candidate code snippet:\n",
            pooling="last",
            most_tokens=32768,
            matryoshka=True,
        ),
    ),
    Preset(
        "ms-marco-MiniLM-L6-v2",
        "reranker",
        "Apache-2.0",
        (Build(TORCH, "cross-encoder/ms-marco-MiniLM-L6-v2", 92),),
    ),
    Preset(
        "bge-reranker-v2-m3",
        "reranker",
        "Apache-2.0",
        (
            Build(LLAMA, "gpustack/bge-reranker-v2-m3-GGUF/bge-reranker-v2-m3-Q8_0.gguf", 636),
            Build(TORCH, "BAAI/bge-reranker-v2-m3", 2290),
        ),
    ),
    Preset(
        "Qwen2.5-Coder-1.5B",
        "generator",
        "Apache-2.0",
        (
            Build(
                LLAMA,
                "Qwen/Qwen2.5-Coder-1.5B-Instruct-GGUF/qwen2.5-coder-1.5b-instruct-q4_k_m.gguf",
                1117,
            ),
        ),
    ),
)


def preset_named(name: str) -> Preset | None:
    return next((preset for preset in PRESETS if preset.name.lower() == name.lower()), None)


def preset_behind(model: str) -> Preset | None:
    """The preset that a hub name or a file is a copy of, going by its name."""
    return next((preset for preset in PRESETS if preset.name.lower() in model.lower()), None)


def licence_notice(model: str) -> str:
    """What a user must be told before the model is downloaded, if anything."""
    if (preset := preset_behind(model)) and "-NC-" in preset.licence:
        return f"{preset.name} is for non-commercial use only ({preset.licence})."
    return ""


def naming_hint(model: str, otherwise: str) -> str:
    near = preset_named(nearest(model, (preset.name.lower() for preset in PRESETS)) or "")
    return f"Did you mean {near.name!r}?" if near else otherwise


def usual_preset(role: Role, backend: str) -> Preset:
    return next(each for each in PRESETS if each.role == role and each.build_for(backend))
