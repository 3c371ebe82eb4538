"""All the vectors of one repository: a space for the bundled table, and one for each model."""

from collections.abc import Callable
from operator import attrgetter
from pathlib import Path

from symscout.models.interface import Embedder
from symscout.models.static import bundled_embedder
from symscout.storage.catalog import Catalog
from symscout.storage.store import MODEL_VECTORS, VECTORS
from symscout.vectors.source import IndexedSource, texts_to_embed
from symscout.vectors.space import VectorSpace
from symscout.vectors.store import VectorStore
from symscout.vectors.summaries import SUMMARY_VERSION
from symscout.vectors.vector_search import UnitVectors, VectorSearch

# How many vectors that no unit has are kept for each that one has. A model's are slow to make,
# so they outlast a visit to another branch.
_UNUSED_BUNDLED, _UNUSED_OF_MODELS = 0.25, 2


def name_of_space(model_space: str) -> str:
    return f"{model_space}-{SUMMARY_VERSION}"


class Embeddings:
    def __init__(self, folder: Path, on_repair: Callable[[str], None]) -> None:
        self._folder = folder
        self._on_repair = on_repair
        self._spaces: dict[Path, VectorSpace] = {}

    @property
    def bundled(self) -> VectorSpace:
        folder, table = self._folder / VECTORS, bundled_embedder()
        if folder not in self._spaces:
            store = self._store(folder, table.space, table.dimensions, _UNUSED_BUNDLED)
            self._spaces.setdefault(folder, VectorSpace(store, attrgetter("vector_keys")))
        return self._spaces[folder]

    def of(self, model: Embedder) -> VectorSpace:
        return self.named(name_of_space(model.space), model.dimensions)

    def named(self, name: str, dimensions: int) -> VectorSpace:
        """A model's space by its `name_of_space`, for which the model need not be loaded."""
        folder = self._folder / MODEL_VECTORS / name
        if folder not in self._spaces:
            store = self._store(folder, name.rpartition("-")[0], dimensions, _UNUSED_OF_MODELS)
            self._spaces.setdefault(folder, VectorSpace(store, attrgetter("summary_keys")))
        return self._spaces[folder]

    @property
    def has_model_vectors(self) -> bool:
        """Whether some model may have embedded something, which is told without loading one."""
        is_in_memory = any(folder.name != VECTORS for folder in list(self._spaces))
        return is_in_memory or (self._folder / MODEL_VECTORS).is_dir()

    def _store(self, folder: Path, name: str, dimensions: int, most_unused: float) -> VectorStore:
        return VectorStore(folder, name, dimensions, most_unused, self._on_repair)

    def complete(self, source: IndexedSource) -> UnitVectors:
        """The bundled table's vectors. It is quick, so units that lack one get it here."""
        space, catalog = self.bundled, source.index.catalog
        if len(missing := space.vectors_of(catalog).missing):
            for texts in texts_to_embed(source, missing):
                space.add(texts, bundled_embedder().embed(list(texts.values())))
        return space.vectors_of(catalog)

    def vector_search(self, source: IndexedSource, text: str) -> VectorSearch:
        return VectorSearch(self.complete(source), bundled_embedder().embed([text])[0])

    @property
    def has_unsaved(self) -> bool:
        return any(space.store.has_unsaved for space in list(self._spaces.values()))

    def prepare_to_save(self) -> None:
        """This may take seconds, and needs no workspace's lock."""
        for space in list(self._spaces.values()):
            space.store.prepare_to_save()

    def save(self, catalog: Catalog) -> None:
        for space in list(self._spaces.values()):
            if space.store.has_unsaved:
                space.save(catalog)

    def build_index(self) -> None:
        """If there are vectors enough to repay it. It takes long, and needs no workspace's lock."""
        space = self._spaces.get(self._folder / VECTORS)
        if space and space.store.lacks_index and not space.store.has_unsaved:
            space.store.build_index()
