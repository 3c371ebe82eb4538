"""What the work on vectors needs of a request, and the steps in which that work is done."""

from collections.abc import Callable, Iterator
from typing import NamedTuple, Protocol

import numpy as np
from numpy.typing import NDArray

from symscout.core.deadline import Deadline
from symscout.core.documents import documents_of
from symscout.core.settings import Settings
from symscout.storage.snapshot import Snapshot


class IndexedSource(Protocol):
    """One generation of an index, with the text that it describes."""

    index: Snapshot
    settings: Settings
    deadline: Deadline

    def text(self, path: str) -> str: ...

    def source(self, path: str, start: int, end: int) -> str: ...


class Step(NamedTuple):
    """A piece of slow work that has read its input, so it needs no lock on the workspace."""

    # It is told whether somebody is waiting for it.
    work: Callable[[Deadline, bool], None]
    done: int
    total: int


def texts_to_embed(source: IndexedSource, rows: NDArray[np.intp]) -> Iterator[dict[int, str]]:
    """For each file among these rows of the catalog, their texts by vector key."""
    catalog = source.index.catalog
    wanted = set(catalog.vector_keys[rows].tolist())
    for file_row in dict.fromkeys(catalog.file_rows[rows].tolist()):
        path = catalog.files[file_row].path
        documents = documents_of(path, source.text(path), source.index.definitions_in(path))
        # An edit leaves most of a file's units as they were, and equal texts share a vector.
        if texts := {key: text for key, text in documents.texts_by_key() if key in wanted}:
            wanted.difference_update(texts)
            yield texts
