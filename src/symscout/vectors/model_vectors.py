"""Which units a model embeds, in which order, and how some of them are embedded at once."""

from collections.abc import Iterator, Mapping
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager

import numpy as np
from numpy.typing import NDArray

from symscout.core.files import Role
from symscout.core.memory import once_for_each
from symscout.core.settings import Settings
from symscout.models import default_model
from symscout.models.choices import embedder_choice
from symscout.models.interface import Embedder, Vectors
from symscout.models.loading import load_embedder
from symscout.models.model_cache import ModelLease, lease_model
from symscout.storage.catalog import Catalog
from symscout.system.processes import lower_thread_priority
from symscout.vectors.space import VectorSpace
from symscout.vectors.vector_search import UnitVectors

Rows = NDArray[np.intp]

# These can be most of a repository, and are seldom what a question is about. They are embedded
# only when a search has found them by their words.
_ON_DEMAND = Role.DATA | Role.GENERATED | Role.VENDORED
_TEXTS_PER_TASK = 16
_LOAD_SECONDS = 5


def embedder_lease(settings: Settings) -> ModelLease[Embedder] | None:
    choice = embedder_choice(settings)
    return lease_model(load_embedder, choice) if choice else None


@contextmanager
def loading_default_embedder(settings: Settings) -> Iterator[None]:
    """Load it beside long work, so that the search after that need not. Nothing is downloaded."""
    choice = embedder_choice(settings)
    is_wanted = choice and choice.is_default and default_model.is_at_hand(choice)
    lease = lease_model(load_embedder, choice) if choice and is_wanted else None
    try:
        yield
    finally:
        # The runtime may abort a process that exits while it loads.
        if lease:
            lease.join(_LOAD_SECONDS)


def wanted_units(catalog: Catalog) -> NDArray[np.bool_]:
    return np.asarray(catalog.roles & _ON_DEMAND.value == 0)


@once_for_each
def pending_units(vectors: UnitVectors) -> Rows:
    """Those that are wanted and have no vector yet."""
    return np.asarray(vectors.missing[wanted_units(vectors.catalog)[vectors.missing]])


def embedded_share(vectors: UnitVectors) -> float:
    return 1 - len(pending_units(vectors)) / max(int(wanted_units(vectors.catalog).sum()), 1)


@once_for_each
def covers_source(vectors: UnitVectors) -> bool:
    """Whether so much of the project's own source is embedded that the nearest are worth taking."""
    is_own = vectors.catalog.roles == 0
    return 2 * int(is_own[vectors.missing].sum()) <= int(is_own.sum()) and bool(len(vectors.store))


def by_importance(catalog: Catalog, rows: Rows) -> Rows:
    """Whole files, so that each is read once: the project's own source first, by PageRank."""
    ranks = np.bincount(catalog.file_rows, catalog.centrality, len(catalog.files))
    files = catalog.file_rows[rows]
    return np.asarray(rows[np.lexsort((files, -ranks[files], catalog.roles[rows] > 0))])


def embed(
    embedder: Embedder,
    space: VectorSpace,
    texts: Mapping[int, str],
    threads: int,
    *,
    is_urgent: bool = True,
) -> None:
    """Add a vector for each key."""
    if texts:
        space.add(texts, embedded(embedder, list(texts.values()), threads, is_urgent=is_urgent))


def embedded(
    embedder: Embedder, values: list[str], threads: int, *, is_urgent: bool = True
) -> Vectors:
    """A model that cannot be shared brings threads of its own."""
    if not embedder.is_thread_safe:
        return embedder.embed_documents(values)
    size = min(_TEXTS_PER_TASK, -(-len(values) // threads))
    tasks = [values[start : start + size] for start in range(0, len(values), size)]
    with ThreadPoolExecutor(threads, "embed", None if is_urgent else lower_thread_priority) as pool:
        return np.concatenate(list(pool.map(embedder.embed_documents, tasks)))
