"""Order candidates by a weighted sum of signals, then keep one file from filling the page."""

import tomllib
from collections.abc import Mapping
from dataclasses import dataclass
from functools import cache
from pathlib import Path

import numpy as np

from symscout.core.settings import Settings
from symscout.retrieval.candidates import Candidates, Rows, Scores
from symscout.retrieval.query import Query, QueryKind
from symscout.retrieval.signals import SIGNALS, Evidence

WEIGHTS_FILE = Path(__file__).with_name("weights.toml")
# The weight of the one term that depends on the order itself.
CROWDING = "crowding"


@dataclass(frozen=True)
class Ranking:
    """Catalog rows, best first, with one row for each symbol or passage."""

    rows: Rows
    scores: Scores


@cache
def _fitted() -> dict[str, dict[str, float]]:
    return tomllib.loads(WEIGHTS_FILE.read_text("utf-8"))


def weights_for(kind: QueryKind, settings: Settings, alpha: float) -> dict[str, float]:
    """The fitted weights, scaled by the user's settings."""
    weights = dict(_fitted()[kind])
    scale = {Evidence.WORDS: 2 * (1 - alpha), Evidence.VECTORS: 2 * alpha, Evidence.OTHER: 1}
    for signal in SIGNALS:
        weights[signal.name] *= scale[signal.evidence]
    weights["exported"] *= settings.rank_exported_boost
    weights["unwanted_test"] *= settings.rank_test_penalty
    return weights


def measure(query: Query, candidates: Candidates) -> Scores:
    """A row for each candidate and a column for each signal."""
    if not len(candidates.rows):
        return np.empty((0, len(SIGNALS)))
    return np.array([signal.measure(query, candidates) for signal in SIGNALS], float).T


def rank(candidates: Candidates, measured: Scores, weights: Mapping[str, float]) -> Ranking:
    catalog, rows = candidates.catalog, candidates.rows
    scores = measured @ np.array([weights[signal.name] for signal in SIGNALS])
    rows, scores = _in_order(candidates, rows, scores)

    # A long function has several windows; it stands once, at its best.
    owners = np.where(catalog.symbols[rows] > 0, catalog.symbols[rows], -catalog.keys[rows])
    first = _earlier_alike(owners) == 0
    rows, scores = rows[first], scores[first]

    earlier = _earlier_alike(catalog.file_rows[rows])
    return Ranking(*_in_order(candidates, rows, scores + weights[CROWDING] * np.log2(1 + earlier)))


def _in_order(candidates: Candidates, rows: Rows, scores: Scores) -> tuple[Rows, Scores]:
    catalog = candidates.catalog
    by_path = catalog.file_order[catalog.file_rows[rows]]
    order = np.lexsort((catalog.start_lines[rows], by_path, -scores.round(5)))
    return rows[order], scores[order]


def _earlier_alike(groups: Rows) -> Rows:
    """For each item, how many before it belong to its group."""
    order = np.argsort(groups, kind="stable")
    grouped = groups[order]
    counts = np.empty_like(order)
    counts[order] = np.arange(len(groups)) - np.searchsorted(grouped, grouped)
    return counts
