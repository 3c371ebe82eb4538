"""Models that turn a text into one row of numbers, through llama.cpp's C interface.

The binding's own `embed` has no rank pooling, and cuts the closing token off a long text.
"""

import ctypes
import mmap
from collections.abc import Sequence
from concurrent.futures import ThreadPoolExecutor
from queue import SimpleQueue
from typing import Any

import numpy as np

from symscout.models.interface import Vectors
from symscout.models.llama.runtime import Source, library, offloads, threads
from symscout.models.llama.segments import Segments, has_segments

Tokens = list[int]

# Attention is computed across a whole batch, so a CPU does best with small ones.
_CPU_BATCH_TOKENS = 128
_GPU_BATCH_TOKENS = 2048
_TEXTS_PER_BATCH = 32
_LEAST_ROOM = 512
# Small matrices divide badly among threads, so a CPU runs several batches side by side instead.
_MOST_CONTEXTS = 4
# Far above any real average. It spares tokenizing what would be cut anyway.
_CHARACTERS_PER_TOKEN = 32
_LONGEST_HEADER = 64 << 20


def batches(lengths: Sequence[int], most_tokens: int) -> list[list[int]]:
    """Positions, grouped with the longest first. A text over the budget goes alone."""
    groups: list[list[int]] = []
    room = 0
    for position in sorted(range(len(lengths)), key=lambda position: -lengths[position]):
        if not groups or lengths[position] > room or len(groups[-1]) == _TEXTS_PER_BATCH:
            groups.append([])
            room = most_tokens
        groups[-1].append(position)
        room -= lengths[position]
    return groups


class _BatchContext:
    """A context that runs one batch at a time. To save memory, it grows only as the texts do."""

    def __init__(self, source: Source, model: Any, pooling: str | None, on_gpu: bool) -> None:
        lib = library()
        self._source, self._model, self._pooling = source, model, pooling
        self._least_room = _GPU_BATCH_TOKENS if on_gpu else _LEAST_ROOM
        self._context: Any = None
        self._batch: Any = None
        self._room = 0
        self._params = params = lib.llama_context_default_params()
        params.embeddings = params.kv_unified = True
        params.offload_kqv = params.op_offload = on_gpu
        params.n_seq_max = _TEXTS_PER_BATCH
        if pooling:
            params.pooling_type = getattr(lib, f"LLAMA_POOLING_TYPE_{pooling.upper()}")

    def _make_room(self, tokens: int, input_width: int) -> None:
        lib, params = library(), self._params
        if self._room:
            lib.llama_free(self._context)
            lib.llama_batch_free(self._batch)
            self._room = 0
        room = max(self._least_room, 1 << (tokens - 1).bit_length())
        # An encoder must see the whole of a text in one step.
        params.n_ctx = params.n_batch = params.n_ubatch = room
        self._context = lib.llama_init_from_model(self._model, params)
        if not self._context:
            raise self._source.refused()
        self._batch, self._room = lib.llama_batch_init(room, input_width, 1), room
        unfit = (lib.LLAMA_POOLING_TYPE_NONE, lib.LLAMA_POOLING_TYPE_RANK)
        if not self._pooling and lib.llama_pooling_type(self._context) in unfit:
            raise self._source.unusable("it names no pooling, so it is not an embedding model")

    def run(
        self, texts: list[Tokens], segments: Segments | None, width: int, thread_count: int
    ) -> Vectors:
        lib = library()
        if (total := sum(map(len, texts))) > self._room:
            self._make_room(total, segments.width if segments else 0)
        batch, slot = self._batch, 0
        if segments:
            vectors = np.concatenate([segments.vectors(text) for text in texts])
            np.ctypeslib.as_array(batch.embd, vectors.shape)[:] = vectors
        else:
            np.ctypeslib.as_array(batch.token, (total,))[:] = np.concatenate(texts)
        for number, text in enumerate(texts):
            for position in range(len(text)):
                batch.pos[slot], batch.seq_id[slot][0] = position, number
                batch.n_seq_id[slot] = batch.logits[slot] = 1
                slot += 1
        batch.n_tokens = total
        if memory := lib.llama_get_memory(self._context):
            lib.llama_memory_clear(memory, False)
        lib.llama_set_n_threads(self._context, thread_count, thread_count)
        if lib.llama_decode(self._context, batch):
            raise self._source.refused()
        rows = [lib.llama_get_embeddings_seq(self._context, n) for n in range(len(texts))]
        return np.array([row[:width] for row in rows], np.float32)


