"""Tell from their summaries which repositories are likeliest to hold a query's best hits.

A few measures of each give the logarithm of its odds. `python -m benchmarks.published --fit`
weighs them so that they foretell whose hits lead when all the repositories are searched.
"""

import math
import re
from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple, TypeVar

import numpy as np
from numpy.typing import NDArray

from symscout.core.deadline import Deadline
from symscout.core.filters import Filter
from symscout.core.globs import is_glob
from symscout.models.static import bundled_embedder
from symscout.multirepo.published.summary import (
    Floats,
    Summary,
    facet_key,
    hashes_of,
    unpacked_rows,
)
from symscout.search.query import Query
from symscout.search.vocabulary import possible_terms, vocabulary_of
from symscout.storage.term_counts import TermCounts

T = TypeVar("T")

WEIGHTS = {"best_files": 8.13, "frequency": 1.28, "names": 0.92, "meaning": 6.38}
# A repository seems needed if its odds are at least this share of the best one's.
_LEAST_ODDS = 1 / 50
_FEWEST, _MOST = 3, 12
# It puts one that lacks the paths asked for after all that have them.
_LACKS_PATH = -100
_EXTENSION = re.compile(r"\*\.\w+")


@dataclass(frozen=True)
class Wanted:
    query: Query
    only: Filter
    # The paths and globs of the filter, as they were written.
    paths: Sequence[str] = ()

    @cached_property
    def terms(self) -> list[str]:
        return list(dict.fromkeys(possible_terms(self.query)))

    @cached_property
    def keys(self) -> list[list[str]]:
        """Its terms, names, languages and kinds, and then the plain parts of each path."""
        paths = (each.strip() for text in self.paths for each in text.split(","))
        return [
            self.terms,
            [facet_key("name", name) for name in sorted(self.query.names)],
            [facet_key("language", language) for language in self.only.languages],
            [facet_key("kind", kind) for kind in self.only.kinds],
            *(_path_keys(path) for path in paths if path and not path.startswith("!")),
        ]

    @cached_property
    def vector(self) -> NDArray[np.float32]:
        return np.asarray(bundled_embedder().embed([self.query.text_to_embed])[0])


def _path_keys(path: str) -> list[str]:
    parts = (part for part in re.split(r"[/\\]", path) if part.strip("."))
    return [facet_key("path", p) for p in parts if not is_glob(p) or _EXTENSION.fullmatch(p)]


class Measures(NamedTuple):
    """Each has a value for each repository."""

    # By the name of its weight.
    weighed: dict[str, Floats]
    # Whether it has any file of the languages, and any symbol of the kinds, that are asked for.
    is_admitted: NDArray[np.bool_]
    has_path: NDArray[np.bool_]


def measure(wanted: Wanted, summaries: Iterable[Summary]) -> Measures:
    """Only the query's own rows are kept of each summary, so there may be thousands."""
    hashes = hashes_of(key for keys in wanted.keys for key in keys)
    looked_up = [(s.rows_of(hashes), s.files, _closeness(wanted, s)) for s in summaries]
    rows = np.array([each[0] for each in looked_up], np.uint8)
    rows = rows.reshape(len(looked_up), len(hashes), 3)
    sizes, cosines = (np.array([each[column] for each in looked_up], float) for column in (1, 2))
    ends = np.cumsum([len(keys) for keys in wanted.keys])[:-1]
    terms, names, languages, kinds, *paths = np.split(rows, ends, axis=1)
    is_known = ~np.isnan(cosines)
    weighed = {
        **_by_terms(wanted, terms, int(sizes.sum())),
        "names": unpacked_rows(names)[0].sum(axis=1) / max(names.shape[1], 1),
        # One that was published without vectors is taken to be as close as the others.
        "meaning": np.where(is_known, cosines, cosines[is_known].sum() / max(is_known.sum(), 1)),
    }
    is_admitted = np.ones(len(rows), bool)
    for any_of in (languages, kinds):
        is_admitted &= any_of.any(axis=(1, 2)) | (not any_of.shape[1])
    has_path = np.full(len(rows), not paths)
    for parts in paths:
        has_path |= parts.all(axis=(1, 2))
    return Measures(weighed, is_admitted, has_path)


def _closeness(wanted: Wanted, summary: Summary) -> float:
    """The query's cosine with the nearest of its subjects."""
    table, centroids = bundled_embedder(), summary.centroids.astype(np.float32)
    if not len(centroids) or (summary.space, centroids.shape[1]) != (table.space, table.dimensions):
        return math.nan
    lengths = np.sqrt(np.einsum("ij,ij->i", centroids, centroids))
    return float((centroids @ wanted.vector / np.maximum(lengths, 1)).max())


def _by_terms(wanted: Wanted, rows: NDArray[np.uint8], files: int) -> dict[str, Floats]:
    """Terms are weighed as a search weighs them, by how rare they are in all the repositories."""
    counts = sum((unpacked_rows(own)[2] for own in rows), np.zeros(rows.shape[1]))
    holding = Counter({("body", t): round(n) for t, n in zip(wanted.terms, counts, strict=True)})
    asked = vocabulary_of(wanted.query, TermCounts(files, files, holding)).terms
    columns = [column for column, term in enumerate(wanted.terms) if term in asked]
    strengths, shares, _ = unpacked_rows(rows[:, columns])
    weights = np.array([asked[wanted.terms[column]] for column in columns])
    rarities = weights * np.log1p(files / counts[columns])
    usual_shares = shares.sum(axis=0) / max(len(rows), 1)
    return {
        # No file matches better than the best file of each term would together.
        "best_files": strengths @ rarities / (rarities.sum() or 1),
        # A large repository has every word somewhere, but only its subject's often.
        "frequency": np.log1p(shares / np.maximum(usual_shares, 1e-12))
        @ weights
        / (weights.sum() or 1),
    }


def likeliest_first(
    wanted: Wanted, summaries: Iterable[tuple[T, Summary | None]], deadline: Deadline
) -> tuple[dict[T, float], list[T]]:
    """The log odds of those that can have a hit, and those that have no summary."""
    read: list[T] = []
    unread: list[T] = []

    def in_turn() -> Iterable[Summary]:
        for repo, summary in summaries:
            deadline.check()
            (read if summary else unread).append(repo)
            yield from [summary] if summary else []

    measures = measure(wanted, in_turn())
    odds = _LACKS_PATH * ~measures.has_path + sum(
        WEIGHTS[name] * values for name, values in measures.weighed.items()
    )
    order = (-odds).argsort(kind="stable")
    return {read[n]: float(odds[n]) for n in order if measures.is_admitted[n]}, unread


def needed_of(log_odds: Sequence[float]) -> int:
    """How many of them, best first: few if one stands out, and more if the query is vague."""
    close = sum(each >= log_odds[0] + math.log(_LEAST_ODDS) for each in log_odds)
    return min(max(close, _FEWEST), _MOST)
