"""Take vectors from a published commit. They are keyed by their text, so any commit's will do."""

from symscout.core.settings import Settings
from symscout.models.choices import wanted_embedder
from symscout.models.static import bundled_embedder
from symscout.sharing.errors import damaged
from symscout.sharing.manifest import Manifest, Vectors
from symscout.sharing.packs import Packs
from symscout.storage.catalog import Catalog
from symscout.vectors.embeddings import Embeddings, name_of_space
from symscout.vectors.space import VectorSpace


def kinds_used(settings: Settings) -> list[str]:
    """The kinds of vector that searches use under these settings. No model is loaded."""
    if settings.embeddings_backend == "none":
        return []
    choice = wanted_embedder(settings)
    return ["bundled", "default" if choice.is_default else "chosen"] if choice else ["bundled"]


def take_vectors(
    packs: Packs, manifest: Manifest, embeddings: Embeddings, catalog: Catalog, settings: Settings
) -> int:
    """Add those that the catalog's units lack, and say how many those were."""
    taken = 0
    for published in manifest.vectors:
        if published.kind not in kinds_used(settings):
            continue
        if (space := _space_of(published, embeddings)) is None:
            continue
        if not (missing := set(space.missing_keys(catalog).tolist())):
            continue
        for records in packs.records(published.packs, missing):
            if set(map(len, records.values())) != {published.dimensions}:
                raise damaged("its vectors have the wrong size")
            space.add_quantized(records, b"".join(records.values()))
            taken += len(records)
    return taken


def _space_of(published: Vectors, embeddings: Embeddings) -> VectorSpace | None:
    """None if the vectors are of another table, or of another version's summaries."""
    if published.kind != "bundled":
        is_ours = published.space == name_of_space(published.space.rpartition("-")[0])
        return embeddings.named(published.space, published.dimensions) if is_ours else None
    table = bundled_embedder()
    is_ours = (table.space, table.dimensions) == (published.space, published.dimensions)
    return embeddings.bundled if is_ours else None
