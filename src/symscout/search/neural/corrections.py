"""Blend in what chosen models say. The fitted score stays the base, and each adds a correction."""

import numpy as np
from numpy.typing import NDArray

from symscout.search.candidates import Candidates, Mask, Scores

# For one standard deviation of a model's scores. The best hit of a typical query has 1 in all.
EMBEDDER_WEIGHT, RERANKER_WEIGHT = 0.06, 0.04
DESCRIPTION_WEIGHT = 0.6
_FEWEST_TO_REGRESS = 10


def embedder_correction(candidates: Candidates, cosines: Scores, is_embedded: Mask) -> Scores:
    """Only what the first stage could not have predicted of a cosine counts.

    That averages zero among good candidates and poor ones alike, so being embedded is no advantage.
    """
    correction, count = np.zeros(len(cosines)), np.count_nonzero(is_embedded)
    known = [np.ones(len(cosines))]
    if count >= _FEWEST_TO_REGRESS:
        known += [candidates.similarity, candidates.keyword]
    elif count < max(len(cosines), 2):
        return correction
    basis, seen = np.column_stack(known)[is_embedded], cosines[is_embedded]
    surprise = seen - basis @ np.linalg.lstsq(basis, seen)[0]
    correction[is_embedded] = surprise / max(seen.std(), 1e-6)
    return 2 * candidates.alpha * EMBEDDER_WEIGHT * correction


def reranker_correction(log_odds: NDArray[np.float32]) -> Scores:
    """It averages zero, so the hits that were read gain nothing on those that were not."""
    centred = log_odds.astype(float) - log_odds.mean()
    return np.asarray(RERANKER_WEIGHT * centred / max(centred.std(), 1e-6))


def description_gain(candidates: Candidates, matches: Scores) -> Scores:
    """How much better than its code a symbol's description matches."""
    return DESCRIPTION_WEIGHT * np.maximum(matches - candidates.similarity, 0)
