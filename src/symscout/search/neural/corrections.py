"""Blend in what chosen models say. The fitted score stays the base, and each adds a correction."""

import numpy as np
from numpy.typing import NDArray

from symscout.search.candidates import Candidates, Scores

# For one standard deviation of a model's scores. The best hit of a typical query has 1 in all.
RERANKER_WEIGHT = 0.04
DESCRIPTION_WEIGHT = 0.6


def reranker_correction(log_odds: NDArray[np.float32]) -> Scores:
    """It averages zero, so the hits that were read gain nothing on those that were not."""
    centred = log_odds.astype(float) - log_odds.mean()
    return np.asarray(RERANKER_WEIGHT * centred / max(centred.std(), 1e-6))


def description_gain(candidates: Candidates, matches: Scores) -> Scores:
    """How much better than its code a symbol's description matches."""
    return DESCRIPTION_WEIGHT * np.maximum(matches - candidates.similarity, 0)