class _Pooled:
    def __init__(self, source: Source, pooling: str | None, most_tokens: int | None) -> None:
        lib, on_gpu = library(), offloads(source.device)
        params = lib.llama_model_default_params()
        params.n_gpu_layers = -1 if on_gpu else 0
        self._source = source
        self._segments: Segments | None = None
        self._model = lib.llama_model_load_from_file(bytes(source.gguf), params)
        if not self._model:
            raise source.refused()
        self._vocab = lib.llama_model_get_vocab(self._model)
        trained_on: int = lib.llama_model_n_ctx_train(self._model)
        self._limit = min(most_tokens or trained_on, trained_on)
        self._batch_tokens = _GPU_BATCH_TOKENS if on_gpu else _CPU_BATCH_TOKENS
        contexts = 1 if on_gpu else min(threads(), _MOST_CONTEXTS)
        self._contexts = [
            _BatchContext(source, self._model, pooling, on_gpu) for _ in range(contexts)
        ]
        self._threads = ThreadPoolExecutor(contexts)
        # Which tokens frame a text depends on the kind of tokenizer, so it is asked.
        bare, framed = self._tokenize("a"), self._tokenize("a", framed=True)
        start = framed.index(bare[0])
        self._opening, self._closing = framed[:start], framed[start + len(bare) :]

    def _tokenize(self, text: str, framed: bool = False) -> Tokens:
        """Text that spells a special token stays text."""
        data = text[: self._limit * _CHARACTERS_PER_TOKEN].encode(errors="replace")
        count = -(len(data) + 8)
        while count < 0:
            tokens = (ctypes.c_int32 * -count)()
            count = library().llama_tokenize(
                self._vocab, data, len(data), tokens, len(tokens), framed, False
            )
        return tokens[:count]

    def _framed(self, body: Tokens) -> Tokens:
        room = self._limit - len(self._opening) - len(self._closing)
        return self._opening + body[:room] + self._closing or self._tokenize(" ")

    def _run(self, texts: list[Tokens], width: int) -> Vectors:
        rows = np.zeros((len(texts), width), np.float32)
        groups = batches([len(text) for text in texts], self._batch_tokens)
        contexts = self._contexts[: len(groups)]
        idle: SimpleQueue[_BatchContext] = SimpleQueue()
        for batch_context in contexts:
            idle.put(batch_context)

        def run(group: list[int]) -> None:
            batch_context, batch = idle.get(), [texts[i] for i in group]
            try:
                rows[group] = batch_context.run(
                    batch, self._segments, width, threads() // len(contexts)
                )
            finally:
                idle.put(batch_context)

        jobs = [self._threads.submit(run, group) for group in groups]
        # Every job ends before a failure is raised, so that the next call finds the contexts idle.
        if failures := [failure for job in jobs if (failure := job.exception())]:
            raise failures[0]
        if not np.isfinite(rows).all():
            raise self._source.unusable("its output is not a number")
        return rows


class Encoder(_Pooled):
    def __call__(self, texts: list[str]) -> Vectors:
        width = library().llama_model_n_embd_out(self._model)
        return self._run([self._framed(self._tokenize(text)) for text in texts], width)


class CrossEncoder(_Pooled):
    def __init__(self, source: Source) -> None:
        super().__init__(source, "rank", None)
        lib, vocab = library(), self._vocab
        # Without its head, llama.cpp would give one number of an embedding as the score.
        if not _has_tensor(source, b"cls.weight"):
            raise source.unusable(
                "it is not a cross-encoder, or its conversion dropped the pooler layer"
            )
        end = [lib.llama_vocab_eos(vocab)] * lib.llama_vocab_get_add_eos(vocab)
        separator = [lib.llama_vocab_sep(vocab)] * lib.llama_vocab_get_add_sep(vocab)
        self._between = end + separator or self._closing
        if has_segments(self._model):
            self._segments = Segments(source.gguf, self._between[-1])

    def __call__(self, query: str, passages: list[str]) -> Vectors:
        asked = self._tokenize(query)[: self._limit // 2] + self._between
        return self._run([self._framed(asked + self._tokenize(p)) for p in passages], 1)[:, 0]


def _has_tensor(source: Source, name: bytes) -> bool:
    """The binding cannot list tensors, but the header spells each name after its length."""
    entry = len(name).to_bytes(8, "little") + name
    with source.gguf.open("rb") as f, mmap.mmap(f.fileno(), 0, access=mmap.ACCESS_READ) as data:
        return data.find(entry, 0, _LONGEST_HEADER) >= 0
