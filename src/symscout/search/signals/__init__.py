"""The reasons for which a candidate may rank higher or lower. Every module here is loaded.

It may import the rest of `search`, but for `ranking.py` and what builds on that. Start at
`registry.py`, which says what a signal is.
"""

import pkgutil
from importlib import import_module

import numpy as np

from symscout.search.candidates import Candidates, Scores
from symscout.search.query import Query
from symscout.search.signals.registry import MATCHES, PRIORS, Evidence, Signal

__all__ = ["SIGNALS", "Evidence", "Signal", "measure_signals"]

# Importing a module registers its signals.
for _module in pkgutil.iter_modules(__path__):
    import_module(f"{__name__}.{_module.name}")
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
        known = None if candidates.pool else candidates.signals_without_model
        for row, (signal, measure) in enumerate(MATCHES.items()):
            if known is None or signal.evidence is Evidence.MODEL:
                values[row] = measure(query, candidates)
            else:
                values[row] = known[:, row]
        values[len(MATCHES) :] = features.priors[candidates.rows].T
    return values.T
