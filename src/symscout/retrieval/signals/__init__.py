"""The reasons for which a candidate may rank higher or lower."""

import numpy as np

from symscout.retrieval.candidates import Candidates, Scores
from symscout.retrieval.query import Query
from symscout.retrieval.signals import names, scores, standing, support
from symscout.retrieval.signals.registry import MATCHES, PRIORS, Evidence, Signal

__all__ = ["SIGNALS", "Evidence", "Signal", "measure_signals"]

# Importing these registers their signals.
_TOPICS = (scores, names, support, standing)
SIGNALS = [*MATCHES, *PRIORS]


def measure_signals(query: Query, candidates: Candidates) -> Scores:
    """A row for each candidate, and a column for each of `SIGNALS`."""
    values = np.empty((len(SIGNALS), len(candidates.rows)))
    if len(candidates.rows):
        survey = candidates.survey
        if survey.priors is None:
            survey.priors = np.array(
                [each(survey) for each in PRIORS.values()], np.float32
            ).T.copy()
        for row, measure in enumerate(MATCHES.values()):
            values[row] = measure(query, candidates)
        values[len(MATCHES) :] = survey.priors[candidates.rows].T
    return values.T
