"""Give an export every vector that it is published with."""

from collections.abc import Callable, Iterable, Iterator
from itertools import islice
from pathlib import Path
from typing import Literal, NamedTuple, Protocol

import numpy as np

from symscout.core.deadline import Deadline
from symscout.core.errors import SymscoutError
from symscout.core.settings import Settings
from symscout.indexer.progress import Listener
from symscout.models import default_model
from symscout.models.choices import wanted_embedder
from symscout.models.interface import Vectors, model_unavailable
from symscout.models.loading import load_embedder
from symscout.models.model_cache import lease_model
from symscout.models.static import bundled_embedder
from symscout.sharing.export_index import ExportIndex
from symscout.system.processes import usable_cores
from symscout.vectors.embeddings import Embeddings, name_of_space
from symscout.vectors.model_vectors import embedded, pending_units
from symscout.vectors.space import VectorSpace
from symscout.vectors.summaries import summaries_of

# A few seconds of one core's work.
BATCH_TEXTS = 512


class BatchEmbedder(Protocol):
    """Embeds summaries, here or elsewhere. `space` and `dimensions` are those of its `Embedder`."""

    space: str
    dimensions: int

    def embed(self, batches: Iterator[list[str]]) -> Iterable[Vectors]:
        """The vectors of each batch, in order. Batches are made as they are taken."""


class LocalEmbedder:
    def __init__(self, settings: Settings, deadline: Deadline) -> None:
        choice = wanted_embedder(settings)
        assert choice
        hint = "Set embeddings_backend to static to publish without a transformer's vectors."
        if choice.is_default and not (choice.may_download or default_model.is_at_hand(choice)):
            message = f"{default_model.NAME} is not downloaded, and downloads are off."
            raise model_unavailable(
                message, f"Run `symscout models download {choice.model}`. {hint}"
            )
        self._lease, self._deadline = lease_model(load_embedder, choice), deadline
        try:
            model = self._lease.wait(deadline)
        except SymscoutError as error:
            raise error.with_hint(hint) from None
        self.space, self.dimensions = model.space, model.dimensions

    def embed(self, batches: Iterator[list[str]]) -> Iterator[Vectors]:
        for texts in batches:
            with self._lease.use(self._deadline) as model:
                vectors = embedded(model, texts, usable_cores())
            yield vectors


class PublishedSpace(NamedTuple):
    name: str
    kind: Literal["bundled", "default", "chosen"]
    dimensions: int
    vectors: VectorSpace


def complete_vectors(
    export: ExportIndex,
    embedder: BatchEmbedder | None,
    local_index: Path,
    listener: Listener | None,
) -> tuple[list[PublishedSpace], int]:
    """Also gives the number of summaries that had to be embedded."""
    if export.settings.embeddings_backend == "none":
        return [], 0
    export.embeddings.complete(export)
    table = bundled_embedder()
    spaces = [PublishedSpace(table.space, "bundled", table.dimensions, export.embeddings.bundled)]
    if not (embedder and (choice := wanted_embedder(export.settings))):
        return spaces, 0
    name, dimensions = name_of_space(embedder.space), embedder.dimensions
    space = export.embeddings.named(name, dimensions)
    spaces.append(
        PublishedSpace(name, "default" if choice.is_default else "chosen", dimensions, space)
    )
    catalog = export.index.catalog
    if len(pending_units(space.vectors_of(catalog))) and local_index.is_dir():
        # Only the export's own keys are looked up, so nothing uncommitted comes along.
        local = Embeddings(local_index, lambda _: None).named(name, dimensions)
        if found := local.quantized_by_key(catalog):
            space.add_quantized(found, b"".join(found.values()))
    return spaces, _embed_pending(export, space, embedder.embed, listener)


def _embed_pending(
    export: ExportIndex,
    space: VectorSpace,
    embed: Callable[[Iterator[list[str]]], Iterable[Vectors]],
    listener: Listener | None,
) -> int:
    catalog = export.index.catalog
    pending = pending_units(space.vectors_of(catalog))
    # Equal summaries are embedded once.
    rows = np.sort(pending[np.unique(catalog.summary_keys[pending], return_index=True)[1]])
    if not len(rows):
        return 0
    batches = np.split(rows, range(BATCH_TEXTS, len(rows), BATCH_TEXTS))
    keys, done = iter(catalog.summary_keys[rows].tolist()), 0
    for vectors in embed(list(summaries_of(export, batch).values()) for batch in batches):
        export.deadline.check()
        space.add(list(islice(keys, len(vectors))), vectors)
        done += len(vectors)
        if listener:
            listener(done, len(rows), "Embedding")
    if done != len(rows):
        raise model_unavailable(f"{len(rows):,} summaries gave {done:,} vectors.")
    return done
