"""Make the summary by which a search of many repositories decides whether to fetch this one."""

import posixpath
from collections import Counter
from collections.abc import Iterable

import numpy as np
from numpy.typing import NDArray

from symscout.core.documents import Documents, documents_of
from symscout.core.files import FileRecord
from symscout.core.symbols import Kind
from symscout.models.static import bundled_embedder
from symscout.multirepo.published.summary import (
    MOST_ROWS,
    Summary,
    facet_key,
    hashes_of,
    packed_rows,
)
from symscout.sharing.export_index import ExportIndex
from symscout.vectors.quantization import quantize

# Searches rank tests, prose and data below the project's own source.
_NOT_SOURCE = 0.4
# BM25's usual constants, and what a term adds to its score of up to 1 by where it stands.
_K1, _B = 1.2, 0.75
_IN_PATH, _IN_NAME = 0.4, 0.3
_STRONGEST = 1 + _IN_PATH + _IN_NAME
# Above every other, so that filters stay exact in a summary that is cut short.
_ALWAYS_KEPT = 2.0
_CENTROIDS, _CLUSTERED, _ROUNDS = 32, 6000, 6


class _Table:
    def __init__(self) -> None:
        self._strengths: dict[str, float] = {}
        self._occurrences: dict[str, float] = {}
        self._files = Counter[str]()

    def add_terms(self, documents: Documents, weight: float, relative_length: float) -> None:
        counts = Counter(" ".join([unit.body for unit in documents.terms]).split())
        in_names = set(" ".join([unit.name for unit in documents.terms]).split())
        in_path = set(documents.path_terms.split())
        half = _K1 * (1 - _B + _B * relative_length)
        self._files.update(terms := counts.keys() | in_path)
        for term in terms:
            score = counts[term] / (counts[term] + half)
            score += _IN_PATH * (term in in_path) + _IN_NAME * (term in in_names)
            self._strengths[term] = max(self._strengths.get(term, 0), weight * score / _STRONGEST)
            self._occurrences[term] = self._occurrences.get(term, 0) + weight * counts[term]

    def add_facets(self, keys: Iterable[str], strength: float) -> None:
        for key in keys:
            self._strengths[key] = max(self._strengths.get(key, 0), strength)

    def packed(self) -> tuple[NDArray[np.uint32], NDArray[np.uint8]]:
        keys = sorted(self._strengths, key=lambda key: (-self._strengths[key], key))[:MOST_ROWS]
        # Of two keys with one hash, the stronger stays.
        hashes, places = np.unique(hashes_of(keys), return_index=True)
        occurrences = np.array([self._occurrences.get(key) or _NOT_SOURCE for key in keys])
        rows = packed_rows(
            np.array([self._strengths[key] for key in keys]),
            occurrences / max(sum(self._occurrences.values()), 1),
            np.array([self._files[key] or 1 for key in keys], float),
        )
        return hashes, rows[places]


def summarise(export: ExportIndex) -> Summary:
    catalog, table = export.index.catalog, _Table()
    lengths = np.bincount(catalog.file_rows, catalog.sizes, len(catalog.files))
    usual = max(lengths.sum() / max(len(lengths), 1), 1)
    for file, length in zip(catalog.files, lengths.tolist(), strict=True):
        definitions, weight = (
            export.index.definitions_in(file.path),
            _NOT_SOURCE if file.role else 1,
        )
        documents = documents_of(file.path, export.text(file.path), definitions)
        table.add_terms(documents, weight, length / usual)
        table.add_facets((facet_key("name", each.name) for each in definitions), weight)
    for file in export.index.files.values():
        table.add_facets(_path_keys(file), 1)
        table.add_facets([facet_key("language", file.language)], _ALWAYS_KEPT)
    kinds = (kind for kind in Kind if catalog.is_of([kind]).any())
    table.add_facets((facet_key("kind", kind) for kind in kinds), _ALWAYS_KEPT)
    return Summary(len(catalog.files), *table.packed(), *_subjects(export))


def _path_keys(file: FileRecord) -> list[str]:
    parts = *file.path.split("/"), f"*{posixpath.splitext(file.path)[1]}"
    return [facet_key("path", part) for part in parts]


def _subjects(export: ExportIndex) -> tuple[str, NDArray[np.int8]]:
    """The centres of clusters of its units' vectors, by spherical k-means."""
    catalog = export.index.catalog
    if export.settings.embeddings_backend == "none" or not len(catalog.keys):
        return "", np.empty((0, 1), np.int8)
    rows = np.flatnonzero(catalog.roles == catalog.roles.min())
    vectors = export.embeddings.complete(export).of_units(_spread(rows, _CLUSTERED))
    centres = vectors[_spread(np.arange(len(vectors)), _CENTROIDS)]
    for _ in range(_ROUNDS):
        members = np.eye(len(centres), dtype=np.float32)[(vectors @ centres.T).argmax(axis=1)]
        sums = members.T @ vectors
        centres = sums / np.maximum(np.linalg.norm(sums, axis=1, keepdims=True), 1e-9)
    return bundled_embedder().space, quantize(centres)


def _spread(rows: NDArray[np.intp], most: int) -> NDArray[np.intp]:
    return rows[np.linspace(0, len(rows) - 1, min(most, len(rows))).astype(np.intp)]
