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


@dataclass(frozen=True)
class Measurements:
    """All that ordering needs to know of each candidate, so that weights can be fitted offline."""

    # A column for each signal.
    signals: Scores
    # Equal for the windows of one symbol, and for the units of one file.
    owners: Rows
    files: Rows
    start_lines: Rows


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
    weights["popularity"] *= settings.rank_popularity_weight
    weights["unwanted_test"] *= settings.rank_test_penalty
    return weights


def measure(query: Query, candidates: Candidates) -> Measurements:
    catalog, rows = candidates.catalog, candidates.rows
    columns = [signal.measure(query, candidates) if len(rows) else rows for signal in SIGNALS]
    return Measurements(
        signals=np.array(columns, float).T,
        owners=np.where(catalog.symbols[rows] > 0, catalog.symbols[rows], -catalog.keys[rows]),
        files=catalog.file_order[catalog.file_rows[rows]],
        start_lines=catalog.start_lines[rows],
    )


def order(measured: Measurements, weights: Mapping[str, float]) -> tuple[Rows, Scores]:
    """The candidates' positions, best first, and their scores."""

    def best_first(positions: Rows) -> Rows:
        keys = (
            measured.start_lines[positions],
            measured.files[positions],
            -scores[positions].round(5),
        )
        return positions[np.lexsort(keys)]

    scores = measured.signals @ np.array([weights[signal.name] for signal in SIGNALS])
    positions = best_first(np.arange(len(scores)))
    # A long function has several windows; it stands once, at its best.
    positions = positions[_earlier_alike(measured.owners[positions]) == 0]
    scores[positions] += weights[CROWDING] * np.log2(1 + _earlier_alike(measured.files[positions]))
    positions = best_first(positions)
    return positions, scores[positions]


def rank(query: Query, candidates: Candidates, settings: Settings) -> Ranking:
    weights = weights_for(query.kind, settings, candidates.alpha)
    positions, scores = order(measure(query, candidates), weights)
    return Ranking(candidates.rows[positions], scores)


def _earlier_alike(groups: Rows) -> Rows:
    """For each item, how many before it belong to its group."""
    order = np.argsort(groups, kind="stable")
    grouped = groups[order]
    counts = np.empty_like(order)
    counts[order] = np.arange(len(groups)) - np.searchsorted(grouped, grouped)
    return counts
