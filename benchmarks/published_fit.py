"""Fit the weights by which `search-all` chooses among published repositories.

They are to foretell whose hits lead when every repository is searched, so no label is used.
"""

from collections.abc import Mapping, Sequence

import numpy as np

from symscout.core.filters import Filter
from symscout.multirepo.published.choosing import WEIGHTS, Wanted, measure
from symscout.multirepo.published.summary import Summary
from symscout.search.pipeline import read_query

_STEPS, _LONGEST_STEP, _RIDGE = 40, 1.0, 0.05


def fit(summaries: Mapping[str, Summary], leaders: Mapping[str, Sequence[str]]) -> dict[str, float]:
    """`leaders` has, for each query, the repository of each of its first hits."""
    names, answered = list(summaries), {query: own for query, own in leaders.items() if own}
    shares = np.zeros((len(answered), len(names)))
    measures = np.empty((*shares.shape, len(WEIGHTS)))
    for row, (query, repos) in enumerate(answered.items()):
        weighed = measure(Wanted(read_query(query), Filter()), summaries.values()).weighed
        measures[row] = np.stack([weighed[name] for name in WEIGHTS], axis=1)
        for rank, repo in enumerate(repos, 1):
            shares[row, names.index(repo)] += 1 / rank
    shares /= shares.sum(axis=1, keepdims=True)

    # Newton's method, on the cross-entropy of a softmax over the repositories.
    weights = np.zeros(len(WEIGHTS))
    for _ in range(_STEPS):
        odds = np.exp((scores := measures @ weights) - scores.max(axis=1, keepdims=True))
        chances = odds / odds.sum(axis=1, keepdims=True)
        centred = measures - np.einsum("qr,qrm->qm", chances, measures)[:, None]
        slope = np.einsum("qr,qrm->m", shares - chances, measures) - _RIDGE * weights
        curvature = np.einsum("qr,qrm,qrn->mn", chances, centred, centred)
        step = np.linalg.solve(curvature + _RIDGE * np.eye(len(weights)), slope)
        weights += step / max(np.abs(step).max() / _LONGEST_STEP, 1)
    return dict(zip(WEIGHTS, weights.round(2).tolist(), strict=True))
