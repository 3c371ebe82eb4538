"""Order candidates by a weighted sum of signals, then spread the page over files and subjects."""

import tomllib
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import cache
from pathlib import Path

import numpy as np

from symscout.core.settings import Settings
from symscout.search.candidates import Candidates, Rows, Scores, Stage
from symscout.search.query import Query, QueryKind
from symscout.search.signals import SIGNALS, Evidence, measure_signals
from symscout.search.signals.registry import relative

WEIGHTS_FILE = Path(__file__).with_name("weights.toml")
# The two terms that depend on the order itself.
CROWDING, COVERS_PART = "crowding", "covers_part"
FOUND_LATE = "found_late"
REASONS = {signal.name: signal.reason for signal in SIGNALS} | {
    CROWDING: "its file has a better hit",
    COVERS_PART: 'lifted, so that each side of "A and B" has a hit',
    FOUND_LATE: "only a deeper search placed it, so it stays below the hits of earlier pages",
    "reranker": "the cross-encoder's opinion, against its average for the best hits",
    "description": "its generated description matches better than its code",
    "picked_before": "you picked it for a like query",
    "familiar_file": "you have been in its file lately",
}
# Each side of "A and B" gets a hit this high, if one matches it this well and scores this well.
_PART_RANK, _PART_MATCH, _PART_SCORE = 5, 0.6, 0.7
# The foot of a cliff, as a share of the score at its top.
_SCORE_DROP = 0.5
_FEWEST_HITS = 3
# These two make the labelled answers likeliest.
_LOG_ODDS_OF_SCORE, _CROWDING_UNDONE = 12, 0.7


@dataclass(frozen=True)
class Measurements:
    """All that ordering needs to know of each candidate, so that weights can be fitted offline."""

    # A column for each signal.
    signals: Scores
    # Equal for the windows of one symbol, and for the units of one file.
    owners: Rows
    files: Rows
    start_lines: Rows
    # For each side of "A and B", how well it is matched, from 0 to 1.
    parts: list[Scores]


@dataclass(frozen=True)
class Ranking:
    """One candidate for each symbol or passage, best first, and the sums that put them there."""

    candidates: Candidates
    positions: Rows
    scores: Scores
    signals: Scores
    weights: Mapping[str, float]
    # By name, what was added to each candidate's sum of signals.
    additions: Mapping[str, Scores]

    @property
    def rows(self) -> Rows:
        """The hits' rows in the catalog."""
        return self.candidates.rows[self.positions]

    @property
    def keys(self) -> list[int]:
        """Equal for the windows of one symbol, whichever of them is the hit."""
        return list(self.candidates.features.heads[self.rows].tolist())

    @property
    def candidate_count(self) -> int:
        return len(self.candidates.rows)

    @property
    def chances(self) -> Scores:
        """For each hit, how likely it is to be the answer if one of them is."""
        # The price of crowding buys a varied page, and says little about the hit itself.
        scores = self.scores - _CROWDING_UNDONE * self.additions[CROWDING][self.positions]
        odds = np.exp(_LOG_ODDS_OF_SCORE * (scores - scores.max(initial=-np.inf)))
        return np.asarray(odds / odds.sum())

    @property
    def leads_by_meaning(self) -> bool:
        """Whether the transformer finds the best hit close to the query, whatever its words."""
        cosines, least = self.candidates.model_cosines, self.candidates.close_cosine
        return cosines is not None and bool((cosines[self.positions[:1]] >= least).any())

    def terms(self, position: int) -> dict[str, float]:
        """The terms that add up to a candidate's score."""
        return terms_of(position, self.signals, self.weights, self.additions)

    def terms_at(self, place: int) -> dict[str, float]:
        return self.terms(int(self.positions[place]))

    def row_at(self, place: int) -> int:
        return int(self.candidates.rows[self.positions[place]])


def terms_of(
    position: int, signals: Scores, weights: Mapping[str, float], additions: Mapping[str, Scores]
) -> dict[str, float]:
    values = zip(SIGNALS, signals[position].tolist(), strict=True)
    terms = {signal.name: value * weights[signal.name] for signal, value in values}
    return terms | {name: float(added[position]) for name, added in additions.items()}


