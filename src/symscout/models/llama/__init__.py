"""Run GGUF models with llama.cpp, each in a worker process of its own.

Each is tried once as it loads, so that a bad one fails early. This package imports the rest of
`models`, `system` and `core`. Start here, then read `remote.py`.
"""

from collections.abc import Sequence
from functools import partial
from pathlib import Path

from symscout.models.card import Card, unit_vectors
from symscout.models.interface import Embedder, Generator, ModelChoice, Reranker, Vectors
from symscout.models.llama.chat import Chat
from symscout.models.llama.pooled import CrossEncoder, Encoder
from symscout.models.llama.remote import Remote
from symscout.models.llama.runtime import Source

_TRIAL = "hello"


def embedder(gguf: Path, name: str, card: Card, choice: ModelChoice) -> Embedder:
    return _Embedder(Source(gguf, name, choice.device), card, choice.dimensions)


def reranker(gguf: Path, name: str, choice: ModelChoice) -> Reranker:
    return _Reranker(Source(gguf, name, choice.device))


def generator(gguf: Path, name: str, choice: ModelChoice) -> Generator:
    return _Generator(Source(gguf, name, choice.device))


class _Embedder:
    is_thread_safe = False

    def __init__(self, source: Source, card: Card, dimensions: int) -> None:
        self.name, self._card = source.name, card
        self._encode = Remote(source, partial(Encoder, source, card.pooling, card.most_tokens))
        self.dimensions = card.dimensions(self.name, self._encode([_TRIAL]).shape[1], dimensions)
        self.space = card.space(self.name, [source.gguf], self.dimensions)

    def embed_documents(self, texts: Sequence[str]) -> Vectors:
        prompted = [self._card.document_prompt + text for text in texts]
        return unit_vectors(self._encode(prompted), self.dimensions)

    def embed_query(self, text: str) -> Vectors:
        return unit_vectors(self._encode([self._card.query_prompt + text])[0], self.dimensions)


class _Reranker:
    def __init__(self, source: Source) -> None:
        self.name = source.name
        self._score = Remote(source, partial(CrossEncoder, source))
        self.score(_TRIAL, [_TRIAL])

    def score(self, query: str, passages: Sequence[str]) -> Vectors:
        scores: Vectors = self._score(query, list(passages))
        return scores


class _Generator:
    def __init__(self, source: Source) -> None:
        self.name = source.name
        self._reply = Remote(source, partial(Chat, source))
        self.reply(_TRIAL, 1)

    def reply(self, instruction: str, most_tokens: int) -> str:
        return str(self._reply(instruction, most_tokens))
