"""The reasons for which a candidate may rank higher or lower."""

import numpy as np

from symscout.search.candidates import Candidates, Scores
from symscout.search.query import Query
from symscout.search.signals import names, priors, propagation, scores
from symscout.search.signals.registry import MATCHES, PRIORS, Evidence, Signal

__all__ = ["SIGNALS", "Evidence", "Signal", "measure_signals"]

# Importing these registers their signals.
_TOPICS = (scores, names, propagation, priors)
SIGNALS = [*MATCHES, *PRIORS]


def measure_signals(query: Query, candidates: Candidates) -> Scores:
    """A row for each candidate, and a column for each of `SIGNALS`."""
    values = np.empty((len(SIGNALS), len(candidates.rows)))
    if len(candidates.rows):
        features = candidates.features
        if features.priors is None:
            features.priors = np.array(
                [each(features) for each in PRIORS.values()], np.float32
            ).T.copy()
        for row, measure in enumerate(MATCHES.values()):
            values[row] = measure(query, candidates)
        values[len(MATCHES) :] = features.priors[candidates.rows].T
    return values.T