@cache
def shipped_weights() -> dict[str, dict[str, dict[str, float]]]:
    return tomllib.loads(WEIGHTS_FILE.read_text("utf-8"))


def weights_for(
    kind: QueryKind, stage: Stage, settings: Settings, alpha: float
) -> dict[str, float]:
    """The fitted weights, scaled by the user's settings."""
    weights = dict(shipped_weights()[kind][stage])
    if alpha != 1 - alpha:
        scale = {Evidence.WORDS: 2 * (1 - alpha), Evidence.VECTORS: 2 * alpha, Evidence.OTHER: 1}
        scale[Evidence.MODEL] = scale[Evidence.VECTORS]
        weights |= {s.name: weights[s.name] * scale[s.evidence] for s in SIGNALS}
    weights["exported"] *= settings.rank_exported_boost
    weights["popularity"] *= settings.rank_popularity_weight
    weights["file_popularity"] *= settings.rank_popularity_weight
    weights["unwanted_test"] *= settings.rank_test_penalty
    return weights


def measure(query: Query, candidates: Candidates) -> Measurements:
    catalog, rows = candidates.catalog, candidates.rows
    return Measurements(
        signals=measure_signals(query, candidates),
        owners=candidates.features.heads[rows],
        files=catalog.file_order[candidates.file_rows],
        start_lines=catalog.start_lines[rows],
        parts=list(map(relative, candidates.part_keywords, candidates.pool_scores.part_keywords)),
    )


def order(
    measured: Measurements, weights: Mapping[str, float], bonus: Scores | float = 0
) -> tuple[Rows, Scores, dict[str, Scores]]:
    """The candidates' positions, best first; their scores; and what the order added to each."""

    def best_first(positions: Rows) -> Rows:
        return np.asarray(positions[(-scores[positions].round(5)).argsort(kind="stable")])

    scores = measured.signals @ np.array([weights[signal.name] for signal in SIGNALS]) + bonus
    positions = best_first(np.lexsort((measured.start_lines, measured.files)))
    # A long function has several windows; it stands once, at its best.
    positions = positions[_earlier_alike(measured.owners[positions]) == 0]

    # A file's second hit pays most of the price, so a file that is the answer can show several.
    crowding, earlier = np.zeros(len(scores)), _earlier_alike(measured.files[positions])
    crowding[positions] = weights[CROWDING] * (earlier > 0) * np.maximum(earlier, 1) ** 0.2
    scores += crowding
    positions = best_first(positions)

    lifts = np.zeros(len(scores))
    for part in measured.parts if len(positions) > _PART_RANK else ():
        holders = positions[part[positions] >= _PART_MATCH]
        is_covered = part[positions[:_PART_RANK]].any()
        if not is_covered and len(holders) and scores[holders[0]] > _PART_SCORE * scores.max():
            # Above the last two, which may be there for another part.
            lifts[holders[0]] = scores[positions[_PART_RANK - 2]] - scores[holders[0]] + 1e-4
            scores[holders[0]] += lifts[holders[0]]
            positions = best_first(positions)
    return positions, scores[positions], {CROWDING: crowding, COVERS_PART: lifts}


def rank(
    query: Query, candidates: Candidates, settings: Settings, learned: Mapping[str, Scores]
) -> Ranking:
    measured = measure(query, candidates)
    weights = weights_for(query.kind, candidates.stage, settings, candidates.alpha)
    positions, scores, added = order(measured, weights, sum(learned.values()))
    return Ranking(candidates, positions, scores, measured.signals, weights, {**learned, **added})


def before_score_drop(scores: Sequence[float]) -> int:
    """How many of these hits, which are best first, come before the scores fall away."""
    strong = sum(score >= _SCORE_DROP * scores[0] for score in scores)
    return max(strong, _FEWEST_HITS) if strong else len(scores)


def _earlier_alike(groups: Rows) -> Rows:
    """For each item, how many before it belong to its group."""
    order = groups.argsort(kind="stable")
    grouped = groups[order]
    counts = np.empty_like(order)
    counts[order] = np.arange(len(groups)) - grouped.searchsorted(grouped)
    return counts
